//! Counts a search's work, reports its progress to the listener (the caller's callback), and stops
//! it at its limits.

use super::heuristic::rounded_up;
use super::task::{Cells, Node, Task};
use super::{Budget, Cancel, Cutoff, Effort, Options};
use crate::event::{Event, Listener};
use crate::puzzle::{Board, Cost, Move};

/// The number of expanded boards between checks of the clock and of cancellation. That many take
/// some tens of microseconds.
const CHECK_EVERY: u64 = 1 << 10;
/// The number of checks of the limits for each progress event. With `CHECK_EVERY`, that is one
/// event for every 16,384 expanded boards.
const CHECKS_PER_REPORT: u64 = 16;

/// The counters and limits of one search, or of one branch of a parallel search.
///
/// An algorithm calls `expand` before it expands each board, and stops if that returns an error.
#[derive(Clone)]
pub struct Meter<'a> {
    pub(super) budget: &'a Budget<'a>,
    /// The work counted so far.
    pub(super) effort: Effort,
    /// A proven lower bound on the length of every solution.
    pub(super) proven: u32,
    /// Whether `prove` records the bounds that it is given. They are proofs only if the algorithm
    /// guarantees a shortest solution. With a weight above 1 or a custom heuristic, they may be too
    /// high. If moves differ in cost, they are not numbers of moves.
    trusts_bounds: bool,
    listener: &'a Listener<'a>,
    /// The maximum number of boards that this search or branch may expand.
    max_nodes: u64,
    /// For one branch of a parallel search, a flag that is set when the branch's result is no
    /// longer needed. `None` in the meter of a whole search.
    branch_cancel: Option<&'a Cancel>,
    /// The number of expanded boards between checks of the limits.
    check_every: u64,
    /// Whether the listener gets an event for every expanded board.
    traces: bool,
    /// How many of `effort.expanded` have already been passed to `Budget::add_progress`, so that
    /// none is counted twice.
    reported: u64,
    /// The count of expanded boards at which the limits are next checked.
    next_check: u64,
}

impl<'a> Meter<'a> {
    /// Makes the meter for a search that may expand at most `max_nodes` boards.
    pub fn new(budget: &'a Budget<'a>, max_nodes: u64, listener: &'a Listener<'a>) -> Self {
        Self {
            budget,
            effort: Effort::default(),
            proven: 0,
            trusts_bounds: false,
            listener,
            max_nodes,
            branch_cancel: None,
            check_every: CHECK_EVERY,
            traces: false,
            reported: 0,
            next_check: 0,
        }
    }

    /// Adapts the meter to the algorithm and the tracing in `options`. Call it before the search.
    pub fn prepare(&mut self, options: &Options) {
        self.traces = options.traces;
        self.trusts_bounds = options.proves_shortest() && options.cost == Cost::Unit;
        // A user's closure may be slow, so the limits are then checked at every board.
        if options.traces || options.algorithm.has_custom_heuristic() {
            self.check_every = 1;
        }
    }

    /// Makes a meter with zeroed counts for one branch of this search, a part that may run on
    /// another thread. The branch stops after `max_nodes` expanded boards, or when `branch_cancel`
    /// is cancelled.
    pub(super) fn branch(&self, max_nodes: u64, branch_cancel: &'a Cancel) -> Self {
        let effort = Effort::default();
        let branch_cancel = Some(branch_cancel);
        Self { effort, max_nodes, branch_cancel, reported: 0, next_check: 0, ..*self }
    }

    /// Adds the counts of a finished branch of a parallel search. The branch has already reported
    /// them as progress, so they are marked as reported here.
    pub(super) fn absorb(&mut self, effort: Effort) {
        self.effort += effort;
        self.reported += effort.expanded;
    }

    pub(super) fn nodes_left(&self) -> u64 {
        self.max_nodes - self.effort.expanded
    }

    pub(super) fn traces(&self) -> bool {
        self.traces
    }

    /// Counts one expanded board, and returns an error if the search must stop.
    ///
    /// Call it before generating the board's children. `frontier` is the number of boards that wait
    /// to be expanded, including this one. `cells`, `g` (the cost so far) and `h` (the estimate of
    /// the cost that remains) are used only for tracing.
    #[inline]
    pub(super) fn expand<C: Cells>(
        &mut self,
        task: &Task<C>,
        cells: &C,
        g: u32,
        h: impl Into<f64>,
        frontier: usize,
    ) -> Result<(), Cutoff> {
        if self.effort.expanded >= self.next_check {
            self.check()?;
            if self.traces {
                let board = &cells.board(task.shape);
                let g = g as usize;
                let estimate = h.into();
                let h = rounded_up(estimate);
                (self.listener)(Event::Expanding { board, g, h, estimate, frontier });
            }
        }
        self.effort.expanded += 1;
        self.effort.peak_frontier = self.effort.peak_frontier.max(frontier);
        Ok(())
    }

    /// Counts one generated child.
    #[inline]
    pub(super) fn generate(&mut self) {
        self.effort.generated += 1;
    }

    /// The goal test at generation. If a child of `parent` is the goal, this counts the children up
    /// to that one as generated, and returns its move. Otherwise it counts nothing.
    #[inline]
    pub(super) fn generate_until_goal<C: Cells>(
        &mut self,
        task: &Task<C>,
        parent: &Node<C>,
    ) -> Option<Move> {
        let slides = task.slides(parent.end);
        let nth = slides.iter().position(|&slide| task.is_goal(&parent.child(slide).cells))?;
        self.generate_many(nth + 1);
        Some(slides[nth].step)
    }

    /// Counts several expanded boards at once, and returns an error if the search must stop. Unlike
    /// [`expand`](Self::expand), it sends no trace events.
    pub(super) fn expand_many(&mut self, boards: usize, frontier: usize) -> Result<(), Cutoff> {
        let end = self.effort.expanded + boards as u64;
        while self.next_check < end {
            self.effort.expanded = self.effort.expanded.max(self.next_check);
            self.check()?;
        }
        self.effort.expanded = end;
        self.effort.peak_frontier = self.effort.peak_frontier.max(frontier);
        Ok(())
    }

    /// If tracing is on, sends the listener an event for each of `boards`, with `h = 0`. This is
    /// for beam search, which expands many boards at once and has no estimate `h` of the moves that
    /// remain.
    pub(super) fn trace(&self, boards: impl Iterator<Item = Board>, g: usize, frontier: usize) {
        if self.traces {
            boards.for_each(|board| {
                (self.listener)(Event::Expanding {
                    board: &board,
                    g,
                    h: 0,
                    estimate: 0.0,
                    frontier,
                })
            });
        }
    }

    pub(super) fn generate_many(&mut self, children: usize) {
        self.effort.generated += children as u64;
    }

    /// Records that the search has ruled out every solution shorter than `moves`. It is ignored
    /// unless the algorithm guarantees a shortest solution.
    #[inline]
    pub(super) fn prove(&mut self, moves: u32) {
        if self.trusts_bounds {
            self.proven = moves;
        }
    }

    /// Adds the boards expanded since the last call to the total that all threads share, and sends
    /// the listener a progress event if one is due.
    pub(super) fn report_progress(&mut self) {
        let new =
            self.effort.expanded - std::mem::replace(&mut self.reported, self.effort.expanded);
        let expanded = self.budget.add_progress(new);
        let step = CHECKS_PER_REPORT * self.check_every;
        if expanded / step > (expanded - new) / step && !self.traces {
            (self.listener)(Event::Searching {
                expanded,
                at_least: self.proven as usize,
                at_most: None,
            });
        }
    }

    /// Checks every limit but memory, reports progress, and schedules the next check.
    #[cold]
    fn check(&mut self) -> Result<(), Cutoff> {
        if self.nodes_left() == 0 {
            return Err(Cutoff::Nodes);
        }
        if self.branch_cancel.is_some_and(Cancel::is_cancelled) {
            return Err(Cutoff::Cancelled);
        }
        self.report_progress();
        self.next_check = self.effort.expanded + self.nodes_left().min(self.check_every);
        self.budget.check()
    }
}
