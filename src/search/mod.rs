//! The classic searches, one a file. `docs/search.md` says how they count and break ties.

mod astar;
mod bfs;
mod bibfs;
mod dfs;
mod frontier;
mod greedy;
mod heuristic;
mod idastar;
mod iddfs;
mod layer_best;
mod meter;
mod method;
mod parallel;
mod report;
mod rows;
mod task;
mod tree;
mod visited;

pub(crate) use heuristic::{AnyEvaluator, Heuristic, Weight};
pub(crate) use meter::{Budget, Event, Limits};
pub(crate) use method::{Algorithm, Plan, run};
pub(crate) use report::{Cutoff, Effort, Outcome, Report};

/// A solution, or a proof that there is none within the allowed moves, or the limit that was hit.
type Found = Result<Option<Vec<crate::puzzle::Move>>, Cutoff>;
