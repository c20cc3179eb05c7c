//! `Solver`, the library's entry point. It answers a case by parity, from a table, or by search.
//!
//! A `Solver` is a set of limits and a handle on a shared `Engine`. The engine chooses how to
//! answer each case, and gets its tables from a `Store`.
//!
//! | File | Job |
//! |---|---|
//! | `mod.rs`, `builder.rs`, `error.rs` | The public calls on one board, settings, and errors |
//! | `bulk.rs`, `solutions.rs`, `tables.rs` | Calls on many boards, all solutions, and tables |
//! | `labels.rs` | What a call on many boards keeps when it fails |
//! | `play.rs` | Makes a move on each of many boards |
//! | `judging.rs` | Calls that only the judge's code and the command need |
//! | `route.rs`, `engine.rs` | Choose parity, table or search, and then the heuristic |
//! | `anytime.rs` | Alternates beam search and IDA* on large boards |
//! | `store.rs` | Finds, builds and caches tables |
//! | `lookup.rs` | Solves blocks of cases from full tables, with the kernels |
//! | `warm_up.rs` | Decides when a costly preparation is worth making |

mod anytime;
mod builder;
mod bulk;
mod engine;
mod error;
#[cfg(feature = "judge")]
mod judging;
pub(crate) mod labels;
mod lookup;
mod play;
mod route;
mod solutions;
mod store;
mod tables;
#[cfg(test)]
mod tests;
mod warm_up;

use crate::clock::HAS_CLOCK;
use crate::puzzle::{Board, Cost, Move, MoveSet};
use crate::scheduler::Scheduler;
use crate::search::{
    Algorithm, AnyEvaluator, Budget, Heuristic, Limits, Options, Outcome, Report, rounded_up,
};
pub use builder::SolverBuilder;

use engine::Engine;
pub use error::{SolveError, SolveErrorKind};
pub use labels::{Label, Labels};
pub(crate) use lookup::Lookup;
pub(crate) use route::Route;
pub use solutions::Solutions;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;
pub(crate) use store::Store;
pub(crate) use warm_up::WarmUp;

/// Finds solutions and distances for sliding puzzles.
///
/// Boards of up to 10 cells are answered from a table, and larger ones by a search. Keep one solver
/// for many boards, because it opens or builds each table only once. Threads can share a solver. A
/// clone is cheap, and uses the same tables and threads.
///
/// A move is a step of the blank. A board's *distance* is the length of its shortest solutions.
/// Half of all boards cannot reach a given goal, and that is not an error: calls such as `solve`
/// and `distance` return `Ok(None)` for them.
///
/// | To get | Call |
/// |---|---|
/// | The shortest solution | [`solve`](Self::solve) |
/// | A solution by any algorithm, with the work that it took | [`search`](Self::search) |
/// | A short solution on a large board | [`search`](Self::search), with [`Algorithm::Beam`] |
/// | A distance, or a hint | [`distance`](Self::distance), [`best_moves`](Self::best_moves) |
/// | Distances or hints for millions of boards | [`distances`](Self::distances), [`best_move_sets`](Self::best_move_sets) |
/// | A move made on each of millions of boards | [`step`](Self::step), [`legal_moves`](Self::legal_moves) |
/// | The first move of a path that is not best | [`first_detour`](Self::first_detour) |
/// | Every shortest solution | [`solutions`](Self::solutions) |
/// | Any of these within limits | [`with_limits`](Self::with_limits) |
#[derive(Clone)]
pub struct Solver {
    engine: Arc<Engine>,
    limits: Limits,
}

impl Solver {
    /// Creates a solver that uses every core, and the same table directory as the `eight` command.
    /// Use `Solver::builder` to choose otherwise.
    ///
    /// A hard board of 11 to 16 cells makes the solver build up to 19 MB of pattern tables. With
    /// the feature `files`, it saves them in `$EIGHT_TABLES`, or else in the user's cache
    /// directory.
    pub fn new() -> Self {
        let builder = Self::builder().threads(0);
        #[cfg(feature = "files")]
        let builder = builder.default_table_directory();
        builder.build()
    }

    /// Returns a builder for a solver with your own settings. Unlike `Solver::new`, the builder's
    /// defaults start no thread and touch no file.
    pub fn builder() -> SolverBuilder {
        SolverBuilder::default()
    }

    /// Returns a solver that shares this one's tables and threads, but applies `limits` to every
    /// call. They replace this solver's limits. See [`Limits`] for an example.
    #[must_use]
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { engine: self.engine.clone(), limits }
    }

    /// Returns a shortest solution, or `None` if the goal cannot be reached.
    ///
    /// If there are several, it returns the first in dictionary order, where the moves are ordered
    /// up, down, left, right (`udlr`).
    ///
    /// ```
    /// use eight::{Board, Goal, Move, Solver};
    ///
    /// let start: Board = "1 2 3/4 0 5/7 8 6".parse()?;
    /// let moves = Solver::new().solve(&start, &Goal::Last.board(start.shape()))?;
    /// assert_eq!(moves, Some(vec![Move::Right, Move::Down]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns [`SolveErrorKind::GaveUp`] if the search reaches a [limit](Limits). With the default
    /// limits, that happens only to a search without pattern tables, after it has expanded a
    /// billion boards. The errors of [`search`](Self::search) also apply.
    pub fn solve(&self, start: &Board, goal: &Board) -> Result<Option<Vec<Move>>, SolveError> {
        self.shortest_within(start, goal, None, &mut self.budget()?)
    }

    /// Looks for a solution with the algorithm and settings in `options`.
    ///
    /// The report holds the solution or the reason why there is none, a proven lower bound on the
    /// distance, and the work that the search did.
    ///
    /// ```
    /// use eight::{Algorithm, Board, Goal, Heuristic, Options, Outcome, Solver};
    ///
    /// let (solver, start) = (Solver::new(), "867254301".parse::<Board>()?);
    /// let goal = Goal::Last.board(start.shape());
    ///
    /// let greedy = Options::new().algorithm(Algorithm::Greedy { heuristic: Heuristic::Manhattan });
    /// let report = solver.search(&start, &goal, &greedy)?;
    /// assert!(report.moves().is_some() && !report.is_shortest());
    /// assert_eq!(report.at_least, Some(23));
    /// assert!(report.effort.is_some_and(|effort| effort.expanded < 1000));
    ///
    /// let report = solver.search(&start, &goal, &Options::new().max_moves(30))?;
    /// assert_eq!(report.outcome, Outcome::TooLong);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// - The two boards differ in shape.
    /// - The table that was given to the builder does not fit the goal.
    /// - A table that is needed has wrong entries, or there is too little memory to build it.
    /// - [`Heuristic::Patterns`] was asked for, but no pattern tables are available for the goal.
    ///
    /// A search that gives up is not an error here. The report's [`Outcome`] says so instead.
    pub fn search(
        &self,
        start: &Board,
        goal: &Board,
        options: &Options,
    ) -> Result<Report, SolveError> {
        self.answer(start, goal, options, &mut self.budget()?)
    }

    /// Returns the length of a shortest solution, or `None` if the goal cannot be reached.
    ///
    /// ```
    /// use eight::{Goal, Shape, Solver};
    ///
    /// let (solver, goal) = (Solver::new(), Goal::Last.board(Shape::EIGHT));
    /// assert_eq!(solver.distance(&"867254301".parse()?, &goal)?, Some(31));
    /// assert_eq!(solver.distance(&"213456780".parse()?, &goal)?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails in the same ways as [`solve`](Self::solve).
    pub fn distance(&self, start: &Board, goal: &Board) -> Result<Option<usize>, SolveError> {
        Ok(self.solve(start, goal)?.map(|moves| moves.len()))
    }

    /// Returns every move that starts a shortest solution, or `None` if the goal cannot be reached.
    /// The set is empty if `start` is the goal.
    ///
    /// ```
    /// use eight::{Goal, Shape, Solver};
    ///
    /// let best = Solver::new().best_moves(&"234150768".parse()?, &Goal::Last.board(Shape::EIGHT))?;
    /// assert_eq!(best.map(|moves| moves.to_string()).as_deref(), Some("udl"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails in the same ways as [`solve`](Self::solve). The call may run several searches, and the
    /// limits apply to their total.
    pub fn best_moves(&self, start: &Board, goal: &Board) -> Result<Option<MoveSet>, SolveError> {
        let budget = &mut self.budget()?;
        let Some(known) = self.shortest_within(start, goal, None, budget)? else { return Ok(None) };
        self.first_moves(start, goal, &known, budget).map(Some)
    }

    /// Plays `moves` from `start`, and returns the index of the first one that is not a [best
    /// move](Self::best_moves).
    ///
    /// Such a move is illegal, or does not bring the board closer to the goal. Returns `None` if
    /// every move is a best move, even if the moves stop short of the goal.
    ///
    /// ```
    /// use eight::{Goal, Move::*, Shape, Solver};
    ///
    /// let (start, goal) = ("123405786".parse()?, Goal::Last.board(Shape::EIGHT));
    /// assert_eq!(Solver::new().first_detour(&start, &goal, &[Right, Up, Down, Down])?, Some(1));
    /// assert_eq!(Solver::new().first_detour(&start, &goal, &[Right])?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails in the same ways as [`best_moves`](Self::best_moves).
    pub fn first_detour(
        &self,
        start: &Board,
        goal: &Board,
        moves: &[Move],
    ) -> Result<Option<usize>, SolveError> {
        let budget = &mut self.budget()?;
        let mut board = start.clone();
        // `known` is a shortest solution of `board`, reversed so that `pop` gives its next move. It
        // is empty for an unsolvable board, which has no best moves.
        let backwards = |moves: Vec<Move>| Vec::from_iter(moves.into_iter().rev());
        let mut known =
            backwards(self.shortest_within(start, goal, None, budget)?.unwrap_or_default());
        let distance = known.len();
        for (nth, &step) in moves.iter().enumerate() {
            let (Some(next), Some(_)) = (known.pop(), board.slide(step)) else {
                return Ok(Some(nth));
            };
            if step != next {
                let onward = self.shortest_within(&board, goal, Some(known.len()), budget);
                match onward.map_err(|error| error.with_distance(distance))? {
                    Some(onward) => known = backwards(onward),
                    None => return Ok(Some(nth)),
                }
            }
        }
        Ok(None)
    }

    /// Returns a heuristic's estimate of the distance from `start` to `goal`, or `None` if the goal
    /// cannot be reached. A fraction is rounded up.
    ///
    /// ```
    /// use eight::{Goal, Heuristic, Shape, Solver};
    ///
    /// let (start, goal) = ("867254301".parse()?, Goal::Last.board(Shape::EIGHT));
    /// assert_eq!(Solver::new().estimate(&Heuristic::Manhattan, &start, &goal)?, Some(21));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails in the same ways as [`search`](Self::search).
    pub fn estimate(
        &self,
        heuristic: &Heuristic,
        start: &Board,
        goal: &Board,
    ) -> Result<Option<usize>, SolveError> {
        if !engine::is_solvable(start, goal)? {
            return Ok(None);
        }
        Ok(Some(rounded_up(self.real_estimate(heuristic, start, goal)?)))
    }

    /// Returns a heuristic's estimate for a solvable board, before it is rounded.
    pub(crate) fn real_estimate(
        &self,
        heuristic: &Heuristic,
        start: &Board,
        goal: &Board,
    ) -> Result<f64, SolveError> {
        if let Heuristic::Custom(custom) = heuristic {
            return Ok(custom.of(start, goal));
        }
        let tables = self.engine.tables_for(heuristic, goal, &self.limits)?;
        Ok(AnyEvaluator::new(heuristic, start, goal, Cost::Unit, tables.as_deref())?.value())
    }

    /// Answers one case, and charges the work to `budget`. Several calls can share one budget.
    fn answer(
        &self,
        start: &Board,
        goal: &Board,
        options: &Options,
        budget: &mut Budget,
    ) -> Result<Report, SolveError> {
        match (self.engine.case(start, goal, options)?, &options.algorithm) {
            (None, _) => Ok(Report::UNSOLVABLE),
            (Some(case), &Algorithm::Beam { width }) => anytime::answer(case, width, budget),
            (Some(case), _) => case.answer(budget),
        }
    }

    /// Returns a shortest solution, or `None` if the board is unsolvable or is proven to need more
    /// than `max_moves`. A search that gives up is an error.
    pub(crate) fn shortest_within(
        &self,
        start: &Board,
        goal: &Board,
        max_moves: Option<usize>,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, SolveError> {
        let report = self.answer(start, goal, &Options::new().max_moves(max_moves), budget)?;
        match report.finished()?.outcome {
            Outcome::Solved { moves, .. } => Ok(Some(moves)),
            _ => Ok(None),
        }
    }

    /// Returns every move that starts a shortest solution. `known` must be one shortest solution of
    /// `start`.
    fn first_moves(
        &self,
        start: &Board,
        goal: &Board,
        known: &[Move],
        budget: &mut Budget,
    ) -> Result<MoveSet, SolveError> {
        let branches = self.branches(start, goal, known, budget);
        let branches = branches.map_err(|error| error.with_distance(known.len()))?;
        Ok(branches.into_iter().map(|(step, ..)| step).collect())
    }

    /// Returns each move that starts a shortest solution of `board`, with the board that it leads
    /// to and a shortest solution from there.
    ///
    /// `known` must be a shortest solution of `board`. Its first move is best without a search. Any
    /// other move is best if the board after it can be solved in `known.len() - 1` moves.
    fn branches(
        &self,
        board: &Board,
        goal: &Board,
        known: &[Move],
        budget: &mut Budget,
    ) -> Result<Vec<(Move, Board, Vec<Move>)>, SolveError> {
        let Some((&first, rest)) = known.split_first() else { return Ok(Vec::new()) };
        let mut branches = Vec::new();
        for (step, next) in
            Move::ALL.into_iter().filter_map(|step| Some((step, board.after(step)?)))
        {
            let onward = match step == first {
                true => Some(rest.to_vec()),
                false => self.shortest_within(&next, goal, Some(rest.len()), budget)?,
            };
            branches.extend(onward.map(|onward| (step, next, onward)));
        }
        Ok(branches)
    }

    /// Starts a fresh budget, which tracks how much of the solver's limits one call has used. Fails
    /// if there is a time limit but the platform has no clock.
    pub(crate) fn budget(&self) -> Result<Budget<'_>, SolveError> {
        if !HAS_CLOCK && self.limits.time.is_some() {
            return Err(SolveErrorKind::NoClock.into());
        }
        Ok(Budget::new(&self.limits, self.scheduler()))
    }
}

/// Methods for the rest of the crate, which are not part of the public interface.
impl Solver {
    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    pub(crate) fn scheduler(&self) -> &Scheduler {
        &self.engine.store.scheduler
    }

    pub(crate) fn store(&self) -> &Store {
        &self.engine.store
    }

    /// Returns whether the distance of `start`, which must be solvable, is in `distances`.
    ///
    /// This searches only as deep as the answer needs. For `30..`, it just rules out a solution of
    /// 29 moves or fewer.
    pub(crate) fn has_distance_in(
        &self,
        start: &Board,
        goal: &Board,
        distances: &RangeInclusive<usize>,
    ) -> Result<bool, SolveError> {
        let within = |max| self.shortest_within(start, goal, Some(max), &mut self.budget()?);
        Ok(match (*distances.start(), *distances.end()) {
            (0, usize::MAX) => true,
            (min, usize::MAX) => within(min - 1)?.is_none(),
            (min, max) => within(max)?.is_some_and(|moves| moves.len() >= min),
        })
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("limits", &self.limits).finish_non_exhaustive()
    }
}
