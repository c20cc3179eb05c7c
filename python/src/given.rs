//! Converts a board that a Python caller passed: text, a flat or nested list, or an array.
//!
//! Numbers are converted here. Any other text is left to the crate's reader (its general parser).

use crate::error::invalid;
use eight::judge::{GoalSource, Problem};
use eight::{Grid, Size};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyIterator, PyList, PySequence, PyString, PyTuple};
use std::borrow::Cow;

/// The maximum number of cells to accept, which is that of the largest `Grid`: 1,000 by 1,000.
const MAX_GRID_CELLS: usize = 1_000_000;

/// A board as the caller gave it, copied out of Python but not yet validated.
pub enum Given {
    /// Text for the reader to parse.
    Text(String),
    /// The tiles, row by row. The size is present only if they came as a list of rows.
    Numbers(Vec<u32>, Option<Size>),
}

impl Given {
    /// Copies a board out of text, a sequence, an array or an iterator. Any other type is a
    /// `TypeError`.
    pub fn new(board: &Bound<PyAny>) -> PyResult<Self> {
        if let Some(text) = as_text(board)? {
            return Ok(Self::Text(text.into()));
        }
        let list = match (as_list(board)?, board.cast::<PyIterator>()) {
            (Some(list), _) => list,
            (None, Ok(items)) => {
                let items = items.clone().take(MAX_GRID_CELLS + 1).collect::<PyResult<Vec<_>>>()?;
                PyList::new(board.py(), items)?.into_sequence()
            }
            (None, Err(_)) => {
                let found = board.get_type().name()?;
                let message = format!("a board is text, a list or an array, not {found}");
                return Err(PyTypeError::new_err(message));
            }
        };
        Self::of_numbers(&list)?.map_or_else(|| spelt(&list, 2).map(Self::Text), Ok)
    }

    /// Converts a flat or nested list of numbers. Returns `None` if the list holds text that needs
    /// the reader, such as `"x"` for the blank, or a whole row in one string.
    fn of_numbers(list: &Bound<PySequence>) -> PyResult<Option<Self>> {
        let rows = list.len()?;
        let first_row = if rows > 0 { as_list(&list.get_item(0)?)? } else { None };
        let Some(first_row) = first_row else {
            let mut cells = Vec::with_capacity(rows.min(MAX_GRID_CELLS));
            return Ok(push_numbers(&mut cells, list, rows)?.then_some(Self::Numbers(cells, None)));
        };
        let size = Size::new(rows, first_row.len()?).map_err(invalid)?;
        let mut cells = Vec::with_capacity(size.cells());
        let mut are_numbers = true;
        for (nth, row) in list.try_iter()?.enumerate() {
            let row = as_list(&row?)?.filter(|row| row.len().is_ok_and(|len| len == size.cols()));
            let uneven = || invalid(format_args!("the board's rows 0 and {nth} differ in length"));
            are_numbers &= push_numbers(&mut cells, &row.ok_or_else(uneven)?, usize::MAX)?;
        }
        Ok(are_numbers.then_some(Self::Numbers(cells, Some(size))))
    }

    /// Returns the board's size if the board was given as rows of numbers.
    pub fn size(&self) -> Option<Size> {
        if let Self::Numbers(_, size) = self { *size } else { None }
    }

    /// Validates the board, and returns it as a `Grid`. If `size` is given, the board must fit it.
    ///
    /// Text may state a goal as well as a start. That is an error if `goal` is given and differs.
    pub fn grid(&self, size: Option<Size>, goal: Option<&GoalSource>) -> PyResult<Grid> {
        match (self, size) {
            (Self::Text(text), _) => {
                // Ask only whether the board is solvable. Other formats refuse a board of over 256
                // cells.
                let mut problem = Problem::builder().format("yes".parse().map_err(invalid)?);
                if let Some(size) = size {
                    problem = problem.size(size);
                }
                if let Some(goal) = goal {
                    problem = problem.goal(goal.clone());
                }
                Ok(problem.build().map_err(invalid)?.case(text).map_err(invalid)?.start)
            }
            (&Self::Numbers(_, Some(own)), Some(size)) if own != size => {
                Err(invalid(format_args!("the board is {own}, but must be {size}")))
            }
            (Self::Numbers(cells, own), _) => {
                let size = size.or(*own).map_or_else(|| square(cells.len()), Ok)?;
                Grid::from_cells(size, cells).map_err(invalid)
            }
        }
    }
}

/// Returns the square size with this number of cells, or an error that asks for `size=`.
pub fn square(cells: usize) -> PyResult<Size> {
    Size::square(cells).ok_or_else(|| {
        invalid(format_args!("{cells} cells do not form a square; pass size=(rows, columns)"))
    })
}

fn too_large() -> PyErr {
    invalid(format_args!("a board has at most {MAX_GRID_CELLS} cells"))
}

/// Appends the items of `list` to `cells`, and returns whether all of them were numbers.
///
/// A string counts as a number if it spells one no greater than `max_tile`. A greater number may be
/// a row of one-digit tiles, so it is left to the reader. With the list's length as `max_tile`:
///
/// ```text
/// ["1", "2", "3", "0"]     true: four tiles
/// ["1", "2", "3", "x"]     false: "x" is not a number
/// ["123", "456", "708"]    false: 123 is greater than 3
/// ```
fn push_numbers(cells: &mut Vec<u32>, list: &Bound<PySequence>, max_tile: usize) -> PyResult<bool> {
    for item in list.try_iter()? {
        let item = item?;
        if cells.len() == MAX_GRID_CELLS {
            return Err(too_large());
        } else if let Some(text) = as_text(&item)? {
            let text = text.trim();
            match text.strip_suffix(".0").unwrap_or(text).parse::<u32>() {
                Ok(tile) if tile as usize <= max_tile => cells.push(tile),
                _ => return Ok(false),
            }
        } else {
            cells.push(item.extract().or_else(|_| tile_from_none_or_float(&item))?);
        }
    }
    Ok(true)
}

/// Converts an item that is neither a string nor a `u32`. `None` means the blank. A float with a
/// whole value is accepted, because NumPy reads whole numbers from a file as floats.
fn tile_from_none_or_float(item: &Bound<PyAny>) -> PyResult<u32> {
    match item.extract::<f64>() {
        _ if item.is_none() => Ok(0),
        Ok(number) if f64::from(number as u32) == number => Ok(number as u32),
        _ if as_list(item)?.is_some() => {
            Err(invalid("a board is a list of cells, or a list of rows"))
        }
        _ => Err(invalid(format_args!("no board has a tile {item}"))),
    }
}

/// Writes a value in Python's list syntax, which the reader parses. `depth` is how deeply lists may
/// nest. The value's own `repr` would not do, since NumPy's has type names: `np.str_('x')`.
fn spelt(value: &Bound<PyAny>, depth: usize) -> PyResult<String> {
    if let Some(text) = as_text(value)? {
        return Ok(PyString::new(value.py(), &text).repr()?.to_string());
    }
    let Some(list) = as_list(value)?.filter(|_| depth > 0) else {
        return Ok(value.str()?.to_string());
    };
    let items = list.try_iter()?.map(|item| spelt(&item?, depth - 1));
    Ok(format!("[{}]", items.collect::<PyResult<Vec<_>>>()?.join(", ")))
}

/// Returns the text of a string, or of `bytes` such as a line of a binary file. Bytes that hold a
/// zero are not text, but a board's cells with their blank.
fn as_text<'a>(value: &'a Bound<PyAny>) -> PyResult<Option<Cow<'a, str>>> {
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(Some(text.to_str()?.into()));
    }
    let bytes = value.cast::<PyBytes>().ok().map(|bytes| bytes.as_bytes());
    Ok(bytes.filter(|bytes| !bytes.contains(&0)).map(String::from_utf8_lossy))
}

/// Returns `value` as a sequence, or `None` if it is text or not a sequence at all. Arrays are
/// converted by their `tolist` method. A data frame has none, so it is first made an array.
fn as_list<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PySequence>>> {
    if value.is_instance_of::<PyInt>() || as_text(value)?.is_some() {
        return Ok(None);
    }
    // Lists and tuples skip the check for `tolist`. Looking up a missing attribute takes as long as
    // solving a board.
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        return Ok(value.cast().ok().cloned());
    }
    if value.len().is_ok_and(|len| len > MAX_GRID_CELLS) {
        return Err(too_large());
    }
    let py = value.py();
    let list = if let Some(tolist) = value.getattr_opt(intern!(py, "tolist"))? {
        tolist.call0()?
    } else if let Some(to_array) = value.getattr_opt(intern!(py, "__array__"))? {
        to_array.call0()?.call_method0(intern!(py, "tolist"))?
    } else {
        value.clone()
    };
    Ok(list.cast_into().ok())
}
