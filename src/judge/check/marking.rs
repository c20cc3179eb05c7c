//! Goes through an output, and decides which part of its text is the answer to each case. To *mark*
//! a case is to report the result for its answer, and consume that answer's text.
//!
//! Text that is wrong for one case may really be the next case's answer. The program may have left
//! out a solved board's empty line, or a whole answer. So a case whose answer seems faulty is kept
//! *pending*, and is marked only once the next case is known.

use super::attempt::Attempt;
use super::claim::Claim;
use super::transcript::{MAX_ANSWER_LEN, Transcript};
use super::{CheckError, Checker, Fault, Rejection};
use crate::judge::Spacing;
use crate::solver::SolveError;
use crate::text::{Case, Format, counted, excerpt};
use std::io::Read;

/// The maximum number of bytes of a faulty answer that `realign` may leave unconsumed, to be parsed
/// again as the next case's answer. Longer text is consumed at once. Otherwise, one long stretch
/// could be parsed once for every case.
const MAX_TO_READ_AGAIN: usize = 4 << 10;

/// A callback that gets each case, what its answer says (if it could be parsed), and why that
/// answer was rejected (if it was).
pub type AnswerListener<'a> = &'a mut dyn FnMut(&Case, Option<&Claim>, Option<Rejection>);

/// The state of one pass through a program's output, which pairs each case with its answer and
/// reports the result. That is called marking the case.
pub struct Marking<'a, 'b, R> {
    pub checker: Checker<'a>,
    pub output: Transcript<R>,
    /// The callback that gets each case's result. Without one, judging ends at the first fault.
    pub listener: Option<AnswerListener<'b>>,
    /// The first fault, which is kept only if there is no listener.
    pub rejection: Option<Rejection>,
    /// The latest case and its failed attempt, if its answer seems faulty. Its result waits for the
    /// next case, since the text may really be that case's answer.
    pub pending: Option<(Case, Attempt)>,
}

impl<R: Read> Marking<'_, '_, R> {
    /// Whether the verdict is already decided, so that no more answers need judging.
    pub fn is_over(&self) -> bool {
        self.rejection.is_some()
    }

    /// Judges the next case, after settling any earlier one that waits in `pending`. A right answer
    /// is reported and consumed at once. With any other answer, this case waits in `pending`, since
    /// the text may really be the answer to the case after it.
    pub fn judge_case(&mut self, case: Case) -> Result<(), CheckError> {
        if self.checker.solver.limits().is_cancelled() {
            return Err(SolveError::cancelled().into());
        }
        // If the program may print nothing for both the pending case and this one, as for two
        // solved boards, take it that it printed nothing for the pending one. This case inherits
        // the failed attempt, so that a run of such cases does not parse the same text, which may
        // be long, once for each.
        if let Some((earlier, _)) = &self.pending
            && self.checker.may_be_left_out(earlier)?
            && self.checker.may_be_left_out(&case)?
            && let Some((earlier, attempt)) = self.pending.take()
        {
            self.pending = Some((case, attempt));
            return self.mark_as_left_out(earlier);
        }
        self.resolve_pending(Some(&case))?;
        if self.is_over() {
            return Ok(());
        }
        #[cfg(test)]
        super::tests::JUDGED.set(super::tests::JUDGED.get() + 1);
        let attempt = self.checker.attempt(&case, &mut self.output, 0)?;
        if attempt.is_right() {
            let len = attempt.span.end;
            return self.mark(case, attempt, len);
        }
        self.pending = Some((case, attempt));
        Ok(())
    }

    /// Reports the result for the case in `pending`, whose answer seemed faulty, if there is one.
    /// `next` is the case after it, or `None` at the end of the input.
    ///
    /// The pending case is accepted if the program may print nothing for it, as for a solved board,
    /// and the text is right for `next`. Otherwise it is rejected.
    pub fn resolve_pending(&mut self, next: Option<&Case>) -> Result<(), CheckError> {
        let Some((case, attempt)) = self.pending.take() else { return Ok(()) };
        let checker = self.checker;
        if let Some(next) = next
            && checker.may_be_left_out(&case)?
            && checker.attempt(next, &mut self.output, 0)?.is_right()
        {
            return self.mark_as_left_out(case);
        }
        match next.filter(|_| self.listener.is_some()) {
            Some(next) => self.realign(case, attempt, next),
            None => {
                let len = attempt.span.end;
                self.mark(case, attempt, len)
            }
        }
    }

    /// Accepts a case whose answer, an empty line, was left out. No output is consumed.
    fn mark_as_left_out(&mut self, case: Case) -> Result<(), CheckError> {
        let attempt = self.checker.answer_at("\n", 0, &case)?;
        self.mark(case, attempt, 0)
    }

    /// Rejects a faulty answer and finds where the answer to `next` begins, so that one mistake
    /// fails only one case. With the format `Case {case}: {length}`, and case 2 pending:
    ///
    /// ```text
    /// unconsumed output              case 3 parses at   case 2 is   consumed
    /// "Case 3: 2\n"                  offset 0           missing     nothing
    /// "Case 2: oops\nCase 3: 2\n"    offset 13          malformed   13 bytes
    /// "Case 2: 99\nCase 3: 2\n"      (not tried)        wrong       11 bytes
    /// ```
    ///
    /// An answer that parses needs no realigning, since its end is known. So if the format has no
    /// `{case}`, a missing answer usually goes unnoticed and shifts all the later ones.
    fn realign(&mut self, case: Case, attempt: Attempt, next: &Case) -> Result<(), CheckError> {
        let missing = Attempt::without_claim(Fault::Missing, 0..0);
        if self.is_answered_by_empty_line(&case, &attempt, next)? {
            let len = self.checker.gap(&case).len() + 1;
            return self.mark(case, missing, len);
        }
        let has_no_end = matches!(attempt.fault, Some(Fault::Malformed | Fault::Unspaced));
        if !has_no_end || attempt.span.len() > MAX_TO_READ_AGAIN {
            let len = attempt.span.end;
            return self.mark(case, attempt, len);
        }
        match self.start_of_next(&case, attempt.span.start, next)? {
            0 => self.mark(case, missing, 0),
            len => self.mark(case, attempt, len),
        }
    }

    /// Whether the program printed an empty line in place of this case's answer. With
    /// `Spacing::Free`, empty lines are skipped, so the attempt will have judged the text after it.
    ///
    /// Only lines beyond the required gap between answers count. One such line is taken as the
    /// answer if the text after it is right for `next`. Two or more always are.
    fn is_answered_by_empty_line(
        &mut self,
        case: &Case,
        attempt: &Attempt,
        next: &Case,
    ) -> Result<bool, CheckError> {
        let checker = self.checker;
        let skipped = attempt.span.start;
        if checker.problem.rules.spacing == Spacing::Strict || skipped > MAX_TO_READ_AGAIN {
            return Ok(false);
        }
        let line_ends = |text: &str| text.matches('\n').count();
        Ok(
            match line_ends(&self.buffered_text()?[..skipped])
                .saturating_sub(line_ends(checker.gap(case)))
            {
                0 => false,
                1 => checker.attempt(next, &mut self.output, 0)?.is_right(),
                _ => true,
            },
        )
    }

    /// Returns the offset at which the answer to `next` begins, given that the malformed answer to
    /// `case` begins at `start`.
    ///
    /// It tries offset 0 and then the end of each line, until the text parses for `next`. It stops
    /// after as many lines as a right answer to `case` has, and then returns that offset.
    fn start_of_next(
        &mut self,
        case: &Case,
        start: usize,
        next: &Case,
    ) -> Result<usize, CheckError> {
        let lines = self.expected_line_count(case)?;
        let lines = self.buffered_text()?[start..].split_inclusive('\n').take(lines);
        let ends = Vec::from_iter(lines.scan(start, |end, line| {
            *end += line.len();
            Some(*end)
        }));
        for &at in [0].iter().chain(&ends) {
            if self.checker.attempt(next, &mut self.output, at)?.is_well_formed() {
                return Ok(at);
            }
        }
        Ok(ends.last().copied().unwrap_or(start))
    }

    /// Estimates the number of lines in a right answer to a case. For a format of several lines, it
    /// counts those of the model answer if a brief search finds one.
    fn expected_line_count(&self, case: &Case) -> Result<usize, CheckError> {
        let min_lines = match &self.checker.problem.style.format {
            Format::Template(template) => template.line_count_estimate(),
            Format::Json => 1,
        };
        let expected =
            (min_lines > 1).then(|| self.checker.expected_with(&self.checker.brief_solver(), case));
        Ok(expected.transpose()?.flatten().map_or(0, |text| text.lines().count()).max(min_lines))
    }

    /// Returns the output that has been read but not consumed, without reading more.
    fn buffered_text(&mut self) -> Result<&str, CheckError> {
        self.output.rest(0).map_err(CheckError::ReadOutput)
    }

    /// Reports the result for a case, and consumes `len` bytes of output as its answer.
    fn mark(&mut self, case: Case, attempt: Attempt, len: usize) -> Result<(), CheckError> {
        let checker = self.checker;
        let rejection = checker.rejection(&case, &attempt, self.buffered_text()?)?;
        self.output.consume(len);
        match &mut self.listener {
            Some(listener) => listener(&case, attempt.claim.as_ref(), rejection),
            None => self.rejection = self.rejection.take().or(rejection),
        }
        Ok(())
    }

    /// Returns a rejection if more output follows the last answer. Empty lines are allowed, unless
    /// they fill `MAX_ANSWER_LEN` bytes. `cases` is the number of answers that were expected.
    pub fn surplus(&mut self, cases: u64) -> Result<Option<Rejection>, CheckError> {
        let rest = self.output.rest(MAX_ANSWER_LEN).map_err(CheckError::ReadOutput)?;
        let (got, cause) = match rest.lines().find(|line| !line.is_empty()) {
            Some(got) => {
                let expected = counted(cases, "expected one");
                (got, format!("an extra answer follows the {expected}: {}", excerpt(got)))
            }
            None if rest.len() >= MAX_ANSWER_LEN => ("", "a flood of empty lines ends it".into()),
            None => return Ok(None),
        };
        Ok(Some(Rejection::new(Fault::Surplus, got, cause)))
    }
}
