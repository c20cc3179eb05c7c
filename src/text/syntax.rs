//! What the input is expected to hold.

use super::Alphabet;
use crate::puzzle::{Board, Goal, Shape};

/// Numbers that come before boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "judge", derive(strum::IntoStaticStr, strum::VariantArray))]
#[cfg_attr(feature = "judge", strum(serialize_all = "lowercase"))]
#[non_exhaustive]
pub enum Header {
    /// There are none.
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
    pub(crate) fn gives_shape(self) -> bool {
        matches!(self, Self::Side | Self::Size)
    }
}

/// Where a case's goal comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GoalSource {
    /// It is this goal, on the case's shape.
    Named(Goal),
    /// It is this board.
    Given(Board),
    /// Each case is a start, then its goal.
    PerCase,
}

impl From<Goal> for GoalSource {
    fn from(goal: Goal) -> Self {
        Self::Named(goal)
    }
}

impl From<Board> for GoalSource {
    fn from(goal: Board) -> Self {
        Self::Given(goal)
    }
}

impl GoalSource {
    /// The goal that every case of this shape shares, if there is one.
    pub(crate) fn shared(&self, shape: Shape) -> Option<Board> {
        match self {
            Self::Named(goal) => Some(goal.board(shape)),
            Self::Given(board) => Some(board.clone()),
            Self::PerCase => None,
        }
    }

    pub(crate) fn boards_per_case(&self) -> usize {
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

/// One case of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case {
    /// From 1, within its file.
    pub number: u64,
    /// The board to solve.
    pub start: Board,
    /// The board to reach.
    pub goal: Board,
}
