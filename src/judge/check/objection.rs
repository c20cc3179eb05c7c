//! Whether what an answer claims is right, and if not, why.

use super::claim::{Claim, Evidence};
use super::{Checker, replay};
use crate::batch::answer;
use crate::judge::Accept;
use crate::puzzle::{Board, Move};
use crate::search::{Options, Outcome};
use crate::solver::SolveError;
use crate::text::{Answer, Case, counted};

const SAYS_NONE: &str = "it says that there is no solution, but";
const TOO_FAR: &str = "the board has no solution short enough";

/// Why a claim is wrong, if it is.
type Objection = Result<Option<String>, SolveError>;

impl Checker<'_> {
    pub(super) fn objection_in(&self, claim: &Claim, case: &Case) -> Objection {
        let (format, options) = (&self.problem.style.format, &self.problem.options);
        if format.needs_solution() {
            let (start, goal) = case.boards();
            return self.objection(claim, &start, &goal);
        }
        let is_yes = match answer(self.solver, case, format, options)? {
            Answer::Solvable(is_solvable) => is_solvable,
            Answer::Report(report, _) => match report.outcome {
                Outcome::GaveUp(cutoff) => return Err(SolveError::gave_up(cutoff, &report)),
                _ => report.moves().is_some(),
            },
        };
        Ok(match (claim, is_yes) {
            (Claim::NoSolution, true) => Some(format!("{SAYS_NONE} the board is solvable")),
            (Claim::Solution(_), false) if case.start.can_reach(&case.goal) => Some(TOO_FAR.into()),
            (Claim::Solution(_), false) => Some("the board is unsolvable".into()),
            _ => None,
        })
    }

    pub(super) fn objection(&self, claim: &Claim, start: &Board, goal: &Board) -> Objection {
        let Claim::Solution(evidence) = claim else { return self.objection_to_none(start, goal) };
        let mut paths = Vec::new();
        for evidence in evidence {
            match replay::replay(evidence, start, goal) {
                Ok(path) => paths.extend(path),
                Err(cause) if start.can_reach(goal) => return Ok(Some(cause)),
                Err(cause) => return Ok(Some(format!("the board is unsolvable, and {cause}"))),
            }
        }
        for evidence in evidence {
            if let Evidence::Best(said) = evidence
                && let Some(cause) = self.objection_to_best(said, start, goal)?
            {
                return Ok(Some(cause));
            }
        }
        let stated = evidence.iter().filter_map(|evidence| {
            if let Evidence::Length(length) = evidence { Some(*length) } else { None }
        });
        let lengths: Vec<usize> = paths.iter().map(Vec::len).chain(stated).collect();
        match (lengths.first(), lengths.iter().find(|&length| Some(length) != lengths.first())) {
            _ if !start.can_reach(goal) => Ok(Some("the board is unsolvable".into())),
            (Some(one), Some(other)) => {
                Ok(Some(format!("it gives both {one} and {other} as the length")))
            }
            _ if paths.iter().any(|path| *path != paths[0]) => {
                Ok(Some("it gives two different paths".into()))
            }
            (Some(&length), None) => self.objection_to_length(length, paths.first(), start, goal),
            (None, _) => Ok(self.objection_to_none(start, goal)?.is_none().then(|| TOO_FAR.into())),
        }
    }

    fn objection_to_best(&self, said: &[Move], start: &Board, goal: &Board) -> Objection {
        let Some(best) = self.solver.best_moves(start, goal)? else { return Ok(None) };
        let best = self.problem.options.order.sorted(best);
        let [best, said] =
            [&Vec::from_iter(best), said].map(|it| self.problem.style.letters.spell(it));
        Ok((best != said)
            .then(|| format!("it gives {said:?} as the best moves, but they are {best:?}")))
    }

    fn objection_to_none(&self, start: &Board, goal: &Board) -> Objection {
        if !start.can_reach(goal) {
            return Ok(None);
        }
        let (options, brief) = (&self.problem.options, self.solver.best_effort(start.shape()));
        let solver = if options.max_moves.is_none() { &brief } else { self.solver };
        let report = solver.search(start, goal, &self.problem.jury_options())?;
        match &report.outcome {
            Outcome::Solved { moves, .. } => Ok(Some(format!(
                "{SAYS_NONE} the board is solvable in {}",
                counted(moves.len(), "move")
            ))),
            Outcome::GaveUp(_) if options.max_moves.is_none() => {
                Ok(Some(format!("{SAYS_NONE} the board is solvable")))
            }
            &Outcome::GaveUp(cutoff) => Err(SolveError::gave_up(cutoff, &report)),
            Outcome::TooLong | Outcome::Unsolvable => Ok(None),
        }
    }

    fn objection_to_length(
        &self,
        length: usize,
        path: Option<&Vec<Move>>,
        start: &Board,
        goal: &Board,
    ) -> Objection {
        let (options, has) = (&self.problem.options, counted(length, "move"));
        let longest =
            [options.max_moves, self.problem.rules.longest_accepted].into_iter().flatten().min();
        if let Some(longest) = longest.filter(|&longest| length > longest) {
            return Ok(Some(format!("it has {has}, but at most {longest} are allowed")));
        }
        if path.is_some() && self.accept == Accept::Any {
            return Ok(None);
        }
        let report = self.solver.search(start, goal, &options.clone().max_moves(length))?;
        let best = match report.outcome {
            Outcome::Solved { moves, .. } => moves,
            Outcome::GaveUp(cutoff) => return Err(SolveError::gave_up(cutoff, &report)),
            Outcome::TooLong | Outcome::Unsolvable => {
                let shortest =
                    self.solver.best_effort(start.shape()).search(start, goal, &Options::new())?;
                let needs = shortest.moves().map_or("more".into(), |moves| moves.len().to_string());
                return Ok(Some(format!("it says {has}, but the board needs {needs}")));
            }
        };
        Ok(if best.len() < length {
            Some(format!(
                "it has {has}, which is {} too long: the shortest has {}",
                length - best.len(),
                best.len()
            ))
        } else if self.accept == Accept::Exact && path.is_some_and(|path| *path != best) {
            let spelt = |moves: &[Move]| self.problem.style.letters.spell(moves);
            Some(format!(
                "it is shortest, but the first in the order {} is {}",
                spelt(&options.order.0),
                spelt(&best)
            ))
        } else {
            None
        })
    }
}
