//! Search algorithms, for shapes that have no full table (the best moves of every board), and for
//! users who ask for one by name.
//!
//! Each algorithm has a file that can be read alone. Start with `bfs.rs`, `astar.rs` and
//! `idastar.rs`.
//!
//! | Files | Job |
//! |---|---|
//! | `bfs`, `bibfs`, `dfs`, `iddfs` | Blind searches, which use no heuristic |
//! | `greedy`, `layer_best`, `astar`, `idastar` | Searches that a heuristic guides |
//! | `least_cost` | Uniform-cost search, and A* with costs, real estimates or batches |
//! | `parallel`, `blocks`, `transpositions` | IDA* tuned for hard boards, which `Auto` runs |
//! | `rows`, `beam/` | Solutions for boards that are too large to solve optimally |
//! | `heuristic/`, `weight` | Estimates of the moves that remain, and a factor on them |
//! | `question`, `options`, `limits`, `report` | What a caller asks for, and what it gets back |
//! | `dispatch` | The entry point, which runs the chosen algorithm |
//! | `task` | The input of every algorithm: start, goal and legal moves |
//! | `frontier`, `heap`, `visited`, `tree` | Data structures that the algorithms share |
//! | `budget`, `meter`, `memory` | Counting the work, and stopping at a limit |
//!
//! These files use the following words. `docs/search.md` says how the searches count their work and
//! break ties.
//!
//! - To *expand* a board is to make its children, the boards one move away. Each child is
//!   *generated*. A limit on *nodes* is a limit on expanded boards.
//! - The *frontier* is the boards that wait to be expanded. A *layer* is boards at one depth.
//! - `g` is the number of moves from the start, `h` is the estimate of the moves that remain, and
//!   `f = g + h`. If moves cost their tiles, all three are costs.
//! - The *move order* is the order in which moves are tried, `udlr` by default. The *first*
//!   shortest solution is the one that sorts first in that order.
//! - A tile's *home* is its cell in the goal.

mod astar;
pub(crate) mod beam;
mod bfs;
mod bibfs;
mod blocks;
mod budget;
mod dfs;
mod dispatch;
mod frontier;
mod greedy;
mod heap;
mod heuristic;
mod idastar;
mod iddfs;
mod layer_best;
mod least_cost;
mod limits;
mod memory;
mod meter;
mod options;
mod parallel;
mod question;
mod report;
pub(crate) mod rows;
mod task;
#[cfg(test)]
mod tests;
mod transpositions;
mod tree;
mod visited;
mod weight;

pub(crate) use budget::Budget;
pub(crate) use dispatch::{lower_bound, run};
pub(crate) use heuristic::{AnyEvaluator, TOLERANCE, rounded_up};
pub use heuristic::{CustomHeuristic, Heuristic};
pub use limits::{Cancel, Limits};
pub(crate) use meter::Meter;
pub use options::{Algorithm, GoalTest, Options};
pub(crate) use question::Question;
pub use report::{Cutoff, Effort, Outcome, Report};
pub use weight::Weight;

/// The result of one search. `Ok(Some(moves))` is a solution, `Ok(None)` means that there is none
/// within the allowed moves, and `Err` says why the search stopped without knowing.
type Found = Result<Option<Vec<crate::puzzle::Move>>, Cutoff>;
