use crate::puzzle::Shape;
use crate::table::TableError;

/// Why a [`Solver`](crate::Solver) has neither a solution nor a proof that there is none.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct SolveError(pub(crate) Failure);

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("--heuristic patterns goes up to 16 cells; on {0} use linear-conflict")]
    NoPatterns(Shape),
    #[error("the search gave up: a shortest solution of this board is too costly to find")]
    GaveUp,
}
