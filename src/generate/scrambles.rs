//! `Scrambles`: boards that are made by random moves from the goal.

use super::Random;
use crate::puzzle::{Board, ValueError};
use std::fmt;
use std::ops::RangeInclusive;

/// The most moves in a scramble. That is more than it takes to mix any board.
const MAX_MOVES: usize = 1_000_000;

/// An endless iterator over boards that are some random moves from a goal. A seed gives the same
/// boards on every platform.
///
/// No move undoes the one before it. A board may still have a solution that is shorter than its
/// scramble. For boards at an exact distance, see [`RandomBoards`](crate::RandomBoards).
///
/// ```
/// use eight::{Goal, Scrambles, Shape, Solver};
///
/// let goal = Goal::Last.board(Shape::EIGHT);
/// for board in Scrambles::new(&goal, 5..=20, 1)?.take(100) {
///     assert!(matches!(Solver::new().distance(&board, &goal)?, Some(..=20)));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Scrambles {
    goal: Board,
    moves: RangeInclusive<usize>,
    /// For each cell, the cells next to it.
    neighbours: Vec<Vec<usize>>,
    random: Random,
}

impl Scrambles {
    /// Makes the iterator. Each board's number of moves is drawn evenly from `moves`. Fails if that
    /// range is empty, or goes above a million.
    pub fn new(goal: &Board, moves: RangeInclusive<usize>, seed: u64) -> Result<Self, ValueError> {
        if moves.is_empty() || *moves.end() > MAX_MOVES {
            return Err(ValueError::new("a scramble has from 0 to a million moves"));
        }
        let shape = goal.shape();
        let neighbours = (0..shape.cells())
            .map(|cell| shape.neighbours(cell).map(|(_, next)| next).collect())
            .collect();
        Ok(Self { goal: goal.clone(), moves, neighbours, random: Random::new(seed) })
    }
}

impl Iterator for Scrambles {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        let (min, max) = self.moves.clone().into_inner();
        let mut cells = self.goal.cells().to_vec();
        let mut blank = self.goal.blank();
        let mut came_from = None;
        for _ in 0..min + self.random.below(max - min + 1) {
            let around = &self.neighbours[blank];
            // To avoid stepping back, draw from all neighbours but the last. If that picks the cell
            // that the blank came from, take the last instead.
            let nth = self.random.below(around.len() - usize::from(came_from.is_some()));
            let next =
                if Some(around[nth]) == came_from { around[around.len() - 1] } else { around[nth] };
            cells.swap(blank, next);
            came_from = Some(std::mem::replace(&mut blank, next));
        }
        Some(Board::from_permutation(self.goal.shape(), cells))
    }
}

impl fmt::Debug for Scrambles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scrambles").field("moves", &self.moves).finish_non_exhaustive()
    }
}
