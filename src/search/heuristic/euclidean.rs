//! The Euclidean heuristic: the sum of the tiles' straight-line distances from their goal cells.
//!
//! A tile that is one row and one column away counts √2, where the Manhattan distance counts 2. So
//! this heuristic is the weaker of the two.

use super::CustomHeuristic;
use crate::puzzle::{Board, Cost};

/// Distances are added in fixed point, in units of `1 / SCALE`. A floating-point sum would
/// depend on its order, and rounding errors would then break ties between equal estimates.
const SCALE: f64 = (1u64 << 32) as f64;

/// Returns the heuristic for a goal. Each tile's distance is multiplied by the cost of its move.
pub fn heuristic(goal: &Board, cost: Cost) -> CustomHeuristic {
    let shape = goal.shape();
    let homes = goal.homes();
    CustomHeuristic::of_each(move |board, _| {
        let term = |(cell, &tile): (usize, &u8)| {
            let (row, col) = shape.row_and_col(cell);
            let (home_row, home_col) = shape.row_and_col(homes[usize::from(tile)].into());
            let squared = row.abs_diff(home_row).pow(2) + col.abs_diff(home_col).pow(2);
            ((squared as f64).sqrt() * SCALE) as u64 * u64::from(cost.of_tile(tile))
        };
        let tiles = board.cells().iter().enumerate().filter(|(_, tile)| **tile != 0);
        tiles.map(term).sum::<u64>() as f64 / SCALE
    })
}
