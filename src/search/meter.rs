//! Counts a search's work, traces it, and ends it at its limits.

use super::task::{Cells, Task};
use super::{Cutoff, Effort};
use crate::puzzle::Board;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Expansions between looks at the clock and at the other threads.
const CHECK_EVERY: u64 = 1 << 13;

#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    /// The most boards to expand.
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
}

pub enum Event {
    /// A traced search is expanding this board.
    Expanding { board: Board, g: u32, h: u32, frontier: usize },
    /// A search has expanded this many boards.
    Progress(u64),
}

/// What one case may spend, on all its threads.
pub struct Budget<'a> {
    limits: Limits,
    traces: bool,
    listener: &'a (dyn Fn(Event) + Sync),
    began: Instant,
    spent: AtomicU64,
}

impl<'a> Budget<'a> {
    pub fn new(limits: Limits, traces: bool, listener: &'a (dyn Fn(Event) + Sync)) -> Self {
        Self { limits, traces, listener, began: Instant::now(), spent: AtomicU64::new(0) }
    }
}

/// One thread's account.
pub struct Meter<'a> {
    pub budget: &'a Budget<'a>,
    pub effort: Effort,
    /// Whether another thread has made this work needless.
    is_overtaken: &'a (dyn Fn() -> bool + Sync),
    reported: u64,
    next_check: u64,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget<'a>, is_overtaken: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { budget, effort: Effort::default(), is_overtaken, reported: 0, next_check: 0 }
    }

    pub fn traces(&self) -> bool {
        self.budget.traces
    }

    /// Call it before making a board's children. `frontier` counts the board itself.
    #[inline]
    pub fn expand<C: Cells>(
        &mut self,
        task: &Task<C>,
        cells: &C,
        g: u32,
        h: u32,
        frontier: usize,
    ) -> Result<(), Cutoff> {
        if self.effort.expanded >= self.next_check {
            self.check()?;
            if self.budget.traces {
                (self.budget.listener)(Event::Expanding {
                    board: task.board(cells),
                    g,
                    h,
                    frontier,
                });
            }
        }
        self.effort.expanded += 1;
        self.effort.peak_frontier = self.effort.peak_frontier.max(frontier);
        Ok(())
    }

    /// Call it for each child made.
    #[inline]
    pub fn generate(&mut self) {
        self.effort.generated += 1;
    }

    #[cold]
    fn check(&mut self) -> Result<(), Cutoff> {
        let (budget, spent) = (self.budget, self.report());
        let left = budget.limits.nodes.map_or(u64::MAX, |most| most.saturating_sub(spent));
        if left == 0 || (self.is_overtaken)() {
            return Err(Cutoff::Nodes);
        }
        if budget.limits.time.is_some_and(|most| budget.began.elapsed() >= most) {
            return Err(Cutoff::Time);
        }
        if self.effort.expanded > 0 && !budget.traces {
            (budget.listener)(Event::Progress(spent));
        }
        self.next_check =
            self.effort.expanded + if budget.traces { 1 } else { left.min(CHECK_EVERY) };
        Ok(())
    }

    /// Charges the budget, and returns all that it has spent.
    pub fn report(&mut self) -> u64 {
        let new =
            self.effort.expanded - std::mem::replace(&mut self.reported, self.effort.expanded);
        self.budget.spent.fetch_add(new, Relaxed) + new
    }

    /// Adds the work of a helper, which has charged the budget itself.
    pub fn absorb(&mut self, effort: Effort) {
        self.effort += effort;
        self.reported += effort.expanded;
    }
}
