//! Online judges as data, and the tools that make and judge their tests.

mod check;
mod edges;
mod form;
mod generate;
mod pitfalls;
mod preset;
mod problem;
mod program;
mod random;
mod stress;
mod suite;

pub(crate) use check::{CheckError, Checker, Rejection};
pub(crate) use generate::{GenError, Generator, Solvable, Wanted, boards_at};
#[cfg(test)]
pub(crate) use pitfalls::PITFALLS;
pub(crate) use preset::{Accept, Preset};
pub(crate) use problem::Problem;
pub(crate) use program::{Program, end_all_programs};
pub(crate) use random::Random;
pub(crate) use stress::{Coverage, Finding, Stress};
pub(crate) use suite::suite;

/// A start and its goal.
pub(crate) type Pair = (crate::puzzle::Board, crate::puzzle::Board);
