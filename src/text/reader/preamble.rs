//! The numbers before boards: a count once, and a size before each case.

use crate::puzzle::Size;
use crate::text::words::{Word, is_number};
use crate::text::{Cause, Header, Hint, Syntax, excerpt};

#[derive(Clone)]
pub struct Preamble {
    header: Header,
    pub count: Option<u64>,
    /// The numbers of the next size, so far.
    sides: Vec<usize>,
    /// The last size, and how many cases came before the one that it is for.
    size: Option<(Size, u64)>,
    /// Zeros have stood in place of a size.
    pub has_ended: bool,
}

impl Preamble {
    pub fn new(header: Header) -> Self {
        Self { header, count: None, sides: Vec::new(), size: None, has_ended: false }
    }

    pub fn awaits_count(&self) -> bool {
        self.header.has_count() && self.count.is_none()
    }

    /// The size that has been given for the case after so many.
    pub fn size(&self, cases: u64) -> Option<Size> {
        self.size.filter(|&(_, before)| before == cases).map(|(size, _)| size)
    }

    pub fn is_due(&self, cases: u64) -> bool {
        self.awaits_count() || (self.header.sides() > 0 && self.size(cases).is_none())
    }

    /// Whether that case has begun with its size.
    pub fn has_begun(&self, cases: u64) -> bool {
        !self.sides.is_empty() || self.size(cases).is_some()
    }

    /// Reads what is due, and returns the words that are left.
    pub fn take<'a, 'b>(
        &mut self,
        mut words: &'a [Word<'b>],
        cases: u64,
        syntax: &Syntax,
    ) -> Result<&'a [Word<'b>], Cause> {
        while let ([word, rest @ ..], true) = (words, self.is_due(cases) && !self.has_ended) {
            self.take_number(&word.plain(), cases, syntax)?;
            words = rest;
        }
        Ok(words)
    }

    fn take_number(&mut self, word: &str, cases: u64, syntax: &Syntax) -> Result<(), Cause> {
        let name = if self.awaits_count() { Header::Count } else { self.header }.last_part();
        let unexpected = || {
            Cause::from(format!("expected {name}, but found {}", excerpt(word)))
                .with_hint(Hint::HeaderIsOther)
        };
        if !is_number(word) {
            return Err(unexpected());
        }
        if self.awaits_count() {
            self.count = Some(word.parse().map_err(|_| unexpected())?);
            return Ok(());
        }
        self.sides.push(word.parse().unwrap_or(usize::MAX));
        if self.sides.len() < self.header.sides() {
            return Ok(());
        }
        let (rows, cols) = (self.sides[0], self.sides[self.sides.len() - 1]);
        self.sides.clear();
        self.has_ended = (rows, cols) == (0, 0);
        if !self.has_ended {
            let wrong = if (1..=Size::LONGEST_SIDE).contains(&rows) { cols } else { rows };
            let shown =
                if wrong == usize::MAX { "a larger number".into() } else { wrong.to_string() };
            let size = Size::new(rows, cols)
                .map_err(|error| format!("{error}, but the header has {shown}"))?;
            self.size = Some((syntax.admit(size, "the header")?, cases));
        }
        Ok(())
    }
}
