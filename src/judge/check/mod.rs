//! Judges a program's output. It works out the right answers itself.

mod blocks;
mod claim;
mod hint;
mod objection;
mod replay;
#[cfg(test)]
mod tests;
mod transcript;

use super::{Accept, Problem};
use crate::batch::{Entry, FastPath, Feed, Planner, answer};
use crate::puzzle::Shape;
use crate::solver::{SolveError, Solver};
use crate::text::{Case, InputError, Item, Letters, Reader, counted, decoded, excerpt};
use std::io::{self, Read};
use transcript::{LONGEST_ANSWER, Transcript};

/// So much output is read ahead, unless an answer seems to need more.
const GLANCE: usize = 16 << 10;

/// What a judge says of an output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every answer is right.
    #[non_exhaustive]
    Accepted {
        /// How many there were.
        cases: u64,
    },
    /// This is the first thing wrong.
    Rejected(Box<Rejection>),
}

/// Why an output is not accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rejection {
    /// False if the answer could not even be read.
    pub is_well_formed: bool,
    /// The case; `None` where all were answered, and then came more.
    pub case: Option<Case>,
    /// The text that is at fault.
    pub got: String,
    /// What is wrong with it, for a person to read.
    pub cause: String,
    /// The other meaning of the letters, if the answer would be right under it.
    pub right_with: Option<Letters>,
}

/// Trouble that is not the output's fault.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// The input does not follow the problem.
    #[error("in the input, {0}")]
    Input(InputError),
    /// The input cannot be read.
    #[error(transparent)]
    ReadInput(io::Error),
    /// The output cannot be read.
    #[error(transparent)]
    ReadOutput(io::Error),
    /// The right answer could not be found.
    #[error(transparent)]
    Solver(#[from] SolveError),
}

#[derive(Clone, Copy)]
pub struct Checker<'a> {
    pub problem: &'a Problem,
    pub solver: &'a Solver,
    accept: Accept,
    /// `None` judges each case by itself.
    fast_path: Option<FastPath>,
}

impl<'a> Checker<'a> {
    pub fn new(problem: &'a Problem, solver: &'a Solver) -> Self {
        Self { problem, solver, accept: problem.rules.accept, fast_path: Some(FastPath::new()) }
    }

    /// The input is always read to its end.
    pub fn check(&self, input: impl Read, output: impl Read) -> Result<Verdict, CheckError> {
        let (mut output, mut verdict) = (Transcript::new(decoded(output)), Ok(0));
        let Problem { options, syntax, style, .. } = self.problem;
        let planner =
            self.fast_path.map(|it| Planner::new(it, self.solver, options, syntax, style));
        let reader = Reader::new(decoded(input), syntax.clone(), false);
        for entry in Feed::new(reader, planner, &|_| None).flat_map(|batch| batch.entries) {
            match entry {
                Entry::Failed(error) => return Err(CheckError::ReadInput(error)),
                Entry::Item(Item::Invalid(_, fault) | Item::Fatal(fault)) => {
                    return Err(CheckError::Input(fault));
                }
                Entry::Item(Item::Case(case)) if verdict.is_ok() => {
                    verdict = self.rejection(&case, &mut output)?.map_or(Ok(case.number), Err)
                }
                Entry::Cases(cases) if verdict.is_ok() => {
                    let last = cases.first + cases.count as u64 - 1;
                    verdict = self.rejection_among(&cases, &mut output)?.map_or(Ok(last), Err)
                }
                Entry::Item(_) | Entry::Cases(_) => {}
            }
        }
        if let Ok(cases) = verdict
            && let Some(got) = output.next_written_line().map_err(CheckError::ReadOutput)?
        {
            let cause = format!(
                "an extra answer follows the {}: {}",
                counted(cases, "expected one"),
                excerpt(&got)
            );
            verdict =
                Err(Rejection { is_well_formed: false, case: None, got, cause, right_with: None });
        }
        Ok(verdict.map_or_else(
            |rejection| Verdict::Rejected(rejection.into()),
            |cases| Verdict::Accepted { cases },
        ))
    }

    /// What is wrong with the next answer, if anything.
    fn rejection(
        &self,
        case: &Case,
        output: &mut Transcript<impl Read>,
    ) -> Result<Option<Rejection>, CheckError> {
        #[cfg(test)]
        tests::JUDGED.set(tests::JUDGED.get() + 1);
        let gap = if case.number > 1 { self.problem.style.gap() } else { "" };
        let (style, glance) =
            (&self.problem.style, output.rest(GLANCE).map_err(CheckError::ReadOutput)?);
        let mut readings = Vec::from_iter(claim::readings(
            glance.strip_prefix(gap).unwrap_or(glance),
            case,
            style,
        ));
        let needs_more =
            readings.iter().map(|&(_, len)| len).max().is_none_or(|len| len > GLANCE / 2);
        let rest = output
            .rest(if needs_more { LONGEST_ANSWER } else { 0 })
            .map_err(CheckError::ReadOutput)?;
        let reject = |is_well_formed, got: &str, cause| {
            Some(Rejection {
                is_well_formed,
                case: Some(case.clone()),
                got: got.into(),
                cause,
                right_with: None,
            })
        };
        let text = rest.strip_prefix(gap).unwrap_or(rest);
        let Some(line) = text.split_inclusive('\n').next() else {
            let hint =
                if case.start == case.goal { "; even a solved board takes a line" } else { "" };
            return Ok(reject(false, "", format!("the answer is missing{hint}")));
        };
        if !rest.starts_with(gap) {
            return Ok(reject(false, line, "an empty line must come between answers".into()));
        }

        if needs_more {
            readings = claim::readings(text, case, style).collect();
        }
        let mut wrong = None;
        let mut right = None;
        for (claim, len) in readings {
            let Some(cause) = self.objection_in(&claim, case)? else {
                right = Some(len);
                break;
            };
            wrong.get_or_insert((claim, len, cause));
        }
        if let Some(len) = right {
            output.pass_over(gap.len() + len);
            return Ok(None);
        }
        // A template such as `{moves}done` cannot be read back, but the right text is still right.
        let expected = self.expected(case)?;
        // And a judge that replays moves does not miss an empty list at the very end.
        let after = |expected: &String| {
            let is_all_there =
                self.accept == Accept::Any && expected.strip_suffix('\n') == Some(text);
            claim::after(text, expected).or(is_all_there.then_some(""))
        };
        // A beam's solution may be too long for the judge, so it overrules no objection.
        let is_sure = |_: &&String| wrong.is_none() || !self.problem.has_far_cases();
        if let Some(after) = expected.as_ref().filter(is_sure).and_then(after) {
            let len = rest.len() - after.len();
            output.pass_over(len);
            return Ok(None);
        }
        Ok(match wrong {
            Some((claim, len, cause)) => {
                let (hint, right_with) = self.hint(&claim, case);
                reject(true, &text[..len], cause + &hint)
                    .map(|rejection| Rejection { right_with, ..rejection })
            }
            None => {
                let like = expected.map(|expected| {
                    format!("; a right one is {}", excerpt(expected.trim_end_matches('\n')))
                });
                reject(
                    false,
                    line,
                    format!(
                        "{} is not in the form of an answer{}",
                        excerpt(line.trim_end_matches('\n')),
                        like.unwrap_or_default()
                    ),
                )
            }
        })
    }

    /// `None` if it is unsolvable; or is too costly to find, where any solution will do.
    pub fn distance(&self, case: &Case) -> Result<Option<usize>, SolveError> {
        let (start, goal) = case.boards();
        match self.problem.has_far_cases() {
            true => {
                Ok(self.solver.best_effort(start.shape()).distance(&start, &goal).unwrap_or(None))
            }
            false => self.solver.distance(&start, &goal),
        }
    }

    /// A right answer, unless it is too costly to find just for a message.
    pub fn expected(&self, case: &Case) -> Result<Option<String>, SolveError> {
        let (style, options) = (&self.problem.style, &self.problem.jury_options());
        let mut text = Vec::new();
        let shape = case.start.size().shape().unwrap_or(Shape::EIGHT);
        let answer = answer(&self.solver.best_effort(shape), case, &style.format, options)?;
        style.write(&mut text, case, &answer);
        Ok(answer.cutoff().is_none().then(|| String::from_utf8_lossy(&text).into()))
    }
}
