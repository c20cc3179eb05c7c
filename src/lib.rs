//! Exact answers to sliding puzzles.
//!
//! ```
//! use eight::{Board, Goal, Solver};
//!
//! let start: Board = "2 3 4 1 5 x 7 6 8".parse()?;
//! let goal = Goal::Last.board(start.shape());
//! let moves = Solver::new().solve(&start, &goal)?.expect("this board is solvable");
//! assert_eq!(String::from_iter(moves), "ullddrurdllurdruldr");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Board`] has any [`Shape`] of up to 256 cells, and any board of that shape can be its goal.
//! A [`Move`] is a step of the blank. Keep one [`Solver`] for many boards: it opens each table
//! once, and threads can share it.
//!
//! | To | See |
//! |---|---|
//! | Get solutions, distances and hints, for one board or millions | [`Solver`] |
//! | Say which threads and files it may use, and follow its progress | [`SolverBuilder`], [`Event`] |
//! | Choose an algorithm, and read what it found and proved | [`Options`], [`Algorithm`], [`Report`] |
//! | Limit a search, or end it from another thread | [`Limits`], [`Cancel`] |
//! | Search with your own heuristic, and test it on every board | [`Heuristic::custom`], [`Audit`] |
//! | Say why a board is unsolvable, or draw a solution | [`ParityProof`], [`animation`] |
//! | Draw seeded random boards | [`RandomBoards`], [`Scrambles`] |
//! | Let an agent play many boards, and score it | [`Solver::step`], [`Episodes`] |
//! | Build, save, map and verify tables | [`Table`] |
//! | Solve a puzzle with other moves or tiles | `judge::Problem::solve` |
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | none | Everything above but table files. It also builds for `wasm32-unknown-unknown`. |
//! | `files` | Opening and saving table files, and the table directory |
//! | `judge` | The module `judge`: problems and presets, and answering and checking their text |
//! | `browser` | JavaScript's clock on `wasm32-unknown-unknown`, and so time limits there |
//! | `cli`, the default | `files`, `judge`, and the `eight` command |

// The rooms, lowest first. Each imports only those that are declared before it.
mod puzzle;

mod clock;
mod prefetch;
mod scheduler;

mod table;

mod event;

mod search;

mod text;

mod kernel;

mod solver;

mod generate;
mod lab;

#[cfg(feature = "judge")]
mod variant;

#[cfg(feature = "judge")]
mod batch;

#[cfg(feature = "judge")]
pub mod judge;

#[cfg(feature = "cli")]
mod archive;
mod draw;
#[cfg(feature = "cli")]
mod process;
#[cfg(feature = "cli")]
mod staging;

#[cfg(feature = "cli")]
mod setter;

#[cfg(feature = "cli")]
mod export;
#[cfg(feature = "cli")]
mod stress;

#[cfg(feature = "cli")]
mod cli;

#[cfg(any(feature = "fuzz", all(test, feature = "judge")))]
#[doc(hidden)]
pub mod fuzz;
#[cfg(test)]
mod seeded;

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use draw::animation;
pub use event::Event;
pub use generate::{GenerateError, RandomBoards, RandomBoardsBuilder, Scrambles, Solvable};
pub use lab::{Audit, Episodes, Estimate, ParityProof, Score, Violations};
pub use puzzle::{
    Board, BoardError, Cost, Goal, Grid, Move, MoveOrder, MoveSet, Shape, Size, ValueError,
};
pub use search::{
    Algorithm, Cancel, CustomHeuristic, Cutoff, Effort, GoalTest, Heuristic, Limits, Options,
    Outcome, Report, Weight,
};
pub use solver::{Label, Labels, Solutions, SolveError, SolveErrorKind, Solver, SolverBuilder};
pub use table::{Damage, Table, TableError, TableErrorKind};
pub use text::ParseBoardError;
