//! The progress reports and warnings that a solver sends to its listener.

use crate::puzzle::Board;
use crate::table::{Table, TableError};

/// A report that a solver sends to its [listener](crate::SolverBuilder::listener) while it works.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A long search is still running. This is sent about once for every 16,384 boards expanded.
    #[non_exhaustive]
    Searching {
        /// The number of boards that all threads together have expanded for this case.
        expanded: u64,
        /// A proven lower bound on the number of moves in any solution.
        at_least: usize,
        /// The length of the best solution that [`Beam`](crate::Algorithm::Beam) has so far.
        at_most: Option<usize>,
    },
    /// A [traced](crate::Options::trace) search is expanding a board.
    #[non_exhaustive]
    Expanding {
        /// The board that is being expanded.
        board: &'a Board,
        /// The number of moves that the search made to reach the board. It is their cost if the
        /// search weighs [costs](crate::Options::cost).
        g: usize,
        /// `estimate`, rounded up to a whole number.
        h: usize,
        /// The heuristic's estimate of the moves that remain. It is 0 in the usual beam search, and
        /// in a search that has no heuristic.
        estimate: f64,
        /// The number of boards that are waiting to be expanded, including this one.
        frontier: usize,
    },
    /// A table is being built.
    #[non_exhaustive]
    Building {
        /// The number of the table's entries that have been found so far.
        done: u64,
        /// The number of entries in the finished table.
        total: u64,
    },
    /// A search has built the pattern tables that it needs. Another solver can be
    /// [offered](crate::Solver::offer_table) them.
    Built(&'a Table),
    /// A table cannot be opened or built, and the solver goes on without it.
    TableSkipped(&'a TableError),
    /// Searches have given up, or have run for long enough, that building [the large
    /// tables](crate::Solver::build_table) for this goal would pay off. Only a new solver would use
    /// those tables. This event is sent at most once.
    LargeTablesWouldHelp(&'a Board),
}

/// A callback that receives a solver's events. Any of the solver's threads may call it.
pub(crate) type Listener<'a> = dyn Fn(Event<'_>) + Send + Sync + 'a;
