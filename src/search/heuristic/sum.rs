//! Heuristics that add up a cost for each tile, which depends only on its cell and its goal cell.
//!
//! A move changes the cells of one tile and the blank, so updating the sum takes two table lookups.

use super::{Cells, Evaluator, Slide};
use crate::puzzle::{Board, Cost};

/// Evaluates one of three heuristics: the number of misplaced tiles, the tiles' Manhattan distance
/// from their goal cells, or that of the blank alone.
pub struct Sum {
    /// The number of cells on a board.
    cells: usize,
    /// At index `tile * cells + cell`: the cost of that tile in that cell, minus the cost of the
    /// blank in that cell. A move swaps the two, so it changes the sum by the difference of two
    /// entries.
    costs: Vec<i16>,
    /// The estimate for the start board.
    start: u32,
}

impl Sum {
    /// Makes the heuristic that is always 0, with which A* is uniform-cost search.
    pub fn zero(start: &Board, goal: &Board) -> Self {
        Self::new(start, goal, |_, _| 0)
    }

    /// Makes the heuristic that is the blank's distance from its goal cell. Each move changes that
    /// distance by one, so it never overestimates.
    pub fn blank(start: &Board, goal: &Board) -> Self {
        Self::new(start, goal, |tile, distance| if tile == 0 { distance } else { 0 })
    }

    /// Makes the heuristic that charges one move for each tile outside its goal cell, since each of
    /// those must move at least once.
    pub fn misplaced(start: &Board, goal: &Board, cost: Cost) -> Self {
        Self::new(start, goal, |tile, distance| price(tile, cost) * distance.min(1))
    }

    /// Makes the heuristic that charges each tile a move for every row and column between it and
    /// its goal cell.
    pub fn manhattan(start: &Board, goal: &Board, cost: Cost) -> Self {
        Self::new(start, goal, |tile, distance| price(tile, cost) * distance)
    }

    /// Makes a heuristic from `cost(tile, distance)`, the cost of a tile or the blank at that
    /// distance from its goal cell. The greatest is that of tile 255 on 2x128, which fits an `i16`.
    fn new(start: &Board, goal: &Board, cost: impl Fn(u8, usize) -> usize) -> Self {
        let shape = goal.shape();
        let homes = goal.homes();
        let cells = goal.shape().cells();
        let coordinates: Vec<_> = (0..cells).map(|cell| shape.row_and_col(cell)).collect();
        let cost = |tile: usize, cell: usize| {
            let home = coordinates[usize::from(homes[tile])];
            let at = coordinates[cell];
            cost(tile as u8, at.0.abs_diff(home.0) + at.1.abs_diff(home.1)) as i16
        };
        let mut costs = Vec::with_capacity(cells * cells);
        for tile in 0..cells {
            costs.extend((0..cells).map(|cell| cost(tile, cell) - cost(0, cell)));
        }
        let start = start
            .cells()
            .iter()
            .enumerate()
            .map(|(cell, &tile)| cost(tile.into(), cell) as u32)
            .sum();
        Self { cells, costs, start }
    }
}

/// Returns the cost of moving a tile by one cell. The blank is free, because charging for it too
/// would count each move twice.
fn price(tile: u8, cost: Cost) -> usize {
    if tile == 0 { 0 } else { cost.of_tile(tile) as usize }
}

impl Evaluator for Sum {
    type Memo = u32;

    fn start(&self) -> u32 {
        self.start
    }

    #[inline]
    fn after(&self, before: &u32, cells: &impl Cells, Slide { from, to, .. }: Slide) -> u32 {
        let row = usize::from(cells.tile(to.into())) * self.cells;
        let change = self.costs[row + usize::from(to)] - self.costs[row + usize::from(from)];
        before.wrapping_add_signed(change.into())
    }

    #[inline]
    fn estimate(memo: &u32) -> u32 {
        *memo
    }
}
