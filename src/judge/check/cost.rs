//! Tests the cost of an answer, in a problem whose moves cost the number of their tile.

use super::Checker;
use super::claim::Evidence;
use super::objection::Objection;
use crate::judge::Accept;
use crate::puzzle::{Board, Move};
use crate::solver::{SolveError, Solver};
use crate::text::counted;
use rustc_hash::FxHashSet;

impl Checker<'_> {
    /// Tests that the judge accepts an answer to a solvable case. `length` and `path` are the
    /// answer's, if it gives them. They are known to agree, and the path reaches the goal.
    pub(super) fn objection_to_cost(
        &self,
        evidence: &[Evidence],
        length: Option<usize>,
        path: Option<&Vec<Move>>,
        start: &Board,
        goal: &Board,
    ) -> Objection {
        let cost_of = |moves: &[Move]| self.problem.options.cost.of_path(start, moves);
        let stated = evidence.iter().filter_map(|evidence| match evidence {
            Evidence::Cost(cost) => Some(*cost),
            _ => None,
        });
        let costs = Vec::from_iter(path.map(|path| cost_of(path)).into_iter().chain(stated));
        let cost = costs.first().copied();
        if costs.contains(&usize::MAX) {
            return Ok(Some("its cost has a leading zero, or is far too large".into()));
        } else if let Some(other) = costs.iter().find(|&&other| Some(other) != cost) {
            return Ok(Some(match path {
                Some(_) => {
                    format!("it says that it costs {other}, but its moves cost {}", costs[0])
                }
                None => format!("it gives both {} and {other} as the cost", costs[0]),
            }));
        } else if path.is_some() && self.accept == Accept::Any {
            return Ok(None);
        }
        // If the problem names an algorithm such as `bfs`, that one's solution is right, though it
        // is not the cheapest.
        if self.problem.algorithm.is_some()
            && let Some(own) = self.run_of_algorithm(start, goal)?.moves()
            && path.is_none_or(|path| path == own)
            && length.is_none_or(|length| length == own.len())
            && cost.is_none_or(|cost| cost == cost_of(own))
        {
            return Ok(None);
        }

        let (best, least) = self.cheapest(self.solver, start, goal)?;
        Ok(match (cost, length, path) {
            (Some(cost), ..) if cost > least => {
                Some(format!("it costs {cost}, but the cheapest solution costs {least}"))
            }
            (Some(cost), ..) if cost < least => {
                Some(format!("it says that it costs {cost}, but the board needs {least}"))
            }
            (.., Some(path)) if self.accept == Accept::Exact && *path != best => {
                let [order, best] = [&self.problem.options.order.0[..], &best]
                    .map(|it| self.problem.style.spell(it));
                Some(format!("it is cheapest, but the first in the order {order} is {best}"))
            }
            (_, Some(length), None)
                if length != best.len() && !self.has_cheapest_of(length, least, start, goal)? =>
            {
                Some(format!(
                    "it says {}, but no cheapest solution has that many",
                    counted(length, "move")
                ))
            }
            _ => None,
        })
    }

    /// Returns the first cheapest solution of a solvable board, and its cost.
    pub(super) fn cheapest(
        &self,
        solver: &Solver,
        start: &Board,
        goal: &Board,
    ) -> Result<(Vec<Move>, usize), SolveError> {
        let options = &self.problem.options;
        let moves =
            solver.search(start, goal, options)?.finished()?.moves().unwrap_or_default().to_vec();
        let cost = options.cost.of_path(start, &moves);
        Ok((moves, cost))
    }

    /// Whether some solution of the `least` cost has `length` moves. Such solutions may differ in
    /// length, so this follows all of them, a move at a time.
    fn has_cheapest_of(
        &self,
        length: usize,
        least: usize,
        start: &Board,
        goal: &Board,
    ) -> Result<bool, SolveError> {
        // Each board is paired with its least cost to the goal.
        let mut layer = FxHashSet::from_iter([(start.clone(), least)]);
        // Every move costs 1 or more, so no cheapest solution has more moves than its cost.
        for _ in 0..length.min(least + 1) {
            for (board, left) in std::mem::take(&mut layer) {
                for step in Move::ALL {
                    let Some(next) = board.after(step) else { continue };
                    let rest = left.checked_sub(self.problem.options.cost.of_path(&board, &[step]));
                    if let Some(rest) = rest
                        && self.cheapest(self.solver, &next, goal)?.1 == rest
                    {
                        layer.insert((next, rest));
                    }
                }
            }
        }
        Ok(layer.contains(&(goal.clone(), 0)))
    }
}
