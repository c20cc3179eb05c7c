//! Depth-first search: always expand the newest board.
//!
//! With no bound on depth, this is the textbook's graph search. It expands each board once.
//!
//! Under a bound, that could miss a solution. Take a bound of 10, and a board that is first reached
//! in 9 moves: it is explored only one move further. If another path reaches it in 3 moves, the
//! search must *reopen* it, that is, expand it again.
//!
//! Reopening starts only when the bound first stops a path. If by then the search has ignored a
//! shorter path to some board, it restarts with reopening on.
//!
//! - **Guarantee:** it finds a solution if there is one within the bound, but seldom a short one.
//! - **Cost:** it stores a depth for every board that it reaches. Under a bound, it may expand a
//!   board many times.

use super::meter::Meter;
use super::task::{Cells, Task};
use super::visited::{Arrival, Depths};
use super::{Found, GoalTest};

/// Returns some solution of at most `task.max_moves` moves, or `None` if there is none.
pub fn search<C: Cells>(task: &Task<C>, goal_test: GoalTest, meter: &mut Meter) -> Found {
    let mut reopens = false;
    'restart: loop {
        let mut depths = Depths::new(task)?;
        depths.record(&task.start, 0)?;
        let mut stack = task.memory.list_of(task.start.clone())?;
        let mut path = task.memory.list();
        let mut has_skipped_reopening = false;

        while let Some(node) = stack.pop() {
            if let Some(step) = node.end.last() {
                path.truncate(node.end.depth() as usize - 1);
                path.push(step)?;
            }
            if task.is_goal(&node.cells) {
                return Ok(Some(path.to_vec()));
            }
            if node.end.depth() == task.max_moves {
                reopens = true;
                // A shorter path to some board was ignored earlier. It may lead to a solution
                // within the bound, so start again.
                if has_skipped_reopening {
                    continue 'restart;
                }
                continue;
            }
            meter.expand(task, &node.cells, node.end.depth(), 0, stack.len() + 1)?;
            if goal_test == GoalTest::Generation
                && let Some(last) = meter.generate_until_goal(task, &node)
            {
                return Ok(Some([&path[..], &[last]].concat()));
            }
            // Push in reverse, because the stack pops the last child first.
            for &slide in task.slides(node.end).iter().rev() {
                meter.generate();
                let child = node.child(slide);
                match depths.record(&child, child.end.depth())? {
                    Arrival::Shorter if !reopens => has_skipped_reopening = true,
                    Arrival::First | Arrival::Shorter => stack.push(child)?,
                    Arrival::NotShorter => {}
                }
            }
        }
        return Ok(None);
    }
}
