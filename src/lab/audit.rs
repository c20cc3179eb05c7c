//! Tests a heuristic on every solvable board.

use crate::puzzle::Board;
use crate::search::{Heuristic, TOLERANCE};
use crate::solver::{SolveError, SolveErrorKind, Solver};
use crate::table::{Census, ensure_memory};
use rustc_hash::FxHashMap;

/// The memory that an audit needs for each board: its estimate, and its entry in a hash table.
const BYTES_PER_BOARD: usize = 64;

/// The result of comparing a heuristic's estimates with the true distances, on every board that can
/// reach a goal. An audit works on shapes of up to 10 cells.
///
/// It tests the two properties that searches rely on to find shortest solutions:
///
/// - A heuristic is *admissible* if no estimate is greater than the board's distance.
/// - A heuristic is *consistent* if no move lowers the estimate by more than 1.
///
/// Both allow 0.0001 for rounding errors. For each property, the audit counts the boards that
/// violate it, and keeps the one nearest the goal as a counterexample.
///
/// ```
/// use eight::{Audit, Goal, Heuristic, Shape, Solver};
///
/// // A common mistake: the blank is counted as a misplaced tile.
/// let heuristic = Heuristic::custom(|board, goal| {
///     board.cells().iter().zip(goal.cells()).filter(|(tile, wanted)| tile != wanted).count()
/// });
/// let audit = Audit::new(&Solver::new(), &heuristic, &Goal::Last.board(Shape::EIGHT))?;
///
/// assert!(audit.boards == 181_440 && !audit.is_admissible());
/// let nearest = audit.overestimates.nearest.expect("there is one");
/// assert_eq!((nearest.estimate, nearest.distance), (2.0, 1));
/// # Ok::<(), eight::SolveError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Audit {
    /// The number of boards tested, which is the number that can reach the goal.
    pub boards: usize,
    /// The mean of the estimates. Of two admissible heuristics, the higher is the better.
    pub mean_estimate: f64,
    /// The mean of the true distances.
    pub mean_distance: f64,
    /// The mean absolute difference between a board's estimate and its true distance.
    pub mean_error: f64,
    /// The boards whose estimate is greater than their distance. An admissible heuristic has none.
    pub overestimates: Violations,
    /// The boards from which some move lowers the estimate by more than 1. A consistent heuristic
    /// has none.
    pub inconsistencies: Violations,
}

/// The boards on which a heuristic violates one property: admissibility or consistency.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Violations {
    /// The number of boards that violate the property.
    pub count: usize,
    /// The violating board that is nearest the goal, or `None` if there are no violations.
    pub nearest: Option<Estimate>,
    /// For an inconsistency, a board one move from `nearest` whose estimate is lower by more than
    /// 1. It is always `None` for overestimates.
    pub neighbour: Option<Estimate>,
}

/// A heuristic's estimate for one board, with the board's true distance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The board that was estimated.
    pub board: Board,
    /// The heuristic's estimate.
    pub estimate: f64,
    /// The length of the board's shortest solutions.
    pub distance: usize,
}

impl Audit {
    /// Audits `heuristic` on every board that can reach `goal`, using the solver's threads.
    ///
    /// # Errors
    ///
    /// - [`SolveErrorKind::NoAudit`] if the goal has more than 10 cells.
    /// - [`SolveErrorKind::GaveUp`] if the solver is cancelled.
    /// - [`SolveErrorKind::Table`] if the system has too little memory.
    pub fn new(solver: &Solver, heuristic: &Heuristic, goal: &Board) -> Result<Self, SolveError> {
        match heuristic {
            Heuristic::Custom(custom) => {
                Self::in_batches(solver, goal, custom.batch_len, |boards, estimates| {
                    (custom.estimate)(boards, goal, estimates);
                    Ok(())
                })
            }
            _ => Self::in_batches(solver, goal, 1, |boards, estimates| {
                solver.real_estimate(heuristic, &boards[0], goal).map(|it| estimates[0] = it)
            }),
        }
    }

    /// Audits a function that estimates a board's distance from `goal`. Unlike a `Heuristic`, the
    /// function may borrow from its surroundings.
    ///
    /// # Errors
    ///
    /// Fails in the same ways as [`new`](Self::new).
    pub fn of_function(
        solver: &Solver,
        estimate: impl Fn(&Board) -> f64 + Sync,
        goal: &Board,
    ) -> Result<Self, SolveError> {
        Self::in_batches(solver, goal, 1, |boards, estimates| {
            estimates[0] = estimate(&boards[0]);
            Ok(())
        })
    }

    /// Lists every solvable board, has `estimate` write the estimates of `batch_len` boards at a
    /// time on the solver's threads, and audits the results.
    fn in_batches(
        solver: &Solver,
        goal: &Board,
        batch_len: usize,
        estimate: impl Fn(&[Board], &mut [f64]) -> Result<(), SolveError> + Sync,
    ) -> Result<Self, SolveError> {
        if !Census::is_small(goal.shape()) {
            return Err(SolveErrorKind::NoAudit(goal.shape()).into());
        }
        let census = solver.census(goal, 0..=usize::MAX)?;
        ensure_memory(census.len() * BYTES_PER_BOARD)?;
        let fill = |(nth, estimates): (usize, &mut [f64])| {
            if solver.limits().is_cancelled() {
                return Err(SolveError::cancelled());
            }
            let boards = (nth * batch_len..).take(estimates.len()).map(|nth| census.board(nth));
            estimate(&Vec::from_iter(boards), estimates)
        };
        let mut estimates = vec![0.0; census.len()];
        let batches = estimates.chunks_mut(batch_len).enumerate();
        solver.scheduler().map(batches, fill).into_iter().collect::<Result<(), _>>()?;
        Ok(Self::of(&census, &estimates))
    }

    /// Returns whether the heuristic never overestimates. If so, IDA* finds shortest solutions with
    /// it.
    pub fn is_admissible(&self) -> bool {
        self.overestimates.count == 0
    }

    /// Returns whether no move lowers the heuristic's estimate by more than 1. Unless its
    /// heuristic is batched, this crate's A* never expands a board twice. It then needs consistency
    /// as well as admissibility to find shortest solutions.
    pub fn is_consistent(&self) -> bool {
        self.inconsistencies.count == 0
    }

    /// Audits estimates that have already been computed. `census` must list every solvable board,
    /// and `estimates[i]` is the estimate for its board `i`.
    pub(crate) fn of(census: &Census, estimates: &[f64]) -> Self {
        let sample = |nth| Estimate {
            board: census.board(nth),
            estimate: estimates[nth],
            distance: census.distance(nth),
        };
        let positions: FxHashMap<_, _> =
            (0..census.len()).map(|nth| (census.board(nth).rank(), nth)).collect();
        let mut overestimates = Violations::default();
        let mut inconsistencies = Violations::default();
        let mut distances = 0;
        let mut errors = 0.0;
        for here in (0..census.len()).map(sample) {
            distances += here.distance;
            errors += (here.estimate - here.distance as f64).abs();
            if here.estimate > here.distance as f64 + TOLERANCE {
                overestimates.add(&here, None);
            }
            let mut neighbours = here.board.neighbours().map(|next| positions[&next.rank()]);
            if let Some(next) =
                neighbours.find(|&next| here.estimate > estimates[next] + 1.0 + TOLERANCE)
            {
                inconsistencies.add(&here, Some(sample(next)));
            }
        }
        let mean = |sum: f64| sum / census.len() as f64;
        Self {
            boards: census.len(),
            mean_estimate: mean(estimates.iter().sum()),
            mean_distance: mean(distances as f64),
            mean_error: mean(errors),
            overestimates,
            inconsistencies,
        }
    }
}

impl Violations {
    /// Counts a violation, and keeps it if it is the first. Boards arrive nearest first, so the
    /// first is the nearest.
    fn add(&mut self, sample: &Estimate, neighbour: Option<Estimate>) {
        if self.count == 0 {
            (self.nearest, self.neighbour) = (Some(sample.clone()), neighbour);
        }
        self.count += 1;
    }
}
