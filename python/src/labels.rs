//! The calls that label an array of boards: with their distances, or with their best moves.
//!
//! The package passes a long array in parts. `first` is the row at which a part starts, so that an
//! error can name the right row.

use crate::engine::{Engine, is_looked_up};
use crate::error;
use crate::read::Goal;
use crate::settings::LimitArgs;
use eight::{Board, Cancel, Label, Labels, SolveErrorKind, Solver};
use numpy::{PyReadonlyArray2, PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;

/// The maximum number of table lookups that run directly on the caller's thread. This many take
/// less time than starting the thread that would let Ctrl-C interrupt them.
const MAX_BRIEF_LOOKUPS: usize = 4096;

/// What is returned if a search gave up: the `GaveUp` for the first such board, the rows that have
/// no label, and whether every board was tried all the same.
pub type Unfinished = Option<(PyErr, Vec<usize>, bool)>;

/// Writes each board's distance to `out`, or -1 if the board is unsolvable.
#[pyfunction]
pub fn distances(
    engine: &Engine,
    boards: PyReadonlyArray2<u8>,
    first: usize,
    goal: &Goal,
    limits: LimitArgs,
    mut out: PyReadwriteArray1<i16>,
) -> PyResult<Unfinished> {
    let found = label(engine, &boards, &goal.0, limits, Solver::label_distances)?;
    fill(out.as_slice_mut()?, &found.labels, |moves| moves.map_or(-1, |moves| moves as i16));
    unfinished(found, first)
}

/// Writes four flags for each board to `out`: whether each of the moves `udlr` starts a shortest
/// solution.
#[pyfunction]
pub fn best_moves(
    engine: &Engine,
    boards: PyReadonlyArray2<u8>,
    first: usize,
    goal: &Goal,
    limits: LimitArgs,
    mut out: PyReadwriteArray2<bool>,
) -> PyResult<Unfinished> {
    let found = label(engine, &boards, &goal.0, limits, Solver::label_best_moves)?;
    let rows = out.as_slice_mut()?.as_chunks_mut().0;
    fill(rows, &found.labels, |best| best.unwrap_or_default().flags());
    unfinished(found, first)
}

/// Runs one of the solver's labelling calls on `boards`.
fn label<T: Send>(
    engine: &Engine,
    boards: &PyReadonlyArray2<u8>,
    goal: &Board,
    limits: LimitArgs,
    call: impl Fn(&Solver, &[u8], &Board) -> Labels<T> + Sync,
) -> PyResult<Labels<T>> {
    let cells = boards.as_slice()?;
    let is_brief = is_looked_up(goal) && cells.len() <= MAX_BRIEF_LOOKUPS * goal.cells().len();
    engine.run(boards.py(), limits.try_into()?, &Cancel::new(), is_brief, |solver| {
        call(solver, cells, goal)
    })
}

/// Writes each label's answer to `out`, in the form that `convert` gives it.
///
/// Inlined into its callers, this loop is not vectorised, which slows a lookup by about a tenth.
#[inline(never)]
pub fn fill<T: Copy, U>(out: &mut [U], labels: &[Label<T>], convert: impl Fn(Option<T>) -> U) {
    out.iter_mut().zip(labels).for_each(|(out, label)| *out = convert(label.answer()));
}

/// Returns what a call left unfinished when a search gave up. Any other error is raised.
pub fn unfinished<T>(found: Labels<T>, first: usize) -> PyResult<Unfinished> {
    let Some(error) = found.error else { return Ok(None) };
    if !matches!(error.kind(), SolveErrorKind::GaveUp { .. }) {
        return Err(error::of_rows(error, first));
    }
    let unknown =
        found.labels.iter().zip(first..).filter(|(label, _)| matches!(label, Label::Unknown));
    Ok(Some((error::of_rows(error, first), unknown.map(|(_, row)| row).collect(), found.tried_all)))
}
