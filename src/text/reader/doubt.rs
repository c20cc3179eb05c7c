//! A grid that reads as a board, but that the lines after it may yet show to be damaged.
//!
//! Its answer waits for the end of its paragraph, the next board, or a pause in the input.

use crate::puzzle::{Grid, Size};
use crate::text::cells::{Cell, cells};
use crate::text::guess::BY_NUMBER;
use crate::text::rows::{Extent, Row};
use crate::text::words::Word;
use crate::text::{Alphabet, Hint, InputError};

#[derive(Clone)]
pub struct Doubted {
    pub board: Grid,
    pub extent: Extent,
    last_row: Vec<u32>,
    /// It is the first board, and its size is a guess.
    is_guess: bool,
}

impl Doubted {
    pub fn new(board: Grid, extent: Extent, last_row: &Row, is_guess: bool) -> Self {
        let last_row = last_row.cells.iter().map(|cell| cell.tile).collect();
        Self { board, extent, last_row, is_guess }
    }

    fn size(&self) -> Size {
        self.board.size()
    }

    fn row_too_many(&self) -> InputError {
        InputError::new(self.extent.first_line, "this board has a row too many")
    }

    /// The fault, if the next line is one more row, of tiles that only a taller board has.
    pub fn if_taller(&self, words: &[Word], alphabet: &Alphabet) -> Option<InputError> {
        if !self.is_guess {
            return None;
        }
        let (size, cells) = (self.size(), cells(words, BY_NUMBER, alphabet));
        let higher = size.cells()..10 * size.cells();
        let is_new = |cell: &Cell| cell.is_blank() || higher.contains(&(cell.tile as usize));
        let is_row = cells.len() == size.cols() && cells.iter().all(is_new);
        let cause = format!("this board has more than {} rows of {}", size.rows(), size.cols());
        is_row.then(|| InputError::new(self.extent.first_line, cause).with_hint(Hint::SizeIsNeeded))
    }

    /// The fault, if these cells are its last row again.
    pub fn if_repeated(&self, cells: &[Cell]) -> Option<InputError> {
        let tiles = cells.iter().map(|cell| cell.tile);
        tiles.eq(self.last_row.iter().copied()).then(|| self.row_too_many())
    }

    /// The fault, if its paragraph ends with these cells, which are less than a board.
    pub fn with_leftover(&self, cells: &[Cell], ends_input: bool) -> Option<InputError> {
        if cells.is_empty() {
            None
        } else if self.extent.has_empty_line {
            let cause = "an empty line cuts this board short";
            Some(InputError::new(self.extent.first_line, cause))
        } else {
            // At the end of the input, a row may as well begin a board that was cut off.
            let is_extra = cells.len() == self.size().cols() && !ends_input;
            self.if_repeated(cells).or(is_extra.then(|| self.row_too_many()))
        }
    }
}
