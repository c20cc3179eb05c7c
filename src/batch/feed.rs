//! Cuts the input into batches. A batch never waits for input once it holds something, and a case
//! that takes a search has a batch to itself. So no answer waits for a later case.

use super::cases::Cases;
use super::plan::Planner;
use super::scanner::Scanner;
use crate::kernel::LANES;
use crate::puzzle::Size;
use crate::scheduler::Pace;
use crate::text::{Case, Item, Reader};
use std::io::{self, Read};
use std::sync::Arc;

/// A batch is full when its entries weigh this much. A weight is about the bytes of an answer.
const CAPACITY: usize = 1 << 18;
/// That of a case which is answered alone.
const SLOW_CASE: usize = 1 << 10;
/// A block costs as much as a few such cases. So the reader's cases start one only after this many
/// that could have shared it.
const STREAK: usize = 4;

/// Table answers are bound by writing, so more threads would only take memory.
const MOST_THREADS_WITHOUT_SEARCH: usize = 6;

pub enum Entry {
    Item(Item),
    Cases(Cases),
    Failed(io::Error),
}

#[derive(Default)]
pub struct Batch {
    pub entries: Vec<Entry>,
    /// The number of cases in the whole input, if it says.
    pub count: Option<u64>,
    weight: usize,
    /// That of its search, if it is one.
    pace: Option<Pace>,
}

impl Batch {
    pub fn pace(&self) -> Pace {
        let is_heavy = self.weight >= CAPACITY / 3;
        self.pace.unwrap_or(if is_heavy {
            Pace::Heavy(MOST_THREADS_WITHOUT_SEARCH)
        } else {
            Pace::Light
        })
    }

    fn push(&mut self, entry: Entry, weight: usize) {
        self.entries.push(entry);
        self.weight += weight;
    }
}

pub struct Feed<'a, R> {
    reader: Reader<'a, R>,
    /// `None` leaves every case to the reader, and to be answered alone.
    planner: Option<Planner<'a>>,
    scanner: Scanner,
    /// The pace of a case's search, if it takes one.
    search_pace: &'a (dyn Fn(&Case) -> Option<Pace> + Sync),
    /// What was read, but is to start the next batch.
    held: Option<Entry>,
    /// The size of the reader's last cases that were answered alone, and how many came in a row.
    streak: (Option<Size>, usize),
    failed: bool,
}

impl<'a, R: Read> Feed<'a, R> {
    pub fn new(
        reader: Reader<'a, R>,
        planner: Option<Planner<'a>>,
        search_pace: &'a (dyn Fn(&Case) -> Option<Pace> + Sync),
    ) -> Self {
        Self {
            reader,
            planner,
            scanner: Scanner::default(),
            search_pace,
            held: None,
            streak: (None, 0),
            failed: false,
        }
    }

    /// The next entry, if it can be had without waiting for input.
    fn ready(&mut self) -> Option<Entry> {
        let Self { reader, planner, scanner, held, .. } = self;
        let scanned = || Some(Entry::Cases(scanner.scan(reader, planner.as_ref()?)?));
        held.take().or_else(scanned).or_else(|| reader.ready().map(Entry::Item))
    }

    fn add_cases(&mut self, mut cases: Cases, batch: &mut Batch) {
        let weight = cases.plan.weight();
        self.streak.1 = 0;
        self.held =
            cases.split_off((CAPACITY - batch.weight).div_ceil(weight * LANES)).map(Entry::Cases);
        let weight = cases.count * weight;
        batch.push(Entry::Cases(cases), weight);
    }

    /// Returns false if the case is to start the next batch.
    fn add_case(&mut self, case: Case, batch: &mut Batch) -> bool {
        if let Some(plan) = self.planner.as_mut().and_then(|planner| planner.plan_for(&case)) {
            self.scanner.missed += 1;
            let size = case.start.size();
            self.streak =
                (Some(size), if self.streak.0 == Some(size) { self.streak.1 + 1 } else { 1 });
            match batch.entries.last_mut() {
                Some(Entry::Cases(cases)) if Arc::ptr_eq(&cases.plan, plan) => {
                    cases.push(&case);
                    batch.weight += plan.weight();
                    return true;
                }
                _ if self.streak.1 >= STREAK => {
                    let mut cases = Cases::new(plan.clone(), case.number, 0, Vec::new());
                    cases.push(&case);
                    batch.push(Entry::Cases(cases), SLOW_CASE);
                    self.streak.1 = 0;
                    return true;
                }
                _ => {}
            }
        }
        let (pace, weight) =
            ((self.search_pace)(&case), SLOW_CASE.max(4 * case.start.cells().len()));
        if pace.is_some() && !batch.entries.is_empty() {
            self.held = Some(Entry::Item(Item::Case(case)));
            return false;
        }
        batch.pace = pace;
        batch.push(Entry::Item(Item::Case(case)), weight);
        true
    }
}

impl<R: Read> Iterator for Feed<'_, R> {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        let mut batch = Batch::default();
        while batch.weight < CAPACITY && batch.pace.is_none() && !self.failed {
            match self.ready() {
                Some(Entry::Cases(cases)) => self.add_cases(cases, &mut batch),
                Some(Entry::Item(Item::Case(case))) => {
                    if !self.add_case(case, &mut batch) {
                        break;
                    }
                }
                Some(entry) => batch.push(entry, SLOW_CASE),
                None if !batch.entries.is_empty() => break,
                None => match self.reader.wait() {
                    Ok(true) => {}
                    Ok(false) => break,
                    Err(error) => {
                        self.failed = true;
                        batch.push(Entry::Failed(error), 0);
                    }
                },
            }
        }
        batch.count = self.reader.promised();
        (!batch.entries.is_empty()).then_some(batch)
    }
}
