//! Lists the solvable boards of a small shape in order of distance from a goal. Generators draw
//! random boards from such a list, and audits test a heuristic on every board in it.

use super::{TableError, TableErrorKind, bfs, ensure_memory, full};
use crate::puzzle::{Board, Packed, Shape, rank};
use crate::scheduler::Scheduler;
use std::ops::RangeInclusive;

/// A list of all the boards within some range of distances from a goal, nearest first.
pub struct Census {
    goal: Board,
    packed_goal: Packed,
    /// The number of orders that the tiles can be in: `(cells - 1)!`.
    permutations: u32,
    /// Each board, encoded as the number `blank * permutations + rank`. Here `blank` is the blank's
    /// cell, and `rank` is the Cantor rank of the tiles, renumbered so that the goal's tiles read
    /// 1, 2, 3 and so on.
    boards: Vec<u32>,
    /// For each distance, the index in `boards` just past the last board at that distance.
    layer_ends: Vec<usize>,
}

impl Census {
    /// Whether listing every board of a shape takes well under a second.
    pub fn is_small(shape: Shape) -> bool {
        shape.cells() <= 10
    }

    /// Lists the boards whose distance from `goal` is in `distances`, by breadth-first search. The
    /// goal must be small enough to have a full table.
    ///
    /// Fails if there is not enough memory, or if `is_cancelled`, which is called after each
    /// distance, returns true.
    pub fn take(
        goal: &Board,
        distances: RangeInclusive<usize>,
        scheduler: &Scheduler,
        is_cancelled: impl Fn() -> bool,
    ) -> Result<Self, TableError> {
        let shape = goal.shape();
        let permutations = rank::factorial(shape.cells() - 1) as u32;
        // The search holds up to two bits for each arrangement of the cells: one in each of the two
        // layers (sets of boards at one distance) that it keeps.
        let search_bytes = 2 * shape.cells() * permutations as usize / 8;
        ensure_memory(search_bytes)?;
        let mut bfs = full::search(shape, goal.blank(), scheduler);
        let mut boards = Vec::new();
        let mut layer_ends = Vec::new();
        loop {
            if distances.contains(&layer_ends.len()) {
                let more = bfs.counts()[layer_ends.len()] as usize;
                ensure_memory(more * size_of::<u32>() + search_bytes / 2)?;
                boards.reserve_exact(more);
                for blank in 0..shape.cells() {
                    bfs::for_each_member(bfs.layer(blank), |permutation| {
                        boards.push(blank as u32 * permutations + permutation)
                    });
                }
            }
            layer_ends.push(boards.len());
            if is_cancelled() {
                return Err(TableError::new(None, TableErrorKind::Cancelled));
            }
            if layer_ends.len() > *distances.end() || !bfs.advance() {
                return Ok(Self {
                    goal: goal.clone(),
                    packed_goal: goal.into(),
                    permutations,
                    boards,
                    layer_ends,
                });
            }
        }
    }

    /// Splits the list into one for each distance that has boards, nearest first.
    pub fn split_by_distance(mut self) -> Vec<Self> {
        let mut parts = Vec::new();
        // Each layer is moved off the end of the list, so that only one is ever held twice.
        while self.layer_ends.pop().is_some() {
            let boards = self.boards.split_off(self.layer_ends.last().copied().unwrap_or(0));
            self.boards.shrink_to_fit();
            if !boards.is_empty() {
                let mut layer_ends = vec![0; self.layer_ends.len()];
                layer_ends.push(boards.len());
                parts.push(Self { goal: self.goal.clone(), boards, layer_ends, ..self });
            }
        }
        parts.reverse();
        parts
    }

    pub fn len(&self) -> usize {
        self.boards.len()
    }

    /// Returns the board at index `nth` in the list.
    pub fn board(&self, nth: usize) -> Board {
        let shape = self.goal.shape();
        let packed = self.unranked(self.number(nth));
        Board::from_permutation(shape, (0..shape.cells()).map(|cell| packed.tile(cell)))
    }

    /// Returns the encoded form of the board at index `nth`, which `unranked` decodes.
    ///
    /// `board` calls this and then `unranked`. A caller that needs many boards can fetch all their
    /// numbers first, so that the cache misses overlap.
    #[inline]
    pub fn number(&self, nth: usize) -> u32 {
        self.boards[nth]
    }

    /// Decodes a board from the encoded form that `number` returns.
    #[inline]
    pub fn unranked(&self, number: u32) -> Packed {
        let tiles = self.goal.shape().cells() - 1;
        let blank = number / self.permutations;
        self.packed_goal.permuted(self.goal.blank(), tiles, number, blank as usize)
    }

    /// Returns the distance from the goal of the board at index `nth`.
    pub fn distance(&self, nth: usize) -> usize {
        self.layer_ends.partition_point(|&end| end <= nth)
    }

    /// Returns the range of indices for each distance that has boards in the list, nearest first.
    #[cfg(feature = "cli")]
    pub fn layers(&self) -> impl DoubleEndedIterator<Item = std::ops::Range<usize>> {
        let start =
            |distance: usize| distance.checked_sub(1).map_or(0, |nearer| self.layer_ends[nearer]);
        self.layer_ends
            .iter()
            .enumerate()
            .map(move |(distance, &end)| start(distance)..end)
            .filter(|layer| !layer.is_empty())
    }
}
