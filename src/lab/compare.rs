//! Runs algorithms on the same boards, and summarises their work for `eight compare`.

use crate::puzzle::{Board, Cost};
use crate::search::{Effort, Options, Outcome};
use crate::solver::{SolveError, Solver};
use crate::table::{Kind, patterns};

use std::time::{Duration, Instant};

/// Limits the search for a true distance on more than 16 cells. It may expand this many boards
/// divided by the number of cells: 4 million on 5x5. The limit is lower once some searches have
/// given up.
const MAX_CELLS_SEARCHED: u64 = 100_000_000;

/// What is known of a board's best solutions. A figure is `None` if the board is unsolvable, or if
/// no search has found it.
#[derive(Clone, Copy)]
pub struct Truth {
    /// The fewest moves of any solution.
    pub distance: Option<usize>,
    /// The least cost of any solution. It is the distance if every move costs 1.
    pub least_cost: Option<usize>,
}

/// Finds the true distances that the algorithms' solutions are compared with, where that is quick.
#[derive(Default)]
pub struct TrueDistances {
    /// The number of searches that have given up so far. Each halves the node limit of later ones,
    /// up to six times.
    failures: u32,
}

impl TrueDistances {
    /// Returns the distance of `start`, and its least cost.
    ///
    /// Shapes of more than 16 cells may have no tables, so their searches get a node limit. Each
    /// search that gives up halves that limit, down to 1/64. So hopeless boards cost a fifth of a
    /// second in total, and then only a little more for each.
    pub fn of(
        &mut self,
        solver: &Solver,
        start: &Board,
        goal: &Board,
        cost: Cost,
    ) -> Result<Truth, SolveError> {
        let cells = goal.shape().cells();
        let mut limits = solver.limits().clone();
        if cells > patterns::max_cells(Kind::SmallPatterns) {
            let nodes = (MAX_CELLS_SEARCHED / cells as u64) >> self.failures.min(6);
            limits.nodes = Some(limits.nodes.unwrap_or(u64::MAX).min(nodes));
        }
        let solver = solver.with_limits(limits);
        let mut least = |cost| -> Result<_, SolveError> {
            let report = solver.search(start, goal, &Options::new().cost(cost))?;
            self.failures += u32::from(matches!(report.outcome, Outcome::GaveUp(_)));
            Ok(report.moves().map(|moves| cost.of_path(start, moves)))
        };
        let distance = least(Cost::Unit)?;
        Ok(Truth { distance, least_cost: if cost == Cost::Unit { distance } else { least(cost)? } })
    }
}

/// The result of running one algorithm on one board.
pub struct Measurement {
    pub outcome: Outcome,
    /// The length of the solution that the algorithm found, if it found one.
    pub length: Option<usize>,
    /// The total cost of that solution.
    pub cost: Option<usize>,
    pub truth: Truth,
    pub effort: Effort,
    pub time: Duration,
}

impl Measurement {
    /// Runs and times one search. `truth` is what the caller knows of the board. The result has
    /// that, and whatever more the search has proven.
    pub fn run(
        solver: &Solver,
        start: &Board,
        goal: &Board,
        mut truth: Truth,
        options: &Options,
    ) -> Result<Self, SolveError> {
        // Asking for an estimate opens or builds the heuristic's tables before the clock starts.
        if let Some(heuristic) = options.algorithm.heuristic() {
            solver.estimate(heuristic, goal, goal)?;
        }
        let began = Instant::now();
        let report = solver.search(start, goal, options)?;
        let time = began.elapsed();
        let length = report.moves().map(<[_]>::len);
        let cost = report.moves().map(|moves| options.cost.of_path(start, moves));
        if report.is_shortest() {
            truth.least_cost = cost;
            truth.distance = if options.cost == Cost::Unit { length } else { truth.distance };
        }
        Ok(Self {
            length,
            cost,
            truth,
            effort: report.effort.unwrap_or_default(),
            time,
            outcome: report.outcome,
        })
    }
}

/// A running arithmetic mean.
#[derive(Clone, Default)]
struct Mean {
    sum: f64,
    count: usize,
}

impl Mean {
    fn add(&mut self, value: f64) {
        (self.sum, self.count) = (self.sum + value, self.count + 1);
    }

    fn get(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }
}

/// The totals and means of one algorithm's measurements. Unsolvable boards are left out.
#[derive(Clone, Default)]
pub struct Summary {
    /// The number of solvable boards that the algorithm ran on.
    pub boards: usize,
    /// The number of boards for which it found a solution.
    pub solved: usize,
    /// The number of solved boards whose least cost is known.
    pub with_least_cost: usize,
    /// The number of solutions that have that least cost.
    pub shortest: usize,
    pub effort: Effort,
    pub time: Duration,
    length: Mean,
    /// The mean amount by which a solution exceeds the least cost.
    excess: Mean,
    /// The mean effective branching factor. See `branching_factor`.
    branching: Mean,
    expanded_if_solved: Mean,
}

impl Summary {
    pub fn add(&mut self, trial: &Measurement) {
        if trial.outcome == Outcome::Unsolvable {
            return;
        }
        self.boards += 1;
        self.effort += trial.effort;
        self.time += trial.time;
        let Some(length) = trial.length else { return };
        self.solved += 1;
        self.length.add(length as f64);
        if length > 0 && trial.effort.generated > 0 {
            self.branching.add(branching_factor(trial.effort.generated, length));
        }
        self.expanded_if_solved.add(trial.effort.expanded as f64);
        if let (Some(cost), Some(least)) = (trial.cost, trial.truth.least_cost) {
            self.with_least_cost += 1;
            self.shortest += usize::from(cost == least);
            self.excess.add((cost - least) as f64);
        }
    }

    /// Divides a total by the number of boards.
    pub fn per_board(&self, total: f64) -> f64 {
        total / self.boards.max(1) as f64
    }

    pub fn mean_length(&self) -> Option<f64> {
        self.length.get()
    }

    pub fn mean_excess(&self) -> Option<f64> {
        self.excess.get()
    }

    pub fn mean_branching_factor(&self) -> Option<f64> {
        self.branching.get()
    }

    /// Returns the mean number of boards expanded, on the boards that the algorithm solved.
    pub fn mean_expanded_if_solved(&self) -> Option<f64> {
        self.expanded_if_solved.get()
    }
}

/// Returns the effective branching factor of a search that generated `generated` boards to find a
/// solution of `depth` moves.
///
/// This is the number of children `b` that each node of a uniform tree of that depth would need,
/// for the tree to hold as many nodes below its root. A better heuristic gives a smaller `b`. It is
/// found by bisection. See Russell and Norvig, "Artificial Intelligence: A Modern Approach".
///
/// ```text
/// generated = b + b² + ... + b^depth
/// 14 boards, depth 3:  2 + 4 + 8 = 14, so b = 2
/// 52 boards, depth 5:  b is about 1.92
/// ```
pub(super) fn branching_factor(generated: u64, depth: usize) -> f64 {
    let (mut low, mut high) = (0.0, generated as f64);
    for _ in 0..80 {
        let middle = (low + high) / 2.0;
        // The sum in closed form, since a depth-first search may be a million moves deep.
        let sum = middle * (libm::pow(middle, depth as f64) - 1.0) / (middle - 1.0);
        let nodes = if middle == 1.0 { depth as f64 } else { sum };
        (low, high) = if nodes < generated as f64 { (middle, high) } else { (low, middle) };
    }
    high
}
