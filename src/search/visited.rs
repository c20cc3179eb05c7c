//! Records of the boards that a search has seen: a set (`Visited`), and a map to depths (`Depths`).
//!
//! Both are exact, so they never mistake one board for another. On shapes of up to 10 cells they
//! are arrays, indexed by a board's rank (its unique index among the solvable boards), and on
//! larger shapes they are hash tables.

use super::Cutoff;
use super::memory::{CountedVec, Memory};
use super::task::{Cells, Node, Task};
use crate::puzzle::half_rank::HalfRanksOfEight;
use crate::puzzle::rank;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

/// The most cells for which boards are recorded in an array, with an element for every solvable
/// board, and not in hash tables. Ten cells have 1.8 million solvable boards, and twelve have 240
/// million.
const MAX_CELLS_RANKED: usize = 10;
/// The number of hash tables over which the boards are spread. A single table of millions of boards
/// would pause for tenths of a second each time that it grew, and overrun a time limit.
const SHARDS: usize = 64;

/// Finds where `Visited` or `Depths` keeps its value for a board. On up to `MAX_CELLS_RANKED`
/// cells, `rank` gives an index into an array that the caller owns. On any other shape, `hashed`
/// gives a value in this type's hash tables.
struct Slots<'a, C, T> {
    /// The number of cells on a board.
    cells: usize,
    /// Lookup tables that speed up `rank` on boards of 9 cells.
    half_ranks: &'static HalfRanksOfEight,
    /// The hash tables. There are none on up to `MAX_CELLS_RANKED` cells, where an array is used.
    shards: Vec<FxHashMap<C, T>>,
    memory: &'a Memory,
    /// The bytes charged to `memory` for the hash tables, which are given back on drop.
    bytes_taken: usize,
}

impl<'a, C: Cells, T: Default> Slots<'a, C, T> {
    fn new(task: &'a Task<C>) -> Self {
        let cells = task.shape.cells();
        let shards = if cells <= MAX_CELLS_RANKED { 0 } else { SHARDS };
        let shards = (0..shards).map(|_| FxHashMap::default()).collect();
        Self {
            cells,
            half_ranks: HalfRanksOfEight::get(),
            shards,
            memory: &task.memory,
            bytes_taken: 0,
        }
    }

    /// Returns the length of an array that `rank` can index: the number of solvable boards, or 0 if
    /// this shape is too large for an array and uses the hash tables.
    fn rank_count(&self) -> usize {
        if self.cells <= MAX_CELLS_RANKED { rank::factorial(self.cells) as usize / 2 } else { 0 }
    }

    /// Returns a board's unique index among the solvable boards, or `None` if this shape has more
    /// than `MAX_CELLS_RANKED` cells and so uses the hash tables.
    #[inline(always)]
    fn rank(&self, node: &Node<C>) -> Option<usize> {
        let board = node.cells.packed()?;
        let blank = node.end.blank();
        let half_rank = match self.cells {
            9 => self.half_ranks.of(board.without(blank)),
            ..=MAX_CELLS_RANKED => board.half_rank(blank, self.cells),
            _ => return None,
        };
        Some(half_rank * self.cells + blank)
    }

    /// Returns the index of the hash table that holds a board.
    fn shard(cells: &C) -> usize {
        // Mix the hash once more. Otherwise all boards of a shard would share some of the hash bits
        // that the shard's own table uses.
        (FxBuildHasher.hash_one(cells).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56) as usize % SHARDS
    }

    /// Returns a board's value in the hash tables, after inserting the default if the board is new.
    #[inline(never)]
    fn hashed(&mut self, cells: C) -> Result<&mut T, Cutoff> {
        let shard = &mut self.shards[Self::shard(&cells)];
        if shard.len() == shard.capacity() {
            // The table is about to double, so charge its current size again. To estimate that
            // size: a table is at most seven eighths full, and has a control byte for each slot.
            let more = (shard.len() * 8 / 7).max(4) * (size_of::<(C, T)>() + 1);
            self.memory.take(more)?;
            self.bytes_taken += more;
            shard.try_reserve(1).map_err(|_| Cutoff::OutOfMemory)?;
        }
        Ok(shard.entry(cells).or_default())
    }
}

impl<C, T> Drop for Slots<'_, C, T> {
    fn drop(&mut self) {
        self.memory.give_back(self.bytes_taken);
    }
}

/// The bit that says whether one board is in a `Visited` set. Holding it lets a search test the
/// board and add it later with one lookup.
pub struct VisitedBit<'a> {
    byte: &'a mut u8,
    bit: u8,
}

impl VisitedBit<'_> {
    pub fn is_set(&self) -> bool {
        *self.byte & self.bit != 0
    }

    pub fn set(self) {
        *self.byte |= self.bit;
    }
}

/// A set of boards.
pub struct Visited<'a, C> {
    /// Locates each board. Above `MAX_CELLS_RANKED` cells it also holds the set: a board's value in
    /// its hash tables is 1 if the board is in the set.
    slots: Slots<'a, C, u8>,
    /// On up to `MAX_CELLS_RANKED` cells, one bit for each solvable board. Otherwise empty.
    bits: CountedVec<'a, u8>,
}

impl<'a, C: Cells> Visited<'a, C> {
    pub fn new(task: &'a Task<C>) -> Result<Self, Cutoff> {
        let slots = Slots::new(task);
        Ok(Self { bits: task.memory.zeros(slots.rank_count().div_ceil(8))?, slots })
    }

    /// Makes a set that holds only `root`.
    pub fn with_root(task: &'a Task<C>, root: &Node<C>) -> Result<Self, Cutoff> {
        let mut visited = Self::new(task)?;
        visited.insert(root).map(|_| visited)
    }

    /// Looks up the bit that says whether a board is in the set.
    #[inline(always)]
    pub fn bit(&mut self, node: &Node<C>) -> Result<VisitedBit<'_>, Cutoff> {
        Ok(match self.slots.rank(node) {
            Some(rank) => VisitedBit { byte: &mut self.bits[rank / 8], bit: 1 << (rank % 8) },
            None => VisitedBit { byte: self.slots.hashed(node.cells.clone())?, bit: 1 },
        })
    }

    /// Adds a board to the set, and returns whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, node: &Node<C>) -> Result<bool, Cutoff> {
        let bit = self.bit(node)?;
        let is_new = !bit.is_set();
        bit.set();
        Ok(is_new)
    }

    pub fn contains(&self, node: &Node<C>) -> bool {
        match self.slots.rank(node) {
            Some(rank) => self.bits[rank / 8] >> (rank % 8) & 1 == 1,
            None => {
                self.slots.shards[Slots::<C, u8>::shard(&node.cells)].get(&node.cells) == Some(&1)
            }
        }
    }
}

/// How a path to a board compares with the earlier paths to that board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
    /// No earlier path reached the board.
    First,
    /// This path is shorter than every earlier one.
    Shorter,
    /// An earlier path was at least as short.
    NotShorter,
}

/// A map from each board to the length of the shortest path that has reached it so far.
///
/// It stores that length plus one, so that 0 means a board that has not been reached.
pub struct Depths<'a, C> {
    /// Gives a board of up to `MAX_CELLS_RANKED` cells its index in `ranked`. For a larger board,
    /// it is a hash table that stores the depth.
    slots: Slots<'a, C, u32>,
    /// On up to `MAX_CELLS_RANKED` cells, the depths, indexed by `Slots::rank`. Otherwise empty.
    ranked: CountedVec<'a, u32>,
}

impl<'a, C: Cells> Depths<'a, C> {
    pub fn new(task: &'a Task<C>) -> Result<Self, Cutoff> {
        let slots = Slots::new(task);
        Ok(Self { ranked: task.memory.zeros(slots.rank_count())?, slots })
    }

    /// Compares the length of a path to a board with the one on record, and keeps the smaller. A
    /// search that weighs costs passes the path's cost as its length.
    pub fn record(&mut self, node: &Node<C>, length: u32) -> Result<Arrival, Cutoff> {
        let slot = match self.slots.rank(node) {
            Some(rank) => &mut self.ranked[rank],
            None => self.slots.hashed(node.cells.clone())?,
        };
        let arrival = match slot.checked_sub(1) {
            None => Arrival::First,
            Some(known) if length < known => Arrival::Shorter,
            Some(_) => return Ok(Arrival::NotShorter),
        };
        *slot = length + 1;
        Ok(arrival)
    }
}
