//! The one reader: cases from bytes. `docs/input.md` has its rules.
//!
//! Each line passes through the stages below, in order. A stage takes out one kind of wrapping, and
//! hands on what is inside, until only rows of cells are left.
//!
//! | Stage | Takes out |
//! |---|---|
//! | `json`, `table` | The other fields of a record |
//! | `drawing` | Rules, fences and frames; `gaps` marks an empty cell as the blank |
//! | `filter` | Comments, titles and labels |
//! | `lists` | The line ends inside an indented list |
//! | `opening` | Nothing, but holds the first lines until they show the size |
//! | `parser` | Headers |
//!
//! Then `assembler` gathers rows into boards, `pairing` finds their goals, and `queue` numbers the
//! cases.

mod assembler;
mod commentary;
mod doubt;
mod drawing;
mod filter;
mod gaps;
#[cfg(feature = "judge")]
mod json;
mod lists;
mod markup;
mod opening;
mod pairing;
mod parser;
mod preamble;
mod queue;
mod record;
mod recovery;
mod rest;
#[cfg(feature = "judge")]
mod splitter;
mod stages;
#[cfg(feature = "judge")]
mod table;
mod token;
mod trial;

use super::{Case, End, InputError, Lines, Syntax};
pub use rest::RestingState;
use stages::Stages;
use std::io::{self, Read};
use token::Token;
pub use trial::Trial;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Case(Case),
    /// Something to tell the user, such as that a title was skipped.
    Note(InputError),
    /// A bad case with this number, after which reading goes on.
    Invalid(u64, InputError),
    /// The last item.
    Fatal(InputError),
}

pub struct Reader<R> {
    lines: Lines<R>,
    stages: Stages,
    /// The unread text is the rest of a long line, and begins with a case.
    is_between_cases_of_line: bool,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R, syntax: Syntax, keep_going: bool) -> Self {
        Self::of_lines(Lines::new(source), syntax, keep_going)
    }

    pub fn of_lines(lines: Lines<R>, syntax: Syntax, keep_going: bool) -> Self {
        Self { lines, stages: Stages::new(syntax, keep_going), is_between_cases_of_line: false }
    }

    /// The next item, if it can be had without waiting for input.
    pub fn ready(&mut self) -> Option<Item> {
        let Self { lines, stages, is_between_cases_of_line } = self;
        while stages.parser.queue().items.is_empty() && !stages.parser.has_stopped {
            if lines.finished() {
                stages.take(Token::End(lines.lines_read().max(1)));
                break;
            }
            match lines.next() {
                Some(line) => {
                    let (is_cut, len) = (line.end == End::Separator, line.text.len());
                    stages.take_line(line);
                    let given_back =
                        is_cut.then(|| stages.give_back(lines.last_read(len))).flatten();
                    lines.step_back(given_back.unwrap_or(0));
                    *is_between_cases_of_line = given_back.is_some();
                }
                None => {
                    // Whoever has begun a line will write more without waiting for an answer.
                    if lines.unread().is_empty() && !lines.is_within_line() {
                        stages.take(Token::Pause);
                    }
                    break;
                }
            }
        }
        stages.parser.queue().items.pop_front()
    }

    /// Waits for input after `ready` had nothing. Returns false if there is no more to come.
    pub fn wait(&mut self) -> io::Result<bool> {
        if self.stages.parser.has_stopped { Ok(false) } else { self.lines.fill().map(|()| true) }
    }

    /// The reader's state, if it is between two cases.
    pub fn rest(&self) -> Option<RestingState> {
        self.stages.rest().filter(|_| !self.lines.is_within_line() || self.is_between_cases_of_line)
    }

    /// The number of cases, once a header has given it.
    pub fn promised(&self) -> Option<u64> {
        self.stages.parser.promised()
    }

    /// How many more cases there may be.
    pub fn cases_left(&self) -> u64 {
        self.stages.parser.cases_left()
    }

    /// For a reader at rest.
    pub fn trial(&self) -> Trial<'_> {
        Trial::new(&self.stages)
    }

    pub fn lines(&self) -> &Lines<R> {
        &self.lines
    }

    /// Passes over cases that were read elsewhere, and returns the first one's number.
    pub fn pass_over(&mut self, cases: u64, bytes: usize, lines: u64) -> u64 {
        self.lines.pass_over(bytes, lines);
        self.is_between_cases_of_line = true;
        let queue = self.stages.parser.queue();
        queue.cases += cases;
        queue.cases - cases + 1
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
