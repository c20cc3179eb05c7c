//! A transposition table: the boards that a pass of IDA* has met lately, and at what depth.
//!
//! A path that comes to one of them in no fewer moves can be dropped. It is longer than the earlier
//! path, or as long and later in the letter order, so the first shortest solution does not take it.
//! A board that loses its slot to another is only searched again.

use super::task::{Cells, Visit};
use crate::prefetch::prefetch;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

#[derive(Clone)]
struct Slot<C> {
    cells: C,
    /// The generation in the high half, and the complement of the depth in the low. So the greater
    /// stamp is the newer, or else the shallower.
    stamp: u64,
}

pub struct Transpositions<C> {
    slots: Vec<Slot<C>>,
    generation: u64,
}

impl<C: Cells> Transpositions<C> {
    /// With up to `slots` in up to `bytes`, but at least one. `any` is any board.
    pub fn new(slots: usize, bytes: usize, any: &C) -> Self {
        let len = 1 << slots.min(bytes / size_of::<Slot<C>>()).max(1).ilog2();
        Self { slots: vec![Slot { cells: any.clone(), stamp: 0 }; len], generation: 1 }
    }

    /// Slots of an earlier generation count as empty.
    pub fn clear(&mut self) {
        self.generation += 1;
    }

    /// Records some boards at one depth, and drops those that it knew.
    pub fn keep_new<M: Copy>(&mut self, visits: &mut Vec<Visit<C, M>>, depth: u32) {
        let (slots, stamp) = (&mut self.slots[..], self.generation << 32 | u64::from(!depth));
        let slot = |visit: &Visit<C, M>| {
            let at = FxBuildHasher.hash_one(&visit.node.cells) as usize & (slots.len() - 1);
            prefetch(slots, at);
            at
        };
        let at: Vec<usize> = visits.iter().map(slot).collect();

        let mut kept = 0;
        for (nth, at) in at.into_iter().enumerate() {
            let (slot, cells) = (&mut slots[at], &visits[nth].node.cells);
            let is_known = (slot.stamp >= stamp) & (slot.cells == *cells);
            *slot = Slot { cells: cells.clone(), stamp: if is_known { slot.stamp } else { stamp } };
            visits[kept] = visits[nth].clone();
            kept += usize::from(!is_known);
        }
        visits.truncate(kept);
    }
}
