//! An error about one line of an input. The same type holds a note, such as that a title was
//! skipped.

use super::Cause;
use crate::puzzle::BoardError;
use std::error::Error;
use std::fmt;

/// An error in an input, with the number of the line where it was found. Printing it with `{:#}`
/// leaves out any advice to change the problem's settings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    pub(crate) line: u64,
    pub(crate) cause: Cause,
}

impl InputError {
    pub(crate) fn new(line: u64, cause: impl Into<Cause>) -> Self {
        Self { line, cause: cause.into() }
    }

    /// Returns the number of the line with the error, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Returns the message without the line's number.
    pub fn cause(&self) -> &dyn fmt::Display {
        &self.cause
    }

    /// Returns why the cells are not a valid board, if the text could be read as cells and that is
    /// the error.
    pub fn board_error(&self) -> Option<&BoardError> {
        self.cause.board.as_ref()
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: ", self.line)?;
        self.cause.fmt(f)
    }
}

impl Error for InputError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        Some(self.board_error()?)
    }
}

impl Cause {
    /// Turns this cause into an error at the given line number.
    pub fn at(self, line: u64) -> InputError {
        InputError::new(line, self)
    }
}
