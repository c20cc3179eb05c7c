//! A pass of IDA* that goes down a block of boards at a time.
//!
//! A step makes all the children of a block, keeps those that are within the bound and new, and
//! goes down each block of those in turn. Boards stay in the letter order, so the solution is that
//! of `idastar.rs`. But the boards of a block do not wait for each other's estimates, and two
//! paths to one board meet soon enough for a small table to see it.

use super::Cutoff;
use super::heuristic::Evaluator;
use super::idastar::{DEEPEST, Pass};
use super::task::{Cells, Child, Visit};
use super::transpositions::Transpositions;
use crate::puzzle::Move;

/// A solution from one of the boards of a block.
pub struct Descent {
    /// The board's position in the block.
    pub from: usize,
    /// The moves from the goal back to it.
    pub back: Vec<Move>,
}

impl Descent {
    /// The same solution from the block above.
    pub fn lifted<C, M>(mut self, block: &[Visit<C, M>]) -> Self {
        let Visit { node, parent, .. } = &block[self.from];
        self.back.extend(node.end.last());
        Self { from: *parent as usize, ..self }
    }
}

impl<C: Cells, H: Evaluator> Pass<'_, '_, C, H> {
    /// The first solution within the bound that goes on from a block of boards at one depth.
    pub fn below(
        &mut self,
        block: &[Visit<C, H::Memo>],
        most_in_a_block: usize,
        seen: &mut Transpositions<C>,
    ) -> Result<Option<Descent>, Cutoff> {
        if let Some(from) = self.goal_among(block) {
            return Ok(Some(Descent { from, back: Vec::new() }));
        }
        for part in self.children(block, seen)?.chunks(most_in_a_block) {
            if let Some(descent) = self.below(part, most_in_a_block, seen)? {
                return Ok(Some(descent.lifted(part)));
            }
        }
        Ok(None)
    }

    pub fn goal_among(&self, block: &[Visit<C, H::Memo>]) -> Option<usize> {
        block.iter().position(|visit| self.task.is_goal(&visit.node.cells))
    }

    /// Those that are worth expanding, in the letter order.
    pub fn children(
        &mut self,
        block: &[Visit<C, H::Memo>],
        seen: &mut Transpositions<C>,
    ) -> Result<Vec<Visit<C, H::Memo>>, Cutoff> {
        let depth = block[0].node.end.depth() + 1;
        if depth > DEEPEST {
            return Err(Cutoff::Depth);
        }
        self.meter.expand_many(block.len(), depth as usize)?;
        let children = Child::all(self.task, block);
        self.meter.generate_many(children.len());

        let Some(most) = self.bound.checked_sub(depth) else {
            self.admits(depth, 0);
            return Ok(Vec::new());
        };
        let (mut visits, least_above) = self.heuristic.within(most, block, &children);
        if let Some(estimate) = least_above {
            self.admits(depth, estimate);
        }
        seen.keep_new(&mut visits, depth);
        Ok(visits)
    }
}
