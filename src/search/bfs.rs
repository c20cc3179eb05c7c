//! Breadth-first search: expand boards in the order that they were found.
//!
//! Every board at one depth comes before any at the next, so the first solution is a shortest one.

use super::Found;
use super::meter::Meter;
use super::task::{Cells, Task};
use super::tree::Tree;
use super::visited::Visited;
use crate::puzzle::Limit;
use std::collections::VecDeque;

pub fn search<C: Cells>(task: &Task<C>, meter: &mut Meter) -> Found {
    let (mut visited, mut tree) = (Visited::with(task, &task.start)?, Tree::default());
    let mut queue = VecDeque::from([(task.start.clone(), 0)]);

    while let Some((node, parent)) = queue.pop_front() {
        let id = tree.add(parent, node.last)?;
        if task.is_goal(&node.cells) {
            return Ok(Some(tree.path(id)));
        }
        if node.depth == task.max_moves {
            continue;
        }
        meter.expand(task, &node.cells, node.depth, 0, queue.len() + 1)?;
        queue.try_reserve(4).map_err(|_| Limit::Memory)?;
        for &slide in task.slides(node.blank, node.last) {
            meter.generate();
            let child = node.child(slide);
            if visited.insert(&child)? {
                queue.push_back((child, id));
            }
        }
    }
    Ok(None)
}
