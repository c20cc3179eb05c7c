//! Heuristics that add up a cost for each tile, by where it is and where it belongs.

use super::{Cells, Heuristic, Slide};
use crate::puzzle::Board;

pub struct Sum {
    cells: usize,
    /// By tile, then by cell. Tile 0 is the blank.
    costs: Vec<u8>,
    start: u32,
}

impl Sum {
    /// The blank's own distance from its goal cell. Each move changes it by one.
    pub fn blank(start: &Board, goal: &Board) -> Self {
        Self::new(start, goal, |is_blank, distance| if is_blank { distance } else { 0 })
    }

    /// The tiles that are not in their goal cells. Each must move at least once.
    pub fn misplaced(start: &Board, goal: &Board) -> Self {
        Self::new(start, goal, |is_blank, distance| if is_blank { 0 } else { distance.min(1) })
    }

    /// The tiles' distances from their goal cells. Counting the blank too would count moves twice.
    pub fn manhattan(start: &Board, goal: &Board) -> Self {
        Self::new(start, goal, |is_blank, distance| if is_blank { 0 } else { distance })
    }

    fn new(start: &Board, goal: &Board, cost: impl Fn(bool, usize) -> usize) -> Self {
        let (shape, homes, cells) = (goal.shape(), goal.homes(), goal.shape().cells());
        let places: Vec<_> = (0..cells).map(|cell| shape.row_and_col(cell)).collect();
        let mut costs = Vec::with_capacity(cells * cells);
        for (tile, &home) in homes[..cells].iter().enumerate() {
            let (row, col) = places[usize::from(home)];
            costs.extend(
                places
                    .iter()
                    .map(|at| cost(tile == 0, at.0.abs_diff(row) + at.1.abs_diff(col)) as u8),
            );
        }
        let sum = Self { cells, costs, start: 0 };
        Self {
            start: (0..=u8::MAX).zip(start.cells()).map(|(cell, &tile)| sum.cost(tile, cell)).sum(),
            ..sum
        }
    }

    #[inline]
    fn cost(&self, tile: u8, cell: u8) -> u32 {
        self.costs[usize::from(tile) * self.cells + usize::from(cell)].into()
    }
}

impl Heuristic for Sum {
    type Memo = u32;

    fn start(&self) -> u32 {
        self.start
    }

    #[inline]
    fn after(&self, before: &u32, cells: &impl Cells, Slide { from, to, .. }: Slide) -> u32 {
        let tile = cells.tile(to.into());
        before + self.cost(tile, to) + self.cost(0, from) - self.cost(tile, from) - self.cost(0, to)
    }

    #[inline]
    fn estimate(memo: &u32) -> u32 {
        *memo
    }
}
