//! Depth-first search with a bound: always go on from the newest board, and back up at the bound.
//!
//! A board is searched again when it is reached in fewer moves. Skipping every board seen before
//! would miss solutions: one first met just under the bound had no moves left to explore with.

use super::Found;
use super::meter::Meter;
use super::task::{Cells, Task};
use super::visited::Depths;

pub fn search<C: Cells>(task: &Task<C>, meter: &mut Meter) -> Found {
    let mut depths = Depths::new(task);
    depths.improve(&task.start)?;
    let (mut stack, mut path) = (vec![task.start.clone()], Vec::new());

    while let Some(node) = stack.pop() {
        path.truncate(node.end.depth().saturating_sub(1) as usize);
        path.extend(node.end.last());
        if task.is_goal(&node.cells) {
            return Ok(Some(path));
        }
        if node.end.depth() < task.max_moves {
            meter.expand(task, &node.cells, node.end.depth(), 0, stack.len() + 1)?;
            // The last one pushed is the first one tried.
            for &slide in task.slides(node.end).iter().rev() {
                meter.generate();
                let child = node.child(slide);
                if depths.improve(&child)? {
                    stack.push(child);
                }
            }
        }
    }
    Ok(None)
}
