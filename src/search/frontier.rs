//! The priority queue of A*.
//!
//! Priorities are small integers, so this is a bucket queue, with one stack for each priority. That
//! avoids the logarithmic cost of a heap. The stacks are linked lists within one vector:
//!
//! ```text
//! id         0   1   2   3        tops[5] = 2    tops[7] = 3
//! priority   5   7   5   7
//! below      -   -   0   1        pop returns 2, 0, 3, 1
//! ```

use super::Cutoff;
use super::memory::CountedVec;
use super::task::{Cells, Node, Task};
use crate::puzzle::Move;

/// The id that marks an empty stack, or the bottom of a stack.
const NO_ENTRY: u32 = u32::MAX;

/// A board that is in the frontier, or once was.
struct FrontierEntry<C, M> {
    node: Node<C>,
    /// The heuristic's state for this board, from which it computes the children's estimates.
    memo: M,
    /// The id of the entry that this board is a child of.
    parent: u32,
    /// The id of the next entry down in the stack for this priority, or `NO_ENTRY`.
    below: u32,
}

/// The boards that a best-first search has yet to expand. The lowest priority is popped first, and
/// the newest board wins a tie.
///
/// A popped entry stays in memory, so the entries also form the search tree that `path` follows.
pub struct Frontier<'a, C, M> {
    /// Every entry that was ever pushed. An entry's id is its index here.
    entries: CountedVec<'a, FrontierEntry<C, M>>,
    /// For each priority, the id of the entry on top of its stack, or `NO_ENTRY`.
    tops: CountedVec<'a, u32>,
    /// All stacks with a priority below this one are empty.
    lowest: usize,
    /// The number of entries that have not been popped.
    len: usize,
}

impl<'a, C: Cells, M: Copy> Frontier<'a, C, M> {
    /// Makes a frontier that holds only the task's start, with priority 0.
    pub fn new(task: &'a Task<C>, memo: M) -> Result<Self, Cutoff> {
        let entries = task.memory.list_of(FrontierEntry {
            node: task.start.clone(),
            memo,
            parent: 0,
            below: NO_ENTRY,
        })?;
        Ok(Self { entries, tops: task.memory.list_of(0)?, lowest: 0, len: 1 })
    }

    /// Adds a board. `parent` is the id that `pop` returned with the board's parent.
    #[inline(always)]
    pub fn push(
        &mut self,
        priority: u32,
        node: Node<C>,
        memo: M,
        parent: u32,
    ) -> Result<(), Cutoff> {
        let priority = priority as usize;
        while priority >= self.tops.len() {
            self.tops.push(NO_ENTRY)?;
        }
        let below = std::mem::replace(&mut self.tops[priority], self.entries.len() as u32);
        self.entries.push(FrontierEntry { node, memo, parent, below })?;
        (self.lowest, self.len) = (self.lowest.min(priority), self.len + 1);
        Ok(())
    }

    /// Removes the newest board of the lowest priority, and returns its id, its node and the
    /// heuristic's state for it.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u32, Node<C>, M)> {
        self.len = self.len.checked_sub(1)?;
        while self.tops[self.lowest] == NO_ENTRY {
            self.lowest += 1;
        }
        let id = self.tops[self.lowest];
        let entry = &self.entries[id as usize];
        self.tops[self.lowest] = entry.below;
        Some((id, entry.node.clone(), entry.memo))
    }

    /// Returns the priority of the board that was just popped. Call it before the next `push`.
    pub fn last_priority(&self) -> u32 {
        self.lowest as u32
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Returns the moves from the start to the board with this id.
    pub fn path(&self, id: u32) -> Vec<Move> {
        super::tree::path(id, |id| (self.entries[id].parent, self.entries[id].node.end.last()))
    }
}
