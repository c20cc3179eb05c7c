//! Tests an answer's claim against its case. An *objection* is the reason why a claim is wrong, in
//! words for the user.

use super::Checker;
use super::claim::{Claim, Evidence};
use super::replay::Replay;
use crate::batch::answer;
use crate::judge::Accept;
use crate::judge::problem::NARROW_BEAM;
use crate::puzzle::{Board, Cost, Move};
use crate::search::{Options, Outcome, Report};
use crate::solver::SolveError;
use crate::text::{Answer, Case, counted};

pub const SAYS_NONE: &str = "it says that there is no solution, but";
const TOO_FAR: &str = "the board has no solution short enough";

/// The reason why a claim is wrong, or `None` if it is right. It is an error if a search that the
/// decision needs fails or gives up.
pub type Objection = Result<Option<String>, SolveError>;

impl Checker<'_> {
    /// Tests what an answer claims about its case, and returns why it is wrong, if it is. A
    /// yes-or-no claim is tested here, since its case may be too large for a `Board`. Other claims
    /// go to `objection`.
    pub(super) fn objection_for_case(&self, claim: &Claim, case: &Case) -> Objection {
        let format = &self.problem.style.format;
        let options = &self.problem.options;
        if case.start.is_variant() {
            return self.objection_for_variant(claim, case);
        } else if self.problem.question.needs_solution() {
            let (start, goal) = case.boards();
            return match self.objection(claim, &start, &goal)? {
                None => self.objection_to_counts(claim, &start, &goal),
                objection => Ok(objection),
            };
        }
        let is_yes = match answer(self.solver, case, format, options)? {
            Answer::Solvable(is_solvable) => is_solvable,
            Answer::Report(report, _) => report.finished()?.moves().is_some(),
        };
        Ok(match (claim, is_yes) {
            (Claim::NoSolution, true) => Some(format!("{SAYS_NONE} the board is solvable")),
            (Claim::Solution(_), false) if case.start.can_reach(&case.goal) => Some(TOO_FAR.into()),
            (Claim::Solution(_), false) => Some("the board is unsolvable".into()),
            _ => None,
        })
    }

    /// Tests what an answer claims, for a problem that asks more than yes or no. Returns why it is
    /// wrong, if it is.
    ///
    /// Every path must be legal and end at the goal, and a `{best}` list must hold the moves that
    /// begin a shortest solution. All paths and stated lengths must agree. Last, the length must be
    /// one that the judge accepts.
    pub(super) fn objection(&self, claim: &Claim, start: &Board, goal: &Board) -> Objection {
        let evidence = match claim {
            Claim::NoSolution => return self.objection_to_no_solution(start, goal),
            Claim::Untrue(cause) => return Ok(Some((*cause).into())),
            Claim::Solution(evidence) => evidence,
        };
        let mut paths = Vec::new();
        for replay in evidence.iter().filter_map(|evidence| Replay::of(evidence, start)) {
            match replay.solution(goal) {
                Ok(path) => paths.push(path),
                Err(cause) if start.can_reach(goal) => return Ok(Some(cause)),
                Err(cause) => return Ok(Some(format!("the board is unsolvable, and {cause}"))),
            }
        }
        for evidence in evidence {
            if let Evidence::Goal(said) = evidence
                && !said.iter().copied().eq(goal.cells().iter().map(|&tile| u16::from(tile)))
            {
                return Ok(Some("it gives a board that is not the goal".into()));
            }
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
            _ if lengths.contains(&usize::MAX) => {
                Ok(Some("its length has a leading zero, or is far too long".into()))
            }
            (Some(one), Some(other)) => {
                Ok(Some(format!("it gives both {one} and {other} as the length")))
            }
            _ if paths.iter().any(|path| *path != paths[0]) => {
                Ok(Some("it gives two different paths".into()))
            }
            (length, None) if self.problem.options.cost != Cost::Unit => {
                self.objection_to_cost(evidence, length.copied(), paths.first(), start, goal)
            }
            (Some(&length), None) => self.objection_to_length(length, paths.first(), start, goal),
            // The answer has no path or length, so it is enough that a solution exists within the
            // limit on moves.
            (None, _) => {
                Ok(self.objection_to_no_solution(start, goal)?.is_none().then(|| TOO_FAR.into()))
            }
        }
    }

    /// Tests the numbers of boards that an answer says were expanded and generated. They depend on
    /// the algorithm, so any numbers are right unless the problem names one.
    fn objection_to_counts(&self, claim: &Claim, start: &Board, goal: &Board) -> Objection {
        let (Claim::Solution(evidence), Some(algorithm)) = (claim, &self.problem.algorithm) else {
            return Ok(None);
        };
        let effort = self.run_of_algorithm(start, goal)?.effort.unwrap_or_default();
        Ok(evidence.iter().find_map(|evidence| {
            let (said, count, verb) = match *evidence {
                Evidence::Expanded(said) => (said, effort.expanded, "expand"),
                Evidence::Generated(said) => (said, effort.generated, "generate"),
                _ => return None,
            };
            let name = algorithm.name();
            (said as u64 != count).then(|| {
                format!("it counts {}, but {name} {verb}s {count}", counted(said, "board"))
            })
        }))
    }

    /// Solves a case by the algorithm that the problem names. It is an error if that gives up.
    pub(super) fn run_of_algorithm(
        &self,
        start: &Board,
        goal: &Board,
    ) -> Result<Report, SolveError> {
        self.solver.search(start, goal, &self.problem.jury_options())?.finished()
    }

    /// Tests that `said` lists exactly the moves that begin a shortest solution, in the problem's
    /// move order, such as `udlr`.
    fn objection_to_best(&self, said: &[Move], start: &Board, goal: &Board) -> Objection {
        let Some(best) = self.solver.best_moves(start, goal)? else { return Ok(None) };
        let best = self.problem.options.order.sorted(best);
        let [best, said] = [&Vec::from_iter(best), said].map(|it| self.problem.style.spell(it));
        Ok((best != said)
            .then(|| format!("it gives {said:?} as the best moves, but they are {best:?}")))
    }

    /// Tests the claim that there is no solution, or none within the problem's limit on moves.
    fn objection_to_no_solution(&self, start: &Board, goal: &Board) -> Objection {
        let found = match self.problem.options.max_moves {
            _ if !start.can_reach(goal) => return Ok(None),
            Some(max_len) => {
                self.solution_within(start, goal, max_len, max_len)?.map(|(moves, _)| moves)
            }
            None if self.problem.options.cost != Cost::Unit => {
                return Ok(Some(format!("{SAYS_NONE} the board is solvable")));
            }
            None => match self.brief_solver().solve(start, goal) {
                Ok(moves) => moves,
                Err(_) => return Ok(Some(format!("{SAYS_NONE} the board is solvable"))),
            },
        };
        let objection = |moves: Vec<Move>| {
            format!("{SAYS_NONE} the board is solvable in {}", counted(moves.len(), "move"))
        };
        Ok(found.map(objection))
    }

    /// Looks for a solution of at most `max_len` moves, and returns it with whether it is known to
    /// be shortest. Returns `None` if there is no such solution.
    ///
    /// Normally the result is a shortest solution, with ties broken by the problem's move order.
    /// But a wrong answer must not stall the judge. So if a brief search gives up, a beam search is
    /// tried, and its solution is returned if it has at most `max_fallback_len` moves. Only if that
    /// fails too is the full search run.
    fn solution_within(
        &self,
        start: &Board,
        goal: &Board,
        max_len: usize,
        max_fallback_len: usize,
    ) -> Result<Option<(Vec<Move>, bool)>, SolveError> {
        let options = self.problem.options.clone().max_moves(max_len);
        let mut report = self.brief_solver().search(start, goal, &options)?;
        if let Outcome::GaveUp(_) = report.outcome {
            let short = self.solver.search(start, goal, &Options::new().algorithm(NARROW_BEAM))?;
            if let Some(moves) = short.moves().filter(|moves| moves.len() <= max_fallback_len) {
                return Ok(Some((moves.into(), false)));
            }
            report = self.solver.search(start, goal, &options)?;
        }
        Ok(report.finished()?.moves().map(|moves| (moves.into(), true)))
    }

    /// Tests that the judge accepts a solution of `length` moves to a solvable case. `path` is the
    /// answer's path, if it has one, and is already known to reach the goal.
    fn objection_to_length(
        &self,
        length: usize,
        path: Option<&Vec<Move>>,
        start: &Board,
        goal: &Board,
    ) -> Objection {
        let options = &self.problem.options;
        let has = counted(length, "move");
        let longest = self.problem.max_answer_moves();
        if let Some(longest) = longest.filter(|&longest| length > longest) {
            return Ok(Some(format!("it has {has}, but at most {longest} are allowed")));
        }
        if path.is_some() && self.accept == Accept::Any {
            return Ok(None);
        }
        // If the problem names an algorithm such as `dfs`, that one's solution is right, though it
        // is not shortest.
        if self.problem.algorithm.is_some()
            && let report = self.run_of_algorithm(start, goal)?
            && report
                .moves()
                .is_some_and(|own| own.len() == length && path.is_none_or(|it| it == own))
        {
            return Ok(None);
        }
        // Colour the cells like a chessboard. Each move takes the blank to the other colour, so all
        // solutions have lengths of one parity. That refutes a length without a search, and is used
        // if the exact distance, which makes a better message, is slow to find.
        if length % 2 != start.shape().distance(start.blank(), goal.blank()) % 2
            && self.brief_solver().distance(start, goal).is_err()
        {
            let parity = ["odd", "even"][length % 2];
            return Ok(Some(format!("it says {has}, but every solution has an {parity} number")));
        }
        let found = self.solution_within(start, goal, length, length.saturating_sub(1))?;
        let Some((best, is_shortest)) = found else {
            let shortest = self.brief_solver().distance(start, goal).ok().flatten();
            let needs = shortest.map_or("more".into(), |moves| moves.to_string());
            return Ok(Some(format!("it says {has}, but the board needs {needs}")));
        };
        Ok(if !is_shortest {
            Some(format!("it has {has}, but {} are enough", best.len()))
        } else if best.len() < length {
            Some(format!("it has {has}, but the shortest has {}", best.len()))
        } else if self.accept == Accept::Exact && path.is_some_and(|path| *path != best) {
            let spelt = |moves: &[Move]| self.problem.style.spell(moves);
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
