//! What the input is expected to hold.

use super::Alphabet;
use crate::puzzle::{Board, Goal, Shape};

/// Numbers that come before boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Header {
    #[default]
    None,
    /// Once, the number of cases.
    Count,
    /// Before each case, the side of a square.
    Side,
    /// Before each case, its rows and columns.
    Size,
}

impl Header {
    pub fn gives_shape(self) -> bool {
        matches!(self, Self::Side | Self::Size)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GoalSource {
    Named(Goal),
    Given(Board),
    /// Each case is a start, then its goal.
    PerCase,
}

impl GoalSource {
    /// The goal that every case of this shape shares, if there is one.
    pub fn shared(&self, shape: Shape) -> Option<Board> {
        match self {
            Self::Named(goal) => Some(goal.board(shape)),
            Self::Given(board) => Some(board.clone()),
            Self::PerCase => None,
        }
    }

    pub fn boards_per_case(&self) -> usize {
        if *self == Self::PerCase { 2 } else { 1 }
    }
}

#[derive(Clone, Debug)]
pub struct Syntax {
    /// `None` leaves the shape to a header, or to the first line.
    pub shape: Option<Shape>,
    pub goals: GoalSource,
    pub header: Header,
    pub alphabet: Alphabet,
}

impl Default for Syntax {
    fn default() -> Self {
        Self {
            shape: None,
            goals: GoalSource::Named(Goal::Last),
            header: Header::None,
            alphabet: Alphabet::default(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// From 1, within its file.
    pub number: u64,
    pub start: Board,
    pub goal: Board,
}
