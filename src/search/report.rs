//! The result of a search: its outcome, the lower bound that it proved, and the work that it did.

use crate::puzzle::Move;
use std::fmt;

/// What [`Solver::search`](crate::Solver::search) found out about a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The solution, or why there is none.
    pub outcome: Outcome,
    /// A proven lower bound on the length of every solution. It is the solution's own length if
    /// that is proven to have the fewest moves, and `None` for an unsolvable board.
    ///
    /// The bound is never below the linear-conflict estimate, which needs no search. So it can say
    /// more than `outcome` does. For example, it may exceed `max_moves` when the algorithm only
    /// gave up.
    pub at_least: Option<usize>,
    /// The work of the search, or `None` if there was no search to count: the board is unsolvable,
    /// or a full table or `Rows` answered.
    pub effort: Option<Effort>,
}

/// Whether a board was solved, and if not, why not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A solution was found.
    #[non_exhaustive]
    Solved {
        /// The blank's moves.
        moves: Vec<Move>,
        /// Whether the algorithm proves that no solution is shorter. If moves differ in
        /// [cost](crate::Options::cost), this means that none is cheaper.
        shortest: bool,
    },
    /// No moves lead to the goal.
    Unsolvable,
    /// The board is solvable, but proven to need more than
    /// [`max_moves`](crate::Options::max_moves).
    TooLong,
    /// The board is solvable, but the algorithm ended with neither a solution nor a proof that the
    /// board needs too many moves.
    GaveUp(Cutoff),
}

/// The reason why a search ended with neither a solution nor a proof that there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cutoff {
    /// The search reached its [limit on expanded boards](crate::Limits::nodes).
    Nodes,
    /// The search reached its [time limit](crate::Limits::time).
    Time,
    /// The search reached its [memory limit](crate::Limits::memory).
    Memory,
    /// The system refused to give the search more memory.
    OutOfMemory,
    /// The search found no solution within its bound on moves, but has not ruled one out.
    Moves,
    /// IDA* reached its maximum depth of 4,000 moves. That happens only with a large weight, or a
    /// heuristic that overestimates.
    Depth,
    /// The search ran out of boards to expand, because it had dropped those that lead to the goal.
    DeadEnd,
    /// The search was [cancelled](crate::Cancel).
    Cancelled,
}

/// Counts of the work that a search did.
///
/// The counts do not depend on the number of threads, unless a time limit or a cancellation ends
/// the search. They can depend on earlier searches, because a solver first searches without pattern
/// tables, and opens or builds them only later. So with no limit on nodes, its first searches by
/// [`Auto`](crate::Algorithm::Auto) on 11 to 25 cells do more work than its later ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// The number of boards whose children were generated.
    pub expanded: u64,
    /// The number of children generated, whether or not they had been seen before.
    pub generated: u64,
    /// The maximum number of boards that waited at once to be expanded. For a search that stores
    /// only one path, this is the maximum length of that path.
    pub peak_frontier: usize,
}

impl Report {
    pub(crate) const UNSOLVABLE: Self =
        Self { outcome: Outcome::Unsolvable, at_least: None, effort: None };

    /// Makes the report for a case whose shortest solution is `moves`. The outcome is `TooLong` if
    /// that exceeds `max_moves`.
    pub(crate) fn shortest(moves: Vec<Move>, max_moves: Option<usize>) -> Self {
        let at_least = Some(moves.len());
        let outcome = match max_moves {
            Some(max) if moves.len() > max => Outcome::TooLong,
            _ => Outcome::Solved { moves, shortest: true },
        };
        Self { outcome, at_least, effort: None }
    }

    /// The solution, if one was found.
    pub fn moves(&self) -> Option<&[Move]> {
        match &self.outcome {
            Outcome::Solved { moves, .. } => Some(moves),
            _ => None,
        }
    }

    /// Whether a solution was found, by a method that proves it shortest.
    pub fn is_shortest(&self) -> bool {
        matches!(self.outcome, Outcome::Solved { shortest: true, .. })
    }
}

impl Outcome {
    /// Returns the name of this outcome in answers, such as the `status` field of JSON.
    #[cfg(feature = "judge")]
    pub(crate) fn status(&self) -> &'static str {
        match self {
            Self::Solved { .. } => "solved",
            Self::Unsolvable => "unsolvable",
            Self::TooLong => "too-long",
            Self::GaveUp(_) => "gave-up",
        }
    }
}

impl fmt::Display for Cutoff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Nodes => "it reached the limit on nodes",
            Self::Time => "it ran out of time",
            Self::Memory => "it reached the memory limit",
            Self::OutOfMemory => "the system ran out of memory",
            Self::Moves => "it found no solution short enough",
            Self::Depth => "its path grew too deep",
            Self::DeadEnd => "it came to a dead end",
            Self::Cancelled => "it was cancelled",
        })
    }
}

impl std::ops::AddAssign for Effort {
    fn add_assign(&mut self, more: Self) {
        self.expanded += more.expanded;
        self.generated += more.generated;
        self.peak_frontier = self.peak_frontier.max(more.peak_frontier);
    }
}
