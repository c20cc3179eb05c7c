//! The report on each answer that `check --each` prints, for a teacher who grades homework.

use super::claim::{Claim, Evidence};
use super::replay::Replay;
use super::variant::paths_in;
use super::{Checker, Rejection};
use crate::judge::Accept;
use crate::puzzle::{Board, Cost, Grid};
use crate::solver::Solver;
use crate::text::Case;
use std::fmt;

/// The most boards to expand for the distance of a puzzle other than the sliding one. That takes up
/// to a second.
const MAX_VARIANT_NODES: u64 = 300_000;

/// The report on one answer. It prints as the line of JSON that `eight check --each` gives.
///
/// In that line, a number is null if it does not apply to the answer, or is too costly to find.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Details {
    /// The case's number. It is `None` for text that follows the last answer.
    case: Option<u64>,
    /// `ok`, or the name of the fault.
    verdict: &'static str,
    /// The number of moves in the answer's path, or else the length that the answer states.
    length: Option<usize>,
    /// The length of a shortest solution to the case.
    distance: Option<usize>,
    /// The number of the first illegal move, counting from 1.
    bad_move: Option<usize>,
    /// The distance to the goal from where the path ends, or from just before its first illegal
    /// move.
    left: Option<usize>,
    /// The total cost of the answer's legal moves, or else the cost that it states. This field and
    /// the next are `None`, and left out, if every move costs 1. `Some(None)` prints as null.
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Option<usize>>,
    /// The cost of a cheapest solution to the case.
    #[serde(skip_serializing_if = "Option::is_none")]
    least_cost: Option<Option<usize>>,
    cause: Option<String>,
}

impl Details {
    /// Makes the report that has only the verdict.
    pub(crate) fn of_verdict(case: Option<&Case>, rejection: Option<&Rejection>) -> Self {
        Self {
            case: case.map(|case| case.number),
            verdict: rejection.map_or("ok", |it| it.fault.name()),
            cause: rejection.map(|it| it.cause.clone()),
            ..Self::default()
        }
    }
}

impl fmt::Display for Details {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).expect("it is plain data"))
    }
}

impl Checker<'_> {
    /// Returns the report that `check --each` prints for a case.
    pub fn details(
        &self,
        case: &Case,
        claim: Option<&Claim>,
        rejection: Option<&Rejection>,
    ) -> Details {
        let verdict = Details::of_verdict(Some(case), rejection);
        if !self.problem.question.needs_solution() {
            return verdict;
        }
        let evidence =
            if let Some(Claim::Solution(evidence)) = claim { &evidence[..] } else { &[] };
        let stated = evidence.iter().find_map(|evidence| match evidence {
            Evidence::Length(length) if *length < usize::MAX => Some(*length),
            _ => None,
        });
        if let Some(rules) = self.variant_rules(case) {
            let path = paths_in(evidence, &rules, case).into_iter().next();
            let length = path.as_ref().map(|path| path.len).or(stated);
            let bad_move =
                path.as_ref().and_then(|it| it.illegal.as_ref().map(|_| it.steps.len() + 1));
            let left = path.filter(|_| !self.problem.variant.seeks_farthest).and_then(|path| {
                let start =
                    Grid::of_variant(rules.size, path.end.into_iter().map(u32::from).collect());
                self.distance_of(&Case { start, ..case.clone() })
            });
            return Details { length, distance: self.distance_of(case), bad_move, left, ..verdict };
        }
        let (start, goal) = case.boards();
        let replay = evidence.iter().find_map(|evidence| Replay::of(evidence, &start));
        let length = replay.as_ref().map(|replay| replay.len).or(stated);
        let weighs_costs = self.problem.options.cost != Cost::Unit;
        // An accepted answer gives the distance, unless the judge takes longer ones too.
        let takes_longer = weighs_costs
            || self.problem.algorithm.is_some()
            || (replay.is_some() && self.accept == Accept::Any);
        let is_shortest = rejection.is_none() && !takes_longer;
        let stated_cost = evidence.iter().find_map(|evidence| match evidence {
            Evidence::Cost(cost) if *cost < usize::MAX => Some(*cost),
            _ => None,
        });
        let cost_of = |replay: &Replay| self.problem.options.cost.of_path(&start, &replay.moves);
        let cost = weighs_costs.then(|| replay.as_ref().map(cost_of).or(stated_cost));
        let least_cost = weighs_costs.then(|| {
            let found = self.cheapest(&self.solver_for_details(&start), &start, &goal);
            found.ok().map(|(_, cost)| cost).filter(|_| start.can_reach(&goal))
        });
        let distance = length.filter(|_| is_shortest).or_else(|| self.distance(&start, &goal));
        let illegal = replay.as_ref().filter(|replay| replay.illegal.is_some());
        let bad_move = illegal.map(|replay| replay.moves.len() + 1);
        let left = replay.and_then(|replay| self.distance(&replay.end, &goal));
        Details { length, distance, bad_move, left, cost, least_cost, ..verdict }
    }

    /// Returns a case's distance. It is `None` if the case is unsolvable, if the distance is too
    /// costly to find, or if the problem asks only whether boards are solvable.
    pub fn distance_of(&self, case: &Case) -> Option<usize> {
        if case.start.is_variant() {
            let solver =
                self.solver.with_limits(self.solver.limits_with_max_nodes(MAX_VARIANT_NODES));
            return self.problem.distance_between(&solver, &case.start, &case.goal).ok().flatten();
        }
        let (start, goal) = (!self.problem.syntax.takes_any_size).then(|| case.boards())?;
        self.distance(&start, &goal)
    }

    /// Returns the distance between two boards, or `None` if there is no solution or a limited
    /// search does not find it.
    fn distance(&self, start: &Board, goal: &Board) -> Option<usize> {
        self.solver_for_details(start).distance(start, goal).ok().flatten()
    }

    /// Returns a solver with limits for a figure that is optional.
    fn solver_for_details(&self, start: &Board) -> Solver {
        // On more than 16 cells, a search of a second seldom succeeds where one of a few
        // milliseconds fails. So those boards get only the few milliseconds of `brief_solver`.
        match start.shape().cells() {
            ..=16 => self.solver.best_effort(start.shape()),
            _ => self.brief_solver(),
        }
    }
}
