//! Converts boards and sets of moves to the forms that they have in NumPy arrays.

use eight::{Move, MoveSet, Shape};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;

/// Returns boards as an array of shape `(n, cells)`, or `(n, rows, columns)` if they are not
/// square.
pub fn array_of_boards(py: Python<'_>, cells: Vec<u8>, shape: Shape) -> PyResult<Bound<'_, PyAny>> {
    let count = cells.len() / shape.cells();
    let sides = if shape.rows() == shape.cols() {
        vec![count, shape.cells()]
    } else {
        vec![count, shape.rows(), shape.cols()]
    };
    Ok(PyArray1::from_vec(py, cells).reshape(sides)?.into_any())
}

/// Returns whether a set has each of the moves `udlr`.
pub fn flags(moves: MoveSet) -> [bool; 4] {
    Move::ALL.map(|step| moves.contains(step))
}
