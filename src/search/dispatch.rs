//! The entry point of every search except beam search: runs the chosen algorithm, and reports what
//! its result proves.

use super::heuristic::{AnyEvaluator, Conflicts, Evaluator};
use super::task::{Cells, Task};
use super::{
    Algorithm, Cutoff, Found, Meter, Options, Outcome, Report, astar, bfs, bibfs, dfs, greedy,
    idastar, iddfs, layer_best, parallel, rows,
};
use crate::puzzle::{Board, Packed};

/// Searches for a solution with the algorithm in `options`.
///
/// `start` must be able to reach `goal`. If the algorithm takes a heuristic, `evaluator` must be
/// that heuristic, set up for this start and goal. Otherwise it must be `None`.
pub fn run(
    start: &Board,
    goal: &Board,
    options: &Options,
    evaluator: Option<&AnyEvaluator>,
    mut meter: Meter,
) -> Report {
    meter.prepare(options);
    let with_cells = match start.shape().cells() {
        ..=Packed::MAX_CELLS => with_cells::<Packed>,
        17..=32 => with_cells::<[u8; 32]>,
        33..=64 => with_cells::<[u8; 64]>,
        65..=128 => with_cells::<[u8; 128]>,
        _ => with_cells::<[u8; 256]>,
    };
    let algorithm = &options.algorithm;
    let max_moves = options.max_moves;
    let effort = |meter: &Meter| (!matches!(algorithm, Algorithm::Rows)).then_some(meter.effort);
    let (outcome, proven) =
        match (with_cells(start, goal, options, evaluator, &mut meter), max_moves) {
            (Ok(Some(moves)), _) if algorithm.proves_shortest() => {
                return Report { effort: effort(&meter), ..Report::shortest(moves, max_moves) };
            }
            (Ok(Some(moves)), _) if max_moves.is_none_or(|max| moves.len() <= max) => {
                (Outcome::Solved { moves, shortest: false }, 0)
            }
            // Finding nothing is no proof under a custom heuristic, since an overestimate could
            // have hidden a solution within the bound.
            (Ok(None), Some(max)) if !algorithm.has_custom_heuristic() => {
                (Outcome::TooLong, max.saturating_add(1))
            }
            (Ok(_), _) => (Outcome::GaveUp(Cutoff::Moves), 0),
            (Err(cutoff), _) => (Outcome::GaveUp(cutoff), 0),
        };
    let at_least = Some(lower_bound(start, goal, proven.max(meter.proven as usize)));
    Report { outcome, at_least, effort: effort(&meter) }
}

/// Returns a lower bound on the length of every solution: the greater of the linear-conflict
/// estimate and `proven`, a bound that a search has established.
pub fn lower_bound(start: &Board, goal: &Board, proven: usize) -> usize {
    let estimate = Conflicts::new(start, goal).start() as usize;
    // Each move changes the estimate by exactly one, so every solution's length has the parity of
    // the estimate. With an estimate of 20, a proof of 23 is therefore a proof of 24.
    estimate + proven.saturating_sub(estimate).next_multiple_of(2)
}

/// Runs the algorithm with boards stored as `C`. Each algorithm is compiled once for each such type
/// and each heuristic, so that its inner loop makes no dynamic choice.
fn with_cells<C: Cells>(
    start: &Board,
    goal: &Board,
    options: &Options,
    evaluator: Option<&AnyEvaluator>,
    meter: &mut Meter,
) -> Found {
    let algorithm = &options.algorithm;
    let max_moves = options.max_moves.and_then(|max| max.try_into().ok()).unwrap_or(u32::MAX);
    let task = &Task::<C>::new(start, goal, options.order, max_moves, meter.budget.limits.memory);
    match (evaluator, algorithm) {
        (Some(AnyEvaluator::Sum(sum)), _) => informed(task, sum, algorithm, meter),
        (Some(AnyEvaluator::Conflicts(conflicts)), _) => {
            informed(task, &**conflicts, algorithm, meter)
        }
        (Some(AnyEvaluator::Custom(custom)), _) => informed(task, custom, algorithm, meter),
        // `C::CAPACITY` is a constant, so this arm is not compiled for boards that are too large
        // for pattern tables.
        (Some(AnyEvaluator::Patterns(patterns)), _) if C::CAPACITY <= 32 => {
            informed(task, &**patterns, algorithm, meter)
        }
        (None, Algorithm::Bfs) => bfs::search(task, options.goal_test, meter),
        (None, Algorithm::Bibfs) => bibfs::search(task, meter),
        (None, Algorithm::Dfs) => dfs::search(task, options.goal_test, meter),
        (None, Algorithm::Iddfs) => iddfs::search(task, meter),
        (None, Algorithm::Rows) => Ok(Some(rows::solve(start, goal))),
        _ => unreachable!("the solver makes the evaluator that the algorithm and the shape take"),
    }
}

/// Runs one of the algorithms that take a heuristic. `Auto` runs the parallel IDA*.
fn informed<C: Cells>(
    task: &Task<C>,
    heuristic: &impl Evaluator,
    algorithm: &Algorithm,
    meter: &mut Meter,
) -> Found {
    match *algorithm {
        Algorithm::LayerBest { .. } => layer_best::search(task, heuristic, meter),
        Algorithm::Greedy { .. } => greedy::search(task, heuristic, meter),
        Algorithm::AStar { weight, .. } => astar::search(task, heuristic, weight, meter),
        Algorithm::IdaStar { weight, .. } => idastar::search(task, heuristic, weight, meter),
        Algorithm::Auto | Algorithm::AutoWith { .. } => parallel::search(task, heuristic, meter),
        Algorithm::Bfs
        | Algorithm::Bibfs
        | Algorithm::Dfs
        | Algorithm::Iddfs
        | Algorithm::Rows
        | Algorithm::Beam { .. } => unreachable!("the solver makes no evaluator for these"),
    }
}
