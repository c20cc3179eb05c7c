//! The one reader: cases from bytes. `docs/input.md` has its rules.

mod filter;
mod parser;
mod preamble;
mod queue;
mod recovery;

use super::{Case, InputError, Lines, Syntax};
use crate::puzzle::Shape;
use filter::LineFilter;
use parser::Parser;
use std::io::{self, Read};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Case(Case),
    /// A line above the first case that was passed over.
    Skipped(InputError),
    /// A bad case with this number, after which reading goes on.
    Invalid(u64, InputError),
    /// The last item.
    Fatal(InputError),
}

pub struct Reader<R> {
    lines: Lines<R>,
    filter: LineFilter,
    parser: Parser,
    stopped: bool,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R, syntax: Syntax, keep_going: bool) -> Self {
        Self::of_lines(Lines::new(source), syntax, keep_going)
    }

    pub fn of_lines(lines: Lines<R>, syntax: Syntax, keep_going: bool) -> Self {
        Self {
            lines,
            filter: LineFilter::default(),
            parser: Parser::new(syntax, keep_going),
            stopped: false,
        }
    }

    /// The next item, if it can be had without waiting for input.
    pub fn ready(&mut self) -> Option<Item> {
        while self.parser.queue.items.is_empty() && !self.stopped {
            self.stopped = self.lines.finished();
            let read = if self.stopped {
                self.filter
                    .finish()
                    .and_then(|()| self.parser.finish(self.lines.lines_read().max(1)))
            } else {
                self.filter.line(&self.lines.next()?, &mut self.parser)
            };
            if let Err(fault) = read {
                self.parser.queue.items.push_back(Item::Fatal(fault));
                self.stopped = true;
            }
        }
        self.parser.queue.items.pop_front()
    }

    /// Waits for input after `ready` had nothing. Returns false if there is no more to come.
    pub fn wait(&mut self) -> io::Result<bool> {
        if self.stopped { Ok(false) } else { self.lines.fill().map(|()| true) }
    }

    /// Says how many more cases there may be, if the reader is between two 3x3 cases and at the
    /// start of a line. Text that repeats the last case's layout can then be read elsewhere.
    pub fn at_rest(&self) -> Option<u64> {
        self.parser.at_rest(Shape::EIGHT).filter(|_| !self.filter.within_line && !self.stopped)
    }

    pub fn lines(&self) -> &Lines<R> {
        &self.lines
    }

    /// Passes over cases that were read elsewhere, and returns the first one's number.
    pub fn pass_over(&mut self, cases: u64, bytes: usize, lines: u64) -> u64 {
        self.lines.skip(bytes, lines);
        self.parser.queue.cases += cases;
        self.parser.queue.cases - cases + 1
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Item>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(item) = self.ready() {
                return Some(Ok(item));
            }
            match self.wait() {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => return Some(Err(error)),
            }
        }
    }
}
