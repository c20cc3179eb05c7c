//! The boards that a search has seen. These sets are exact: no two boards share a slot.

use super::task::{Cells, Node, Task};
use crate::puzzle::{Limit, rank};
use rustc_hash::FxHashMap;

/// Up to this size, every solvable board has a slot of its own.
const MOST_CELLS_RANKED: usize = 10;
/// A search gives up when its boards take about this much.
const MOST_BYTES: usize = 1 << 30;
/// What a board takes in a hash table, a tree and a frontier, with their room to grow.
const BYTES_A_BOARD: usize = 128;

/// A value for each board: by Cantor rank on small shapes, and by the whole board on others.
struct Slots<C, T> {
    cells: usize,
    hashed: FxHashMap<C, T>,
    most_hashed: usize,
}

impl<C: Cells, T: Default> Slots<C, T> {
    fn new(task: &Task<C>) -> Self {
        let most_hashed = MOST_BYTES / (BYTES_A_BOARD + 4 * task.start.cells.heap_len());
        Self { cells: task.shape.cells(), hashed: FxHashMap::default(), most_hashed }
    }

    fn ranks(&self) -> usize {
        if self.cells <= MOST_CELLS_RANKED { rank::factorial(self.cells) as usize / 2 } else { 0 }
    }

    #[inline(always)]
    fn rank(&self, node: &Node<C>) -> Option<usize> {
        let blank = usize::from(node.blank);
        // With the size known, the compiler unrolls the ranking of the commonest one.
        match self.cells {
            9 => Some(node.cells.half_rank(blank, 9)? * 9 + blank),
            cells @ ..=MOST_CELLS_RANKED => {
                Some(node.cells.half_rank(blank, cells)? * cells + blank)
            }
            _ => None,
        }
    }

    #[inline(never)]
    fn hashed(&mut self, cells: C) -> Result<&mut T, Limit> {
        if self.hashed.len() >= self.most_hashed || self.hashed.try_reserve(1).is_err() {
            return Err(Limit::Memory);
        }
        Ok(self.hashed.entry(cells).or_default())
    }
}

/// A set of boards.
pub struct Visited<C> {
    slots: Slots<C, bool>,
    bits: Vec<u64>,
}

impl<C: Cells> Visited<C> {
    pub fn new(task: &Task<C>) -> Self {
        let slots = Slots::new(task);
        Self { bits: vec![0; slots.ranks().div_ceil(64)], slots }
    }

    pub fn with(task: &Task<C>, root: &Node<C>) -> Result<Self, Limit> {
        let mut visited = Self::new(task);
        visited.insert(root).map(|_| visited)
    }

    /// Adds a board, and says whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, node: &Node<C>) -> Result<bool, Limit> {
        let Some(rank) = self.slots.rank(node) else {
            return Ok(!std::mem::replace(self.slots.hashed(node.cells.clone())?, true));
        };
        let (word, bit) = (&mut self.bits[rank / 64], 1 << (rank % 64));
        Ok(std::mem::replace(word, *word | bit) & bit == 0)
    }

    pub fn contains(&self, node: &Node<C>) -> bool {
        match self.slots.rank(node) {
            Some(rank) => self.bits[rank / 64] >> (rank % 64) & 1 == 1,
            None => self.slots.hashed.contains_key(&node.cells),
        }
    }
}

/// The fewest moves in which each board has been reached.
pub struct Depths<C> {
    /// Depths are stored inverted, so that 0 is a board not yet reached.
    slots: Slots<C, u32>,
    ranked: Vec<u32>,
}

impl<C: Cells> Depths<C> {
    pub fn new(task: &Task<C>) -> Self {
        let slots = Slots::new(task);
        Self { ranked: vec![0; slots.ranks()], slots }
    }

    /// Records a board, and says whether it is new or has now been reached in fewer moves.
    pub fn improve(&mut self, node: &Node<C>) -> Result<bool, Limit> {
        let slot = match self.slots.rank(node) {
            Some(rank) => &mut self.ranked[rank],
            None => self.slots.hashed(node.cells.clone())?,
        };
        Ok(std::mem::replace(slot, (!node.depth).max(*slot)) < !node.depth)
    }
}
