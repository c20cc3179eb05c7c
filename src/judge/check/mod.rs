//! The checker, which judges a program's output. It needs no answer file, since it solves the cases
//! itself.
//!
//! # One wrong answer, file by file
//!
//! Take the default problem and the board `123405786`, whose shortest solution is `rd`. A program
//! prints `rdlr`, then a space and a Windows line end.
//!
//! 1. This file reads the input, and passes each case to `marking.rs`. That file keeps the position
//!    in the output, and asks `attempt.rs` to judge the text there.
//! 2. `transcript.rs` supplies the text, without trailing spaces and with plain line ends:
//!    `"rdlr\n"`.
//! 3. `reading.rs` lists the ways to parse the text, and `cursor.rs` tries each by its template (or
//!    `json.rs` does, for JSON). The text is not `unsolvable`. Nor does the line end after `rd`,
//!    where the path first reaches the goal. But it does parse as four moves.
//! 4. The parsed answer is a `Claim`, from `claim.rs`: there is a solution, and its moves are
//!    right, down, left, right.
//! 5. `objection.rs` tests the claim. `replay.rs` plays the moves, which are legal and end at the
//!    goal. But the solver finds a shorter solution, so the objection is "it has 4 moves, but the
//!    shortest has 2".
//! 6. `attempt.rs` returns an `Attempt` with `Fault::Wrong`. `marking.rs` holds it until the next
//!    case or the end of the input, in case this answer was left out and the text is the next
//!    one's.
//! 7. `marking.rs` then has `attempt.rs` turn the attempt into a `Rejection`, from `verdict.rs`.
//!    `hint.rs` adds a hint if the answer would be right for another goal or with opposite letters.
//!    Here it would not.
//!
//! Nine files play no part here. `cost.rs` is for moves that cost their tile. `blocks.rs` is the
//! fast path, which accepts right answers without parsing them. `details.rs` makes the report on
//! each case for `check --each`. For homework, `filter.rs` removes the text around the answers, and
//! `lenient.rs` and `shown_boards.rs` parse paths in any spelling. For puzzles other than the
//! sliding one, `variant_lists.rs` parses a path, `played.rs` plays it, and `variant.rs` tests the
//! claim.

mod attempt;
mod blocks;
mod claim;
mod cost;
mod cursor;
mod details;
mod filter;
mod hint;
mod json;
mod lenient;
mod marking;
mod objection;
mod played;
mod reading;
mod replay;
mod shown_boards;
#[cfg(test)]
mod tests;
mod transcript;
mod variant;
mod variant_lists;
mod verdict;

use super::{Accept, Problem};
use crate::batch::{Entry, FastPath, Feed, Planner, Solving, answer};
use crate::puzzle::Shape;
use crate::solver::{SolveError, Solver};
use crate::text::{Case, InputError, Item, Reader, lines};
use crate::variant::{Answerer, OwnedCells, Session};
pub use details::Details;
pub use filter::Filter;
use marking::{AnswerListener, Marking};
use std::io::{self, Read};
use transcript::Transcript;

pub use verdict::{Fault, Rejection, Verdict};

/// The most boards that `brief_solver` expands in a search whose result is optional, as for a hint.
/// It ends such a search within a few milliseconds.
const MAX_BRIEF_NODES: u64 = 50_000;

/// An error that prevents a verdict, and is not the output's fault.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// The input does not follow the problem.
    #[error("in the input, {0}")]
    Input(#[source] InputError),
    /// The input cannot be read.
    #[error("{0}")]
    ReadInput(#[source] io::Error),
    /// The output cannot be read.
    #[error("{0}")]
    ReadOutput(#[source] io::Error),
    /// The right answer could not be found.
    #[error("{0}")]
    Solver(#[from] SolveError),
}

/// Judges outputs for one problem. Its methods are spread over the files of this module.
#[derive(Clone, Copy)]
pub struct Checker<'a> {
    pub problem: &'a Problem,
    pub solver: &'a Solver,
    /// Which solutions are right. It is the problem's rule, except that `add_hint` uses `Shortest`
    /// in place of `Exact`.
    accept: Accept,
    /// The fast path that accepts right answers many at a time, by comparing them with the model
    /// answers' text. With `None`, every answer is parsed and judged by itself.
    fast_path: Option<FastPath>,
}

impl<'a> Checker<'a> {
    pub fn new(problem: &'a Problem, solver: &'a Solver) -> Self {
        let accept = problem.rules.accept;
        // The fast path answers from tables, which count no boards.
        let fast_path = problem.algorithm.is_none().then(FastPath::new);
        Self { problem, solver, accept, fast_path }
    }

    /// Judges an output, and returns its first fault if it has one. The rest of the input is still
    /// read after a fault, so a bad input is always reported as an error.
    pub fn check(&self, input: impl Read, output: impl Read) -> Result<Verdict, CheckError> {
        self.mark_all(input, output, None)
    }

    /// Judges every answer, without stopping at a fault. For each case, `listener` gets the case,
    /// what the answer says if it could be parsed, and the rejection if there is one. The returned
    /// verdict says only whether extra text follows the last answer.
    pub fn check_each(
        &self,
        input: impl Read,
        output: impl Read,
        mut listener: impl FnMut(&Case, Option<&claim::Claim>, Option<Rejection>),
    ) -> Result<Verdict, CheckError> {
        Self { fast_path: None, ..*self }.mark_all(input, output, Some(&mut listener))
    }

    /// Reads the input's cases and judges the answer to each. Both `check` and `check_each` call
    /// this. With a `listener`, it is called once for each case, and judging goes on after a fault.
    fn mark_all(
        &self,
        input: impl Read,
        output: impl Read,
        listener: Option<AnswerListener>,
    ) -> Result<Verdict, CheckError> {
        let filter = &self.problem.settings.filter;
        let output: Box<dyn Read> = if filter.is_empty() {
            Box::new(output)
        } else {
            let whole = lines::read_decoded(output, Filter::MAX_OUTPUT_LEN);
            let Some(whole) = whole.map_err(CheckError::ReadOutput)? else {
                let flood = Rejection::new(Fault::Surplus, "", "the output is far too long".into());
                return Ok(Verdict::Rejected(flood.into()));
            };
            Box::new(io::Cursor::new(filter.apply(&String::from_utf8_lossy(&whole))))
        };
        let output = Transcript::new(output);
        let mut marking =
            Marking { checker: *self, output, listener, rejection: None, pending: None };
        let Problem { options, syntax, style, .. } = self.problem;
        let planner =
            self.fast_path.map(|it| Planner::new(it, self.solver, options, syntax, style));
        let reader = Reader::new(input, syntax, false);
        let mut cases = 0;
        for batch in Feed::new(reader, planner, &|_| None) {
            let mut solving = Solving::new(&batch.cases);
            for entry in batch.entries {
                match entry {
                    Entry::Failed(error) => {
                        return marking
                            .resolve_pending(None)
                            .and(Err(CheckError::ReadInput(error)));
                    }
                    Entry::Item(Item::Invalid(_, fault) | Item::Fatal(fault)) => {
                        return marking.resolve_pending(None).and(Err(CheckError::Input(fault)));
                    }
                    Entry::Item(Item::Case(case)) => {
                        cases = case.number;
                        marking.judge_case(case)?
                    }
                    Entry::Run(run) if !marking.is_over() => {
                        cases = run.first_case + run.count as u64 - 1;
                        let shape = batch.cases.groups[run.group].plan.shape;
                        marking.judge_run(&mut solving, run, shape)?
                    }
                    Entry::Item(_) | Entry::Run(_) => {}
                    Entry::Variants(_) => unreachable!("this feed scans no variants"),
                }
            }
        }
        marking.resolve_pending(None)?;
        let rejection = match marking.rejection {
            None => marking.surplus(cases)?,
            first => first,
        };
        Ok(rejection.map_or(Verdict::Accepted { cases }, |it| Verdict::Rejected(it.into())))
    }

    /// Returns the text of a right answer, or `None` if finding one takes more than a second or
    /// two.
    pub fn expected(&self, case: &Case) -> Result<Option<String>, SolveError> {
        let shape = case.start.size().shape().unwrap_or(Shape::EIGHT);
        self.expected_with(&self.solver.best_effort(shape), case)
    }

    /// Returns the text of the model answer, or `None` if this solver gives up on the case.
    fn expected_with(&self, solver: &Solver, case: &Case) -> Result<Option<String>, SolveError> {
        let style = &self.problem.style;
        let mut text = Vec::new();
        if case.start.is_variant() {
            let session = Session::new(&self.problem.variant, solver);
            let mut answerer = Answerer::new(session, style, self.problem.options.max_moves);
            let cells = OwnedCells::new(&case.start, &case.goal);
            let gave_up = answerer.write(&mut text, case.number, cells.cells())?;
            return Ok(gave_up.is_none().then(|| String::from_utf8_lossy(&text).into()));
        }
        let answer = answer(solver, case, &style.format, &self.problem.jury_options())?;
        style.write(&mut text, case, &answer);
        Ok(answer.cutoff().is_none().then(|| String::from_utf8_lossy(&text).into()))
    }

    /// Returns a solver with tight limits, for searches that a wrong answer causes. Such an answer
    /// must not stall the judge. The memory limit is too low for pattern tables, so the solver
    /// never spends time building them.
    fn brief_solver(&self) -> Solver {
        self.solver.with_limits(self.solver.limits_with_max_nodes(MAX_BRIEF_NODES).memory(32 << 20))
    }
}
