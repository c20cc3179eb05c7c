use crate::puzzle::Move;

/// What became of a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// `shortest` is true only where that is proven.
    Solved {
        moves: Vec<Move>,
        shortest: bool,
    },
    Unsolvable,
    /// Solvable, but proven to need more moves than were allowed.
    TooLong,
    GaveUp(Cutoff),
}

impl Outcome {
    /// The outcome of a case with this shortest solution.
    pub fn shortest(moves: Vec<Move>, max_moves: Option<usize>) -> Self {
        match max_moves {
            Some(most) if moves.len() > most => Self::TooLong,
            _ => Self::Solved { moves, shortest: true },
        }
    }

    pub fn status(&self) -> &'static str {
        match self {
            Self::Solved { .. } => "solved",
            Self::Unsolvable => "unsolvable",
            Self::TooLong => "too-long",
            Self::GaveUp(_) => "gave-up",
        }
    }

    pub fn moves(&self) -> Option<&[Move]> {
        match self {
            Self::Solved { moves, .. } => Some(moves),
            _ => None,
        }
    }
}

/// What ended a search that has neither a solution nor a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cutoff {
    Nodes,
    Time,
    Memory,
    Moves,
    DeadEnd,
}

/// The work of one search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effort {
    pub expanded: u64,
    pub generated: u64,
    pub peak_frontier: usize,
}

/// An outcome, and the work behind it if that was a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Report {
    pub outcome: Outcome,
    pub effort: Option<Effort>,
}

impl From<Outcome> for Report {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, effort: None }
    }
}

impl std::ops::AddAssign for Effort {
    fn add_assign(&mut self, more: Self) {
        self.expanded += more.expanded;
        self.generated += more.generated;
        self.peak_frontier = self.peak_frontier.max(more.peak_frontier);
    }
}
