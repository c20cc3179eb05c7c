//! Iterative deepening: depth-first search with a bound of 0, then 1, then 2, ...
//!
//! It finds a shortest solution as breadth-first search does, but keeps only the current path.
//! The price is that it cannot know a board that it has met by another route.

use super::meter::Meter;
use super::task::{Cells, Node, Task};
use super::{Cutoff, Found};
use crate::puzzle::Move;

pub fn search<C: Cells>(task: &Task<C>, meter: &mut Meter) -> Found {
    let mut path = Vec::new();
    for bound in 0..=task.max_moves {
        meter.prove(bound);
        if descend(task, &task.start, bound, &mut path, meter)? {
            return Ok(Some(path));
        }
    }
    Ok(None)
}

fn descend<C: Cells>(
    task: &Task<C>,
    node: &Node<C>,
    bound: u32,
    path: &mut Vec<Move>,
    meter: &mut Meter,
) -> Result<bool, Cutoff> {
    if node.end.depth() == bound {
        return Ok(task.is_goal(&node.cells));
    }
    meter.expand(task, &node.cells, node.end.depth(), 0, path.len() + 1)?;
    for &slide in task.slides(node.end) {
        meter.generate();
        path.push(slide.step);
        if descend(task, &node.child(slide), bound, path, meter)? {
            return Ok(true);
        }
        path.pop();
    }
    Ok(false)
}
