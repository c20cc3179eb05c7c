//! Breadth-first search: expand boards in the order in which they were found.
//!
//! A queue holds the boards that wait. The search takes the oldest, and appends those of its
//! children that it has not seen before. Testing those children for the goal at once, and not when
//! they leave the queue, finds the same solution a layer sooner.
//!
//! - **Guarantee:** every board at one depth is taken before any at the next, so the solution is a
//!   shortest one. It is also the first of those in the move order, the order in which moves are
//!   tried.
//! - **Cost:** it stores every board that is nearer to the start than the goal is. Time and memory
//!   grow exponentially with the length of the solution, up to all 181,440 solvable boards on 3x3.
//! - **Paper:** Moore, "The Shortest Path Through a Maze", 1959.

use super::meter::Meter;
use super::task::{Cells, Task};
use super::visited::Visited;
use super::{Found, GoalTest, tree};

/// Returns the shortest solution that sorts first in the task's move order, or `None` if it has
/// more than `task.max_moves` moves.
// This function is never inlined into the dispatcher, so that a profile shows it by name.
#[inline(never)]
pub fn search<C: Cells>(task: &Task<C>, goal_test: GoalTest, meter: &mut Meter) -> Found {
    let mut visited = Visited::with_root(task, &task.start)?;
    // Every board found so far, with the index of its parent in this list. The queue is
    // `found[head..]`.
    let mut found = task.memory.list_of((task.start.clone(), 0))?;
    let mut head = 0;

    while let Some((node, _)) = found.get(head).cloned() {
        let path = || tree::path(head as u32, |id| (found[id].1, found[id].0.end.last()));
        if task.is_goal(&node.cells) {
            return Ok(Some(path()));
        }
        if node.end.depth() < task.max_moves {
            meter.prove(node.end.depth());
            meter.expand(task, &node.cells, node.end.depth(), 0, found.len() - head)?;
            if goal_test == GoalTest::Generation
                && let Some(last) = meter.generate_until_goal(task, &node)
            {
                return Ok(Some([path(), vec![last]].concat()));
            }
            for &slide in task.slides(node.end) {
                meter.generate();
                let child = node.child(slide);
                let is_new = visited.insert(&child)?;
                // Push every child, and drop it again if it is not new. This avoids a branch that
                // the processor would often mispredict.
                found.push((child, head as u32))?;
                found.truncate(found.len() - usize::from(!is_new));
            }
        }
        head += 1;
    }
    Ok(None)
}
