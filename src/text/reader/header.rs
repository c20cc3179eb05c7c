//! What comes before boards: column names or a count once, and a size before each case.

use super::label::Sides;
use crate::puzzle::Size;
use crate::text::cells::is_number;
use crate::text::lexer::Lexed;
use crate::text::{Cause, Header, Hint, excerpt};

/// The part of the input that the header makes due next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Due {
    Names,
    Count,
    Size,
    /// The columns of a size with so many rows.
    Cols(usize),
    #[default]
    Board,
}

/// What one word of a header has given.
pub enum Given {
    Rows,
    Count(u64),
    Size(Size),
    /// Zeros have stood in place of a size.
    End,
}

impl Due {
    pub fn first(header: Header) -> Self {
        match header {
            Header::Names => Self::Names,
            _ if header.has_count() => Self::Count,
            _ => Self::before_case(header),
        }
    }

    pub fn before_case(header: Header) -> Self {
        if header.sides() > 0 { Self::Size } else { Self::Board }
    }

    pub fn is_number(self) -> bool {
        !matches!(self, Self::Names | Self::Board)
    }

    /// Takes a word where a number is due. Returns what is due after it, and what it gave.
    pub fn take(self, word: &str, header: Header) -> Result<(Self, Given), Cause> {
        let digits = if word.contains('.') { word.trim_end_matches('0') } else { word };
        let digits = digits.strip_suffix('.').unwrap_or(digits);
        let number = is_number(digits).then(|| digits.parse().unwrap_or(usize::MAX));
        let (rows, cols) = match (self, number, Sides::of_product(word)) {
            (Self::Count, Some(count @ ..usize::MAX), _) => {
                return Ok((Self::before_case(header), Given::Count(count as u64)));
            }
            (Self::Size, Some(side), _) if header.sides() == 1 => (side, side),
            (Self::Size, Some(rows), _) => return Ok((Self::Cols(rows), Given::Rows)),
            (Self::Size, _, Some(Sides([Some(rows), Some(cols)]))) => (rows, cols),
            (Self::Cols(rows), Some(cols), _) => (rows, cols),
            _ => {
                let due = if self == Self::Count { Header::Count } else { header }.last_part();
                let cause = format!("expected {due}, but found {}", excerpt(word));
                return Err(Cause::hinted(cause, Hint::HeaderIsOther));
            }
        };
        match Size::new(rows, cols) {
            _ if (rows, cols) == (0, 0) => Ok((Self::Size, Given::End)),
            Ok(size) => Ok((Self::Board, Given::Size(size))),
            Err(error) => Err(format!("{error}, but the header has {}", excerpt(word)).into()),
        }
    }
}

/// Whether some fields count up from 0 or 1, as the names that pandas gives to columns do.
pub fn counts_up(fields: &Lexed) -> bool {
    let numbers = Vec::from_iter(fields.words().map(|word| fields.text_of(word).parse().ok()));
    let counts_from =
        |first| numbers.iter().zip(first..).all(|(&it, nth): (_, u32)| it == Some(nth));
    numbers.len() > 1 && (counts_from(0) || counts_from(1))
}

pub fn names_or_case() -> Cause {
    let cause = "this record counts up, so it may number the columns or be a case";
    Cause::hinted(cause, Hint::NamesOrCase)
}
