//! The Manhattan distance with linear conflicts.
//!
//! Tiles that are in their goal row, but in the wrong order, cannot pass each other within that
//! row. Some must step out and back in, which takes two moves that the Manhattan distance does not
//! count. The tiles that can stay are a longest increasing subsequence. Columns work in the same
//! way. For a row whose goal is `1 2 3`:
//!
//! ```text
//! row      can stay   must leave   extra moves   reversed pairs
//! 1 2 3    1 2 3      none         0             0
//! 3 1 2    1 2        3            2             2
//! 3 2 1    any one    two tiles    4             3
//! ```
//!
//! Charging two moves for each reversed *pair* would overestimate, because one tile that steps out
//! can resolve several conflicts, as the 3 does in `3 1 2`.
//!
//! - **Guarantee:** the estimate is admissible and consistent. Each move changes it by exactly one.
//! - **Cost:** an update scans one row or column twice, and only if the tile enters or leaves its
//!   goal row or column.
//! - **Paper:** Hansson, Mayer and Yung, "Criticizing Solutions to Relaxed Models Yields Powerful
//!   Admissible Heuristics", 1992.

use super::sum::Sum;
use super::{Cells, Evaluator, Slide};
use crate::puzzle::{Board, Cost, Move, Shape};

/// The index of the row in a `[row, column]` pair. As an `axis`, it means that lines are rows.
const ROW: usize = 0;
/// The index of the column in a `[row, column]` pair. As an `axis`, it means that lines are
/// columns.
const COLUMN: usize = 1;

/// The evaluator for the Manhattan distance with linear conflicts.
pub struct Conflicts {
    manhattan: Sum,
    shape: Shape,
    /// The row and column of each cell.
    coordinates: [[u8; 2]; Shape::MAX_CELLS],
    /// The row and column of each tile's goal cell. The blank's are `u8::MAX`, which matches no
    /// line, so the blank is never in a conflict.
    homes: [[u8; 2]; Shape::MAX_CELLS],
    /// The estimate for the start board.
    start: u32,
}

impl Conflicts {
    pub fn new(start: &Board, goal: &Board) -> Self {
        let shape = goal.shape();
        let manhattan = Sum::manhattan(start, goal, Cost::Unit);
        // The blank keeps its initial home of `u8::MAX`, since it belongs in no row or column.
        let mut coordinates = [[0; 2]; Shape::MAX_CELLS];
        let mut homes = [[u8::MAX; 2]; Shape::MAX_CELLS];
        for (cell, &tile) in goal.cells().iter().enumerate() {
            let (row, col) = shape.row_and_col(cell);
            coordinates[cell] = [row as u8, col as u8];
            if tile != 0 {
                homes[usize::from(tile)] = coordinates[cell];
            }
        }
        let conflicts = Self { start: manhattan.start(), manhattan, shape, coordinates, homes };
        let lines = (0..shape.rows())
            .map(|row| (ROW, row))
            .chain((0..shape.cols()).map(|col| (COLUMN, col)));
        let extra: u32 = lines
            .map(|(axis, line)| conflicts.extra_moves(axis, line as u8, |cell| start.cells()[cell]))
            .sum();
        Self { start: conflicts.start + extra, ..conflicts }
    }

    /// Returns the moves that conflicts add in one row or column: two for each tile that must leave
    /// it. `tile_in` gives the tile in a cell.
    ///
    /// It finds a longest increasing subsequence of the tiles' goal positions by patience sorting.
    /// For each length, `ends` has a bit for the lowest position at which such a subsequence can
    /// end. Each tile sets its own bit, and clears the next higher bit if there is one. In that
    /// case the longest subsequence has not grown, so one more tile must leave.
    ///
    /// ```text
    /// tile   goal position   ends   must_leave
    /// 3      2               100    0
    /// 1      0               001    1            bit 0 replaces bit 2
    /// 2      1               011    1
    /// ```
    #[inline]
    fn extra_moves(&self, axis: usize, line: u8, tile_in: impl Fn(usize) -> u8) -> u32 {
        let rows = self.shape.rows();
        let cols = self.shape.cols();
        let index = usize::from(line);
        let (first, stride, len) =
            if axis == ROW { (index * cols, 1, cols) } else { (index, cols, rows) };
        // A line has at most 128 cells, on 2x128.
        let mut ends = 0u128;
        let mut must_leave = 0;
        for cell in (0..len).map(|nth| first + nth * stride) {
            let home = self.homes[usize::from(tile_in(cell))];
            // `bit` is 0 for a tile that belongs in another line, which then changes nothing.
            let bit = u128::from(home[axis] == line) << (home[1 - axis] & 127);
            let greater = ends & bit.wrapping_neg();
            ends ^= greater & greater.wrapping_neg() | bit;
            must_leave += u32::from(greater != 0);
        }
        2 * must_leave
    }
}

impl Evaluator for Conflicts {
    type Memo = u32;

    fn start(&self) -> u32 {
        self.start
    }

    #[inline]
    fn after(&self, before: &u32, cells: &impl Cells, slide: Slide) -> u32 {
        let (from, to) = (usize::from(slide.from), usize::from(slide.to));
        let estimate = self.manhattan.after(before, cells, slide);
        let tile = cells.tile(to);
        // Conflicts change only if the tile enters or leaves its goal row or column.
        let axis = if matches!(slide.step, Move::Up | Move::Down) { ROW } else { COLUMN };
        let line = self.homes[usize::from(tile)][axis];
        if line != self.coordinates[from][axis] && line != self.coordinates[to][axis] {
            return estimate;
        }
        let tile_before = |cell| {
            if cell == from {
                tile
            } else if cell == to {
                0
            } else {
                cells.tile(cell)
            }
        };
        estimate + self.extra_moves(axis, line, |cell| cells.tile(cell))
            - self.extra_moves(axis, line, tile_before)
    }

    #[inline]
    fn estimate(memo: &u32) -> u32 {
        *memo
    }
}
