//! The Python class `Rules`, which holds a problem of any puzzle. It solves cases, answers an
//! input, and checks an output.

use crate::engine::Engine;
use crate::error::{self, invalid};
use crate::labels::{Unfinished, fill, unfinished};
use crate::settings::LimitArgs;
use eight::judge::{Case, Problem, ProblemBuilder};
use eight::{Cancel, Grid, Size};
use numpy::{PyReadonlyArray2, PyReadwriteArray1, PyUntypedArrayMethods};
use pyo3::prelude::*;
use std::error::Error;
use std::path::PathBuf;

/// A problem, with the tables that have been built for it.
#[pyclass(frozen, module = "eight._engine")]
pub struct Rules(Problem);

/// A solution of any puzzle as a tuple for Python: the moves' names, the boards, and their size.
type Steps = (Vec<String>, Vec<Vec<u32>>, (usize, usize));

/// The boards' `(rows, columns)`, if they were given as rows.
type Sides = Option<(usize, usize)>;

/// Cases as the package passes them. Among numbers, -1 is any tile.
#[derive(FromPyObject)]
pub enum Cases<'py> {
    /// A row of tiles for each case.
    Array(PyReadonlyArray2<'py, i16>, Sides),
    List(Vec<OneCase>),
}

#[derive(FromPyObject)]
pub enum OneCase {
    Text(String),
    Numbers(Vec<i16>, Sides),
}

#[pymethods]
impl Rules {
    /// Starts from a preset or a problem file, if one is named, and applies `keys`, which are TOML.
    #[new]
    fn new(judge: Option<PathBuf>, keys: &str) -> PyResult<Self> {
        let base = judge.map(ProblemBuilder::open).transpose().map_err(error::of_problem)?;
        let settings =
            base.unwrap_or_default().with_toml(keys).map_err(|it| invalid(it.cause()))?;
        settings.build().map(Self).map_err(invalid)
    }

    #[getter]
    fn has_goal_per_case(&self) -> bool {
        self.0.has_goal_per_case()
    }

    /// Solves the one case in `case`.
    fn solve(
        &self,
        py: Python,
        engine: &Engine,
        case: Cases,
        limits: LimitArgs,
    ) -> PyResult<Option<Steps>> {
        let case = self.read(&case, None)?.pop().ok_or_else(|| invalid("the board is empty"))?;
        let found = engine.run(py, limits.try_into()?, &Cancel::new(), false, |solver| {
            self.0.solve(solver, &case)
        });
        let size = case.start.size();
        Ok(found?.map_err(error::of_solver)?.map(|it| {
            let boards = it.boards.iter().map(|board| board.cells().into()).collect();
            (it.moves, boards, (size.rows(), size.cols()))
        }))
    }

    /// Writes the distance of each case to `out`, or -1 if it has none. `first` is the row of the
    /// first case. One-way moves can make a distance too great for 16 bits.
    fn distances(
        &self,
        engine: &Engine,
        cases: Cases,
        first: usize,
        limits: LimitArgs,
        mut out: PyReadwriteArray1<i32>,
    ) -> PyResult<Unfinished> {
        let cases = self.read(&cases, Some(first))?;
        let found = engine.run(out.py(), limits.try_into()?, &Cancel::new(), false, |solver| {
            self.0.label_distances(solver, &cases)
        });
        let found = found?;
        fill(out.as_slice_mut()?, &found.labels, |moves| moves.map_or(-1, |moves| moves as i32));
        unfinished(found, first)
    }

    /// Answers every case of `input`, as the command does.
    fn answer(
        &self,
        py: Python,
        engine: &Engine,
        input: &[u8],
        limits: LimitArgs,
    ) -> PyResult<String> {
        let output = engine.run(py, limits.try_into()?, &Cancel::new(), false, |solver| {
            let mut output = Vec::new();
            self.0.answer(solver, input, &mut output).map(|_| output)
        });
        Ok(String::from_utf8_lossy(&output?.map_err(error::of_answer)?).into())
    }

    /// Judges every answer of `output`, and returns the lines of JSON that `check --each` prints.
    fn check(
        &self,
        py: Python,
        engine: &Engine,
        input: &[u8],
        output: &[u8],
        limits: LimitArgs,
    ) -> PyResult<Vec<String>> {
        let lines = engine.run(py, limits.try_into()?, &Cancel::new(), false, |solver| {
            let reports = self.0.check_each(solver, input, output)?;
            Ok(reports.iter().map(ToString::to_string).collect())
        });
        lines?.map_err(error::of_check)
    }
}

impl Rules {
    /// Reads cases. If `first` is given, it is the row of the first, and an error names its row.
    fn read(&self, cases: &Cases, first: Option<usize>) -> PyResult<Vec<Case>> {
        let read: Vec<_> = match cases {
            Cases::Array(rows, sides) => rows
                .as_slice()?
                .chunks(rows.shape()[1].max(1))
                .map(|row| self.of_numbers(row, *sides))
                .collect(),
            Cases::List(cases) => cases
                .iter()
                .map(|case| match case {
                    OneCase::Text(text) => Ok(self.0.case(text)?),
                    OneCase::Numbers(tiles, sides) => self.of_numbers(tiles, *sides),
                })
                .collect(),
        };
        let at_row = |(nth, case): (usize, Result<_, _>)| {
            case.map_err(|error| match first {
                Some(first) => invalid(format_args!("row {}: {error}", first + nth)),
                None => invalid(error),
            })
        };
        read.into_iter().enumerate().map(at_row).collect()
    }

    fn of_numbers(&self, tiles: &[i16], sides: Sides) -> Result<Case, Box<dyn Error>> {
        let size = sides.map(|(rows, cols)| Size::new(rows, cols)).transpose()?;
        let cells = tiles.iter().map(|&tile| tile.try_into().unwrap_or(Grid::ANY));
        Ok(self.0.case_from_cells(size, &Vec::from_iter(cells))?)
    }
}
