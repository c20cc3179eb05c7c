//! A*: expand the board with the least f = g + h, the moves made plus the moves estimated.
//!
//! If one move never lowers h by more than 1, as holds for every heuristic here, a board first
//! *leaves* the frontier by a shortest path. So that is when it is closed, and when the goal is
//! tested. Doing either when a board is generated gives longer solutions. A weight above 1 trades
//! the promise for speed.

use super::Found;
use super::buckets::Buckets;
use super::heuristic::{Heuristic, Weight};
use super::meter::Meter;
use super::task::{Cells, Task};
use super::tree::Tree;
use super::visited::Visited;
use crate::puzzle::Limit;

pub fn search<C: Cells, H: Heuristic>(
    task: &Task<C>,
    heuristic: &H,
    weight: Weight,
    meter: &mut Meter,
) -> Found {
    let (mut closed, mut tree, mut frontier) =
        (Visited::new(task), Tree::default(), Buckets::default());
    frontier.push(0, (task.start.clone(), 0, heuristic.start()))?;

    while let Some((node, parent, memo)) = frontier.pop() {
        if !closed.insert(&node)? {
            continue;
        }
        let id = tree.add(parent, node.last)?;
        if task.is_goal(&node.cells) {
            return Ok(Some(tree.path(id)));
        }
        meter.expand(task, &node.cells, node.depth, H::estimate(&memo), frontier.len() + 1)?;
        for &slide in task.slides(node.blank, node.last) {
            meter.generate();
            let child = node.child(slide);
            let memo = heuristic.after(&memo, &child.cells, slide);
            let (g, h) = (child.depth, H::estimate(&memo));
            if g + h <= task.max_moves {
                frontier.push(g + weight.times(h), (child, id, memo))?;
            }
        }
    }
    // A weighted search may have closed a board that a shorter path needed.
    if weight <= Weight::ONE { Ok(None) } else { Err(Limit::Moves) }
}
