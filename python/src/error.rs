//! Converts the errors of the `eight` crate to Python exceptions.

use eight::judge::{AnswerError, CheckError, OpenProblemError};
use eight::{
    Cutoff, Effort, GenerateError, SolveError, SolveErrorKind, TableError, TableErrorKind,
};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyValueError};
use pyo3::prelude::*;
use std::fmt::Display;

pyo3::import_exception!(eight, GaveUp);

/// Returns a `ValueError` with this message.
pub fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Returns an `eight.GaveUp` exception. `at_least` is the proven lower bound on the distance, and
/// `row` is the board's row if the call was on an array.
pub fn gave_up(cutoff: Cutoff, at_least: usize, effort: Effort, row: Option<usize>) -> PyErr {
    let Effort { expanded, generated, peak_frontier, .. } = effort;
    GaveUp::new_err((cutoff.to_string(), at_least, row, expanded, generated, peak_frontier))
}

/// Returns the `eight.GaveUp` exception for work that was cancelled, and was not a search.
pub fn cancelled() -> PyErr {
    gave_up(Cutoff::Cancelled, 0, Effort::default(), None)
}

/// Converts the error of a solver call that was not on an array.
pub fn of_solver(error: SolveError) -> PyErr {
    of_rows(error, 0)
}

/// Converts the error of a bulk call on a slice of the user's array. The slice starts at row
/// `first`, which is added so that the exception names a row of the whole array.
pub fn of_rows(error: SolveError, first: usize) -> PyErr {
    match (error.kind(), error.index().map(|index| first + index)) {
        (&SolveErrorKind::GaveUp { cutoff, at_least, effort, .. }, row) => {
            gave_up(cutoff, at_least, effort, row)
        }
        (SolveErrorKind::Table(error), _) => of_table(error),
        (kind, Some(row)) => invalid(format_args!("row {row}: {kind}")),
        (kind, None) => invalid(kind),
    }
}

pub fn of_table(error: &TableError) -> PyErr {
    match error.kind() {
        TableErrorKind::OutOfMemory { .. } => PyMemoryError::new_err(error.to_string()),
        TableErrorKind::TooLarge(_) => invalid(error),
        TableErrorKind::Cancelled => cancelled(),
        _ => PyOSError::new_err(error.to_string()),
    }
}

pub fn of_generator(error: GenerateError) -> PyErr {
    match error {
        GenerateError::Solver(error) => of_solver(error),
        error => invalid(error),
    }
}

/// Converts the error for a judge that gives no problem. A file that cannot be read raises what
/// `open` would, such as `FileNotFoundError`.
pub fn of_problem(error: OpenProblemError) -> PyErr {
    match &error {
        OpenProblemError::Read(_, cause) => {
            std::io::Error::new(cause.kind(), error.to_string()).into()
        }
        _ => invalid(error),
    }
}

pub fn of_answer(error: AnswerError) -> PyErr {
    match error {
        AnswerError::Solver(error) => of_solver(error),
        error => invalid(error),
    }
}

pub fn of_check(error: CheckError) -> PyErr {
    match error {
        CheckError::Solver(error) => of_solver(error),
        error => invalid(error),
    }
}
