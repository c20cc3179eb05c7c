use crate::search::{Heuristic, Limits, Plan};

/// What is asked of the solver for each case.
#[derive(Clone, Copy, Debug, Default)]
pub struct Request {
    pub plan: Plan,
    /// `None` is the best there is for `auto`, and Manhattan distance otherwise.
    pub heuristic: Option<Heuristic>,
    pub limits: Limits,
    pub traces: bool,
}

impl Request {
    /// For an answer that is only nice to have: the search gives up within a second or two.
    pub fn best_effort(mut self) -> Self {
        self.limits.nodes = Some(20_000_000);
        self
    }

    pub fn within(mut self, max_moves: Option<usize>) -> Self {
        self.plan.max_moves = max_moves;
        self
    }
}
