//! A priority queue for searches whose priorities are real numbers.
//!
//! It does the job of `frontier.rs` with a binary heap, which is slower, but takes any priority.

use super::Cutoff;
use super::memory::{CountedVec, Memory};
use super::task::{Cells, Node, Task};
use crate::puzzle::Move;
use std::cmp::Ordering;
use std::collections::BinaryHeap;

/// Which of two boards of equal priority leaves the queue first.
#[derive(Clone, Copy)]
pub enum Ties {
    Newest,
    Oldest,
}

/// A waiting board's place in the queue. The greatest key leaves first.
#[derive(PartialEq)]
struct Key {
    priority: f64,
    /// Decides between equal priorities: the greater wins.
    tie_break: u32,
    id: u32,
}

impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        other.priority.total_cmp(&self.priority).then(self.tie_break.cmp(&other.tie_break))
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Eq for Key {}

/// The boards that a best-first search has yet to expand, each with some data `T` of the search's
/// own. The lowest priority is popped first.
pub struct Heap<'a, C, T> {
    /// Every board that was ever pushed, with its data and its parent's id. An id is an index here.
    entries: CountedVec<'a, (Node<C>, T, u32)>,
    waiting: BinaryHeap<Key>,
    ties: Ties,
    memory: &'a Memory,
}

impl<'a, C: Cells, T: Copy> Heap<'a, C, T> {
    /// Makes a queue that holds only the task's start.
    pub fn new(task: &'a Task<C>, data: T, ties: Ties) -> Result<Self, Cutoff> {
        let memory = &task.memory;
        let mut heap = Self { entries: memory.list(), waiting: BinaryHeap::new(), ties, memory };
        heap.push(0.0, task.start.clone(), data, 0).map(|()| heap)
    }

    /// Adds a board. `parent` is the id that `pop` returned with the board's parent.
    pub fn push(
        &mut self,
        priority: f64,
        node: Node<C>,
        data: T,
        parent: u32,
    ) -> Result<(), Cutoff> {
        if self.waiting.len() == self.waiting.capacity() {
            let more = self.waiting.len() / 2 + 16;
            self.memory.take(more * size_of::<Key>())?;
            self.waiting.try_reserve_exact(more).map_err(|_| Cutoff::OutOfMemory)?;
        }
        let id = self.entries.len() as u32;
        self.entries.push((node, data, parent))?;
        let tie_break = match self.ties {
            Ties::Newest => id,
            Ties::Oldest => !id,
        };
        self.waiting.push(Key { priority, tie_break, id });
        Ok(())
    }

    /// Returns the board that `pop` would remove.
    pub fn peek(&self) -> Option<&Node<C>> {
        self.waiting.peek().map(|key| &self.entries[key.id as usize].0)
    }

    /// Removes the board of the lowest priority, and returns its id, its node and its data.
    pub fn pop(&mut self) -> Option<(u32, Node<C>, T)> {
        let id = self.waiting.pop()?.id;
        Some((id, self.entries[id as usize].0.clone(), self.data(id)))
    }

    /// Returns the data of the board with this id, even if it has been popped.
    pub fn data(&self, id: u32) -> T {
        self.entries[id as usize].1
    }

    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    /// Returns the moves from the start to the board with this id.
    pub fn path(&self, id: u32) -> Vec<Move> {
        super::tree::path(id, |id| (self.entries[id].2, self.entries[id].0.end.last()))
    }
}
