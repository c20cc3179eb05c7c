//! Names the algorithms, runs the chosen one, and says what its result proves.

use super::heuristic::{AnyEvaluator, Evaluator, Weight};
use super::meter::{Budget, Meter};
use super::task::{Cells, Task};
use super::{
    Cutoff, Found, Outcome, Report, astar, bfs, bibfs, dfs, greedy, idastar, iddfs, layer_best,
    parallel, rows,
};
use crate::puzzle::{Board, MoveOrder, Packed};

const DEFAULT_DFS_BOUND: usize = 50;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Algorithm {
    /// A table where there is one, and otherwise IDA* on every core.
    #[default]
    Auto,
    Bfs,
    Bibfs,
    Dfs,
    Iddfs,
    LayerBest,
    Greedy,
    Astar,
    Idastar,
    Rows,
}

impl Algorithm {
    pub const NAMED: [(&str, Self); 10] = [
        ("auto", Self::Auto),
        ("bfs", Self::Bfs),
        ("bibfs", Self::Bibfs),
        ("dfs", Self::Dfs),
        ("iddfs", Self::Iddfs),
        ("layer-best", Self::LayerBest),
        ("greedy", Self::Greedy),
        ("astar", Self::Astar),
        ("idastar", Self::Idastar),
        ("rows", Self::Rows),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    pub fn is_informed(self) -> bool {
        matches!(self, Self::LayerBest | Self::Greedy | Self::Astar | Self::Idastar)
    }

    pub fn is_weighted(self) -> bool {
        matches!(self, Self::Astar | Self::Idastar)
    }

    pub fn stores_boards(self) -> bool {
        !matches!(self, Self::Auto | Self::Iddfs | Self::Idastar | Self::Rows)
    }
}

/// Which solution is wanted, and how to look for it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plan {
    pub order: MoveOrder,
    pub max_moves: Option<usize>,
    pub algorithm: Algorithm,
    pub weight: Weight,
}

impl Plan {
    fn proves_shortest(&self) -> bool {
        match self.algorithm {
            Algorithm::Auto | Algorithm::Bfs | Algorithm::Bibfs | Algorithm::Iddfs => true,
            Algorithm::Astar | Algorithm::Idastar => self.weight <= Weight::ONE,
            Algorithm::Dfs | Algorithm::LayerBest | Algorithm::Greedy | Algorithm::Rows => false,
        }
    }
}

/// `start` can reach `goal`, and the evaluator was made for the two.
pub fn run(
    start: &Board,
    goal: &Board,
    plan: &Plan,
    evaluator: &AnyEvaluator,
    budget: &Budget,
) -> Report {
    let mut meter = Meter::new(budget, &|| false);
    let found = if start.shape().cells() <= Packed::MOST_CELLS {
        with_cells::<Packed>(start, goal, plan, evaluator, &mut meter)
    } else {
        with_cells::<Box<[u8]>>(start, goal, plan, evaluator, &mut meter)
    };
    let outcome = match found {
        Ok(Some(moves)) if plan.proves_shortest() => Outcome::shortest(moves, plan.max_moves),
        Ok(Some(moves)) if moves.len() <= plan.max_moves.unwrap_or(usize::MAX) => {
            Outcome::Solved { moves, shortest: false }
        }
        Ok(None) if plan.max_moves.is_some() => Outcome::TooLong,
        Ok(_) => Outcome::GaveUp(Cutoff::Moves),
        Err(limit) => Outcome::GaveUp(limit),
    };
    Report { outcome, effort: (plan.algorithm != Algorithm::Rows).then_some(meter.effort) }
}

fn with_cells<C: Cells>(
    start: &Board,
    goal: &Board,
    plan: &Plan,
    evaluator: &AnyEvaluator,
    meter: &mut Meter,
) -> Found {
    let unbounded = if plan.algorithm == Algorithm::Dfs { DEFAULT_DFS_BOUND } else { usize::MAX };
    let max_moves = u32::try_from(plan.max_moves.unwrap_or(unbounded)).unwrap_or(u32::MAX);
    let task = &Task::<C>::new(start, goal, plan.order, max_moves);
    match (plan.algorithm, evaluator) {
        (Algorithm::Bfs, _) => bfs::search(task, meter),
        (Algorithm::Bibfs, _) => bibfs::search(task, meter),
        (Algorithm::Dfs, _) => dfs::search(task, meter),
        (Algorithm::Iddfs, _) => iddfs::search(task, meter),
        (Algorithm::Rows, _) => Ok(Some(rows::solve(start, goal))),
        (_, AnyEvaluator::Sum(heuristic)) => informed(task, heuristic, plan, meter),
        (_, AnyEvaluator::Conflicts(heuristic)) => informed(task, &**heuristic, plan, meter),
        (_, AnyEvaluator::Patterns(heuristic)) => informed(task, &**heuristic, plan, meter),
    }
}

fn informed<C: Cells>(
    task: &Task<C>,
    heuristic: &impl Evaluator,
    plan: &Plan,
    meter: &mut Meter,
) -> Found {
    match plan.algorithm {
        Algorithm::LayerBest => layer_best::search(task, heuristic, meter),
        Algorithm::Greedy => greedy::search(task, heuristic, meter),
        Algorithm::Astar => astar::search(task, heuristic, plan.weight, meter),
        Algorithm::Idastar => idastar::search(task, heuristic, plan.weight, meter),
        _ => parallel::search(task, heuristic, meter),
    }
}
