//! Online judges as data, and the tools that make and judge their tests.

mod check;
mod edges;
mod form;
mod generate;
mod pitfalls;
mod preset;
mod problem;
mod suite;

pub(crate) use check::{CheckError, Checker, Rejection};
pub(crate) use edges::{edge_cases, mixed_batch};
pub(crate) use generate::{GenError, Generator, Solvable, Wanted, boards_at};
#[cfg(test)]
pub(crate) use pitfalls::PITFALLS;
pub(crate) use preset::{Accept, Preset};
pub(crate) use problem::Problem;
pub(crate) use suite::suite;
