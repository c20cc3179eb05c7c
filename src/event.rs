use crate::puzzle::Board;
use crate::table::TableError;

/// What a solver tells its [listener](crate::SolverBuilder::listener) while it works.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A long search is going on. This comes after every 16,384 boards or so.
    #[non_exhaustive]
    Searching {
        /// The boards that all threads have expanded for this case.
        expanded: u64,
        /// The moves that every solution is proven to need.
        at_least: usize,
        /// The length of the best solution that [`Beam`](crate::Algorithm::Beam) has so far.
        at_most: Option<usize>,
    },
    /// A [traced](crate::Options::trace) search is expanding a board.
    #[non_exhaustive]
    Expanding {
        /// The board.
        board: &'a Board,
        /// The moves that led to it.
        g: usize,
        /// The estimate of the moves left, or 0 in a blind search or a beam.
        h: usize,
        /// The boards that are waiting, with this one.
        frontier: usize,
    },
    /// A table is being built.
    #[non_exhaustive]
    Building {
        /// The entries found so far.
        done: u64,
        /// The entries that there are.
        total: u64,
    },
    /// A table cannot be opened or built, and the solver goes on without it.
    TableSkipped(&'a TableError),
    /// Searches have given up, or taken long enough, that [the large tables](crate::Solver::build_table) for
    /// this goal would pay for themselves, in a new solver. This comes at most once.
    LargeTablesWouldHelp(&'a Board),
}

pub(crate) type Listener<'a> = dyn Fn(Event<'_>) + Send + Sync + 'a;
