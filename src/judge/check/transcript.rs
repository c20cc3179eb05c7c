//! A program's output, without the differences that do not matter: line ends and trailing space.

use crate::text::{End, Lines};
use std::io::{self, Read};

/// One answer may be this long. Output of any length is read in flat memory.
const LONGEST_ANSWER: usize = 16 << 20;

pub struct Transcript<R> {
    lines: Lines<R>,
    text: String,
    at: usize,
}

impl<R: Read> Transcript<R> {
    pub fn new(output: R) -> Self {
        Self { lines: Lines::new(output), text: String::new(), at: 0 }
    }

    /// What has not been passed over. Every line ends in a line feed.
    pub fn rest(&mut self) -> io::Result<&str> {
        if self.text.len() - self.at < LONGEST_ANSWER && !self.lines.finished() {
            self.text.drain(..std::mem::take(&mut self.at));
            while self.text.len() < 2 * LONGEST_ANSWER && !self.lines.finished() {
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

    /// The next line that is not empty.
    pub fn next_written_line(&mut self) -> io::Result<Option<String>> {
        loop {
            let rest = self.rest()?;
            match (rest.lines().find(|line| !line.is_empty()), rest.len()) {
                (None, len @ 1..) => self.pass_over(len),
                (line, _) => return Ok(line.map(Into::into)),
            }
        }
    }
}
