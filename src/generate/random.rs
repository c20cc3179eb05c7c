//! Random choices that are the same for a seed on every platform and in every release.
//!
//! PCG's stream is fixed. The `rand` crate does not promise that of its ranges and shuffles.

use crate::puzzle::{Board, Pair, Renaming};
use rand_core::RngCore;
use rand_pcg::Pcg64;

pub struct Random(Pcg64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::new(seed.into(), 8))
    }

    /// Uniform in `0..count`, to within `count` parts in 2^64.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }

    /// Uniform over the boards that can reach the goal.
    pub fn solvable(&mut self, goal: &Board) -> Board {
        let mut cells = goal.cells().to_vec();
        self.shuffle(&mut cells);
        let board = Board::from_permutation(goal.shape(), cells);
        if board.can_reach(goal) { board } else { board.with_other_parity() }
    }

    /// The same puzzle with its tiles renamed.
    pub fn renamed(&mut self, (start, goal): Pair) -> Pair {
        let mut tiles: Vec<u8> = goal.tiles().collect();
        self.shuffle(&mut tiles);
        let other = Board::from_tiles(goal.shape(), tiles, goal.blank());
        (Renaming::new(&goal, &other).board(&start), other)
    }
}
