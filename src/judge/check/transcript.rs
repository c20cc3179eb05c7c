//! A program's output, without the differences that do not matter: line ends and trailing space.

use crate::text::{End, Lines};
use std::io::{self, Read};

/// One answer may be this long. Output of any length is read in flat memory.
pub const LONGEST_ANSWER: usize = 16 << 20;

pub struct Transcript<R> {
    lines: Lines<R>,
    text: String,
    at: usize,
}

impl<R: Read> Transcript<R> {
    pub fn new(output: R) -> Self {
        Self { lines: Lines::new(output), text: String::new(), at: 0 }
    }

    /// What has not been passed over: at least so many bytes, if there are so many. Every line ends in
    /// a line feed.
    pub fn rest(&mut self, len: usize) -> io::Result<&str> {
        if self.text.len() - self.at < len && !self.lines.finished() {
            self.text.drain(..std::mem::take(&mut self.at));
            while self.text.len() < 2 * len && !self.lines.finished() {
                let Some(line) = self.lines.next() else {
                    self.lines.fill()?;
                    continue;
                };
                self.text += &line.text;
                if line.end == End::Line {
                    self.text.truncate(self.text.trim_end_matches([' ', '\t']).len());
                    self.text.push('\n');
                }
            }
        }
        Ok(&self.text[self.at..])
    }

    pub fn pass_over(&mut self, len: usize) {
        self.at += len;
    }

    /// Passes over the next `len` bytes, if they are there and pass a test.
    pub fn pass_if(&mut self, len: usize, test: impl FnOnce(&[u8]) -> bool) -> io::Result<bool> {
        let passes = self.rest(len)?.as_bytes().get(..len).is_some_and(test);
        self.pass_over(if passes { len } else { 0 });
        Ok(passes)
    }
}
