//! Which boards are starts, and which is the goal of each.
//!
//! The problem may say that starts and goals take turns. Labels may say it too, and then a goal is
//! that of the start before it or, if it comes first, of all the starts after it.

use crate::puzzle::Grid;
use crate::text::label::Role;
use crate::text::{Hint, InputError};

pub struct Pair {
    pub line: u64,
    pub start: Grid,
    /// `None` where the input gives it none.
    pub goal: Option<Grid>,
}

#[derive(Clone, Default)]
enum Held {
    #[default]
    Nothing,
    /// It waits for its goal, or to see whether one follows.
    Start { board: Grid, line: u64, is_labelled: bool },
    /// The last start was bad, so a goal that is labelled next is no case's.
    BadStart,
    /// A goal that came before its starts.
    Goal { board: Grid, line: u64, is_used: bool },
}

#[derive(Clone, Default)]
pub struct Pairing {
    /// Starts and goals take turns.
    alternates: bool,
    /// What a label calls the next board.
    role: Option<Role>,
    held: Held,
    has_begun: bool,
    /// The first label is one word, such as `target`, so it may only name a column of boards.
    pub may_name_column: bool,
    /// Cases here have come with their goals, so one without has lost it.
    pub has_own_goals: bool,
}

impl Pairing {
    pub fn new(alternates: bool) -> Self {
        Self { alternates, ..Self::default() }
    }

    pub fn has_start(&self) -> bool {
        matches!(self.held, Held::Start { .. })
    }

    /// Whether the next boards can only be read as the problem says.
    pub fn is_at_rest(&self) -> bool {
        let holds_board = matches!(self.held, Held::Start { .. } | Held::Goal { .. });
        self.role.is_none() && !holds_board && !self.has_own_goals
    }

    /// Between two cases, gives the goal that came before all starts, if one did.
    pub fn rest(&self) -> Option<Option<&Grid>> {
        match &self.held {
            _ if self.role.is_some() => None,
            Held::Nothing => Some(None),
            Held::Goal { board, is_used: true, .. } => Some(Some(board)),
            _ => None,
        }
    }

    pub fn label(&mut self, role: Role, line: u64) -> Result<Option<Pair>, InputError> {
        if self.role.replace(role).is_some_and(|waiting| waiting != role) {
            return Err(InputError::new(line, "the label before this one has no board"));
        }
        Ok(if role == Role::Start { self.end_start() } else { None })
    }

    /// Before a board, or its size: a start waits no longer, unless that board is its goal.
    pub fn expect_board(&mut self) -> Option<Pair> {
        if self.role.is_none() && self.may_name_column {
            self.make_goal_a_start();
        }
        if self.role == Some(Role::Goal) || self.alternates { None } else { self.end_start() }
    }

    /// At a pause in the input: gives up a start that waited only in case a goal was labelled next.
    pub fn pause(&mut self) -> Option<Pair> {
        let is_plain = matches!(self.held, Held::Start { is_labelled: false, .. });
        let expects_goal = self.alternates || self.has_own_goals || self.role.is_some();
        if is_plain && !expects_goal { self.end_start() } else { None }
    }

    /// Takes a board that has been expected.
    #[inline]
    pub fn add(&mut self, board: Grid, line: u64) -> Result<Option<Pair>, InputError> {
        let (role, is_first) = (self.role.take(), !std::mem::replace(&mut self.has_begun, true));
        self.may_name_column &= is_first;
        match (std::mem::take(&mut self.held), role) {
            (Held::Start { board: start, line, .. }, _) => {
                self.has_own_goals |= role.is_some();
                return Ok(Some(Pair { line, start, goal: Some(board) }));
            }
            (Held::BadStart, Some(Role::Goal)) => {}
            (Held::Goal { line, is_used: false, .. }, Some(Role::Goal)) => {
                return Err(no_start(line));
            }
            (Held::Nothing, Some(Role::Goal)) if !is_first && !self.alternates => {
                return Err(no_start(line).with_hint(Hint::GoalsAreInInput));
            }
            (_, Some(Role::Goal)) => self.held = Held::Goal { board, line, is_used: false },
            (Held::Goal { board: goal, line: goal_line, .. }, _) => {
                self.held = Held::Goal { board: goal.clone(), line: goal_line, is_used: true };
                self.has_own_goals = true;
                return Ok(Some(Pair { line, start: board, goal: Some(goal) }));
            }
            _ if self.alternates || role.is_some() || self.has_own_goals || is_first => {
                self.held = Held::Start { board, line, is_labelled: role.is_some() };
            }
            _ => return Ok(Some(Pair { line, start: board, goal: None })),
        }
        Ok(None)
    }

    /// Takes a bad board, or a bad case, and says what it spoils.
    pub fn add_bad(&mut self) -> Spoilt {
        let is_goal = self.role.take() == Some(Role::Goal);
        (self.has_begun, self.may_name_column) = (true, false);
        let (held, spoilt) = match (std::mem::take(&mut self.held), is_goal) {
            (Held::Start { .. }, _) => (Held::Nothing, Spoilt::OneCase),
            (Held::BadStart, true) => (Held::Nothing, Spoilt::Nothing),
            (_, true) => (Held::Nothing, Spoilt::LaterCases),
            (goal @ Held::Goal { .. }, false) => (goal, Spoilt::OneCase),
            (_, false) => (Held::BadStart, Spoilt::OneCase),
        };
        self.held = held;
        spoilt
    }

    /// Gives up a start that waits, since no goal can come for it.
    pub fn end_start(&mut self) -> Option<Pair> {
        match std::mem::take(&mut self.held) {
            Held::Start { board, line, .. } => {
                return Some(Pair { line, start: board, goal: None });
            }
            other => self.held = other,
        }
        None
    }

    /// At the end of the input.
    pub fn finish(&mut self) -> Result<Option<Pair>, InputError> {
        match self.held {
            Held::Goal { line, is_used: false, .. } if self.has_own_goals => {
                return Err(no_start(line));
            }
            // An input's only board is its case, whatever it is called.
            _ => self.make_goal_a_start(),
        }
        Ok(self.end_start())
    }

    fn make_goal_a_start(&mut self) {
        if let Held::Goal { board, line, is_used: false } = &self.held {
            self.held = Held::Start { board: board.clone(), line: *line, is_labelled: false };
        }
    }
}

#[derive(PartialEq, Eq)]
pub enum Spoilt {
    /// It is the goal of a start that was bad too.
    Nothing,
    OneCase,
    /// It is the goal of any number of starts after it.
    LaterCases,
}

fn no_start(line: u64) -> InputError {
    InputError::new(line, "this goal has no start")
}
