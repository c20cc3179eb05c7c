//! The calls that play moves: on one board, on an array of boards, or through whole episodes.
//!
//! An *action* is the number of a move, from 0 to 3 for `udlr`. The package passes a long array in
//! parts. `first` is the row at which a part starts, so that an error can name the right row.

use crate::array::array_of_boards;
use crate::engine::Engine;
use crate::error::{self, invalid};
use crate::read::{CaseArgs, Goal};
use crate::settings::LimitArgs;
use eight::judge::Letters;
use eight::{Cancel, Move, Shape};
use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyReadwriteArray2};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// A path as the package passes it: text in any notation, or an array of actions.
#[derive(FromPyObject)]
pub enum Path<'py> {
    Text(String),
    Actions(PyReadonlyArray1<'py, i64>),
}

/// Returns the start of `case` after the moves, as a flat tuple.
#[pyfunction]
pub fn apply<'py>(py: Python<'py>, case: CaseArgs, path: Path) -> PyResult<Bound<'py, PyTuple>> {
    let start = case.grids()?.0;
    let end = match path {
        Path::Text(text) => start.apply(Letters::Blank.read(&text).map_err(invalid)?),
        Path::Actions(actions) => start.apply(moves(&actions, |at| format!("move {}", at + 1))?),
    };
    PyTuple::new(py, end.map_err(invalid)?.cells())
}

/// Writes each board after its action to `out`. Only the shape of `goal` matters.
#[pyfunction]
pub fn step(
    engine: &Engine,
    boards: PyReadonlyArray2<u8>,
    first: usize,
    goal: &Goal,
    actions: PyReadonlyArray1<i64>,
    mut out: PyReadwriteArray2<u8>,
) -> PyResult<()> {
    let moves = moves(&actions, |at| format!("row {}", first + at))?;
    let cells = boards.as_slice()?;
    let next = out.as_slice_mut()?;
    let stepped = boards.py().detach(|| engine.solver.step(goal.0.shape(), cells, &moves, next));
    stepped.map_err(|error| error::of_rows(error, first))
}

/// Writes four flags for each board to `out`: whether each of the moves `udlr` is legal.
#[pyfunction]
pub fn legal_moves(
    engine: &Engine,
    boards: PyReadonlyArray2<u8>,
    first: usize,
    goal: &Goal,
    mut out: PyReadwriteArray2<bool>,
) -> PyResult<()> {
    let cells = boards.as_slice()?;
    let legal = boards.py().detach(|| engine.solver.legal_moves(goal.0.shape(), cells));
    let legal = legal.map_err(|error| error::of_rows(error, first))?;
    for (out, moves) in out.as_slice_mut()?.as_chunks_mut().0.iter_mut().zip(legal) {
        *out = moves.flags();
    }
    Ok(())
}

/// Boards that a policy plays. The package calls the policy, so that it runs on the caller's
/// thread.
#[pyclass(module = "eight._engine")]
pub struct Episodes(eight::Episodes, Shape);

#[pymethods]
impl Episodes {
    #[new]
    fn new(engine: &Engine, boards: PyReadonlyArray2<u8>, goal: &Goal) -> PyResult<Self> {
        let cells = boards.as_slice()?;
        let episodes = boards.py().detach(|| eight::Episodes::new(&engine.solver, cells, &goal.0));
        Ok(Self(episodes.map_err(error::of_solver)?, goal.0.shape()))
    }

    /// Returns a copy of the boards that have not reached the goal.
    fn unsolved<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        array_of_boards(py, self.0.unsolved().into(), self.1)
    }

    /// Makes a move on each of those boards. The package has checked that each has one.
    fn step(&mut self, actions: PyReadonlyArray1<i64>) -> PyResult<()> {
        let moves =
            moves(&actions, |at| format!("the policy, on row {}", self.0.unsolved_indices()[at]))?;
        actions.py().detach(|| self.0.step(&moves));
        Ok(())
    }

    /// Plays a whole path on each start.
    fn follow(&mut self, py: Python, paths: Vec<String>, max_moves: usize) -> PyResult<()> {
        py.detach(|| {
            let read = |(row, text): (usize, &String)| {
                Letters::Blank
                    .read(text)
                    .map_err(|error| invalid(format_args!("row {row}: {error}")))
            };
            let paths = paths.iter().enumerate().map(read).collect::<PyResult<Vec<_>>>()?;
            self.0.follow(paths, max_moves);
            Ok(())
        })
    }

    /// Writes three numbers for each board to `out`: whether it was solved, its number of moves,
    /// and the excess of those or else -1.
    fn scores(
        &self,
        engine: &Engine,
        limits: LimitArgs,
        mut out: PyReadwriteArray2<i32>,
    ) -> PyResult<()> {
        let scores = engine.run(out.py(), limits.try_into()?, &Cancel::new(), false, |solver| {
            self.0.scores(solver)
        });
        let scores = scores?.map_err(error::of_solver)?;
        for (out, score) in out.as_slice_mut()?.as_chunks_mut().0.iter_mut().zip(scores) {
            *out =
                [score.solved.into(), score.length as i32, score.excess.map_or(-1, |it| it as i32)];
        }
        Ok(())
    }
}

/// Converts actions to moves. `place` names the action at an index, for an error.
fn moves(actions: &PyReadonlyArray1<i64>, place: impl Fn(usize) -> String) -> PyResult<Vec<Move>> {
    let actions = actions.as_slice()?;
    // Checking all the actions first leaves two simple loops, which the compiler vectorises.
    if actions.iter().fold(0, |bits, action| bits | action) & !3 == 0 {
        return Ok(actions.iter().map(|&action| Move::ALL[action as usize & 3]).collect());
    }
    let at = actions.iter().position(|action| action & !3 != 0).expect("one is out of range");
    Err(invalid(format_args!("{}: an action is 0, 1, 2 or 3, not {}", place(at), actions[at])))
}
