//! Lines from UTF-8, in flat memory, without ever waiting for input unasked.

use std::borrow::Cow;
use std::io::{self, Read};

/// A longer line comes in parts.
pub const LONGEST_PART: usize = 1 << 16;
const BUFFER_LEN: usize = 2 * LONGEST_PART;
/// Reads are short until this much has arrived, since on a short input it costs more to touch fresh
/// memory than to read again.
const SHORT_INPUT: u64 = 2 << 20;
const SHORT_READ: usize = 24 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Line,
    /// The line goes on, and was cut between words.
    Separator,
    /// The line goes on, and had no place to cut.
    Nowhere,
}

#[derive(Clone)]
pub struct Line<'a> {
    pub text: Cow<'a, str>,
    pub number: u64,
    pub end: End,
    /// It is a later part of a long line.
    pub is_continued: bool,
}

impl<'a> Line<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>, number: u64) -> Self {
        Self { text: text.into(), number, end: End::Line, is_continued: false }
    }

    pub fn is_whole(&self) -> bool {
        self.end == End::Line && !self.is_continued
    }

    pub fn into_owned(self) -> Line<'static> {
        Line { text: self.text.into_owned().into(), ..self }
    }
}

pub struct Lines<R> {
    source: R,
    buffer: Vec<u8>,
    /// The unread bytes are `start..end`.
    start: usize,
    end: usize,
    exhausted: bool,
    /// The last line ended with a carriage return, which a line feed may yet complete.
    after_return: bool,
    within_line: bool,
    lines_read: u64,
    arrived: u64,
}

impl<'a> Lines<&'a [u8]> {
    /// Takes no more memory than the text needs.
    pub fn of_text(text: &'a [u8]) -> Self {
        Self::with_buffer(text, BUFFER_LEN.min(text.len()))
    }
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Self::with_buffer(source, BUFFER_LEN)
    }

    fn with_buffer(source: R, len: usize) -> Self {
        Self {
            source,
            buffer: vec![0; len],
            start: 0,
            end: 0,
            exhausted: false,
            after_return: false,
            within_line: false,
            lines_read: 0,
            arrived: 0,
        }
    }

    /// Waits for more bytes. Call it when `next` has nothing.
    pub fn fill(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        let most = if self.arrived < SHORT_INPUT { SHORT_READ } else { BUFFER_LEN };
        let room = self.end..self.buffer.len().min(self.end + most);
        let count = loop {
            match self.source.read(&mut self.buffer[room.clone()]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.end += count;
        self.arrived += count as u64;
        self.exhausted = count == 0;
        self.finish_line_end();
        Ok(())
    }

    /// The next line, if all of it has arrived.
    pub fn next(&mut self) -> Option<Line<'_>> {
        let (from, number) = (self.start, self.lines_read + 1);
        let window = &self.unread()[..self.unread().len().min(LONGEST_PART)];
        let (len, end) = if let Some(len) = memchr::memchr2(b'\n', b'\r', window) {
            (len, End::Line)
        } else if window.len() == LONGEST_PART {
            cut(window).map_or((LONGEST_PART, End::Nowhere), |len| (len, End::Separator))
        } else if self.exhausted && (self.within_line || !window.is_empty()) {
            (window.len(), End::Line)
        } else {
            return None;
        };
        let is_continued = std::mem::replace(&mut self.within_line, end != End::Line);
        self.skip(
            (len + usize::from(!self.within_line)).min(self.end - from),
            (!self.within_line).into(),
        );
        let bytes = &self.buffer[from..from + len];
        // Only the strict check is fast on ASCII.
        let text = str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from);
        Some(Line { text, number, end, is_continued })
    }

    /// Whether `next` has returned everything that there will ever be.
    pub fn finished(&self) -> bool {
        self.exhausted && self.start == self.end && !self.within_line
    }

    pub fn is_within_line(&self) -> bool {
        self.within_line
    }

    pub fn lines_read(&self) -> u64 {
        self.lines_read
    }

    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// How many bytes have arrived in all. While that stays the same, so does the end of `unread`.
    pub fn arrived(&self) -> u64 {
        self.arrived
    }

    /// Whether the next line is to come in parts, or has begun to.
    pub fn is_at_long_line(&self) -> bool {
        let window = self.unread().get(..LONGEST_PART);
        self.within_line || window.is_some_and(|it| memchr::memchr2(b'\n', b'\r', it).is_none())
    }

    /// The last so many bytes of the part that `next` has just returned.
    pub fn last_read(&self, len: usize) -> &[u8] {
        &self.buffer[self.start.saturating_sub(len)..self.start]
    }

    /// Makes so many of those unread again.
    pub fn step_back(&mut self, len: usize) {
        self.start -= len;
    }

    /// Passes over one or more unread bytes that hold the given number of line ends.
    pub fn pass_over(&mut self, bytes: usize, lines: u64) {
        self.within_line = !matches!(self.unread()[bytes - 1], b'\n' | b'\r');
        self.skip(bytes, lines);
    }

    fn skip(&mut self, bytes: usize, lines: u64) {
        if bytes > 0 {
            self.start += bytes;
            self.after_return = self.buffer[self.start - 1] == b'\r';
            self.finish_line_end();
        }
        self.lines_read += lines;
    }

    fn finish_line_end(&mut self) {
        if self.start < self.end && std::mem::take(&mut self.after_return) {
            self.start += usize::from(self.buffer[self.start] == b'\n');
        }
    }
}

/// The length of a long line's next part, which ends with a separator. A list of JSON objects is
/// cut between two, so that the reader comes to rest there.
fn cut(window: &[u8]) -> Option<usize> {
    let follows_object = |&at: &usize| {
        window[at..].starts_with(b"{\"") && window[..at].trim_ascii_end().ends_with(b"},")
    };
    let object = memchr::memrchr(b'{', window).filter(follows_object);
    object.or_else(|| Some(window.iter().rposition(|byte| b" \t,;/|".contains(byte))? + 1))
}
