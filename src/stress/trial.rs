//! Runs a program on some cases, and shrinks an input on which it fails.

use crate::judge::{Checker, Rejection, Verdict};
use crate::process::{Mishap, Program, Run};
use crate::puzzle::GridPair;
use crate::text::{Case, Letters};
use std::io::{Read, Seek};
use std::time::{Duration, Instant};

/// Shrinking stops after this long, with the shortest input so far.
const SHRINKING_TIME: Duration = Duration::from_secs(15);

/// An input on which the program fails.
pub struct Finding {
    pub cases: Vec<GridPair>,
    /// The case whose answer is at fault; the last one, where that is not known.
    pub case: Case,
    pub got: String,
    pub cause: String,
    pub right_with: Option<Letters>,
    pub last_words: String,
    timed_out: bool,
}

pub struct Trial<'a> {
    pub checker: Checker<'a>,
    pub program: &'a Program,
}

impl Trial<'_> {
    fn once(&self, cases: &[GridPair]) -> anyhow::Result<(Option<Finding>, Duration)> {
        let input = self.checker.problem.input(cases);
        // There is room for a long solution to every case, even as a list of boards.
        let most_output = ((16 << 20) + 4096 * input.len() as u64 / 16).min(1 << 30);
        let Run { mut output, outcome: run, last_words } = self.program.run(&input, most_output)?;
        let rejection = match self.checker.check(input.as_slice(), &output)? {
            Verdict::Accepted { .. } => None,
            Verdict::Rejected(rejection) => Some(*rejection),
        };
        let right_with = rejection
            .as_ref()
            .filter(|_| run.mishap.is_none())
            .and_then(|rejection| rejection.right_with);
        let (case, got, cause) = match (run.mishap.as_ref().map(Mishap::to_string), rejection) {
            (None, None) => return Ok((None, run.elapsed)),
            (None, Some(Rejection { case: Some(case), got, cause, .. })) => {
                (Some(case), got, cause)
            }
            (Some(cause), _) | (None, Some(Rejection { cause, .. })) => {
                let mut got = Vec::new();
                output.rewind()?;
                output.take(1000).read_to_end(&mut got)?;
                (None, String::from_utf8_lossy(&got).into(), cause)
            }
        };
        let (start, goal) = cases[cases.len() - 1].clone();
        let case = case.unwrap_or(Case { number: cases.len() as u64, start, goal });
        let cause = if run.read_input { cause } else { cause + "; it never read its input" };
        Ok((
            Some(Finding {
                cases: cases.into(),
                case,
                got,
                cause,
                right_with,
                last_words,
                timed_out: matches!(run.mishap, Some(Mishap::Time(_))),
            }),
            run.elapsed,
        ))
    }

    /// Runs the cases as one input. A batch that was merely too large for the timeout is no fault.
    pub fn run(&self, cases: &[GridPair]) -> anyhow::Result<(Option<Finding>, Duration)> {
        let (finding, elapsed) = self.once(cases)?;
        if cases.len() == 1 || !finding.as_ref().is_some_and(|finding| finding.timed_out) {
            return Ok((finding, elapsed));
        }
        let mut halves = Duration::ZERO;
        for half in cases.chunks(cases.len().div_ceil(2)) {
            match self.run(half)? {
                (None, elapsed) => halves += elapsed,
                (found, _) => return Ok((found, elapsed)),
            }
        }
        Ok((finding.filter(|_| halves < self.program.timeout / 4), elapsed))
    }

    /// Tries the faulty case alone. If it takes others to fail, drops as many of them as it can.
    pub fn shrink(&self, mut best: Finding) -> anyhow::Result<Finding> {
        let (began, at) = (Instant::now(), best.case.number as usize - 1);
        let cases = best.cases.clone();
        for shorter in [&cases[at..=at], &cases[at.saturating_sub(1)..=at], &cases[..=at]] {
            if shorter.len() < best.cases.len()
                && let (Some(found), _) = self.once(shorter)?
            {
                best = found;
            }
        }
        let mut dropped = best.cases.len() / 2;
        while dropped > 0 && began.elapsed() < SHRINKING_TIME {
            let mut from = 0;
            while from < best.cases.len()
                && dropped < best.cases.len()
                && began.elapsed() < SHRINKING_TIME
            {
                let rest =
                    [&best.cases[..from], best.cases.get(from + dropped..).unwrap_or_default()]
                        .concat();
                match self.once(&rest)?.0 {
                    Some(found) => best = found,
                    None => from += dropped,
                }
            }
            dropped = if dropped == 1 { 0 } else { dropped.div_ceil(2) };
        }
        Ok(best)
    }
}
