//! Cuts the input into batches. A batch never waits for input once it holds something.

use crate::kernel::{Kernels, Layout, Tiles};
use crate::text::{Case, Item, Reader, Syntax};
use std::io::{self, Read};
use std::ops::Range;

/// A batch is full when its entries weigh this much.
const CAPACITY: usize = 1 << 13;
/// The weight of a case whose answer may be long or slow to write.
pub const SLOW_CASE: usize = 32;

pub enum Entry {
    Item(Item),
    /// Cases that matched the layout: the first one's number, and their place in `Batch::boards`.
    Run(u64, Range<usize>),
    Failed(io::Error),
}

#[derive(Default)]
pub struct Batch {
    pub entries: Vec<Entry>,
    pub boards: Vec<Tiles>,
    weight: usize,
}

impl Batch {
    pub fn is_heavy(&self) -> bool {
        self.weight >= CAPACITY / 2
    }
}

/// When and how to use the fast path.
#[derive(Clone, Copy)]
pub struct FastPath {
    pub kernels: Kernels,
    /// The cases to read first, since a short input does not repay deriving the paths.
    pub after: u64,
    pub case_weight: usize,
}

pub struct Feed<'a, R> {
    reader: Reader<R>,
    syntax: &'a Syntax,
    fast_path: Option<FastPath>,
    layout: Option<Layout>,
    /// Whether a case is so much work that it should have a batch to itself.
    is_long: &'a (dyn Fn(&Case) -> bool + Sync),
    failed: bool,
}

impl<'a, R: Read> Feed<'a, R> {
    pub fn new(
        reader: Reader<R>,
        syntax: &'a Syntax,
        fast_path: Option<FastPath>,
        is_long: &'a (dyn Fn(&Case) -> bool + Sync),
    ) -> Self {
        Self { reader, syntax, fast_path, layout: None, is_long, failed: false }
    }

    /// Refills a batch whose entries have been drained. Returns false at the end.
    pub fn take(&mut self, batch: &mut Batch) -> bool {
        let mut boards = 0;
        batch.weight = 0;
        while batch.weight < CAPACITY && !self.failed {
            boards += self.take_run(batch, boards);
            if let Some(item) = self.take_item() {
                let is_long = matches!(&item, Item::Case(case) if (self.is_long)(case));
                batch.weight += if is_long { CAPACITY } else { SLOW_CASE };
                batch.entries.push(Entry::Item(item));
            } else if !batch.entries.is_empty() {
                break;
            } else {
                match self.reader.wait() {
                    Ok(true) => {}
                    Ok(false) => break,
                    Err(error) => {
                        self.failed = true;
                        batch.entries.push(Entry::Failed(error));
                    }
                }
            }
        }
        !batch.entries.is_empty()
    }

    /// Takes the cases that match the layout, and returns how many boards they had.
    fn take_run(&mut self, batch: &mut Batch, from: usize) -> usize {
        let (Some(fast), Some(layout), Some(allowed)) =
            (self.fast_path, &self.layout, self.reader.at_rest())
        else {
            return 0;
        };
        let text = self.reader.lines().unread();
        let most = layout.room(text.len()).min((CAPACITY - batch.weight) / fast.case_weight);
        let end = from + allowed.min(most as u64) as usize * layout.boards;
        batch.boards.resize(batch.boards.len().max(end), Tiles::default());
        let cases = fast.kernels.scan(layout, text, &mut batch.boards[from..end]);
        if cases > 0 {
            let first = self.reader.pass_over(
                cases as u64,
                cases * layout.len,
                cases as u64 * layout.lines,
            );
            batch.entries.push(Entry::Run(first, from..from + cases * layout.boards));
            batch.weight += cases * fast.case_weight;
        }
        cases * layout.boards
    }

    /// Takes one item by the reader, and learns its layout if it is a case on lines of its own.
    fn take_item(&mut self) -> Option<Item> {
        let (unread, lines) =
            (self.reader.lines().unread().len(), self.reader.lines().lines_read());
        let was_at_rest = self.reader.at_rest().is_some();
        let item = self.reader.ready()?;
        let is_due = matches!((&item, self.fast_path), (Item::Case(case), Some(fast)) if case.number > fast.after);
        if is_due && was_at_rest && self.reader.at_rest().is_some() {
            let (text, lines) =
                (self.reader.lines().read_since(unread), self.reader.lines().lines_read() - lines);
            // A case that a refill split at its carriage return, or that has no line end, is no pattern.
            if !self.reader.lines().unread().is_empty() {
                self.layout = Layout::learn(
                    text,
                    lines,
                    self.syntax.goals.boards_per_case(),
                    self.syntax.alphabet,
                )
                .or(self.layout.take());
            }
        }
        Some(item)
    }
}
