//! The calls that make arrays of boards: random ones, scrambles, or every board of a shape.

use crate::array::array_of_boards;
use crate::engine::Engine;
use crate::error::{self, invalid};
use crate::read::Goal;
use crate::settings::{Arg, limits_with};
use eight::{Board, Cancel, GenerateError, Limits, RandomBoards, Scrambles, Solver};
use numpy::{PyArray1, PyReadwriteArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

/// Fills `out` with random solvable boards, and returns how many there were. They run out only if
/// they are `distinct`. `distances` is the least and the greatest distance from the goal.
#[pyfunction]
pub fn random_boards(
    engine: &Engine,
    goal: &Goal,
    seed: u64,
    distances: Option<(usize, usize)>,
    distinct_and_balanced: (bool, bool),
    cancel: &Arg,
    out: PyReadwriteArray2<u8>,
) -> PyResult<usize> {
    let (distinct, balanced) = distinct_and_balanced;
    let mut wanted = RandomBoards::builder(&goal.0, seed).distinct(distinct).balanced(balanced);
    if let Some((min, max)) = distances {
        wanted = wanted.distance(min..=max);
    }
    fill(engine, cancel, out, |solver| Ok(wanted.clone().build(solver)?.map(|board| Ok(board?))))
}

/// Fills `out` with boards that are from `moves.0` to `moves.1` random moves from the goal.
#[pyfunction]
pub fn scramble(
    engine: &Engine,
    goal: &Goal,
    seed: u64,
    moves: (usize, usize),
    cancel: &Arg,
    out: PyReadwriteArray2<u8>,
) -> PyResult<()> {
    // `fill` calls the closure once, but takes an `FnMut`. So the iterator leaves by an `Option`.
    let mut scrambles = Some(Scrambles::new(&goal.0, moves.0..=moves.1, seed).map_err(invalid)?);
    fill(engine, cancel, out, |_| Ok(scrambles.take().into_iter().flatten().map(Ok))).map(drop)
}

/// Returns every board that can reach the goal, and their distances.
#[pyfunction]
pub fn all_boards<'py>(
    py: Python<'py>,
    engine: &Engine,
    goal: &Goal,
) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyArray1<i16>>)> {
    let listed = engine.run(py, Limits::new(), &Cancel::new(), false, |solver| {
        let mut cells = Vec::new();
        let distance = |(board, distance): (Board, usize)| {
            cells.extend(board.cells());
            distance as i16
        };
        let distances = solver.all_boards(&goal.0).map(|boards| boards.map(distance).collect());
        distances.map(|distances| (cells, distances))
    });
    let (cells, distances) = listed?.map_err(error::of_solver)?;
    Ok((array_of_boards(py, cells, goal.0.shape())?, PyArray1::from_vec(py, distances)))
}

/// Writes boards to the rows of `out` until either ends, and returns how many it wrote.
fn fill<I: Iterator<Item = Result<Board, GenerateError>>>(
    engine: &Engine,
    cancel: &Arg,
    mut out: PyReadwriteArray2<u8>,
    mut boards: impl FnMut(&Solver) -> Result<I, GenerateError> + Send,
) -> PyResult<usize> {
    let py = out.py();
    let cells = out.shape()[1];
    let out = out.as_slice_mut()?;
    let interrupted = Cancel::new();
    let limits = limits_with(cancel)?.cancelled_by(&interrupted);
    let written = engine.run(py, limits.clone(), &interrupted, false, |solver| {
        let rows = out.chunks_mut(cells).take_while(|_| !limits.is_cancelled());
        rows.zip(boards(solver)?).try_fold(0, |count, (row, board)| {
            row.copy_from_slice(board?.cells());
            Ok(count + 1)
        })
    });
    let written = written?.map_err(error::of_generator)?;
    if limits.is_cancelled() { Err(error::cancelled()) } else { Ok(written) }
}
