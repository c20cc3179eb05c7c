//! The native Python module `eight._engine`, which converts between Python values and the types of
//! the `eight` crate. Users call the package in `python/package/eight`, which wraps this module and
//! adds default arguments, documentation and result types.
//!
//! - `engine` holds a solver and solves one board, and `solution` has the result of that.
//! - `labels`, `draw` and `play` have the calls on arrays of boards.
//! - `problem` has the calls on a judge's problem, which may be of any puzzle.
//! - `given` converts one board, `read` a start with its goal, and `settings` the search options.
//! - `interrupt` lets Ctrl-C end a long call, and `heuristic` lets a search use a Python function.
//! - `error` converts Rust errors to Python exceptions, and `array` boards to a NumPy array.

mod array;
mod draw;
mod engine;
mod error;
mod given;
mod heuristic;
mod interrupt;
mod labels;
mod play;
mod problem;
mod read;
mod settings;
mod solution;

#[pyo3::pymodule]
mod _engine {
    #[pymodule_export]
    use crate::{
        draw::{all_boards, random_boards, scramble},
        engine::Engine,
        heuristic::Questions,
        interrupt::Cancel,
        labels::{best_moves, distances},
        play::{Episodes, apply, legal_moves, step},
        problem::Rules,
        read::{Goal, is_solvable, read_start},
        settings::count,
        solution::Solution,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
