//! IDA* on many threads, with the answer and the counts that one thread would give.
//!
//! A long pass is cut into branches, listed in the letter order. Threads search them at once, but
//! their results are booked in that order. So the first branch with a solution wins, however soon
//! a later one ends, and a limit on nodes falls on the same board every time.

use super::heuristic::Evaluator;
use super::idastar::{Pass, deepen};
use super::task::{Cells, Node, Task};
use super::{Cancel, Cutoff, Effort, Found, Meter, Weight};
use crate::puzzle::Move;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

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
    let (task, heuristic, bound, whole) =
        (pass.task, pass.heuristic, pass.bound, pass.meter.clone());
    let (has_ended, needless) = (AtomicBool::new(false), Cancel::new());
    // A branch's share is what those before it leave, which is not known while they run. So it
    // starts with what the booked ones have left, which is never less.
    let nodes_left = AtomicU64::new(whole.nodes_left());

    let explore = |nth: usize| {
        let mut meter = whole.branch(nodes_left.load(Relaxed), &needless);
        let mut pass = Pass::new(task, heuristic, Weight::ONE, &mut meter, bound);
        let (found, next_bound) =
            (pass.from(&branches[nth].node, &branches[nth].memo), pass.next_bound);
        if found != Ok(None) {
            has_ended.store(true, Relaxed);
        }
        meter.tell_progress();
        (nth, found, next_bound, meter.effort)
    };
    let book = |explored: (usize, Found, u32, Effort)| {
        let (nth, found, next_bound, effort) = match explored {
            // It went past its share, which is known now. Run again, it stops at the right board.
            (nth, .., Effort { expanded, .. }) if expanded > pass.meter.nodes_left() => {
                explore(nth)
            }
            explored => explored,
        };
        pass.meter.absorb(effort);
        pass.next_bound = pass.next_bound.min(next_bound);
        nodes_left.store(pass.meter.nodes_left(), Relaxed);
        let Some(end) = found.transpose() else { return Ok(()) };
        needless.cancel();
        Err(end.map(|rest| [branches[nth].moves.clone(), rest].concat()))
    };
    let wanted = (0..branches.len()).take_while(|_| !has_ended.load(Relaxed));
    whole.budget.scheduler.run(wanted, &explore, book).err().transpose()
}

/// Does the top of a pass layer by layer, which keeps the letter order.
fn split<C: Cells, H: Evaluator>(pass: &mut Pass<C, H>) -> Result<Vec<Branch<C, H::Memo>>, Cutoff> {
    let task = pass.task;
    let mut branches =
        vec![Branch { node: task.start.clone(), memo: pass.heuristic.start(), moves: Vec::new() }];
    let is_goal = |branch: &Branch<C, H::Memo>| task.is_goal(&branch.node.cells);
    while (1..BRANCHES).contains(&branches.len()) && !branches.iter().any(is_goal) {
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
