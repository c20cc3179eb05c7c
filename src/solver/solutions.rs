//! Every shortest solution of a case.

use super::{Failure, Request, Solver};
use crate::puzzle::{Board, Move};
use crate::search::Outcome;

use std::collections::HashMap;

/// The boards that lie on shortest solutions.
pub struct Solutions {
    start: Board,
    forks: HashMap<Board, Fork>,
}

struct Fork {
    /// The moves that stay on a shortest solution, in the letter order.
    nearer: Vec<(Move, Board)>,
    count: u128,
}

impl Solutions {
    /// `known` is one shortest solution. The result is `None` if a search gave up.
    pub fn find(
        solver: &Solver,
        start: &Board,
        goal: &Board,
        known: &[Move],
        request: &Request,
    ) -> Result<Option<Self>, Failure> {
        let mut solutions = Self { start: start.clone(), forks: HashMap::new() };
        let within = |board: &Board, moves| {
            solver.answer(board, goal, &request.within(Some(moves))).map(|report| report.outcome)
        };
        Ok(solutions.explore(start, known, request.plan.order.0, &within)?.map(|_| solutions))
    }

    fn explore(
        &mut self,
        board: &Board,
        known: &[Move],
        order: [Move; 4],
        within: &impl Fn(&Board, usize) -> Result<Outcome, Failure>,
    ) -> Result<Option<u128>, Failure> {
        if let Some(fork) = self.forks.get(board) {
            return Ok(Some(fork.count));
        }
        let mut fork = Fork { nearer: Vec::new(), count: known.is_empty().into() };
        for step in order {
            let mut next = board.clone();
            let (Some((&first, rest)), Some(_)) = (known.split_first(), next.slide(step)) else {
                continue;
            };
            let onward = match if step == first {
                Outcome::shortest(rest.to_vec(), None)
            } else {
                within(&next, rest.len())?
            } {
                Outcome::Solved { moves, .. } => moves,
                Outcome::GaveUp(_) => return Ok(None),
                Outcome::TooLong | Outcome::Unsolvable => continue,
            };
            let Some(count) = self.explore(&next, &onward, order, within)? else { return Ok(None) };
            fork.count += count;
            fork.nearer.push((step, next));
        }
        Ok(Some(self.forks.entry(board.clone()).or_insert(fork).count))
    }

    pub fn count(&self) -> u128 {
        self.forks[&self.start].count
    }

    pub fn first_moves(&self) -> impl Iterator<Item = Move> {
        self.forks[&self.start].nearer.iter().map(|&(step, _)| step)
    }

    /// The solutions in the letter order.
    pub fn iter(&self) -> impl Iterator<Item = Vec<Move>> {
        (0..self.count()).map(|mut nth| {
            let (mut fork, mut moves) = (&self.forks[&self.start], Vec::new());
            let mut branches = fork.nearer.iter();
            while let Some((step, next)) = branches.next() {
                fork = &self.forks[next];
                if nth < fork.count {
                    moves.push(*step);
                    branches = fork.nearer.iter();
                } else {
                    nth -= fork.count;
                }
            }
            moves
        })
    }
}
