//! Heuristics: estimates of the number of moves from a board to the goal.
//!
//! A user chooses a `Heuristic`. For one start and goal it becomes an `Evaluator`, which a search
//! calls after each move.
//!
//! | File | Job |
//! |---|---|
//! | `sum.rs` | The blank's distance, misplaced tiles, and the Manhattan distance |
//! | `conflicts.rs` | The Manhattan distance with linear conflicts |
//! | `patterns.rs`, `view.rs` | Lookups in pattern tables, which `table/patterns/` builds |
//! | `custom.rs` | A user's closure, whose estimates are real numbers |
//! | `euclidean.rs` | The straight-line distance, as such a closure |

mod conflicts;
mod custom;
mod euclidean;
mod patterns;
mod sum;
#[cfg(test)]
mod tests;
mod view;

use super::Budget;
use super::task::{BlockNode, Cells, Node, PendingChild, Slide};
use crate::puzzle::{Board, Cost};
use crate::table::{PatternTables, TableError};
pub(super) use conflicts::Conflicts;
use custom::Custom;
pub use custom::CustomHeuristic;
pub(crate) use custom::{TOLERANCE, rounded_up};
use patterns::Patterns;
pub(super) use sum::Sum;

/// A way to estimate the number of moves that a board needs.
///
/// The built-in heuristics are *admissible*: they never overestimate. They are also *consistent*:
/// one move lowers them by at most 1. They are listed from the weakest to the strongest.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Heuristic {
    /// The blank's distance from its goal cell.
    Blank,
    /// The number of tiles that are not in their goal cells.
    Misplaced,
    /// The sum of the tiles' straight-line distances from their goal cells.
    Euclidean,
    /// The sum of the tiles' distances from their goal cells, in rows plus columns.
    #[default]
    Manhattan,
    /// The Manhattan distance, plus 2 for each tile that must leave its goal row or column to let
    /// other tiles pass.
    LinearConflict,
    /// The tiles are split into groups, and pattern tables give the fewest moves that each group
    /// needs. The estimate is their sum. On 17 to 25 cells the tables
    /// [must have been built](crate::Solver::build_table), and larger boards have none.
    Patterns,
    /// Your own heuristic, made by [`Heuristic::custom`], [`Heuristic::real`] or
    /// [`Heuristic::batched`].
    Custom(CustomHeuristic),
}

/// A board that a search has generated, and will estimate together with others.
#[derive(Clone)]
pub struct Child<C, M> {
    pub node: Node<C>,
    /// The move that made this board.
    pub slide: Slide,
    /// The heuristic's state. It is the parent's until `Evaluator::update` makes it this board's.
    pub memo: M,
    /// The id that the search gave the parent.
    pub parent: u32,
}

/// A heuristic that is set up for one start and goal.
///
/// It computes a child's estimate from the parent's and the move, which is far cheaper than
/// examining the whole board.
pub trait Evaluator: Sync {
    /// The state that a search keeps with each board, so that the children's estimates can be
    /// computed from it. For most heuristics this is just the estimate.
    type Memo: Copy + Send + Sync;

    /// Whether every estimate is a small whole number, so that `estimate` loses nothing.
    const IS_WHOLE: bool = true;

    /// Returns the memo (the heuristic's state) of the start board.
    fn start(&self) -> Self::Memo;
    /// Returns a child's memo (the heuristic's state for it), given its parent's. `cells` is the
    /// child: the board after `slide`.
    fn after(&self, before: &Self::Memo, cells: &impl Cells, slide: Slide) -> Self::Memo;
    /// Returns the estimate of the moves that remain, from the heuristic's state for a board.
    fn estimate(memo: &Self::Memo) -> u32;

    /// Returns the estimate before it is rounded to a whole number. It may be negative.
    fn real_estimate(memo: &Self::Memo) -> f64 {
        Self::estimate(memo).into()
    }

    /// Whether `update` is far cheaper for many boards at once than for each alone.
    fn prefers_batches(&self) -> bool {
        false
    }

    /// Replaces the memo of each child's parent by the child's own.
    fn update<C: Cells>(&self, children: &mut [Child<C, Self::Memo>]) {
        for child in children {
            child.memo = self.after(&child.memo, &child.node.cells, child.slide);
        }
    }

    /// Returns a child's memo as `after` does, or `None` if `admits` rejects the child's estimate.
    ///
    /// An implementation may first call `admits` with a lower bound on the estimate, and skip the
    /// rest of the work if that is rejected.
    #[inline]
    fn after_if(
        &self,
        before: &Self::Memo,
        cells: &impl Cells,
        slide: Slide,
        mut admits: impl FnMut(u32) -> bool,
    ) -> Option<Self::Memo> {
        Some(self.after(before, cells, slide)).filter(|memo| admits(Self::estimate(memo)))
    }

    /// Makes the moves in `children`, each from a parent board in `block`. It keeps the new boards
    /// whose estimate of the remaining moves is at most `max_estimate`, in the order of `children`.
    ///
    /// If it prunes any, it also returns a lower bound on the pruned estimates that is above
    /// `max_estimate`. IDA* takes its next bound from that.
    fn children_within<C: Cells>(
        &self,
        max_estimate: u32,
        block: &[BlockNode<C, Self::Memo>],
        children: &[PendingChild],
    ) -> (Vec<BlockNode<C, Self::Memo>>, Option<u32>) {
        let mut entries = copy_parents(block, children.iter().copied());
        let mut kept = 0;
        let mut min_pruned = u32::MAX;
        for (entry, child) in entries.iter_mut().zip(children) {
            child.make(entry);
            entry.memo = self.after(&entry.memo, &entry.node.cells, child.slide);
        }
        for nth in 0..entries.len() {
            let estimate = Self::estimate(&entries[nth].memo);
            min_pruned = min_pruned.min(if estimate > max_estimate { estimate } else { u32::MAX });
            entries[kept] = entries[nth].clone();
            kept += usize::from(estimate <= max_estimate);
        }
        entries.truncate(kept);
        (entries, (kept < children.len()).then_some(min_pruned))
    }
}

/// Returns a copy of the parent of each child, for the caller to turn into the child.
///
/// The caller changes the copies in a separate loop, because loading a value whole just after
/// storing its fields one by one stalls the processor.
fn copy_parents<C: Cells, M: Copy>(
    block: &[BlockNode<C, M>],
    children: impl Iterator<Item = PendingChild>,
) -> Vec<BlockNode<C, M>> {
    children.map(|child| block[child.parent as usize].clone()).collect()
}

/// The evaluator of whichever heuristic was chosen at run time, set up for one start and goal.
pub enum AnyEvaluator<'a> {
    Sum(Sum),
    Conflicts(Box<Conflicts>),
    Patterns(Box<Patterns<'a>>),
    Custom(Custom<'a>),
}

impl<'a> AnyEvaluator<'a> {
    /// Sets up a heuristic for a start and a goal. `tables` are the goal's pattern tables, which
    /// only [`Heuristic::Patterns`] needs. Fails if they turn out to be damaged.
    pub fn new(
        heuristic: &'a Heuristic,
        start: &Board,
        goal: &'a Board,
        cost: Cost,
        tables: Option<&'a PatternTables>,
    ) -> Result<Self, TableError> {
        Ok(match heuristic {
            Heuristic::Blank => Self::Sum(Sum::blank(start, goal)),
            Heuristic::Misplaced => Self::Sum(Sum::misplaced(start, goal, cost)),
            Heuristic::Euclidean => {
                Self::Custom(Custom::new(euclidean::heuristic(goal, cost), start, goal))
            }
            Heuristic::Manhattan => Self::Sum(Sum::manhattan(start, goal, cost)),
            Heuristic::LinearConflict => Self::Conflicts(Conflicts::new(start, goal).into()),
            Heuristic::Custom(custom) => Self::Custom(Custom::new(custom.clone(), start, goal)),
            Heuristic::Patterns => Self::Patterns(
                Patterns::new(start, goal, tables.expect("the caller has found them"))?.into(),
            ),
        })
    }

    /// Makes the evaluator of a user's closure stop calling it once `budget` is out of time or
    /// cancelled. A built-in `heuristic` keeps its estimates, since proofs rest on them.
    pub fn within(mut self, heuristic: &Heuristic, budget: &'a Budget<'a>) -> Self {
        if let (Self::Custom(custom), Heuristic::Custom(_)) = (&mut self, heuristic) {
            custom.budget = Some(budget);
        }
        self
    }

    /// Returns the estimate for the start board. A closure's is 0 for the goal, and never less.
    pub fn value(&self) -> f64 {
        match self {
            Self::Sum(sum) => sum.start().into(),
            Self::Conflicts(conflicts) => conflicts.start().into(),
            Self::Custom(custom) => custom.start().max(0.0),
            Self::Patterns(patterns) => Patterns::real_estimate(&patterns.start()),
        }
    }
}
