//! The boards that a search has seen. These sets are exact: no two boards share a slot.

use super::Cutoff;
use super::task::{Cells, Node, Task};
use crate::puzzle::{half_rank::HalfRanksOfEight, rank};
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
    of_eight: &'static HalfRanksOfEight,
    hashed: FxHashMap<C, T>,
    most_hashed: usize,
}

impl<C: Cells, T: Default> Slots<C, T> {
    fn new(task: &Task<C>) -> Self {
        let most_hashed = MOST_BYTES / (BYTES_A_BOARD + 4 * task.start.cells.heap_len());
        Self {
            cells: task.shape.cells(),
            of_eight: HalfRanksOfEight::get(),
            hashed: FxHashMap::default(),
            most_hashed,
        }
    }

    fn ranks(&self) -> usize {
        if self.cells <= MOST_CELLS_RANKED { rank::factorial(self.cells) as usize / 2 } else { 0 }
    }

    #[inline(always)]
    fn rank(&self, node: &Node<C>) -> Option<usize> {
        let (board, blank) = (node.cells.packed()?, node.end.blank());
        let half_rank = match self.cells {
            9 => self.of_eight.of(board.without(blank)),
            ..=MOST_CELLS_RANKED => board.half_rank(blank, self.cells),
            _ => return None,
        };
        Some(half_rank * self.cells + blank)
    }

    #[inline(never)]
    fn hashed(&mut self, cells: C) -> Result<&mut T, Cutoff> {
        if self.hashed.len() >= self.most_hashed || self.hashed.try_reserve(1).is_err() {
            return Err(Cutoff::Memory);
        }
        Ok(self.hashed.entry(cells).or_default())
    }
}

/// One board's place in a set.
pub struct Mark<'a> {
    word: &'a mut u64,
    bit: u64,
}

impl Mark<'_> {
    pub fn is_set(&self) -> bool {
        *self.word & self.bit != 0
    }

    pub fn set(self) {
        *self.word |= self.bit;
    }
}

/// A set of boards.
pub struct Visited<C> {
    slots: Slots<C, u64>,
    bits: Vec<u64>,
}

impl<C: Cells> Visited<C> {
    pub fn new(task: &Task<C>) -> Self {
        let slots = Slots::new(task);
        Self { bits: vec![0; slots.ranks().div_ceil(64)], slots }
    }

    pub fn with(task: &Task<C>, root: &Node<C>) -> Result<Self, Cutoff> {
        let mut visited = Self::new(task);
        visited.insert(root).map(|_| visited)
    }

    #[inline(always)]
    pub fn mark(&mut self, node: &Node<C>) -> Result<Mark<'_>, Cutoff> {
        Ok(match self.slots.rank(node) {
            Some(rank) => Mark { word: &mut self.bits[rank / 64], bit: 1 << (rank % 64) },
            None => Mark { word: self.slots.hashed(node.cells.clone())?, bit: 1 },
        })
    }

    /// Adds a board, and says whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, node: &Node<C>) -> Result<bool, Cutoff> {
        let mark = self.mark(node)?;
        let is_new = !mark.is_set();
        mark.set();
        Ok(is_new)
    }

    pub fn contains(&self, node: &Node<C>) -> bool {
        match self.slots.rank(node) {
            Some(rank) => self.bits[rank / 64] >> (rank % 64) & 1 == 1,
            None => self.slots.hashed.get(&node.cells) == Some(&1),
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
    pub fn improve(&mut self, node: &Node<C>) -> Result<bool, Cutoff> {
        let slot = match self.slots.rank(node) {
            Some(rank) => &mut self.ranked[rank],
            None => self.slots.hashed(node.cells.clone())?,
        };
        Ok(std::mem::replace(slot, (!node.end.depth()).max(*slot)) < !node.end.depth())
    }
}
