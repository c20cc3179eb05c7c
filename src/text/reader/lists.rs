//! Joins a list that has a cell on each line, as indented JSON has, into one line. The list is then
//! a row or a board like any other, and cannot borrow a cell from the next.

use super::token::{Next, Token};
use crate::text::alphabet::is_separator;
use crate::text::lines::LONGEST_PART;
use crate::text::{End, Line};

/// A longer word, such as a packed board, is more than a cell.
const LONGEST_CELL: usize = 5;

#[derive(Clone, Default)]
pub struct Lists {
    /// The last bracket opened a list.
    is_open: bool,
    joined: Option<Line<'static>>,
}

impl Lists {
    pub fn is_at_rest(&self) -> bool {
        self.joined.is_none() && !self.is_open
    }

    pub fn take(&mut self, token: Token, next: Next) {
        let line = match token {
            Token::Line(line) => line,
            Token::Pause | Token::Hint(_) => return next(token),
            _ => {
                self.flush(next);
                return next(token);
            }
        };
        let last_bracket = memchr::memrchr2(b'[', b']', line.text.as_bytes());
        let closes = last_bracket.map(|at| line.text.as_bytes()[at] == b']');
        let was_open = self.is_open;
        self.is_open = closes.map_or(was_open, |closes| !closes);
        let cell = || line.text.trim_matches(is_separator);
        let is_short = || line.is_whole() && cell().len() <= LONGEST_CELL;
        match &mut self.joined {
            Some(joined) if is_short() && !line.text.contains('[') => {
                *joined.text.to_mut() += &format!(" {}", line.text.trim());
                if !self.is_open {
                    self.flush(next);
                } else if joined.text.len() > LONGEST_PART {
                    let rest = Line { is_continued: true, ..Line::new("", joined.number) };
                    next(Token::Line(Line {
                        end: End::Separator,
                        ..std::mem::replace(joined, rest)
                    }));
                }
            }
            // A comma that has lost its cell is no empty line.
            None if self.is_open
                && last_bracket.is_none()
                && cell().is_empty()
                && line.text.contains(',') => {}
            _ => {
                self.flush(next);
                let is_cell = || is_short() && !cell().is_empty() && !cell().contains(is_separator);
                if self.is_open && is_cell() {
                    self.joined = Some(line.into_owned());
                } else {
                    next(Token::Line(line));
                }
            }
        }
    }

    fn flush(&mut self, next: Next) {
        self.joined.take().into_iter().for_each(|line| next(Token::Line(line)));
    }
}
