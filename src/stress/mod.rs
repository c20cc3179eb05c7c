//! Looks for the simplest input on which a program fails.

mod campaign;
mod trial;

use crate::generate::Random;
use crate::judge::{Checker, MOST_CELLS_TO_BATCH, edge_cases, mixed_batch};
use crate::process::Program;
use crate::puzzle::GridPair;
use crate::solver::{SolveError, Store};
use campaign::{Campaign, Cases};
use rustc_hash::FxHashSet;
use std::iter::Peekable;
use std::time::{Duration, Instant};
pub use trial::Finding;
use trial::Trial;

/// The time to look for a fault, and then for one on a board with fewer moves.
const SEARCH_TIME: Duration = Duration::from_secs(30);
const DESCENT_TIME: Duration = Duration::from_secs(10);
const LARGEST_BATCH: usize = 1 << 17;
/// After a fault on an unsolvable board, solvable ones are tried up to this distance.
const SIMPLER_THAN_UNSOLVABLE: usize = 6;

#[derive(Clone, Copy, Default)]
pub struct Coverage {
    /// Different cases that were answered rightly.
    pub passed: usize,
    /// All that there are to try, where they can be listed.
    pub total: Option<usize>,
}

pub struct Stress<'a> {
    pub checker: Checker<'a>,
    pub program: &'a Program,
    pub seed: u64,
    /// Go on past the time limits.
    pub all: bool,
    pub progress: &'a dyn Fn(Coverage),
}

impl Stress<'_> {
    pub fn run(&self) -> anyhow::Result<(Coverage, Option<Finding>)> {
        let Checker { problem, solver, .. } = self.checker;
        let campaign = Campaign::new(problem, solver, self.seed)?;
        let edges = edge_cases(problem, solver, &mut Random::new(self.seed))?.concat();
        let (rest, listed) = campaign.everything();
        // Where every case has the one goal and shape, the edge cases are a part of the list.
        let tried: FxHashSet<GridPair> = edges.iter().cloned().collect();
        let is_listed =
            |(start, _): &&GridPair| start.size() == problem.size() && !problem.has_goal_per_case();
        let mut coverage = Coverage {
            passed: 0,
            total: listed.map(|count| count + edges.len() - edges.iter().filter(is_listed).count()),
        };
        let is_new = |case: &Result<GridPair, SolveError>| {
            !case.as_ref().is_ok_and(|case| is_listed(&case) && tried.contains(case))
        };
        let cases = Box::new(edges.iter().cloned().map(Ok).chain(rest.filter(is_new)));

        let mixed = mixed_batch(problem, solver, &edges);
        let Some(finding) = self.look(cases, mixed, SEARCH_TIME, &mut coverage)? else {
            return Ok((coverage, None));
        };
        // For yes or no, the edge cases have come simplest first.
        if finding.cases.len() > 1 || problem.syntax.takes_any_size {
            return Ok((coverage, Some(finding)));
        }
        let (start, goal) = finding.case.boards();
        let distance = self.checker.distance(&start, &goal);
        let nearer = campaign.nearer_than(distance.unwrap_or(SIMPLER_THAN_UNSOLVABLE));
        let simpler = self.look(nearer, None, DESCENT_TIME, &mut Coverage::default())?;
        Ok((coverage, Some(simpler.filter(|simpler| simpler.cases.len() == 1).unwrap_or(finding))))
    }

    /// `second` is an input to run whole, once the first case has passed.
    fn look(
        &self,
        cases: Cases,
        mut second: Option<Vec<GridPair>>,
        time: Duration,
        coverage: &mut Coverage,
    ) -> anyhow::Result<Option<Finding>> {
        let (problem, trial) =
            (self.checker.problem, Trial { checker: self.checker, program: self.program });
        let one_a_run = problem.rules.most_cases == Some(1);
        let by_cost = match problem.syntax.takes_any_size {
            true => LARGEST_BATCH.min(problem.most_parity_cases()),
            false if Store::always_has_full(problem.shape()) => LARGEST_BATCH,
            false => 64,
        };
        let largest = problem
            .rules
            .most_cases
            .filter(|_| !one_a_run)
            .map_or(by_cost, |most| by_cost.min(most as usize));
        let (began, mut size, mut start_up) = (Instant::now(), 1, Duration::MAX);
        let mut cases = cases.peekable();

        while self.all || began.elapsed() < time {
            let batch: Vec<GridPair> = next_batch(&mut cases, size)?;
            let (finding, elapsed) = match batch.is_empty() {
                true => break,
                false if one_a_run => each_alone(&trial, &batch)?,
                false => trial.run(&batch)?,
            };
            let finding = match (finding, second.take()) {
                (None, Some(second)) => trial.run(&second)?.0,
                (finding, _) => finding,
            };
            if let Some(finding) = finding {
                return Ok(Some(trial.shrink(finding)?));
            }
            coverage.passed += batch.len();
            (self.progress)(*coverage);

            // Aim at a quarter of the time that is left once the program has started.
            start_up = start_up.min(elapsed);
            let aim = self.program.timeout.min(Duration::from_secs(8)).saturating_sub(start_up) / 4;
            let growth = aim.as_secs_f64() / (elapsed - start_up).as_secs_f64().max(1e-6);
            let fewest = if one_a_run { self.checker.solver.scheduler().threads() } else { 1 };
            size = ((size as f64 * growth.clamp(0.25, 4.0)) as usize).min(largest).max(fewest);
        }
        Ok(None)
    }
}

/// Up to so many cases. A large board comes alone, so that a timeout is known to be its own.
fn next_batch(cases: &mut Peekable<Cases>, most: usize) -> Result<Vec<GridPair>, SolveError> {
    let is_small = |case: &Result<GridPair, _>| {
        !case.as_ref().is_ok_and(|(start, _)| start.cells().len() > MOST_CELLS_TO_BATCH)
    };
    match cases.next_if(|case| !is_small(case)) {
        Some(large) => Ok(vec![large?]),
        None => std::iter::from_fn(|| cases.next_if(is_small)).take(most).collect(),
    }
}

/// Runs a process for each case, on every core.
fn each_alone(trial: &Trial, cases: &[GridPair]) -> anyhow::Result<(Option<Finding>, Duration)> {
    let began = Instant::now();
    let run =
        |case: &[GridPair]| trial.run(case).map(|(finding, _)| finding).transpose().map(Box::new);
    let stop_at_fault = |fault: Option<_>| fault.map_or(Ok(()), Err);
    let first = trial
        .checker
        .solver
        .scheduler()
        .run(cases.chunks(1), &run, stop_at_fault)
        .err()
        .map(|fault| *fault);
    Ok((first.transpose()?, began.elapsed()))
}
