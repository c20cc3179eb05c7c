//! Finds where the case after a bad one starts, or that nobody can be sure.

use crate::puzzle::Shape;
use crate::text::rows::Row;

pub struct Recovery {
    pub shape: Shape,
    /// The cells of the bad case so far.
    pub seen: usize,
    /// Each case is a start and a goal, and the fault came after a good start, or not.
    pub is_pair: bool,
    pub had_start: bool,
    /// Each case begins with its size.
    pub is_headed: bool,
    /// Boards here are lines, not grids.
    pub in_lines: bool,
    /// The shape is a guess that no board has confirmed.
    pub doubts_shape: bool,
}

pub enum Verdict {
    Skip,
    Resume,
    Unsure,
}

/// Whether this many cells on one line are more like a board than like one of its rows.
pub fn is_wide(cells: usize, shape: Shape) -> bool {
    cells > shape.cells() / 2 && cells > shape.cols() + 1
}

impl Recovery {
    /// Judges the next line that has cells.
    pub fn next(&mut self, row: &Row) -> Verdict {
        let (cells, size, cols) = (row.cells.len(), self.shape.cells(), self.shape.cols());
        let (needed, is_wide) =
            (if self.is_pair { 2 * size } else { size }, is_wide(cells, self.shape));
        let is_about = |count: usize| self.seen.abs_diff(count) < cols.min(3);

        let starts_board = row.after_empty_line || is_wide || (self.in_lines && cells != cols);
        let starts_case = starts_board && (row.after_empty_line || !(self.is_headed && is_wide));
        // One line more or less would pair every later start with the wrong goal.
        let is_over = !self.is_pair || is_about(needed);
        if (starts_case && is_over) || (cells == needed && !self.is_headed) {
            return Verdict::Resume;
        }

        let awaits_board = is_about(0) || (self.is_pair && !self.had_start && is_about(size));
        let belongs = if starts_board {
            awaits_board && (self.is_headed || !is_about(0))
        } else {
            cells == cols || !self.doubts_shape
        };
        self.seen += cells;
        self.in_lines |= is_wide;
        if belongs && self.seen <= needed + size / 2 { Verdict::Skip } else { Verdict::Unsure }
    }
}
