//! The Python class `Engine`, which holds a solver and runs its calls, and the calls on one board.

use crate::error::{self, invalid};
use crate::heuristic::HeuristicArg;
use crate::interrupt::interruptible;
use crate::read::{self, Goal};
use crate::settings::{Arg, LimitArgs, SearchArgs, limits_with};
use crate::solution::Solution;
use eight::{
    Algorithm, Audit, Board, Cancel, Cost, Effort, Estimate, Event, Limits, Outcome, Solver, Table,
    Violations,
};
use pyo3::exceptions::{PyOSError, PyRuntimeWarning};
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

/// The maximum number of cells for which the solver always answers from a full table.
const MAX_CELLS_LOOKED_UP: usize = 10;

/// An `Estimate` as a tuple for Python: a board's cells, its estimate and its true distance.
type Sample = (Vec<u32>, f64, usize);
/// A `Violations` as a tuple for Python. It holds the number of boards on which a heuristic fails,
/// the failing board nearest the goal, and for an inconsistency that board's neighbour.
type Faults = (usize, Option<Sample>, Option<Sample>);

/// A solver, wrapped for Python. The package keeps one for each thread count.
#[pyclass(frozen, module = "eight._engine")]
pub struct Engine {
    pub solver: Solver,
    /// Warning messages that wait for `run` to pass them to Python. They are queued because they
    /// arise on threads that must not call Python.
    warnings: Arc<Mutex<Vec<String>>>,
}

#[pymethods]
impl Engine {
    /// Creates a solver that uses the default table directory. If `threads` is 0, it uses every
    /// core.
    #[new]
    fn new(threads: usize) -> Self {
        let warnings = Arc::<Mutex<Vec<String>>>::default();
        let collected = warnings.clone();
        let listener = move |event: Event| {
            if let (Event::TableSkipped(error), Ok(mut collected)) = (&event, collected.lock()) {
                collected.push(format!("{error}; going on without it"));
            }
        };
        let builder = Solver::builder().threads(threads).default_table_directory();
        Self { solver: builder.listener(listener).build(), warnings }
    }

    /// Solves one case. Returns `None` if the case is unsolvable, or is proven to need more than
    /// `max_moves`. Raises `GaveUp` if the search ends without an answer.
    fn search(
        &self,
        py: Python,
        case: read::CaseArgs,
        search: SearchArgs,
        limits: LimitArgs,
        heuristic: Option<HeuristicArg>,
    ) -> PyResult<Option<Solution>> {
        let (start, goal) = case.boards()?;
        let cancel = heuristic.as_ref().map(HeuristicArg::cancel).unwrap_or_default();
        let (options, algorithm, cost) =
            search.options(heuristic.map(HeuristicArg::heuristic).transpose()?)?;
        let is_brief =
            matches!(algorithm, Algorithm::Auto) && cost == Cost::Unit && is_looked_up(&goal);
        let report = self.run(py, limits.try_into()?, &cancel, is_brief, |solver| {
            solver.search(&start, &goal, &options)
        });

        let report = report?.map_err(error::of_solver)?;
        let effort = report.effort.unwrap_or_default();
        let at_least = report.at_least.unwrap_or(0);
        match report.outcome {
            Outcome::Solved { moves, shortest, .. } => {
                let Effort { expanded, generated, peak_frontier, .. } = effort;
                let cost = cost.of_path(&start, &moves);
                Ok(Some(Solution {
                    start,
                    moves,
                    cost,
                    shortest,
                    at_least,
                    expanded,
                    generated,
                    peak_frontier,
                }))
            }
            Outcome::Unsolvable | Outcome::TooLong => Ok(None),
            Outcome::GaveUp(cutoff) => Err(error::gave_up(cutoff, at_least, effort, None)),
        }
    }

    /// Whether a table has the distance of every board for this goal.
    fn has_full_table(&self, py: Python, goal: &Goal) -> bool {
        py.detach(|| self.solver.has_full_table(&goal.0))
    }

    /// Tests a heuristic on every solvable board. Returns the fields of `Audit` as a tuple, in the
    /// order that the package's `Audit` class declares them.
    fn audit(
        &self,
        goal: &Goal,
        cancel: &Arg,
        heuristic: HeuristicArg,
    ) -> PyResult<(usize, f64, f64, f64, Faults, Faults)> {
        let closed = heuristic.cancel();
        let heuristic = heuristic.heuristic()?;
        let audit = self.run(cancel.py(), limits_with(cancel)?, &closed, false, |solver| {
            Audit::new(solver, &heuristic, &goal.0)
        });
        let audit = audit?.map_err(error::of_solver)?;
        let sample = |it: Estimate| {
            (it.board.cells().iter().map(|&tile| tile.into()).collect(), it.estimate, it.distance)
        };
        let faults = |it: Violations| (it.count, it.nearest.map(sample), it.neighbour.map(sample));
        let Audit { boards, mean_estimate, mean_distance, mean_error, .. } = audit;
        let overestimates = faults(audit.overestimates);
        let inconsistencies = faults(audit.inconsistencies);
        Ok((boards, mean_estimate, mean_distance, mean_error, overestimates, inconsistencies))
    }

    /// Builds the best table for a goal, and saves it in the default table directory. Returns the
    /// file's path.
    fn build_table(&self, goal: &Goal, cancel: &Arg) -> PyResult<PathBuf> {
        let no_folder = || PyOSError::new_err("there is no cache directory; set EIGHT_TABLES");
        let folder = Table::default_directory().ok_or_else(no_folder)?;
        std::fs::create_dir_all(&folder)?;
        let saved = self.run(cancel.py(), limits_with(cancel)?, &Cancel::new(), false, |solver| {
            let table = solver.build_table(&goal.0)?;
            let path = folder.join(table.file_name());
            table.save(&path).map(|()| path)
        });
        saved?.map_err(|error| error::of_table(&error))
    }
}

impl Engine {
    /// Calls `work` with the solver under the given limits, then issues any queued warnings.
    ///
    /// Normally the work runs on another thread, so that Ctrl-C can end it. If `is_brief` is true,
    /// it runs directly on this thread, which saves the cost of starting one.
    pub fn run<T: Send>(
        &self,
        py: Python,
        limits: Limits,
        cancel: &Cancel,
        is_brief: bool,
        mut work: impl FnMut(&Solver) -> T + Send,
    ) -> PyResult<T> {
        let solver = self.solver.with_limits(limits.cancelled_by(cancel));
        let result =
            if is_brief { work(&solver) } else { interruptible(py, cancel, || work(&solver))? };
        let warnings =
            self.warnings.lock().map(|mut it| std::mem::take(&mut *it)).unwrap_or_default();
        for warning in warnings {
            let warning = std::ffi::CString::new(warning).map_err(invalid)?;
            PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &warning, 2)?;
        }
        Ok(result)
    }
}

/// Returns whether boards with this goal are always answered from a table, with no search.
pub fn is_looked_up(goal: &Board) -> bool {
    goal.cells().len() <= MAX_CELLS_LOOKED_UP
}
