//! Answers every case of an input: runs its batches on the scheduler, and writes their answers in
//! order.

use super::case::answer;
use super::feed::{Batch, Entry, Feed};
use super::plan::{FastPath, Planner};
use super::share::SharedTime;
use super::solving::Solving;
use super::variant::VariantRun;
use crate::clock::HAS_CLOCK;
use crate::puzzle::Cost;
use crate::scheduler::{Sharing, Work, lock};
use crate::search::{Algorithm, Cancel, Cutoff, Options};
use crate::solver::{Route, SolveError, Solver, Store};
use crate::text::{Case, InputError, Item, Reader, Style, Syntax};
use crate::variant::{Answerer, Cells, OwnedCells, Session, Variant};
use std::io::{self, Read, Write};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// The default time limit for a whole input whose cases share one limit. See `Job::share_time`.
const DEFAULT_SHARED_TIME: Duration = Duration::from_secs(1);

/// Why an input was not answered to its end. Every earlier answer has been written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AnswerError {
    /// The input is not in the form that the problem describes.
    #[error("{0}")]
    Input(#[source] InputError),
    /// The input cannot be read.
    #[error("{0}")]
    Read(#[source] io::Error),
    /// The output cannot be written.
    #[error("{0}")]
    Write(#[source] io::Error),
    /// The solver failed on a case, or was cancelled.
    #[error("{0}")]
    Solver(#[from] SolveError),
}

/// A message for the user that belongs at a certain point among the answers.
#[derive(Debug, PartialEq, Eq)]
pub enum Remark {
    /// A note from the reader, such as that it skipped a title.
    Note(InputError),
    /// A case could not be read, and `keep_going` let the run continue.
    Invalid(InputError),
    /// The search for a case hit a limit. Any solution has at least `at_least` moves.
    GaveUp { case: u64, cutoff: Cutoff, at_least: usize },
    /// A case is unsolvable. See `Job::unsolvable_remarks` for when this is reported.
    Unsolvable(Case),
}

/// The output of one batch.
#[derive(Default)]
pub struct Answers {
    text: Vec<u8>,
    /// The messages for the user, each with the offset in `text` at which it belongs.
    remarks: Vec<(usize, Remark)>,
    /// The error that stopped the batch, if any. `text` has the answers before it.
    error: Option<AnswerError>,
}

/// The settings and state for answering one or more inputs of a problem.
pub struct Job<'a> {
    solver: Solver,
    /// Cancels the searches of later cases after an error.
    failed: Cancel,
    options: &'a Options,
    /// How the input is written. The caller may change it between inputs, because a file's name can
    /// say more about its format.
    pub syntax: Syntax,
    style: &'a Style,
    /// What answers the cases that are not of the sliding puzzle.
    variant: &'a Variant,
    /// Whether to report an invalid case and continue, instead of stopping with an error.
    pub keep_going: bool,
    /// Whether each [`Remark`] (a message for the user) is reported at its exact point among the
    /// answers. If not, a batch's remarks are reported together, before its answers.
    pub interleaves_remarks: bool,
    /// The time limit that all cases of an input share, if `share_time` set one.
    shared_time: Option<SharedTime>,
    /// How many of an input's first cases get a `Remark::Unsolvable` if they are unsolvable. With
    /// 0, none does. The command line uses that remark to hint that another goal may be meant.
    pub unsolvable_remarks: u64,
    /// The settings for answering cases in blocks of 128. With `None`, every case is answered
    /// alone.
    pub(super) fast_path: Option<FastPath>,
    /// How many cases have been answered in blocks: `[read by the scanner, read by the reader]`.
    #[cfg(test)]
    pub(super) kernel_counts: Mutex<[usize; 2]>,
    /// Whether any answer has been written. Every answer is formatted with the style's gap (an
    /// empty line, or nothing) before it, and the very first answer has that gap removed.
    has_answered: AtomicBool,
    /// Output buffers to reuse. Their pages are already mapped, so filling them causes no page
    /// faults.
    spare_answers: Mutex<Vec<Answers>>,
}

impl<'a> Job<'a> {
    pub fn new(
        solver: &Solver,
        options: &'a Options,
        syntax: &Syntax,
        style: &'a Style,
        variant: &'a Variant,
    ) -> Self {
        let failed = Cancel::new();
        Self {
            solver: solver.with_limits(solver.limits().clone().cancelled_by(&failed)),
            failed,
            options,
            syntax: syntax.clone(),
            style,
            variant,
            keep_going: false,
            interleaves_remarks: false,
            shared_time: None,
            unsolvable_remarks: 0,
            fast_path: Some(FastPath::new()),
            #[cfg(test)]
            kernel_counts: Mutex::default(),
            has_answered: AtomicBool::new(false),
            spare_answers: Mutex::default(),
        }
    }

    /// Makes the time limit apply to each whole input instead of to each case. This has an effect
    /// only if the algorithm is beam search.
    pub fn share_time(&mut self) {
        let Algorithm::Beam { width } = self.options.algorithm else { return };
        let by_default = (width.is_none() && HAS_CLOCK).then_some(DEFAULT_SHARED_TIME);
        if let Some(time) = self.solver.limits().time.or(by_default) {
            self.solver = self.solver.with_limits(self.solver.limits().clone().time(time));
            self.shared_time = Some(SharedTime::new(time));
        }
    }

    /// Answers every case of `input`. Each answer is written to `output` as soon as all earlier
    /// ones are, and messages for the user are passed to `report`. An error cancels every search.
    ///
    /// A read cannot be interrupted, so after an error this may not return until more input arrives
    /// or the input ends. `on_error` is called without that delay, and makes the error that is
    /// returned. The command line exits inside `on_error` instead.
    pub fn run<E: Send>(
        &self,
        input: impl Read + Send,
        output: &mut (impl Write + Send),
        mut report: impl FnMut(Vec<Remark>) + Send,
        on_error: impl Fn(AnswerError) -> E + Sync,
    ) -> Result<(), E> {
        let Self { solver, options, syntax, style, .. } = self;
        self.shared_time.iter().for_each(SharedTime::restart);
        // The first `unsolvable_remarks` cases get a message for the user if they are unsolvable.
        // The fast path writes only answers, so it must not start until after those cases.
        let fast_path = self
            .fast_path
            .map(|it| FastPath { after: it.after.max(self.unsolvable_remarks), ..it });
        let is_variant = syntax.alphabet.boards.is_variant;
        let planner = fast_path
            .filter(|_| !is_variant)
            .map(|fast_path| Planner::new(fast_path, solver, options, syntax, style));
        let search_sharing = |case: &Case| self.search_sharing(case);
        let reader = Reader::new(input, syntax, self.keep_going);
        let batches = Feed::new(reader, planner, &search_sharing);
        let batches = if is_variant && fast_path.is_some() {
            batches.scanning_variants(syntax)
        } else {
            batches
        };

        let mut write = |text: &[u8]| {
            let is_first = !text.is_empty() && !self.has_answered.swap(true, Relaxed);
            let text = if is_first { &text[self.style.gap().len()..] } else { text };
            output.write_all(text).and_then(|()| output.flush()).map_err(AnswerError::Write)
        };
        let mut deliver = |mut answers: Answers| {
            let mut written = 0;
            let mut pending = Vec::with_capacity(answers.remarks.len());
            for (at, remark) in answers.remarks.drain(..) {
                pending.push(remark);
                if self.interleaves_remarks {
                    write(&answers.text[std::mem::replace(&mut written, at)..at])?;
                    report(std::mem::take(&mut pending));
                }
            }
            if !pending.is_empty() {
                report(pending);
            }
            write(&answers.text[written..])?;
            answers.error.take().map_or(Ok(()), Err)?;
            lock(&self.spare_answers).push(answers);
            Ok(())
        };
        self.solver.scheduler().run(batches, self, |answers| {
            deliver(answers).inspect_err(|_| self.failed.cancel()).map_err(&on_error)
        })
    }

    /// Returns how the search for `case` may share the cores, or `None` if it needs no search.
    fn search_sharing(&self, case: &Case) -> Option<Sharing> {
        if case.start.is_variant() {
            // A search from both ends may fill the memory.
            let cells = OwnedCells::new(&case.start, &case.goal);
            let is_quick = Session::new(self.variant, &self.solver).is_quick(cells.cells());
            return (!is_quick).then_some(Sharing::Alone);
        }
        let goal = &case.goal.board()?;
        let has_table = || {
            Store::always_has_full_table(goal.shape())
                || (self.options.cost == Cost::Unit && self.solver.store().full(goal).is_some())
        };
        // A traced search runs alone, so that the traces of two boards do not mix.
        let is_alone = || self.options.traces || self.solver.searches_alone(goal, self.options);
        let question = self.style.format.question();
        match Route::choose(question, self.options, || has_table().then_some(())) {
            Route::Parity | Route::Table(()) => None,
            Route::Search if is_alone() => Some(Sharing::Alone),
            Route::Search => Some(Sharing::Heavy(usize::MAX)),
        }
    }

    /// Appends the answers, and any message for the user, for one entry of a batch to `answers`.
    /// `count` is the number of cases in the whole input, if that is known.
    fn answer(
        &self,
        entry: Entry,
        count: Option<u64>,
        solving: &mut Solving,
        answers: &mut Answers,
    ) -> Result<(), AnswerError> {
        let remark = match entry {
            Entry::Run(run) => {
                return solving.solve(run, |mut solved| {
                    solved.write(solved.lanes(), &mut answers.text);
                    Ok(())
                });
            }
            Entry::Variants(run) => return self.answer_variants(&run, answers),
            Entry::Item(Item::Case(case)) if case.start.is_variant() => {
                let cells = OwnedCells::new(&case.start, &case.goal);
                return self.answer_variant(
                    &mut self.answerer(),
                    case.number,
                    cells.cells(),
                    answers,
                );
            }
            Entry::Failed(error) => return Err(AnswerError::Read(error)),
            Entry::Item(Item::Fatal(fault)) => return Err(AnswerError::Input(fault)),
            Entry::Item(Item::Note(note)) => Remark::Note(note),
            Entry::Item(Item::Invalid(number, fault)) => {
                answers.text.extend(self.style.gap().as_bytes());
                self.style.write_invalid(&mut answers.text, number);
                Remark::Invalid(fault)
            }
            Entry::Item(Item::Case(case)) => {
                let by = |solver: &Solver| answer(solver, &case, &self.style.format, self.options);
                let answer = match &self.shared_time {
                    Some(time) => time.spend(&self.solver, case.number, count, by),
                    None => by(&self.solver),
                }?;
                let cutoff = answer.cutoff();
                if let Some((Cutoff::Cancelled, _)) = cutoff {
                    return Err(SolveError::cancelled().into());
                }
                answers.text.extend(self.style.gap().as_bytes());
                self.style.write(&mut answers.text, &case, &answer);
                let is_remarked = case.number <= self.unsolvable_remarks;
                match cutoff {
                    Some((cutoff, at_least)) => {
                        Remark::GaveUp { case: case.number, cutoff, at_least }
                    }
                    None if is_remarked && !case.start.can_reach(&case.goal) => {
                        Remark::Unsolvable(case)
                    }
                    None => return Ok(()),
                }
            }
        };
        answers.remarks.push((answers.text.len(), remark));
        Ok(())
    }

    fn answerer(&self) -> Answerer<'_> {
        Answerer::new(Session::new(self.variant, &self.solver), self.style, self.options.max_moves)
    }

    /// Appends the answers to consecutive cases of a puzzle other than the sliding one.
    fn answer_variants(&self, run: &VariantRun, answers: &mut Answers) -> Result<(), AnswerError> {
        let answerer = &mut self.answerer();
        let mut nth = 0;
        while nth < run.len() {
            let number = run.first_case + nth as u64;
            self.answer_variant(answerer, number, run.case(nth), answers)?;
            if run.are_distinct {
                let (done, rest) = run.tiles_from(nth);
                nth += answerer.write_alike(&mut answers.text, done, rest, number + 1).unwrap_or(0);
            }
            nth += 1;
        }
        Ok(())
    }

    /// Appends the answer to one case of such a puzzle.
    fn answer_variant(
        &self,
        answerer: &mut Answerer,
        case: u64,
        cells: Cells,
        answers: &mut Answers,
    ) -> Result<(), AnswerError> {
        let len = answers.text.len();
        answers.text.extend(self.style.gap().bytes());
        let written = answerer.write(&mut answers.text, case, cells);
        if let Some((cutoff, at_least)) = written.inspect_err(|_| answers.text.truncate(len))? {
            answers.remarks.push((answers.text.len(), Remark::GaveUp { case, cutoff, at_least }));
        }
        Ok(())
    }
}

impl Work<Batch> for Job<'_> {
    type Output = Answers;

    fn work(&self, batch: Batch) -> Answers {
        let mut answers = lock(&self.spare_answers).pop().unwrap_or_default();
        answers.text.clear();
        answers.text.reserve(batch.cases.groups.iter().map(|it| it.count * it.plan.weight).sum());
        #[cfg(test)]
        for group in &batch.cases.groups {
            let [scanned, pushed] = &mut *lock(&self.kernel_counts);
            *scanned += group.count - group.pushed;
            *pushed += group.pushed;
        }
        let mut solving = Solving::new(&batch.cases);
        let answer = |entry| self.answer(entry, batch.count, &mut solving, &mut answers);
        let error = match self.solver.limits().is_cancelled() {
            true => Some(SolveError::cancelled().into()),
            false => batch.entries.into_iter().try_for_each(answer).err(),
        };
        Answers { error, ..answers }
    }

    fn sharing(&self, batch: &Batch) -> Sharing {
        batch.sharing()
    }

    fn size(&self, answers: &Answers) -> usize {
        answers.text.capacity() + answers.remarks.len() * 256 + size_of::<Answers>()
    }
}
