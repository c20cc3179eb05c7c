//! Builds a start and its goal from the Python arguments `board`, `goal` and `size`.

use crate::error::invalid;
use crate::given::{Given, square};
use eight::judge::GoalSource;
use eight::{Board, Grid, Size};
use pyo3::prelude::*;

/// The Python arguments `(board, goal, size)`, which together describe one case.
#[derive(FromPyObject)]
pub struct CaseArgs<'py>(Bound<'py, PyAny>, Bound<'py, PyAny>, Bound<'py, PyAny>);

impl CaseArgs<'_> {
    /// Returns the start and its goal. Without a `size` argument, either of them may supply the
    /// size.
    pub fn grids(&self) -> PyResult<(Grid, Grid)> {
        let board = Given::new(&self.0)?;
        let size = read_size(&self.2)?;
        let goal = match read_goal(&self.1, size.or(board.size())) {
            Ok(goal) => goal,
            // A flat goal that is not square cannot be read without a size. The board's text may
            // show one, so parse the board first and try again.
            Err(error) => {
                read_goal(&self.1, Some(board.grid(size, None).map_err(|_| error)?.size()))?
            }
        };
        let size = if let GoalSource::Given(goal) = &goal { Some(goal.size()) } else { size };
        let start = board.grid(size, Some(&goal))?;
        let goal = goal_grid(goal, || Ok(start.size()))?;
        Ok((start, goal))
    }

    /// Returns the start and its goal as `Board`s. More than 256 cells is an error.
    pub fn boards(&self) -> PyResult<(Board, Board)> {
        let (start, goal) = self.grids()?;
        Ok((to_board(&start)?, to_board(&goal)?))
    }
}

/// Returns whether the start can reach the goal, which parity decides without a search.
#[pyfunction]
pub fn is_solvable(case: CaseArgs) -> PyResult<bool> {
    case.grids().map(|(start, goal)| start.can_reach(&goal))
}

/// Parses a case, and returns the start's cells and its size as `(rows, columns)`.
#[pyfunction]
pub fn read_start(case: CaseArgs) -> PyResult<(Vec<u32>, (usize, usize))> {
    case.grids()
        .map(|(start, _)| (start.cells().into(), (start.size().rows(), start.size().cols())))
}

/// A goal that is parsed once, for calls that work on many boards.
#[pyclass(frozen, module = "eight._engine")]
pub struct Goal(pub Board);

#[pymethods]
impl Goal {
    /// Parses a goal. If it is a name such as `"last"` and `size` is `None`, the goal is the square
    /// board with `cells` cells.
    #[new]
    #[pyo3(signature = (goal, size, cells = 9))]
    fn new(goal: &Bound<PyAny>, size: &Bound<PyAny>, cells: usize) -> PyResult<Self> {
        let size = read_size(size)?;
        let goal = goal_grid(read_goal(goal, size)?, || size.map_or_else(|| square(cells), Ok))?;
        to_board(&goal).map(Self)
    }

    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.0.shape().rows(), self.0.shape().cols())
    }
}

/// Converts a `Grid` to a `Board`, or returns a `ValueError` if it has more than 256 cells.
fn to_board(grid: &Grid) -> PyResult<Board> {
    grid.size().shape().map_err(invalid)?;
    Ok(grid.board().expect("its size is a shape"))
}

/// Parses the `goal` argument, which is a goal's name or a board. Error messages get the prefix
/// "the goal: ", so that the user can tell which argument is wrong.
fn read_goal(goal: &Bound<PyAny>, size: Option<Size>) -> PyResult<GoalSource> {
    let read = || match Given::new(goal)? {
        Given::Text(text) => match GoalSource::read(&text, size).map_err(invalid)? {
            GoalSource::Given(goal) if goal.cells().contains(&Grid::ANY) => {
                Err(invalid("only an eight.Problem may have ? in it"))
            }
            goal @ (GoalSource::Named(_) | GoalSource::Given(_)) => Ok(goal),
            _ => Err(invalid("it must be last, first, snail or a board")),
        },
        board => board.grid(size, None).map(GoalSource::Given),
    };
    read().map_err(|error| {
        let py = goal.py();
        PyErr::from_type(error.get_type(py), format!("the goal: {}", error.value(py)))
    })
}

/// Returns the goal as a `Grid`. Only a named goal needs a size, so only then is `size` called.
fn goal_grid(goal: GoalSource, size: impl FnOnce() -> PyResult<Size>) -> PyResult<Grid> {
    match goal {
        GoalSource::Named(goal) => size().map(|size| goal.grid(size)),
        GoalSource::Given(grid) => Ok(grid),
        _ => unreachable!("`read_goal` gives no other"),
    }
}

/// Parses the `size` argument, which looks like `4`, `"2x3"` or `(2, 3)`, or is `None`.
fn read_size(size: &Bound<PyAny>) -> PyResult<Option<Size>> {
    if size.is_none() {
        return Ok(None);
    }
    let size = match size.extract::<[usize; 2]>() {
        Ok([rows, cols]) => Size::new(rows, cols),
        Err(_) => size.str()?.to_str()?.parse(),
    };
    size.map(Some).map_err(invalid)
}
