//! What is wrong with some text, and what may have been meant.

use crate::puzzle::{BoardError, Shape};
use std::fmt;

/// Something wrong with an input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct InputError {
    pub(crate) line: u64,
    pub(crate) cause: Cause,
}

impl InputError {
    pub(crate) fn new(line: u64, cause: impl Into<Cause>) -> Self {
        Self { line, cause: cause.into() }
    }

    pub(crate) fn with_hint(self, hint: Hint) -> Self {
        Self { cause: self.cause.with_hint(hint), ..self }
    }

    /// The line, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Why the cells are no board, where the text could be read as cells.
    pub fn board_error(&self) -> Option<&BoardError> {
        self.cause.board.as_ref()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    pub text: String,
    pub board: Option<BoardError>,
    pub hints: Vec<Hint>,
}

/// A guess at what was meant. Most point to a setting, which each front end names in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// One about the text alone.
    Plain(&'static str),
    ShapeWasGuessed(Shape),
    ShapeWasGiven,
    ShapeIsLarger,
    ShapeIs {
        rows: usize,
        cols: usize,
    },
    MarksBlank,
    HashMarksBlank {
        line: u64,
    },
    HeaderIsOther,
    HeaderIsCountOrSide,
    HeaderIsCount {
        line: u64,
    },
    HeaderIsSize {
        line: u64,
    },
}

impl Cause {
    pub fn with_hint(mut self, hint: Hint) -> Self {
        self.hints.push(hint);
        self
    }

    /// The text, and then each hint in the given words.
    pub fn worded(&self, words: impl Fn(Hint) -> String) -> String {
        self.hints.iter().fold(self.text.clone(), |text, &hint| text + "; " + &words(hint))
    }
}

impl From<String> for Cause {
    fn from(text: String) -> Self {
        Self { text, board: None, hints: Vec::new() }
    }
}

impl From<&str> for Cause {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<BoardError> for Cause {
    fn from(error: BoardError) -> Self {
        Self { text: error.to_string(), board: Some(error), hints: Vec::new() }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|hint| hint.to_string()))
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(text) => f.write_str(text),
            Self::ShapeWasGuessed(shape) => {
                write!(
                    f,
                    "the size was taken to be {shape}, as no rows of equal length with / between say otherwise"
                )
            }
            Self::ShapeWasGiven => f.write_str("is the problem's size right?"),
            Self::ShapeIsLarger => f.write_str("tiles past 9 need a larger board"),
            Self::ShapeIs { rows, cols } => write!(f, "is the size {rows}x{cols}?"),
            Self::MarksBlank => f.write_str("the blank can be written 0"),
            Self::HashMarksBlank { line } => {
                write!(f, "on line {line}, # starts a comment and is not the blank")
            }
            Self::HeaderIsOther => f.write_str("is the problem's header right?"),
            Self::HeaderIsCountOrSide => f.write_str("it may be the number of cases, or a side"),
            Self::HeaderIsCount { line } => write!(f, "line {line} may be the number of cases"),
            Self::HeaderIsSize { line } => write!(f, "line {line} may be the rows and columns"),
        }
    }
}
