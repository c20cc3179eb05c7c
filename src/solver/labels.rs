//! The results of a call on many boards, which keep what was found when the call fails.

use super::{SolveError, Solver};

/// What is known of one board after a call on many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Label<T> {
    /// The board is solvable, and this is its answer.
    Solvable(T),
    /// The board cannot reach the goal.
    Unsolvable,
    /// The board's search gave up, or the call ended before it.
    #[default]
    Unknown,
}

impl<T> Label<T> {
    /// Returns the answer, or `None` if the board is unsolvable or its answer is unknown.
    pub fn answer(self) -> Option<T> {
        match self {
            Self::Solvable(answer) => Some(answer),
            Self::Unsolvable | Self::Unknown => None,
        }
    }
}

impl<T> From<Option<T>> for Label<T> {
    fn from(answer: Option<T>) -> Self {
        answer.map_or(Self::Unsolvable, Self::Solvable)
    }
}

/// The result of a call on many boards that keeps its finished answers when it fails.
#[derive(Debug)]
#[non_exhaustive]
pub struct Labels<T> {
    /// What is known of each board.
    pub labels: Vec<Label<T>>,
    /// The error that ended the call, or else that of the first search that gave up. If there is
    /// none, every label is known.
    pub error: Option<SolveError>,
    /// Whether the call went on to the last board.
    pub tried_all: bool,
}

impl<T> Labels<T> {
    /// Runs `find`, which is told whether to keep going after a search gives up. It does if the
    /// solver has a limit on nodes or time.
    pub(crate) fn by(solver: &Solver, find: impl FnOnce(bool) -> Answers<Label<T>>) -> Self {
        let keeps_going = solver.limits().has_node_or_time_limit();
        let (labels, result) = find(keeps_going);
        let error = result.err();
        let tried_all = error.as_ref().is_none_or(|error| keeps_going && error.is_limit());
        Self { labels, error, tried_all }
    }
}

/// An answer for each board, and the error of the call if it had one.
pub type Answers<A> = (Vec<A>, Result<(), SolveError>);

/// A form in which a call on many boards stores one board's answer: `Option<T>` or `Label<T>`.
pub trait AnswerSlot<T>: From<Option<T>> + Clone + Default + Send {}

impl<T, A: From<Option<T>> + Clone + Default + Send> AnswerSlot<T> for A {}

/// Decides which errors end a call on many boards. Every error does, unless the call *keeps going*.
/// A search that reached its own limit is then only remembered.
pub struct Errors {
    keeps_going: bool,
    first_limit: Option<SolveError>,
}

impl Errors {
    pub fn new(keeps_going: bool) -> Self {
        Self { keeps_going, first_limit: None }
    }

    /// Takes the result of the next boards, in their order. It remembers a search that reached its
    /// limit, if the call keeps going, and returns any other error.
    pub fn check(&mut self, result: Result<(), SolveError>) -> Result<(), SolveError> {
        match result {
            Err(error) if self.keeps_going && error.is_limit() => {
                self.first_limit.get_or_insert(error);
                Ok(())
            }
            result => result,
        }
    }

    /// Returns the error that ended the call, or else the first that was remembered.
    pub fn end(self, result: Result<(), SolveError>) -> Result<(), SolveError> {
        result.and(self.first_limit.map_or(Ok(()), Err))
    }
}
