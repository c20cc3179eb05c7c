//! Numbers the cases, gives each its goal, and queues what the reader will return.

use super::Item;
use super::pairing::{Pair, Pairing, Spoilt};
use crate::puzzle::{BoardError, Grid};
use crate::text::label::Role;
use crate::text::{Case, Hint, InputError, Syntax, counted};
use std::collections::VecDeque;

const MOST_HINTS: usize = 3;

#[derive(Clone, Default)]
pub struct CaseQueue {
    pub items: VecDeque<Item>,
    /// The cases so far, bad ones included, and the most that there may be.
    pub cases: u64,
    pub count: Option<u64>,
    pub pairing: Pairing,
    syntax: Syntax,
    keep_going: bool,
    /// The problem's goal, in the last size.
    shared_goal: Option<Grid>,
    /// Advice in case the current case turns out bad.
    hints: Vec<Hint>,
}

impl CaseQueue {
    pub fn new(syntax: Syntax, keep_going: bool) -> Self {
        let pairing = Pairing::new(syntax.has_goal_per_case());
        Self { syntax, keep_going, pairing, ..Self::default() }
    }

    pub fn hint(&mut self, hint: Hint) {
        if self.hints.len() < MOST_HINTS && !self.hints.contains(&hint) {
            self.hints.push(hint);
        }
    }

    /// For a fault that no other size would mend.
    pub fn trust_size(&mut self) {
        self.hints.retain(|hint| !matches!(hint, Hint::SizeWasGuessed(_)));
    }

    pub fn first_hint(&self) -> Option<Hint> {
        self.hints.first().copied()
    }

    pub fn label(&mut self, role: Role, line: u64) -> Result<(), InputError> {
        let ended = self.pairing.label(role, line)?;
        self.push(ended)
    }

    /// Tells the pairing something, and queues the case that this ends, if any.
    #[inline]
    pub fn tell(&mut self, news: fn(&mut Pairing) -> Option<Pair>) -> Result<(), InputError> {
        if self.pairing.is_at_rest() {
            return Ok(());
        }
        let ended = news(&mut self.pairing);
        self.push(ended)
    }

    /// Takes a board that the pairing has been told to expect.
    pub fn add(&mut self, board: Grid, line: u64) -> Result<(), InputError> {
        self.hints.clear();
        let ended = self.pairing.add(board, line)?;
        self.push(ended)
    }

    pub fn finish(&mut self) -> Result<(), InputError> {
        let ended = self.pairing.finish()?;
        self.push(ended)
    }

    /// Ends the current case as a bad one. The fault comes back if it ends the input too.
    pub fn reject(&mut self, mut fault: InputError) -> Result<(), InputError> {
        // That the size is a guess is worth saying only where nothing better is known.
        let is_repeat = matches!(fault.cause.board, Some(BoardError::Repeated { .. }));
        if is_repeat || !fault.cause.hints.is_empty() || self.hints.len() > 1 {
            self.trust_size();
        }
        self.hints.retain(|hint| !fault.cause.hints.contains(hint));
        fault.cause.hints.append(&mut self.hints);
        match self.pairing.add_bad() {
            Spoilt::Nothing => Ok(()),
            Spoilt::OneCase => self.push_invalid(fault),
            Spoilt::LaterCases => Err(fault),
        }
    }

    pub fn ensure_room(&self, line: u64) -> Result<(), InputError> {
        let Some(count) = self.count.filter(|&count| self.cases >= count) else { return Ok(()) };
        let cause = format!("the count promised {}, but there is more", counted(count, "case"));
        Err(InputError::new(line, cause))
    }

    #[inline(always)]
    pub fn push(&mut self, pair: Option<Pair>) -> Result<(), InputError> {
        let Some(Pair { line, start, goal: own }) = pair else { return Ok(()) };
        let (size, needs_shared) = (start.size(), own.is_none() || self.syntax.goals.is_some());
        if needs_shared && self.shared_goal.as_ref().is_none_or(|goal| goal.size() != size) {
            self.shared_goal = self.syntax.goal(size);
        }
        let goal = match (own, &self.shared_goal) {
            (Some(own), _) if own.size() != size => {
                let cause = format!("this start is {size}, but its goal is {}", own.size());
                return self.push_invalid(InputError::new(line, cause));
            }
            (Some(own), Some(given)) if needs_shared && own != *given => {
                let fault = InputError::new(line, "this case has a goal that is not the problem's");
                return Err(fault.with_hint(Hint::GoalWasGiven));
            }
            (Some(own), _) => own,
            (None, Some(shared)) if !self.pairing.has_own_goals => shared.clone(),
            (None, _) => return self.push_invalid(InputError::new(line, "this start has no goal")),
        };
        let number = self.next_number(line)?;
        self.items.push_back(Item::Case(Case { number, start, goal }));
        Ok(())
    }

    fn push_invalid(&mut self, fault: InputError) -> Result<(), InputError> {
        if !self.keep_going {
            return Err(fault);
        }
        let number = self.next_number(fault.line)?;
        self.items.push_back(Item::Invalid(number, fault));
        Ok(())
    }

    fn next_number(&mut self, line: u64) -> Result<u64, InputError> {
        self.ensure_room(line)?;
        self.cases += 1;
        Ok(self.cases)
    }
}
