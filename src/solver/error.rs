//! The errors that a `Solver` returns.

use crate::puzzle::{BoardError, Shape, Size};
use crate::search::{Cutoff, Effort, Outcome, Report};
use crate::table::{TableError, TableErrorKind, patterns::MAX_PATTERN_CELLS};
use std::error::Error;
use std::fmt;

/// The error returned when a [`Solver`](crate::Solver) cannot answer. An unsolvable board is an
/// answer, and not an error.
///
/// ```
/// use eight::{Goal, Shape, SolveErrorKind, Solver};
///
/// let (start, goal) = (Goal::Last.board(Shape::EIGHT), Goal::Last.board(Shape::FIFTEEN));
/// let error = Solver::new().solve(&start, &goal).unwrap_err();
/// assert!(matches!(error.kind(), SolveErrorKind::ShapeMismatch { start: Shape::EIGHT, .. }));
/// assert_eq!(error.to_string(), "the start is 3x3, but the goal is 4x4");
/// ```
#[derive(Debug)]
pub struct SolveError {
    kind: Box<SolveErrorKind>,
    /// The index of the board that failed, if the call was on many boards.
    index: Option<usize>,
}

/// The cause of a [`SolveError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveErrorKind {
    /// The start and the goal differ in shape.
    #[error("the start is {start}, but the goal is {goal}")]
    ShapeMismatch {
        /// The start's shape.
        start: Shape,
        /// The goal's shape.
        goal: Shape,
    },
    /// A search ended before it had the answer.
    #[error("the search gave up: {cutoff}")]
    #[non_exhaustive]
    GaveUp {
        /// The limit or event that ended the search.
        cutoff: Cutoff,
        /// A proven lower bound on the board's distance.
        at_least: usize,
        /// The work of the search that gave up. A puzzle other than the sliding one counts only the
        /// expanded boards.
        effort: Effort,
    },
    /// The cells given for one of many boards do not form a valid board.
    #[error("{0}")]
    Board(#[source] BoardError),
    /// A table that is needed cannot be used.
    #[error("{0}")]
    Table(#[source] TableError),
    /// [`Heuristic::Patterns`](crate::Heuristic::Patterns) was asked for, but no pattern tables are
    /// available. The shape has more than 25 cells, or it has more than 16 and no tables have been
    /// built for the goal.
    #[error("{}", no_patterns(*.0))]
    NoPatterns(Shape),
    /// An [`Audit`](crate::Audit) was asked for on a shape of more than 10 cells.
    #[error("an audit goes up to 10 cells, and {0} has {cells}", cells = .0.cells())]
    NoAudit(Shape),
    /// [Every board](crate::Solver::all_boards) of a shape of more than 10 cells was asked for.
    #[error("a list of every board goes up to 10 cells, and {0} has {cells}", cells = .0.cells())]
    TooManyBoards(Shape),
    /// A case has a size that cannot be searched. Only a problem that asks yes or no reads such a
    /// case.
    #[error("a {0} board cannot be searched")]
    Unsearchable(Size),
    /// A time limit was set, but the platform that the crate was compiled for has no clock.
    #[error("there is no clock on this target, so a search cannot have a time limit")]
    NoClock,
}

/// Returns the message for `SolveErrorKind::NoPatterns`, which depends on whether tables could be
/// built for the shape.
fn no_patterns(shape: Shape) -> String {
    match shape.cells() {
        ..=MAX_PATTERN_CELLS => format!("no {shape} pattern tables have been built for this goal"),
        cells => {
            format!("pattern tables go up to {MAX_PATTERN_CELLS} cells, and {shape} has {cells}")
        }
    }
}

impl SolveError {
    /// Returns the cause of the error, with its details.
    pub fn kind(&self) -> &SolveErrorKind {
        &self.kind
    }

    /// Returns the index, from 0, of the board that failed in a call on many boards. Returns `None`
    /// if the error is not about one of those boards.
    pub fn index(&self) -> Option<usize> {
        self.index
    }

    pub(crate) fn gave_up(cutoff: Cutoff, report: &Report) -> Self {
        let at_least = report.at_least.unwrap_or(0);
        SolveErrorKind::GaveUp { cutoff, at_least, effort: report.effort.unwrap_or_default() }
            .into()
    }

    pub(crate) fn cancelled() -> Self {
        SolveErrorKind::GaveUp { cutoff: Cutoff::Cancelled, at_least: 0, effort: Effort::default() }
            .into()
    }

    /// Records which board the error is about, in a call on many boards.
    pub(crate) fn at(self, index: usize) -> Self {
        Self { index: Some(index), ..self }
    }

    /// Replaces the lower bound in a `GaveUp` error by the known distance of the caller's board.
    ///
    /// This is for a search that gave up on some later board of a solution, whose bound would
    /// mislead the caller.
    pub(super) fn with_distance(mut self, distance: usize) -> Self {
        if let SolveErrorKind::GaveUp { at_least, .. } = &mut *self.kind {
            *at_least = distance;
        }
        self
    }

    /// Returns whether a search gave up at a limit of its own, which says nothing of other boards.
    pub(crate) fn is_limit(&self) -> bool {
        matches!(*self.kind, SolveErrorKind::GaveUp { cutoff, .. } if cutoff != Cutoff::Cancelled)
    }

    /// Returns whether the error only means that pattern tables are unavailable. The search can
    /// then be run again with another heuristic.
    pub(super) fn is_lack_of_patterns(&self) -> bool {
        match self.kind() {
            SolveErrorKind::Table(error) => {
                matches!(error.kind(), TableErrorKind::OutOfMemory { .. })
            }
            kind => matches!(kind, SolveErrorKind::NoPatterns(_)),
        }
    }
}

impl Report {
    /// Turns the report of a search that gave up into an error, and passes any other on.
    pub(crate) fn finished(self) -> Result<Self, SolveError> {
        match self.outcome {
            Outcome::GaveUp(cutoff) => Err(SolveError::gave_up(cutoff, &self)),
            _ => Ok(self),
        }
    }
}

impl From<SolveErrorKind> for SolveError {
    fn from(kind: SolveErrorKind) -> Self {
        Self { kind: kind.into(), index: None }
    }
}

impl From<TableError> for SolveError {
    fn from(error: TableError) -> Self {
        match error.kind() {
            TableErrorKind::Cancelled => Self::cancelled(),
            _ => SolveErrorKind::Table(error).into(),
        }
    }
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.index {
            Some(index) => write!(f, "the board at index {index}: {}", self.kind),
            None => self.kind.fmt(f),
        }
    }
}

impl Error for SolveError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.kind.source()
    }
}
