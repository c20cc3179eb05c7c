//! What a move does to the Cantor rank of the tiles, found without the tiles themselves.

use super::bfs;
use crate::puzzle::{Shape, rank};

/// A vertical move takes one tile past a few others in reading order. Only the rank's digits for
/// those tiles change, and they depend on no others, so a small table has every change.
pub struct Reorder {
    /// 2^64 over the number of ranks after which those digits repeat, rounded up.
    reciprocal: u64,
    changes: Vec<i32>,
}

impl Reorder {
    /// For the blank's move between two neighbouring cells. A sideways move changes nothing.
    pub fn new(shape: Shape, from: usize, to: usize) -> Self {
        let tiles = shape.cells() - 1;
        let (before, after) = (to - usize::from(to > from), from - usize::from(from > to));
        if before == after {
            return Self::none();
        }
        let (first, last) = (before.min(after), before.max(after));
        let (period, stride) = (rank::factorial(tiles - first), rank::factorial(tiles - 1 - last));
        let change = |rank: u64| {
            let mut tail = rank::unrank(rank, tiles - first);
            bfs::shift(&mut tail, before - first, after - first);
            rank::rank(&tail) as i32 - rank as i32
        };
        let changes = (0..period).step_by(stride as usize).map(change).collect();
        Self { reciprocal: u64::MAX / period + 1, changes }
    }

    pub fn none() -> Self {
        Self { reciprocal: 0, changes: vec![0] }
    }

    #[inline(always)]
    pub fn apply(&self, rank: u32) -> u32 {
        // This is `rank % period / stride`, by two multiplications in place of two divisions.
        let fraction = self.reciprocal.wrapping_mul(rank.into());
        let digits = (u128::from(fraction) * self.changes.len() as u128) >> 64;
        rank.wrapping_add_signed(self.changes[digits as usize])
    }
}
