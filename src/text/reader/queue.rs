//! Pairs boards into cases, numbers them, and queues what the reader will return.

use super::Item;
use crate::puzzle::Board;
use crate::text::{Case, Hint, InputError};
use std::collections::VecDeque;

const MOST_HINTS: usize = 3;

pub struct CaseQueue {
    keep_going: bool,
    pub items: VecDeque<Item>,
    /// The cases so far, bad ones included.
    pub cases: u64,
    /// A start that waits for its goal, and its line.
    pub start: Option<(Board, u64)>,
    /// Advice in case the current case turns out bad.
    hints: Vec<Hint>,
}

impl CaseQueue {
    pub fn new(keep_going: bool) -> Self {
        Self { keep_going, items: VecDeque::new(), cases: 0, start: None, hints: Vec::new() }
    }

    pub fn hint(&mut self, hint: Hint) {
        if self.hints.len() < MOST_HINTS && !self.hints.contains(&hint) {
            self.hints.push(hint);
        }
    }

    pub fn first_hint(&self) -> Option<Hint> {
        self.hints.first().copied()
    }

    /// Takes a start, or the goal of the one that waits. Returns true if that ends a case.
    pub fn add(&mut self, board: Board, line: u64, shared_goal: Option<&Board>) -> bool {
        let (start, goal) = match (shared_goal, self.start.take()) {
            (Some(goal), _) => (board, goal.clone()),
            (None, Some((start, _))) => (start, board),
            (None, None) => {
                self.start = Some((board, line));
                self.hints.clear();
                return false;
            }
        };
        let number = self.end_case();
        self.items.push_back(Item::Case(Case { number, start, goal }));
        true
    }

    /// Ends the current case as a bad one. The fault comes back if it ends the input too.
    pub fn reject(&mut self, fault: InputError) -> Result<(), InputError> {
        let fault = self.hints.iter().fold(fault, |fault, &hint| fault.with_hint(hint));
        if !self.keep_going {
            return Err(fault);
        }
        let number = self.end_case();
        self.items.push_back(Item::Invalid(number, fault));
        Ok(())
    }

    pub fn start_without_goal(&self) -> Option<InputError> {
        self.start.as_ref().map(|&(_, line)| InputError::new(line, "this start has no goal"))
    }

    fn end_case(&mut self) -> u64 {
        self.hints.clear();
        self.start = None;
        self.cases += 1;
        self.cases
    }
}
