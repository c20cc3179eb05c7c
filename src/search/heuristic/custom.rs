//! A heuristic that the user gives as a closure. Its estimates are real numbers.

use super::{Budget, Cells, Child, Evaluator, Heuristic, Slide};
use crate::puzzle::Board;
use std::sync::Arc;
use std::{fmt, slice};

/// IDA* caps an estimate at this value, so that even a weight of 1000 cannot overflow a `u32`.
const MAX_WHOLE_ESTIMATE: usize = 1_000_000;
/// The floating-point error to allow for in an estimate: 3.00001 is rounded up to 3, not 4.
/// Networks compute in 32 bits, where an estimate near 20 can be wrong in its fifth decimal place.
pub const TOLERANCE: f64 = 1e-4;

/// A function that writes an estimate for each of some boards, given their goal.
type EstimateFn = dyn Fn(&[Board], &Board, &mut [f64]) + Send + Sync;

/// The closure inside [`Heuristic::Custom`].
#[derive(Clone)]
pub struct CustomHeuristic {
    pub(crate) estimate: Arc<EstimateFn>,
    /// The most boards to pass in one call.
    pub(crate) batch_len: usize,
}

impl CustomHeuristic {
    /// The most boards that a batched heuristic gets in one call.
    const MAX_BATCH_LEN: usize = 1 << 16;

    /// Wraps a function that takes one board at a time.
    pub(super) fn of_each(
        estimate: impl Fn(&Board, &Board) -> f64 + Send + Sync + 'static,
    ) -> Self {
        let estimate = move |boards: &[Board], goal: &Board, out: &mut [f64]| {
            boards.iter().zip(out).for_each(|(board, out)| *out = estimate(board, goal));
        };
        Self { estimate: Arc::new(estimate), batch_len: 1 }
    }

    /// Returns the closure's estimate for one board.
    pub(crate) fn of(&self, board: &Board, goal: &Board) -> f64 {
        let mut out = [0.0];
        (self.estimate)(slice::from_ref(board), goal, &mut out);
        out[0]
    }
}

impl fmt::Debug for CustomHeuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CustomHeuristic").finish_non_exhaustive()
    }
}

impl Heuristic {
    /// Makes a heuristic from your own function, which takes a board and its goal.
    ///
    /// The solver cannot know whether the function overestimates, so no solution that it guides
    /// counts as proven shortest. [`Audit`](crate::Audit) tests for overestimates, on shapes of up
    /// to 10 cells. A search does not call the function on the goal itself.
    ///
    /// ```
    /// use eight::{Algorithm, Board, Goal, Heuristic, Options, Solver, Weight};
    ///
    /// let heuristic = Heuristic::custom(|board, goal| {
    ///     let pairs = board.cells().iter().zip(goal.cells());
    ///     pairs.filter(|&(&tile, &wanted)| tile != 0 && tile != wanted).count()
    /// });
    /// let options = Options::new().algorithm(Algorithm::AStar { heuristic, weight: Weight::ONE });
    ///
    /// let start: Board = "234150768".parse()?;
    /// let report = Solver::new().search(&start, &Goal::Last.board(start.shape()), &options)?;
    /// assert_eq!(report.moves().map(<[_]>::len), Some(19));
    /// assert!(!report.is_shortest());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn custom(estimate: impl Fn(&Board, &Board) -> usize + Send + Sync + 'static) -> Self {
        Self::real(move |board, goal| estimate(board, goal) as f64)
    }

    /// Makes a heuristic as [`custom`](Self::custom) does, from a function that may return
    /// fractions, as a learned model does.
    ///
    /// `Greedy`, `LayerBest` and `Beam` use only the order of the estimates, so their scale does
    /// not matter. `AStar` takes a negative estimate as 0. `IdaStar` and `Auto` also round
    /// estimates up, and cap them at a million.
    pub fn real(estimate: impl Fn(&Board, &Board) -> f64 + Send + Sync + 'static) -> Self {
        Self::Custom(CustomHeuristic::of_each(estimate))
    }

    /// Makes a heuristic as [`real`](Self::real) does, from a function that estimates many boards
    /// in one call. It takes the boards, their goal, and a slice to fill with an estimate for each.
    ///
    /// `Beam` and `LayerBest` pass a layer at a time, and an [`Audit`](crate::Audit) passes 65,536
    /// boards. `AStar` expands up to 128 boards for each call. It then reopens a board that it
    /// reaches again by a shorter path, so an admissible heuristic still gives a shortest solution.
    /// Other algorithms pass only a few boards at a time.
    ///
    /// ```
    /// use eight::{Algorithm, Board, Goal, Heuristic, Options, Solver};
    ///
    /// let heuristic = Heuristic::batched(|boards, goal, estimates| {
    ///     for (board, estimate) in boards.iter().zip(estimates) {
    ///         let pairs = board.cells().iter().zip(goal.cells());
    ///         *estimate = pairs.filter(|(tile, wanted)| tile != wanted).count() as f64 / 9.0;
    ///     }
    /// });
    /// let beam = Algorithm::Beam { width: None }.with_heuristic(heuristic).unwrap();
    ///
    /// let start: Board = "234150768".parse()?;
    /// let goal = Goal::Last.board(start.shape());
    /// let report = Solver::new().search(&start, &goal, &Options::new().algorithm(beam))?;
    /// assert_eq!(report.moves().map(<[_]>::len), Some(19));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn batched(
        estimate: impl Fn(&[Board], &Board, &mut [f64]) + Send + Sync + 'static,
    ) -> Self {
        let batch_len = CustomHeuristic::MAX_BATCH_LEN;
        Self::Custom(CustomHeuristic { estimate: Arc::new(estimate), batch_len })
    }
}

/// Rounds an estimate up to a whole number that is 0 or more. Distances are such numbers, so this
/// keeps a heuristic admissible and consistent.
pub fn rounded_up(estimate: f64) -> usize {
    (estimate - TOLERANCE).ceil() as usize
}

/// The evaluator for a closure. It is not incremental: it builds a `Board` after every move.
pub struct Custom<'a> {
    heuristic: CustomHeuristic,
    goal: &'a Board,
    /// The estimate for the start board.
    start: f64,
    /// The limits of the search. Once they have stopped it, a slow closure must not delay its end.
    /// So the closure is no longer called, and every estimate is 0.
    pub budget: Option<&'a Budget<'a>>,
}

impl<'a> Custom<'a> {
    /// The goal's estimate. It is below any that a closure gives, so that a search which compares
    /// estimates always prefers the goal.
    const AT_GOAL: f64 = f64::NEG_INFINITY;

    pub fn new(heuristic: CustomHeuristic, start: &Board, goal: &'a Board) -> Self {
        let custom = Self { heuristic, goal, start: 0.0, budget: None };
        Self { start: custom.evaluate(start), ..custom }
    }

    fn is_stopped(&self) -> bool {
        self.budget.is_some_and(|budget| budget.check().is_err())
    }

    fn evaluate(&self, board: &Board) -> f64 {
        if board == self.goal {
            Self::AT_GOAL
        } else if self.is_stopped() {
            0.0
        } else {
            self.heuristic.of(board, self.goal)
        }
    }
}

impl Evaluator for Custom<'_> {
    type Memo = f64;
    const IS_WHOLE: bool = false;

    fn start(&self) -> f64 {
        self.start
    }

    fn after(&self, _: &f64, cells: &impl Cells, _: Slide) -> f64 {
        self.evaluate(&cells.board(self.goal.shape()))
    }

    fn estimate(memo: &f64) -> u32 {
        rounded_up(*memo).min(MAX_WHOLE_ESTIMATE) as u32
    }

    fn real_estimate(memo: &f64) -> f64 {
        *memo
    }

    fn prefers_batches(&self) -> bool {
        self.heuristic.batch_len > 1
    }

    fn update<C: Cells>(&self, children: &mut [Child<C, f64>]) {
        let goal = C::from_board(self.goal);
        let mut boards = Vec::new();
        let mut estimates = Vec::new();
        for batch in children.chunks_mut(self.heuristic.batch_len) {
            let others = batch.iter().map(|child| &child.node.cells).filter(|it| **it != goal);
            boards.clear();
            boards.extend(others.map(|cells| cells.board(self.goal.shape())));
            estimates.clear();
            estimates.resize(boards.len(), 0.0);
            if !boards.is_empty() && !self.is_stopped() {
                (self.heuristic.estimate)(&boards, self.goal, &mut estimates);
            }
            let mut estimates = estimates.iter().copied();
            for child in batch {
                let own = (child.node.cells != goal).then(|| estimates.next()).flatten();
                child.memo = own.unwrap_or(Self::AT_GOAL);
            }
        }
    }
}
