//! Exact answers to sliding puzzles.
//!
//! ```
//! use eight::{Board, Goal, Solver};
//!
//! let start: Board = "2 3 4 1 5 x 7 6 8".parse()?;
//! let goal = Goal::Last.board(start.shape());
//! let moves = Solver::new().solve(&start, &goal)?.expect("this board is solvable");
//! assert_eq!(moves.iter().map(|step| step.to_string()).collect::<String>(), "ullddrurdllurdruldr");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Board`] has any [`Shape`] of up to 256 cells, and any board of that shape can be its goal.
//! Keep one [`Solver`] for many boards: it opens each table once, and threads can share it.

mod batch;
mod cli;
mod draw;
mod event;
mod generate;
pub mod judge;
mod kernel;
mod lab;
mod process;
mod puzzle;
mod scheduler;
mod search;
#[cfg(test)]
mod seeded;
mod solver;
mod stress;
mod table;
mod text;

#[doc(hidden)]
pub use cli::run as run_command_line;
pub use event::Event;
pub use generate::{GenerateError, RandomBoards, RandomBoardsBuilder, Solvable};
pub use lab::{Audit, Estimate, Violations};
pub use puzzle::{
    Board, BoardError, Goal, Move, MoveOrder, MoveOrderError, MoveSet, Shape, ShapeError,
};
pub use search::{
    Algorithm, Cancel, CustomHeuristic, Cutoff, Effort, Heuristic, Limits, Options, Outcome,
    Report, Weight, WeightError,
};
pub use solver::{Solutions, SolveError, SolveErrorKind, Solver, SolverBuilder};
pub use table::{Damage, Table, TableError, TableErrorKind};
pub use text::ParseBoardError;
