//! Best of each layer: breadth-first search that keeps only the new boards with the lowest
//! estimate.
//!
//! The search generates the unseen children of one layer (the boards at one depth). The children
//! that tie for the lowest estimate become the next layer, and the rest are dropped.
//!
//! Given a width, it keeps that many of the best children instead. That is the textbook's beam
//! search, which a custom heuristic gets. The tuned one in `beam/` has a score of its own.
//!
//! - **Guarantee:** none. If every kept board leads only to boards that were kept before, the
//!   search is at a dead end, although a solution exists. A solution that it does find may be long.
//! - **Cost:** layers stay small, so it is quick. It stores every board that it keeps.

use super::heuristic::{Child, Evaluator};
use super::meter::Meter;
use super::task::{Cells, Task};
use super::tree::Tree;
use super::visited::Visited;
use super::{Cutoff, Found};

/// Returns the first solution that the search reaches, even if it exceeds `task.max_moves`. Returns
/// `Cutoff::DeadEnd` if a layer is empty.
pub fn search<C: Cells, H: Evaluator>(
    task: &Task<C>,
    heuristic: &H,
    width: Option<usize>,
    meter: &mut Meter,
) -> Found {
    let mut visited = Visited::with_root(task, &task.start)?;
    let mut tree = Tree::new(&task.memory);
    let mut layer = task.memory.list_of((task.start.clone(), 0, heuristic.start()))?;

    while !layer.is_empty() {
        let mut next = task.memory.list();
        for (done, (node, parent, memo)) in layer.iter().enumerate() {
            let id = tree.add(*parent, node.end.last())?;
            if task.is_goal(&node.cells) {
                return Ok(Some(tree.path(id)));
            }
            meter.expand(
                task,
                &node.cells,
                node.end.depth(),
                H::real_estimate(memo),
                layer.len() - done + next.len(),
            )?;
            for &slide in task.slides(node.end) {
                meter.generate();
                let node = node.child(slide);
                if !visited.contains(&node) {
                    next.push(Child { node, slide, memo: *memo, parent: id })?;
                }
            }
        }

        heuristic.update(&mut next);
        let estimate = |child: &Child<C, H::Memo>| H::real_estimate(&child.memo);
        next.sort_by(|one, other| estimate(one).total_cmp(&estimate(other)));
        layer.truncate(0);
        for child in next.iter() {
            let has_room = match width {
                Some(width) => layer.len() < width,
                None => estimate(child) == estimate(&next[0]),
            };
            if has_room && visited.insert(&child.node)? {
                layer.push((child.node.clone(), child.parent, child.memo))?;
            }
        }
    }
    Err(Cutoff::DeadEnd)
}
