//! Finds where the case after a bad one starts, or that nobody can be sure.

use crate::puzzle::Shape;
use crate::text::rows::Row;

pub struct Recovery {
    shape: Shape,
    /// The cells of a whole case.
    needed: usize,
    /// The cells of the bad case so far.
    seen: usize,
    /// Cases here are lines, not grids.
    in_lines: bool,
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
    pub fn new(shape: Shape, boards: usize, seen: usize, in_lines: bool) -> Self {
        Self { shape, needed: boards * shape.cells(), seen, in_lines }
    }

    /// Judges the next line that has cells.
    pub fn next(&mut self, row: &Row) -> Verdict {
        let (cells, size) = (row.cells.len(), self.shape.cells());
        let only_board = self.needed == size;
        let seen_enough = only_board || self.seen + size / 2 >= self.needed;
        let new_line = is_wide(cells, self.shape) || (self.in_lines && cells != self.shape.cols());
        if cells == self.needed || (seen_enough && (row.after_empty_line || new_line)) {
            return Verdict::Resume;
        }
        self.seen += cells;
        // Half a board is too little to count on: the line may be the bad case's goal, or not.
        let lost_count = !only_board && self.in_lines && self.seen - cells <= size / 2;
        if lost_count || self.seen > self.needed + size / 2 {
            Verdict::Unsure
        } else {
            Verdict::Skip
        }
    }
}
