//! Converts boards to the form that they have in NumPy arrays.

use eight::Shape;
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
