//! The numbers before boards: a count once, or a size before each case.

use crate::puzzle::{Shape, ShapeError};
use crate::text::cells::Word;
use crate::text::{Cause, Header, Hint, excerpt};

pub struct Preamble {
    header: Header,
    /// The shape that flags have fixed.
    required: Option<Shape>,
    rows: Option<usize>,
    pub count: Option<u64>,
    /// The current case's shape, where a header gives it.
    pub shape: Option<Shape>,
}

impl Preamble {
    pub fn new(header: Header, required: Option<Shape>) -> Self {
        Self { header, required, rows: None, count: None, shape: None }
    }

    pub fn is_due(&self) -> bool {
        match self.header {
            Header::None => false,
            Header::Count => self.count.is_none(),
            Header::Side | Header::Size => self.shape.is_none(),
        }
    }

    /// Whether a case has begun with its size.
    pub fn has_begun(&self) -> bool {
        self.rows.is_some() || self.shape.is_some()
    }

    /// Reads what is due, and returns the words that are left.
    pub fn take<'a, 'b>(&mut self, mut words: &'a [Word<'b>]) -> Result<&'a [Word<'b>], Cause> {
        while let ([word, rest @ ..], true) = (words, self.is_due()) {
            self.take_number(word.text)?;
            words = rest;
        }
        Ok(words)
    }

    fn take_number(&mut self, word: &str) -> Result<(), Cause> {
        let name = match self.header {
            Header::Side => "the side of a board",
            Header::Size => "the rows and columns of a board",
            _ => "the number of cases",
        };
        let unexpected = || {
            Cause::from(format!("expected {name}, but found {}", excerpt(word)))
                .with_hint(Hint::HeaderIsOther)
        };
        if !word.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(unexpected());
        }
        if self.header == Header::Count {
            self.count = Some(word.parse().map_err(|_| unexpected())?);
            return Ok(());
        }
        let side = word.parse().unwrap_or(usize::MAX);
        let rows = if self.header == Header::Side { Some(side) } else { self.rows.take() };
        let Some(rows) = rows else {
            self.rows = Some(side);
            return Ok(());
        };
        let impossible =
            |error: ShapeError| format!("{error}, but the header has {}", excerpt(word));
        let shape = Shape::new(rows, side).map_err(impossible)?;
        match self.required {
            Some(required) if required != shape => {
                let cause = format!("the header says {shape}, but the problem says {required}");
                Err(Cause::from(cause).with_hint(Hint::ShapeWasGiven))
            }
            _ => {
                self.shape = Some(shape);
                Ok(())
            }
        }
    }
}
