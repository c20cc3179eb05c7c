//! IDA* on many threads, with the answer and the counts that one thread would give.
//!
//! A long pass is cut into branches, listed in the letter order. Threads search them at once, each
//! by [blocks](super::blocks), but their results are booked in that order. So the first branch with
//! a solution wins, however soon a later one ends, and a limit on nodes falls on the same board
//! every time.

use super::blocks::Descent;
use super::heuristic::Evaluator;
use super::idastar::{Pass, deepen};
use super::task::{Cells, Task, Visit};
use super::transpositions::Transpositions;
use super::{Cancel, Cutoff, Effort, Found, Meter, Weight};
use crate::scheduler::lock;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// Passes are plain IDA* until the search has expanded this many boards.
const WORTH_SHARING: u64 = 1 << 16;

/// How a pass is cut up. It depends on the work so far and on the limits, but not on the threads.
struct Plan {
    /// The top of the pass is searched breadth-first, down to a layer of this many boards.
    layer: usize,
    /// That layer is cut into this many. They differ greatly in size, so there are many more than
    /// threads; but one does not see the boards of another, so no more than need be.
    branches: usize,
    block: usize,
    slots: usize,
    /// The most bytes for those slots.
    bytes: usize,
}

impl Plan {
    fn new<C: Cells, H: Evaluator>(pass: &Pass<C, H>) -> Self {
        let expanded = usize::try_from(pass.meter.effort.expanded).unwrap_or(usize::MAX);
        // Four megabytes of slots are about as many as stay in the cache.
        let bytes = pass.meter.budget.limits.memory.min(64 << 20) / 16;
        let boards = bytes / size_of::<Visit<C, H::Memo>>();
        Self {
            layer: (expanded / 256).clamp(1024, 1 << 15).min(boards).max(2),
            branches: (expanded >> 17).clamp(256, 4096),
            // A block waits at each depth, and those beside a solution are expanded in vain.
            block: (2 * boards / (pass.bound as usize + 1)).min(expanded / 512).clamp(1, 1024),
            slots: expanded / 8,
            bytes,
        }
    }
}

pub fn search<C: Cells, H: Evaluator>(task: &Task<C>, heuristic: &H, meter: &mut Meter) -> Found {
    deepen(task, heuristic, Weight::ONE, meter, |pass| {
        let shares = pass.meter.effort.expanded >= WORTH_SHARING && !pass.meter.traces();
        if shares { share(pass) } else { pass.whole() }
    })
}

fn share<C: Cells, H: Evaluator>(pass: &mut Pass<C, H>) -> Found {
    let (plan, any) = (Plan::new(pass), &pass.task.start.cells);
    let new_table = || Transpositions::new(plan.slots, plan.bytes, any);
    let mut seen = new_table();
    let top = split(pass, plan.layer, &mut seen)?;
    let last = top.last().expect("the start is a layer");
    let branch_len = last.len().div_ceil(plan.branches).max(1);
    let (branches, spare_tables) =
        (Vec::from_iter(last.chunks(branch_len)), Mutex::new(vec![seen]));
    let (task, heuristic, bound, whole) =
        (pass.task, pass.heuristic, pass.bound, pass.meter.clone());
    let (has_ended, needless) = (AtomicBool::new(false), Cancel::new());
    // A branch's share is what those before it leave, which is not known while they run. So it
    // starts with what the booked ones have left, which is never less.
    let nodes_left = AtomicU64::new(whole.nodes_left());

    let explore = |nth: usize| {
        let mut meter = whole.branch(nodes_left.load(Relaxed), &needless);
        let mut pass = Pass::new(task, heuristic, Weight::ONE, &mut meter, bound);
        let mut seen = lock(&spare_tables).pop().unwrap_or_else(new_table);
        seen.clear();
        let from_the_start = |Descent { from, back }| {
            let descent = Descent { from: nth * branch_len + from, back };
            let Descent { back, .. } =
                top.iter().rfold(descent, |descent, layer| descent.lifted(layer));
            back.into_iter().rev().collect()
        };
        let found = pass.below(branches[nth], plan.block, &mut seen);
        let (found, next_bound) = (found.map(|found| found.map(from_the_start)), pass.next_bound);
        lock(&spare_tables).push(seen);
        if found != Ok(None) {
            has_ended.store(true, Relaxed);
        }
        meter.tell_progress();
        (nth, found, next_bound, meter.effort)
    };
    let book = |explored: (usize, Found, u32, Effort)| {
        let (_, found, next_bound, effort) = match explored {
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
        Err(end)
    };
    let wanted = (0..branches.len()).take_while(|_| !has_ended.load(Relaxed));
    whole.budget.scheduler.run(wanted, &explore, book).err().transpose()
}

type Layers<C, M> = Vec<Vec<Visit<C, M>>>;

/// Does the top of a pass, until a layer has so many boards, or none, or the goal; or until
/// layers that grow slowly have filled their room.
fn split<C: Cells, H: Evaluator>(
    pass: &mut Pass<C, H>,
    boards: usize,
    seen: &mut Transpositions<C>,
) -> Result<Layers<C, H::Memo>, Cutoff> {
    let start = Visit { node: pass.task.start.clone(), memo: pass.heuristic.start(), parent: 0 };
    let mut layers = vec![vec![start]];
    while let Some(last) = layers.last()
        && (1..boards).contains(&last.len())
        && layers.iter().map(Vec::len).sum::<usize>() < 4 * boards
        && pass.goal_among(last).is_none()
    {
        layers.push(pass.children(last, seen)?);
    }
    Ok(layers)
}
