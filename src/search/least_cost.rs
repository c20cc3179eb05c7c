//! Uniform-cost search, and A* in its general form: always expand the board with the lowest
//! `f = g + h`.
//!
//! Here `g` is the cost of the moves from the start, and the estimate `h` may be any real number.
//! Uniform-cost search is the case where `h` is always 0. Read `astar.rs` first: it is the same
//! search for moves that cost 1 and estimates that are whole numbers.
//!
//! - **Guarantee:** the solution has the least cost if the heuristic is consistent, and its weight
//!   is at most 1.
//! - **Cost:** it expands every board whose `f` is below that least cost, and stores every board
//!   that it generates.
//! - **Paper:** Dijkstra, "A Note on Two Problems in Connexion with Graphs", 1959.
//!
//! A neural network estimates a batch of boards almost as quickly as one. For such a heuristic, the
//! search expands the best `BATCH_LEN` boards, and then estimates all their children at once. A
//! board may then be expanded before its cheapest path is found, so a cheaper path *reopens* it.
//! See Agostinelli and others, "Solving the Rubik's Cube with Deep Reinforcement Learning and
//! Search", 2019.

use super::heap::{Heap, Ties};
use super::heuristic::{Child, Evaluator, rounded_up};
use super::meter::Meter;
use super::task::{Cells, Task};
use super::visited::{Arrival, Depths};
use super::{Cutoff, Found, Weight};

/// The most boards to expand for each call of a heuristic that prefers batches.
const BATCH_LEN: usize = 128;

/// Returns a solution of at most `task.max_moves` moves, or `None` if there is none. With a weight
/// above 1, finding none proves nothing, so the error is then `Cutoff::Moves`.
pub fn search<C: Cells, H: Evaluator>(
    task: &Task<C>,
    heuristic: &H,
    weight: Weight,
    ties: Ties,
    meter: &mut Meter,
) -> Found {
    let reopens = heuristic.prefers_batches();
    let batch_len = if reopens { BATCH_LEN } else { 1 };
    // No distance is below 0, so raising an estimate to 0 can only improve it.
    let estimate = |memo: &H::Memo| H::real_estimate(memo).max(0.0);
    let mut closed = Depths::new(task)?;
    // Each board waits with its `g`, and its memo, which is the heuristic's state for it.
    let mut frontier = Heap::new(task, (0, heuristic.start()), ties)?;
    let mut children = Vec::new();

    while frontier.len() > 0 {
        let mut expanded = 0;
        while expanded < batch_len {
            // The goal must wait while there are children to estimate. One may lead to it for less.
            if expanded > 0 && frontier.peek().is_some_and(|next| task.is_goal(&next.cells)) {
                break;
            }
            let Some((parent, node, (g, memo))) = frontier.pop() else { break };
            match closed.record(&node, g)? {
                Arrival::First => {}
                Arrival::Shorter if reopens => {}
                Arrival::Shorter | Arrival::NotShorter => continue,
            }
            if task.is_goal(&node.cells) {
                return Ok(Some(frontier.path(parent)));
            }

            meter.prove(rounded_up(f64::from(g) + weight.get() * estimate(&memo)) as u32);
            meter.expand(task, &node.cells, g, estimate(&memo), frontier.len() + 1)?;
            expanded += 1;
            for &slide in task.slides(node.end) {
                meter.generate();
                children.push(Child { node: node.child(slide), slide, memo, parent });
            }
        }

        heuristic.update(&mut children);
        for Child { node, slide, memo, parent } in children.drain(..) {
            let g = frontier.data(parent).0 + task.cost.of_tile(node.cells.tile(slide.to.into()));
            if node.end.depth().saturating_add(H::estimate(&memo)) <= task.max_moves {
                let f = f64::from(g) + weight.get() * estimate(&memo);
                frontier.push(f, node, (g, memo), parent)?;
            }
        }
    }
    if weight <= Weight::ONE { Ok(None) } else { Err(Cutoff::Moves) }
}
