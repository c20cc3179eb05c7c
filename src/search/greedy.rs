//! Greedy best-first search: expand the board that looks nearest to the goal, by h alone.
//!
//! It ignores the moves already made, so it expands few boards and finds long solutions.

use super::Found;
use super::buckets::Buckets;
use super::heuristic::Heuristic;
use super::meter::Meter;
use super::task::{Cells, Task};
use super::tree::Tree;
use super::visited::Visited;
use crate::puzzle::Limit;

pub fn search<C: Cells, H: Heuristic>(task: &Task<C>, heuristic: &H, meter: &mut Meter) -> Found {
    let (mut visited, mut tree, mut frontier) =
        (Visited::with(task, &task.start)?, Tree::default(), Buckets::default());
    frontier.push(0, (task.start.clone(), 0, heuristic.start()))?;

    while let Some((node, parent, memo)) = frontier.pop() {
        let id = tree.add(parent, node.last)?;
        if task.is_goal(&node.cells) {
            return Ok(Some(tree.path(id)));
        }
        meter.expand(task, &node.cells, node.depth, H::estimate(&memo), frontier.len() + 1)?;
        for &slide in task.slides(node.blank, node.last) {
            meter.generate();
            let child = node.child(slide);
            if visited.insert(&child)? {
                let memo = heuristic.after(&memo, &child.cells, slide);
                frontier.push(H::estimate(&memo), (child, id, memo))?;
            }
        }
    }
    Err(Limit::DeadEnd)
}
