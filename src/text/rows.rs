//! Boards from lines of cells: several on one line, or one across several.

use super::cells::{self, Cell, Starts};
use super::{Hint, InputError, counted};
use crate::puzzle::{Board, BoardError, Shape};

/// The cells of one line, or of one part of a very long line.
pub struct Row<'a> {
    pub cells: Vec<Cell>,
    pub line: u64,
    /// The first word that is not made of cells.
    pub text: Option<&'a str>,
    pub after_empty_line: bool,
    pub ends_line: bool,
}

#[derive(Default)]
pub struct Gatherer {
    /// A board that spans lines must then be a plain grid, so that no two cases can merge.
    grids_only: bool,
    pending: Vec<Cell>,
    first_line: u64,
    /// The pending cells are the end of a line that goes on.
    within_line: bool,
}

impl Gatherer {
    pub fn new(grids_only: bool) -> Self {
        Self { grids_only, ..Self::default() }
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
    /// `None` stands for the end of the input.
    pub fn cut_short(&self, row: Option<&Row>, shape: Shape) -> Option<InputError> {
        let continues = row.is_some_and(|row| {
            let fits = self.pending.len() + row.cells.len() <= shape.cells();
            self.within_line || (fits && !(self.grids_only && row.after_empty_line))
        });
        (!self.is_empty() && !continues)
            .then(|| wrong_count(self.first_line, self.pending.len(), shape))
    }

    /// Takes a line, and adds the boards that it completes. Those before a fault are kept.
    pub fn take(
        &mut self,
        row: &Row,
        shape: Shape,
        boards: &mut Vec<Board>,
    ) -> Result<(), InputError> {
        let size = shape.cells();
        let spans_lines = !self.is_empty() && !self.within_line;
        if self.is_empty() {
            self.first_line = row.line;
        }
        let joint = self.pending.len();
        self.pending.extend(&row.cells);
        if spans_lines {
            self.pending[joint].starts = Starts::Row;
        }
        let line_began_earlier = std::mem::replace(&mut self.within_line, !row.ends_line);

        let count = self.pending.len();
        let (whole, is_part) = match (row.ends_line, count % size) {
            (false, _) => ((count / size).saturating_sub(1), true),
            (true, 0) => (count / size, true),
            (true, _) if count < size => (0, !line_began_earlier && self.may_go_on(row, shape)),
            // With no blank in them, the first cells may well be those of a larger board.
            (true, _) if self.pending[..size].iter().all(|cell| cell.tile != Some(0)) => (0, false),
            // A few cells too many spoil the last board; most of a board is one more, cut short.
            (true, _) => ((count + size / 2) / size - 1, false),
        };
        let outcome = (0..whole).try_for_each(|nth| {
            self.board(nth * size, row, shape)
                .map(|board| boards.push(board))
                .map_err(|fault| (nth, fault))
        });
        let good = outcome.as_ref().map_or_else(|&(nth, _)| nth, |()| whole);
        self.pending.drain(..good * size);
        outcome.map_err(|(_, fault)| fault)?;
        match row.text {
            Some(word) => Err(InputError::new(row.line, cells::not_a_cell(word))),
            None if is_part => Ok(()),
            None if spans_lines => Err(InputError::new(
                row.line,
                format!(
                    "found {}, but a row of a {shape} board has {}",
                    counted(row.cells.len(), "cell"),
                    shape.cols()
                ),
            )),
            None => Err(wrong_count(row.line, self.pending.len(), shape)),
        }
    }

    fn may_go_on(&self, row: &Row, shape: Shape) -> bool {
        let one_cell_a_line = cells::run_lens(&self.pending, Starts::Row).all(|len| len == 1);
        !self.grids_only || row.cells.len() == shape.cols() || one_cell_a_line
    }

    fn board(&self, from: usize, row: &Row, shape: Shape) -> Result<Board, InputError> {
        let (cells, rest) = self.pending[from..].split_at(shape.cells());
        if let Some(word) = row.text.filter(|_| cells.iter().any(|cell| cell.tile.is_none())) {
            return Err(InputError::new(row.line, cells::not_a_cell(word)));
        }
        // Only a word that is whole boards may hold the end of one and the start of the next.
        let overhang = rest.iter().take_while(|cell| cell.starts == Starts::Nothing).count();
        let last_word =
            cells.iter().rposition(|cell| cell.starts != Starts::Nothing).filter(|&at| at > 0);
        if overhang > 0 && (last_word.is_some() || overhang % shape.cells() != 0) {
            return Err(wrong_count(row.line, last_word.unwrap_or(cells.len() + overhang), shape));
        }
        if let Some((rows, cols)) = drawn_shape(cells).filter(|&(_, cols)| cols != shape.cols()) {
            let cause = format!("found {rows} rows of {cols}, but the size is {shape}");
            return Err(
                InputError::new(self.first_line, cause).with_hint(Hint::ShapeIs { rows, cols })
            );
        }
        cells::board(cells, shape).map_err(|mut cause| {
            if row.line > self.first_line {
                cause.text += &format!(" (the board ends on line {})", row.line);
            }
            InputError::new(self.first_line, cause)
        })
    }
}

/// The rows and columns of cells that lines, marks or packed words lay out as a rectangle.
fn drawn_shape(cells: &[Cell]) -> Option<(usize, usize)> {
    [Starts::Row, Starts::Word].into_iter().find_map(|starts| {
        let cols = cells::run_lens(cells, starts).next()?;
        let is_rectangle = (2..cells.len()).contains(&cols)
            && cells::run_lens(cells, starts).all(|len| len == cols);
        is_rectangle.then(|| (cells.len() / cols, cols))
    })
}

fn wrong_count(line: u64, found: usize, shape: Shape) -> InputError {
    InputError::new(line, BoardError::CellCount { shape, found })
}
