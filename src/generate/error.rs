//! The errors of a request for random boards.

use crate::puzzle::Shape;
use crate::solver::SolveError;

/// The error returned when [`RandomBoards`](crate::RandomBoards) cannot be built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// No board of this shape has a distance in the requested range.
    #[error("no {0} board is that far from this goal, so 0 such boards exist")]
    NoSuchBoards(Shape),
    /// The range of distances is empty, such as `20..20`.
    #[error("the range of distances is empty")]
    EmptyRange,
    /// Balanced boards of more than 12 cells were requested, with no upper end to their distances.
    #[error("balanced {0} boards need a range of distances with both its ends")]
    NoLastDistance(Shape),
    /// A distance was requested for unsolvable boards, which have none.
    #[error("an unsolvable board has no distance, so 0 such boards exist")]
    UnsolvableAtDistance,
    /// Boards at the requested distances may exist, but finding them would take too long.
    #[error("finding {shape} boards more than {furthest} moves from the goal would take too long")]
    #[non_exhaustive]
    TooFar {
        /// The goal's shape.
        shape: Shape,
        /// The maximum distance at which a requested range can start on this shape.
        furthest: usize,
    },
    /// Listing the boards, or a search for one's distance, failed or was cancelled.
    #[error("{0}")]
    Solver(#[from] SolveError),
}
