//! The front door: answers a case by parity, from a table, or by search.

mod solutions;

pub(crate) use solutions::Solutions;

use crate::puzzle::{Board, Limit, Move, Order, Outcome, Report};
use crate::table::{Store, TableError};

/// Finds shortest solutions.
pub struct Solver {
    store: Store,
}

/// Why a [`Solver`] has neither a solution nor a proof that there is none.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct SolveError(Failure);

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Table(TableError),
    #[error("the search gave up: this board is too hard to solve optimally")]
    GaveUp,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    pub order: Order,
    pub max_moves: Option<usize>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver that shares the command's table directory.
    pub fn new() -> Self {
        Self::with_store(Store::new(None, Store::default_directory(), |_| ()))
    }

    pub(crate) fn with_store(store: Store) -> Self {
        Self { store }
    }

    pub(crate) fn store(&self) -> &Store {
        &self.store
    }

    /// The first shortest solution in the order `udlr`, or `None` if the goal cannot be reached.
    pub fn solve(&self, start: &Board, goal: &Board) -> Result<Option<Vec<Move>>, SolveError> {
        match self
            .answer(start, goal, &Request::default())
            .map_err(|error| SolveError(Failure::Table(error)))?
            .outcome
        {
            Outcome::Solved { moves, .. } => Ok(Some(moves)),
            Outcome::Unsolvable => Ok(None),
            Outcome::TooLong | Outcome::GaveUp(_) => Err(SolveError(Failure::GaveUp)),
        }
    }

    /// Whether a case like this one takes a search, which may be long.
    pub(crate) fn searches(&self, goal: &Board, _request: &Request) -> bool {
        goal.shape().cells() > 10
    }

    pub(crate) fn answer(
        &self,
        start: &Board,
        goal: &Board,
        request: &Request,
    ) -> Result<Report, TableError> {
        let table = self.store.full(goal)?;
        if !start.can_reach(goal) {
            return Ok(Outcome::Unsolvable.into());
        }
        let Some(table) = table else { return Ok(Outcome::GaveUp(Limit::Nodes).into()) };
        let moves = table.walk(start, goal, request.order)?;
        Ok(Outcome::shortest(moves, request.max_moves).into())
    }
}
