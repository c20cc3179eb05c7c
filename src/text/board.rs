//! One case from a string, by the same reader as everything else; or from numbers, with its messages.

use super::{Alphabet, Case, Cause, Item, Lines, Reader, Syntax, cells};
use crate::puzzle::{Board, BoardError, Grid, Size};
use std::str::FromStr;

/// Why some text, or a list of numbers, is not one [`Board`].
///
/// ```
/// use eight::{Board, BoardError};
///
/// let error = "1 2 3/4 5 5/7 8 0".parse::<Board>().unwrap_err();
/// assert_eq!(error.board_error(), Some(&BoardError::Repeated { twice: 5, missing: 6 }));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseBoardError(pub(crate) Cause);

impl ParseBoardError {
    /// Why the cells are no board, where the text could be read as cells.
    pub fn board_error(&self) -> Option<&BoardError> {
        self.0.board.as_ref()
    }
}

pub fn parse_case(text: &str, syntax: Syntax) -> Result<Case, ParseBoardError> {
    let mut found = None;
    for item in Reader::of_lines(Lines::of_text(text.as_bytes()), syntax, false).flatten() {
        match item {
            Item::Case(case) if found.is_none() => found = Some(case),
            Item::Case(_) => return Err(ParseBoardError("found more than one case".into())),
            Item::Note(_) => {}
            Item::Invalid(_, fault) | Item::Fatal(fault) => {
                return Err(ParseBoardError(fault.cause));
            }
        }
    }
    found.ok_or_else(|| ParseBoardError("found no board".into()))
}

pub fn parse_grid(
    text: &str,
    size: Option<Size>,
    alphabet: Alphabet,
) -> Result<Grid, ParseBoardError> {
    let syntax = Syntax { size, alphabet, takes_any_size: true, ..Syntax::default() };
    parse_case(text, syntax).map(|case| case.start)
}

impl Grid {
    /// Checks that `cells`, row by row, hold each tile once and one 0.
    ///
    /// # Errors
    ///
    /// Those that the same cells would get as text.
    pub fn from_cells(size: Size, cells: &[u32]) -> Result<Self, ParseBoardError> {
        if cells.len() != size.cells() {
            return Err(ParseBoardError(cells::wrong_count(cells.len(), size)));
        }
        Self::new(size, cells.iter().copied())
            .map_err(|flaw| ParseBoardError(cells::flawed(flaw, size, &Alphabet::default())))
    }
}

impl FromStr for Board {
    type Err = ParseBoardError;

    /// Reads `23415x768`, `1 2 3/4 0 5`, `[[1,2],[3,0]]` and the like. As in a file, comments
    /// and a title above the board are passed over.
    fn from_str(text: &str) -> Result<Self, ParseBoardError> {
        parse_case(text, Syntax::default()).map(|case| case.start_board())
    }
}
