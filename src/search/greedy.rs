//! Greedy best-first search: always expand the board with the lowest `h`, the heuristic's estimate
//! of the moves that remain.
//!
//! Unlike A*, it ignores the moves that were already made. A board enters the priority queue only
//! the first time that it is generated.
//!
//! - **Guarantee:** it finds a solution if memory and time allow, but often a long one.
//! - **Cost:** it usually expands far fewer boards than A*. It stores every board that it
//!   generates.
//! - **Paper:** Doran and Michie, "Experiments with the Graph Traverser Program", 1966.

use super::heap::{Heap, Ties};
use super::heuristic::{Child, Evaluator};
use super::meter::Meter;
use super::task::{Cells, Task};
use super::visited::Visited;
use super::{Cutoff, Found};

/// Returns the first solution that the search reaches, even if it exceeds `task.max_moves`.
pub fn search<C: Cells, H: Evaluator>(task: &Task<C>, heuristic: &H, meter: &mut Meter) -> Found {
    let mut visited = Visited::with_root(task, &task.start)?;
    let mut frontier = Heap::new(task, heuristic.start(), Ties::Newest)?;
    let mut children = Vec::new();
    while let Some((parent, node, memo)) = frontier.pop() {
        if task.is_goal(&node.cells) {
            return Ok(Some(frontier.path(parent)));
        }

        let h = H::real_estimate(&memo);
        meter.expand(task, &node.cells, node.end.depth(), h, frontier.len() + 1)?;
        for &slide in task.slides(node.end) {
            meter.generate();
            let node = node.child(slide);
            if visited.insert(&node)? {
                children.push(Child { node, slide, memo, parent });
            }
        }
        heuristic.update(&mut children);
        for Child { node, memo, .. } in children.drain(..) {
            frontier.push(H::real_estimate(&memo), node, memo, parent)?;
        }
    }
    Err(Cutoff::DeadEnd)
}
