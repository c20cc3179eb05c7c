//! IDA* (iterative-deepening A*): repeated depth-first searches under a rising bound on
//! `f = g + h`.
//!
//! `g` is the number of moves from the start, and `h` is a heuristic's estimate of the moves that
//! remain. One depth-first search is a *pass*. It prunes every board whose `f` exceeds the bound.
//! The first bound is the start's `h`, and each later bound is the lowest `f` that the pass before
//! pruned.
//!
//! This example uses the Manhattan distance. Each path is the blank's moves, followed by its `g+h`:
//!
//! ```text
//! 1 5 2    bound 4:  u 1+5 pruned, l 1+5 pruned. The lowest pruned f is 6.
//! 4 3 6    bound 6:  u 1+5
//! 7 8 .                uu 2+6 pruned
//!                      ul 2+4, ulu 3+3
//! h = 4                  ulul 4+4 pruned
//!                        ulur 4+2, ulurd 5+1, ulurdd 6+0 is the goal
//! ```
//!
//! - **Guarantee:** the solution is a shortest one if `h` never overestimates and the weight on `h`
//!   is at most 1. Moves are tried in the move order (`udlr` by default), so it is also the first
//!   shortest solution in that order.
//! - **Cost:** it stores only the current path, where A* stores every board. In return, each pass
//!   repeats the one before, and a board is expanded once for every path that reaches it.
//! - **Paper:** Korf, "Depth-First Iterative-Deepening: An Optimal Admissible Tree Search", 1985.

use super::heuristic::Evaluator;
use super::meter::Meter;
use super::task::{Cells, Node, PathEnd, Task};
use super::{Cutoff, Found, Weight};
use crate::puzzle::Move;

/// The maximum length of a path. The search recurses once for each move, and a large weight on the
/// heuristic could otherwise lead it deep enough to overflow the stack.
pub const MAX_DEPTH: u32 = 4000;

/// Runs plain IDA* on one thread. Returns `None` if it finds no solution within `task.max_moves`.
pub fn search<C: Cells, H: Evaluator>(
    task: &Task<C>,
    heuristic: &H,
    weight: Weight,
    meter: &mut Meter,
) -> Found {
    deepen(task, heuristic, weight, meter, |pass| pass.run())
}

/// The outer loop of IDA*: runs passes with a rising bound until one finds a solution.
///
/// `run_pass` searches one pass. It is a parameter so that `parallel.rs` can supply its own.
pub fn deepen<C: Cells, H: Evaluator>(
    task: &Task<C>,
    heuristic: &H,
    weight: Weight,
    meter: &mut Meter,
    run_pass: impl Fn(&mut Pass<C, H>) -> Found,
) -> Found {
    let mut bound = weight.times(H::estimate(&heuristic.start()));
    while bound < u32::MAX {
        meter.prove(bound);
        let mut pass = Pass::new(task, heuristic, weight, meter, bound);
        if let Some(moves) = run_pass(&mut pass)? {
            return Ok(Some(moves));
        }
        bound = pass.next_bound;
    }
    Ok(None)
}

/// One pass of IDA*: a depth-first search under one bound on `f`.
pub struct Pass<'a, 'b, C, H> {
    pub task: &'a Task<C>,
    pub heuristic: &'a H,
    pub weight: Weight,
    pub meter: &'a mut Meter<'b>,
    /// The highest `f` (moves so far plus weighted estimate) that a board may have and still be
    /// expanded.
    pub bound: u32,
    /// The bound for the next pass: the lowest `f` that this pass has pruned. It stays `u32::MAX`
    /// if no pruned board could lead to a solution within `task.max_moves`.
    pub next_bound: u32,
}

/// The reason why a pass unwinds its recursion before it has tried every path.
enum Exit {
    /// The goal was reached. Each level adds its move while unwinding, so the last move is first.
    Goal(Vec<Move>),
    /// The search reached a limit, or was cancelled.
    Cutoff(Cutoff),
}

impl<'a, 'b, C: Cells, H: Evaluator> Pass<'a, 'b, C, H> {
    pub fn new(
        task: &'a Task<C>,
        heuristic: &'a H,
        weight: Weight,
        meter: &'a mut Meter<'b>,
        bound: u32,
    ) -> Self {
        Self { task, heuristic, weight, meter, bound, next_bound: u32::MAX }
    }

    /// Searches the whole pass from the start, and returns the first solution within the bound.
    pub fn run(&mut self) -> Found {
        let Node { cells, end } = &self.task.start;
        let memo = self.heuristic.start();
        match self.descend(&mut cells.clone(), *end, 0, &memo).map_err(|exit| *exit) {
            Ok(()) => Ok(None),
            Err(Exit::Goal(moves)) => Ok(Some(moves.into_iter().rev().collect())),
            Err(Exit::Cutoff(cutoff)) => Err(cutoff),
        }
    }

    /// Returns whether a board that is `g` moves deep, with estimate `h`, is within the bound. If
    /// it is not, `next_bound` is lowered to its `f` when that is smaller.
    #[inline]
    pub fn admits(&mut self, g: u32, h: u32) -> bool {
        let f = if g + h <= self.task.max_moves { g + self.weight.times(h) } else { u32::MAX };
        if f > self.bound {
            self.next_bound = self.next_bound.min(f);
        }
        f <= self.bound
    }

    /// Searches depth-first from the board in `cells`, whose heuristic state is `memo`. The
    /// moves to it cost `g`, which is their number unless they cost their tiles.
    ///
    /// Moves are made and undone in place. `Ok` means that no solution within the bound goes
    /// through this board, and then `cells` is as it was on entry.
    fn descend(
        &mut self,
        cells: &mut C,
        end: PathEnd,
        g: u32,
        memo: &H::Memo,
    ) -> Result<(), Box<Exit>> {
        let task = self.task;
        let heuristic = self.heuristic;
        let h = H::estimate(memo);
        if h == 0 && task.is_goal(cells) {
            return Err(Exit::Goal(Vec::new()).into());
        }
        if end.depth() == MAX_DEPTH {
            return Err(Exit::Cutoff(Cutoff::Depth).into());
        }
        self.meter.expand(task, cells, g, h, end.depth() as usize + 1).map_err(Exit::Cutoff)?;
        for &slide in task.slides(end) {
            self.meter.generate();
            let g = g + task.cost.of_tile(cells.tile(slide.from.into()));
            cells.apply(slide);
            if let Some(memo) = heuristic.after_if(memo, cells, slide, |h| self.admits(g, h))
                && let Err(mut exit) = self.descend(cells, end.after(slide), g, &memo)
            {
                if let Exit::Goal(moves) = &mut *exit {
                    moves.push(slide.step);
                }
                return Err(exit);
            }
            cells.apply(slide.undone());
        }
        Ok(())
    }
}
