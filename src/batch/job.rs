//! Answers every case of an input.

use super::feed::{Batch, Entry, FastPath, Feed, SLOW_CASE};
use super::lookup::{CHUNK, Lookup};
use super::pipeline::{self, Stages};
use crate::kernel::{Kernels, Stencil, Tiles};
use crate::puzzle::{Board, Shape};
use crate::search::{Cutoff, Outcome};
use crate::solver::{Failure, Request, Solver};

use crate::text::{Case, Fault, Item, Reader, Style, Syntax};
use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

/// Walking this many boards takes about as long as deriving every path.
const WALKS_BEFORE_FAST_PATH: u64 = 1024;
/// Table answers are bound by writing, so more threads would only take memory.
const MOST_THREADS_WITHOUT_SEARCH: usize = 6;

#[derive(Debug, thiserror::Error)]
pub enum BatchError {
    #[error(transparent)]
    Input(Fault),
    #[error(transparent)]
    Read(io::Error),
    #[error(transparent)]
    Write(io::Error),
    #[error(transparent)]
    Solver(#[from] Arc<Failure>),
}

/// Something to tell the user, in its place among the answers.
#[derive(Debug, PartialEq, Eq)]
pub enum Remark {
    Skipped(Fault),
    Invalid(Fault),
    GaveUp(u64, Cutoff),
}

#[derive(Default)]
pub struct Answers {
    text: Vec<u8>,
    /// Each with the length of the text before it.
    remarks: Vec<(usize, Remark)>,
    error: Option<BatchError>,
}

pub struct Job<'a> {
    solver: &'a Solver,
    request: &'a Request,
    syntax: &'a Syntax,
    style: &'a Style,
    pub keep_going: bool,
    /// `None` is every core.
    pub threads: Option<usize>,
    /// `None` walks every board.
    pub(super) fast_path: Option<(Kernels, u64)>,
    /// The goal of 3x3 cases, unless each has its own.
    goal: Option<Board>,
    stencil: Option<Stencil>,
    lookup: OnceLock<Result<Lookup, Arc<Failure>>>,
    has_searched: AtomicBool,
    has_answered: bool,
}

impl<'a> Job<'a> {
    pub fn new(
        solver: &'a Solver,
        request: &'a Request,
        syntax: &'a Syntax,
        style: &'a Style,
    ) -> Self {
        let goal = syntax.goals.shared(Shape::EIGHT);
        let uses_tables = !solver.searches(&Board::standard(Shape::EIGHT, 0), request);
        let has_every_table = goal.is_some() || !solver.store().has_given_table();
        Self {
            solver,
            request,
            syntax,
            style,
            keep_going: false,
            threads: None,
            fast_path: (uses_tables && has_every_table)
                .then(|| (Kernels::detect(), WALKS_BEFORE_FAST_PATH)),
            goal,
            stencil: Stencil::new(style, request.plan.order, request.plan.max_moves),
            lookup: OnceLock::new(),
            has_searched: AtomicBool::new(false),
            has_answered: false,
        }
    }

    /// Every answer before an error is written first.
    pub fn run(
        &mut self,
        input: impl Read + Send,
        output: &mut (impl Write + Send),
        mut remark: impl FnMut(Remark) + Send,
    ) -> Result<(), BatchError> {
        let case_weight = if self.stencil.is_some() { 1 } else { SLOW_CASE };
        let fast_path =
            self.fast_path.map(|(kernels, after)| FastPath { kernels, after, case_weight });
        let is_long = |case: &Case| {
            let searches = self.solver.searches(&case.goal, self.request);
            self.has_searched.store(searches, Relaxed);
            searches
        };
        let reader = Reader::new(input, self.syntax.clone(), self.keep_going);
        let mut feed = Feed::new(reader, self.syntax, fast_path, &is_long);
        let threads = || {
            let asked = self
                .threads
                .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
            if self.has_searched.load(Relaxed) {
                asked
            } else {
                asked.min(MOST_THREADS_WITHOUT_SEARCH)
            }
        };

        let mut has_answered = self.has_answered;
        let mut write = |text: &[u8]| {
            let is_first = !text.is_empty() && !std::mem::replace(&mut has_answered, true);
            let text = if is_first { &text[self.style.gap().len()..] } else { text };
            output.write_all(text).and_then(|()| output.flush()).map_err(BatchError::Write)
        };
        let deliver = |answers: &mut Answers| {
            let mut written = 0;
            for (at, said) in answers.remarks.drain(..) {
                write(&answers.text[std::mem::replace(&mut written, at)..at])?;
                remark(said);
            }
            write(&answers.text[written..])?;
            answers.error.take().map_or(Ok(()), Err)
        };
        let result = pipeline::run(self, threads, |batch| feed.take(batch), deliver);
        self.has_answered = has_answered;
        result
    }

    fn answer(
        &self,
        entry: Entry,
        boards: &[Tiles],
        answers: &mut Answers,
    ) -> Result<(), BatchError> {
        let remark = match entry {
            Entry::Run(first, range) => {
                return self.answer_run(first, &boards[range], &mut answers.text);
            }
            Entry::Failed(error) => return Err(BatchError::Read(error)),
            Entry::Item(Item::Fatal(fault)) => return Err(BatchError::Input(fault)),
            Entry::Item(Item::Skipped(title)) => Remark::Skipped(title),
            Entry::Item(Item::Invalid(number, fault)) => {
                answers.text.extend(self.style.gap().as_bytes());
                self.style.write_invalid(&mut answers.text, number);
                Remark::Invalid(fault)
            }
            Entry::Item(Item::Case(case)) => {
                let report =
                    self.solver.answer(&case.start, &case.goal, self.request).map_err(Arc::new)?;
                answers.text.extend(self.style.gap().as_bytes());
                self.style.write(&mut answers.text, &case, &report);
                let Outcome::GaveUp(limit) = report.outcome else { return Ok(()) };
                Remark::GaveUp(case.number, limit)
            }
        };
        answers.remarks.push((answers.text.len(), remark));
        Ok(())
    }

    fn answer_run(
        &self,
        first: u64,
        boards: &[Tiles],
        text: &mut Vec<u8>,
    ) -> Result<(), BatchError> {
        let derive = || {
            Lookup::new(self.solver.store(), self.goal.as_ref(), self.request.plan.order)
                .map_err(Arc::new)
        };
        let lookup = self.lookup.get_or_init(derive).as_ref().map_err(Arc::clone)?;
        let kernels = self.fast_path.map_or(Kernels::Portable, |(kernels, _)| kernels);
        let (per_case, mut paths) = (self.syntax.goals.boards_per_case(), Vec::new());
        for (boards, first) in boards.chunks(CHUNK * per_case).zip((first..).step_by(CHUNK)) {
            lookup.find(kernels, boards, &mut paths);
            if let Some(stencil) = &self.stencil {
                kernels.spell(stencil, &paths, first, text);
                continue;
            }
            for ((boards, path), number) in boards.chunks(per_case).zip(&paths).zip(first..) {
                let goal = self.goal.clone().unwrap_or_else(|| boards[1].board());
                let outcome =
                    path.moves(self.request.plan.order).map_or(Outcome::Unsolvable, |moves| {
                        Outcome::shortest(moves, self.request.plan.max_moves)
                    });
                text.extend(self.style.gap().as_bytes());
                self.style.write(
                    text,
                    &Case { number, start: boards[0].board(), goal },
                    &outcome.into(),
                );
            }
        }
        Ok(())
    }
}

impl Stages for Job<'_> {
    type Input = Batch;
    type Output = Answers;

    fn is_heavy(&self, batch: &Batch) -> bool {
        batch.is_heavy()
    }

    fn work(&self, batch: &mut Batch, answers: &mut Answers) -> usize {
        answers.text.clear();
        answers.error = batch
            .entries
            .drain(..)
            .try_for_each(|entry| self.answer(entry, &batch.boards, answers))
            .err();
        answers.text.capacity() + answers.remarks.len() * 256 + size_of::<Answers>()
    }
}
