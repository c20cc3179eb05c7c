//! IDA* on every core, with the answer that one core would give.
//!
//! A long pass is cut into branches, listed in the letter order. Threads take them in turn, and
//! the first branch with a solution wins, however soon a later one ends.

use super::heuristic::{Evaluator, Weight};
use super::idastar::{Pass, deepen};
use super::meter::Meter;
use super::task::{Cells, Node, Task};
use super::{Cutoff, Found};
use crate::puzzle::Move;
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Passes stay on one thread until the search has expanded this many boards.
const WORTH_SHARING: u64 = 1 << 16;
/// Branches differ greatly in size, so there are many more than threads.
const BRANCHES: usize = 4096;

struct Branch<C, M> {
    node: Node<C>,
    memo: M,
    moves: Vec<Move>,
}

pub fn search<C: Cells, H: Evaluator>(task: &Task<C>, heuristic: &H, meter: &mut Meter) -> Found {
    deepen(task, heuristic, Weight::ONE, meter, |pass| {
        let shares = pass.meter.effort.expanded >= WORTH_SHARING && !pass.meter.traces();
        if shares { share(pass) } else { pass.whole() }
    })
}

fn share<C: Cells, H: Evaluator>(pass: &mut Pass<C, H>) -> Found {
    let branches = split(pass)?;
    let (task, heuristic, bound, budget) =
        (pass.task, pass.heuristic, pass.bound, pass.meter.budget);
    let first_to_end = AtomicUsize::new(usize::MAX);
    let explore = |(nth, branch): (usize, &Branch<C, H::Memo>)| {
        let is_overtaken = || first_to_end.load(Relaxed) < nth;
        let mut meter = Meter::new(budget, &is_overtaken);
        let mut pass = Pass::new(task, heuristic, Weight::ONE, &mut meter, bound);
        let (found, next_bound) = (pass.from(&branch.node, &branch.memo), pass.next_bound);
        if found != Ok(None) {
            first_to_end.fetch_min(nth, Relaxed);
        }
        meter.report();
        (nth, found, next_bound, meter.effort)
    };
    let mut results: Vec<_> = branches.iter().enumerate().par_bridge().map(explore).collect();

    results.iter().for_each(|&(.., effort)| pass.meter.absorb(effort));
    results.sort_unstable_by_key(|&(nth, ..)| nth);
    for (nth, found, next_bound, _) in results {
        if let Some(rest) = found? {
            return Ok(Some([branches[nth].moves.clone(), rest].concat()));
        }
        pass.next_bound = pass.next_bound.min(next_bound);
    }
    Ok(None)
}

/// Does the top of a pass layer by layer, which keeps the letter order.
fn split<C: Cells, H: Evaluator>(pass: &mut Pass<C, H>) -> Result<Vec<Branch<C, H::Memo>>, Cutoff> {
    let task = pass.task;
    let mut branches =
        vec![Branch { node: task.start.clone(), memo: pass.heuristic.start(), moves: Vec::new() }];
    // The goal is at the bound or not in this pass, so none of these boards is the goal.
    while branches.len() < BRANCHES
        && branches.first().is_some_and(|branch| branch.node.end.depth() < pass.bound)
    {
        for Branch { node, memo, moves } in std::mem::take(&mut branches) {
            pass.meter.expand(
                task,
                &node.cells,
                node.end.depth(),
                H::estimate(&memo),
                moves.len() + 1,
            )?;
            for &slide in task.slides(node.end) {
                pass.meter.generate();
                let child = node.child(slide);
                let memo = pass.heuristic.after(&memo, &child.cells, slide);
                if pass.admits(child.end.depth(), H::estimate(&memo)) {
                    branches.push(Branch {
                        node: child,
                        memo,
                        moves: [&moves[..], &[slide.step]].concat(),
                    });
                }
            }
        }
    }
    Ok(branches)
}
