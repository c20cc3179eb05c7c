//! `eight._engine`: the engine's calls, on Python's values. The package around it gives them their
//! defaults, their documentation and their types of result.

mod engine;
mod error;
mod given;
mod heuristic;
mod interrupt;
mod read;
mod settings;
mod solution;

#[pyo3::pymodule]
mod _engine {
    #[pymodule_export]
    use crate::engine::Engine;
    #[pymodule_export]
    use crate::heuristic::Questions;
    #[pymodule_export]
    use crate::read::{Goal, is_solvable, read_start};
    #[pymodule_export]
    use crate::solution::Solution;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
