//! Runs the chosen algorithm, and reports what its result proves.
//!
//! Every search starts here, except the anytime beam search, which `solver/anytime.rs` runs.

use super::heap::Ties;
use super::heuristic::{AnyEvaluator, Conflicts, Evaluator, Sum};
use super::task::{Cells, Task};
use super::{
    Algorithm, Cutoff, Found, Meter, Options, Outcome, Report, Weight, astar, bfs, bibfs, dfs,
    greedy, idastar, iddfs, layer_best, least_cost, parallel, rows,
};
use crate::puzzle::{Board, Cost, Packed};

/// The default width of a beam search that a custom heuristic guides.
const GUIDED_BEAM_WIDTH: usize = 1000;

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
            (Ok(Some(moves)), _) if options.proves_shortest() && options.cost == Cost::Unit => {
                return Report { effort: effort(&meter), ..Report::shortest(moves, max_moves) };
            }
            (Ok(Some(moves)), _) if max_moves.is_none_or(|max| moves.len() <= max) => {
                (Outcome::Solved { moves, shortest: options.proves_shortest() }, 0)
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
    // The cheapest path to a board need not have the fewest moves. So a search by cost takes no
    // bound on moves, and `run` compares its solution with the bound afterwards.
    let is_by_cost = options.cost != Cost::Unit && algorithm.weighs_costs();
    let max_moves = options.max_moves.filter(|_| !is_by_cost);
    let max_moves = max_moves.and_then(|max| max.try_into().ok()).unwrap_or(u32::MAX);
    let memory = meter.budget.limits.memory;
    let task = &Task::<C>::new(start, goal, options.order, max_moves, options.cost, memory);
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
        // The oldest board wins a tie, so that equal costs expand what breadth-first search does.
        (None, Algorithm::Ucs) => {
            least_cost::search(task, &Sum::zero(start, goal), Weight::ONE, Ties::Oldest, meter)
        }
        (None, Algorithm::Bibfs) => bibfs::search(task, meter),
        (None, Algorithm::Dfs) => dfs::search(task, options.goal_test, meter),
        (None, Algorithm::Iddfs) => iddfs::search(task, meter),
        (None, Algorithm::Rows) => Ok(Some(rows::solve(start, goal))),
        _ => unreachable!("the solver makes the evaluator that the algorithm and the shape take"),
    }
}

/// Runs one of the algorithms that take a heuristic.
fn informed<C: Cells, H: Evaluator>(
    task: &Task<C>,
    heuristic: &H,
    algorithm: &Algorithm,
    meter: &mut Meter,
) -> Found {
    use Algorithm::*;
    let counts_moves = task.cost == Cost::Unit;
    match *algorithm {
        LayerBest { .. } => layer_best::search(task, heuristic, None, meter),
        BeamWith { width, .. } => {
            let width = width.map_or(GUIDED_BEAM_WIDTH, usize::from);
            layer_best::search(task, heuristic, Some(width), meter)
        }
        Greedy { .. } => greedy::search(task, heuristic, meter),
        AStar { weight, .. } if H::IS_WHOLE && counts_moves => {
            astar::search(task, heuristic, weight, meter)
        }
        AStar { weight, .. } => least_cost::search(task, heuristic, weight, Ties::Newest, meter),
        IdaStar { weight, .. } => idastar::search(task, heuristic, weight, meter),
        Auto | AutoWith { .. } if counts_moves => parallel::search(task, heuristic, meter),
        Auto | AutoWith { .. } => idastar::search(task, heuristic, Weight::ONE, meter),
        Bfs | Ucs | Bibfs | Dfs | Iddfs | Rows | Beam { .. } => {
            unreachable!("the solver makes no evaluator for these")
        }
    }
}
