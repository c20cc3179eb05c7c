//! Boards from lines of cells: several on one line, or one across several.

use super::cells::{self, Cell};
use super::words::{Starts, Word};
use super::{Alphabet, Cause, Hint, InputError, counted};
use crate::puzzle::{Flaw, Grid, Size};

/// The cells of one line, or of one part of a very long line.
pub struct Row<'a> {
    pub cells: Vec<Cell>,
    pub line: u64,
    /// The first word that is not made of cells.
    pub text: Option<&'a str>,
    pub after_empty_line: bool,
    pub ends_line: bool,
    /// A board cannot go on past it, as it cannot past a record or a frame.
    pub is_closed: bool,
}

impl<'a> Row<'a> {
    /// A whole line.
    pub fn new(words: &[Word<'a>], line: u64, size: Size, alphabet: &Alphabet) -> Self {
        let cells = cells::cells(words, size.cells(), alphabet);
        let has_text = cells.iter().any(Cell::is_text);
        let text = has_text.then(|| cells::first_text(words, size.cells(), alphabet)).flatten();
        Self { cells, line, text, after_empty_line: false, ends_line: true, is_closed: false }
    }
}

/// Where the board that is being gathered, or the last one, lies.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub first_line: u64,
    pub after_empty_line: bool,
    pub has_empty_line: bool,
}

#[derive(Clone)]
pub struct Gatherer {
    alphabet: Alphabet,
    /// A board that spans lines must then be a plain grid, so that no two cases can merge.
    grids_only: bool,
    pending: Vec<Cell>,
    pub extent: Extent,
    /// The pending cells are the end of a line that goes on.
    within_line: bool,
}

impl Gatherer {
    pub fn new(alphabet: Alphabet, grids_only: bool) -> Self {
        Self {
            alphabet,
            grids_only,
            pending: vec![],
            extent: Extent::default(),
            within_line: false,
        }
    }

    pub fn pending(&self) -> &[Cell] {
        &self.pending
    }

    pub fn is_empty(&self) -> bool {
        self.pending.is_empty()
    }

    /// Drops the pending cells, and says how many there were.
    pub fn clear(&mut self) -> usize {
        self.within_line = false;
        std::mem::take(&mut self.pending).len()
    }

    /// The fault of a board that began on earlier lines, if `row` cannot be its next one.
    /// `None` stands for anything but a row.
    pub fn cut_short(&self, row: Option<&Row>, size: Size) -> Option<InputError> {
        let continues = row.is_some_and(|row| {
            let fits = self.pending.len() + row.cells.len() <= size.cells();
            self.within_line || (fits && !(self.grids_only && row.after_empty_line))
        });
        (!self.is_empty() && !continues).then(|| self.wrong_count(self.extent.first_line, size))
    }

    /// Takes a line, and fills `boards` with those that it completes. Those before a fault are kept.
    pub fn take(
        &mut self,
        row: &Row,
        size: Size,
        boards: &mut Vec<Grid>,
    ) -> Result<(), InputError> {
        let (needed, joint) = (size.cells(), self.pending.len());
        let spans_lines = !self.is_empty() && !self.within_line;
        if self.is_empty() {
            let (first_line, after_empty_line) = (row.line, row.after_empty_line);
            self.extent = Extent { first_line, after_empty_line, has_empty_line: false };
        }
        self.pending.extend(&row.cells);
        if spans_lines {
            self.pending[joint].starts = Starts::Row;
            self.extent.has_empty_line |= row.after_empty_line;
        }
        let line_began_earlier = std::mem::replace(&mut self.within_line, !row.ends_line);

        let count = self.pending.len();
        // How many boards to read, and whether what is left over may stay.
        let (whole, is_sound) = match (row.ends_line, count % needed) {
            (false, _) => ((count / needed).saturating_sub(1), true),
            (true, 0) => (count / needed, true),
            (true, _) if count < needed => (0, !line_began_earlier && self.may_go_on(row, size)),
            // With no blank in them, the first cells may well be those of a larger board.
            (true, _) if !self.pending[..needed].iter().any(Cell::is_blank) => (0, false),
            // So may they where a number of two digits stands among single ones.
            (true, _) if has_uneven_words(&self.pending[..needed]) => (0, false),
            // A few cells too many spoil the last board; most of a board is one more, cut short.
            (true, _) => ((count + needed / 2) / needed - 1, false),
        };
        let outcome = (0..whole).try_for_each(|nth| {
            self.board(nth * needed, row, size).map(|board| boards.push(board))
        });
        if (outcome.is_err() || !is_sound)
            && row.text.is_none()
            && let Some(end) = self.end_of_slip(boards.len(), size)
        {
            boards.truncate((end + 1) / needed - 1);
            self.pending.drain(..boards.len() * needed);
            let found = end - boards.len() * needed;
            return Err(InputError::new(row.line, cells::wrong_count(found, size)));
        }
        self.pending.drain(..boards.len() * needed);
        outcome?;
        match row.text {
            Some(word) => Err(InputError::new(row.line, cells::not_a_cell(word))),
            None if is_sound => Ok(()),
            None if spans_lines => {
                let (found, cols) = (counted(row.cells.len(), "cell"), size.cols());
                let cause = format!("found {found}, but a row of a {size} board has {cols}");
                Err(InputError::new(row.line, cause))
            }
            None => Err(self.wrong_count(row.line, size)),
        }
    }

    /// Where a board with a cell too many or too few ends, if the boards after it show that. Such
    /// a board can read as another, with its neighbour's cell or without its own last. In
    /// `3 1 2 0 3, 1 2 3 0`, the first four cells are a 2x2 board, but the last four show that the
    /// first board ends at 5. `good` boards have been read in step from the start.
    fn end_of_slip(&self, good: usize, size: Size) -> Option<usize> {
        let len = size.cells();
        let is_board = |&from: &usize| {
            let cells = self.pending.get(from..from + len).unwrap_or_default();
            cells::are_boards(cells, size) && cells[0].starts != Starts::Nothing
        };
        let in_step = !self.within_line && self.pending.len().is_multiple_of(len);
        if len < 4 || in_step || is_board(&((good + 1) * len)) {
            return None;
        }
        // From the board after the first that failed, or the one in its place, back to the slip.
        let earliest = |after: usize| {
            let froms = (len - 1..=after).rev().step_by(len);
            froms.skip(usize::from(!is_board(&after))).take_while(is_board).last()
        };
        [(good + 1) * len - 1, (good + 1) * len + 1].into_iter().filter_map(earliest).min()
    }

    fn may_go_on(&self, row: &Row, size: Size) -> bool {
        // All that is pending has passed this test, so the first row speaks for the rest.
        let one_cell_a_line = || {
            row.cells.len() == 1
                && self.pending.get(1).is_none_or(|cell| cell.starts == Starts::Row)
        };
        !row.is_closed && (!self.grids_only || row.cells.len() == size.cols() || one_cell_a_line())
    }

    fn board(&self, from: usize, row: &Row, size: Size) -> Result<Grid, InputError> {
        let (cells, rest) = self.pending[from..].split_at(size.cells());
        if let Some(word) = row.text.filter(|_| cells.iter().any(Cell::is_text)) {
            return Err(InputError::new(row.line, cells::not_a_cell(word)));
        }
        // Only a word that is whole boards may hold the end of one and the start of the next.
        let overhang = rest.iter().take_while(|cell| cell.starts == Starts::Nothing).count();
        let last_word =
            cells.iter().rposition(|cell| cell.starts != Starts::Nothing).filter(|&at| at > 0);
        if overhang > 0 && (last_word.is_some() || overhang % size.cells() != 0) {
            let found = last_word.unwrap_or(cells.len() + overhang);
            return Err(InputError::new(row.line, cells::wrong_count(found, size)));
        }
        let first_line = self.extent.first_line;
        let drawn = cells::rectangle(cells, Starts::Line).or(cells::rectangle(cells, Starts::Word));
        if let Some(drawn) = drawn.filter(|&drawn| drawn != size) {
            let (rows, cols) = (drawn.rows(), drawn.cols());
            let cause = format!("found {rows} rows of {cols}, but the size is {size}");
            return Err(InputError::new(first_line, cause).with_hint(Hint::SizeIs(drawn)));
        }
        cells::board(cells, size).map_err(|flaw| {
            let mut cause = cells::flawed(flaw, size, &self.alphabet);
            if row.line > first_line {
                cause.text += &format!(" (the board ends on line {})", row.line);
            }
            InputError::new(first_line, cause)
        })
    }

    fn wrong_count(&self, line: u64, size: Size) -> InputError {
        let mut cause: Cause = cells::wrong_count(self.pending.len(), size);
        let tiles = || self.pending.iter().map(|cell| cell.tile);
        let lacks_one = self.pending.len() + 1 == size.cells();
        // With the highest tile in the empty place, a repeat shows the one that is lacking.
        let highest = size.cells() as u32 - 1;
        if lacks_one
            && let Err(Flaw::Repeated { twice, missing }) =
                Grid::new(size, tiles().chain([highest]))
            && twice == highest
        {
            cause.hints.push(Hint::Lacks(missing));
        }
        InputError::new(line, cause)
    }
}

fn has_uneven_words(cells: &[Cell]) -> bool {
    let has_word_of = |len| cells::run_lens(cells, Starts::Word).any(|found| found == len);
    has_word_of(1) && has_word_of(2)
}
