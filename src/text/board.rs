//! One case from a string, by the same reader as everything else.

use super::{Alphabet, Case, Item, Reader, Syntax};
use crate::puzzle::{Board, Shape};
use std::str::FromStr;

/// Why some text is not one [`Board`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseBoardError(String);

pub fn parse_case(text: &str, syntax: Syntax) -> Result<Case, ParseBoardError> {
    let mut found = None;
    for item in Reader::new(text.as_bytes(), syntax, false).flatten() {
        match item {
            Item::Case(case) if found.is_none() => found = Some(case),
            Item::Case(_) => return Err(ParseBoardError("found more than one case".into())),
            Item::Skipped(_) => {}
            Item::Invalid(_, fault) | Item::Fatal(fault) => {
                return Err(ParseBoardError(fault.cause));
            }
        }
    }
    found.ok_or_else(|| ParseBoardError("found no board".into()))
}

pub fn parse_board(
    text: &str,
    shape: Option<Shape>,
    alphabet: Alphabet,
) -> Result<Board, ParseBoardError> {
    parse_case(text, Syntax { shape, alphabet, ..Syntax::default() }).map(|case| case.start)
}

impl FromStr for Board {
    type Err = ParseBoardError;

    /// Reads `23415x768`, `1 2 3/4 0 5`, `[[1,2],[3,0]]` and the like.
    fn from_str(text: &str) -> Result<Self, ParseBoardError> {
        parse_board(text, None, Alphabet::default())
    }
}
