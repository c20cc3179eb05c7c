//! Tests the library through its public interface alone. The suite builds without any Cargo
//! feature, and the few tests that need one are gated on it. This file has the boards and helpers
//! they share.

mod beam;
mod bulk;
mod costs;
mod errors;
mod guided;
mod learning;
mod limits;
mod plain;
#[cfg(feature = "judge")]
mod puzzles;
mod questions;
#[cfg(feature = "judge")]
mod reference;
mod tables;

use eight::{Board, Goal, RandomBoards, Shape, Solver};

/// A 5x5 board that no exact search here can solve.
const HOPELESS: &str = "0 20 17 24 12 6 13 21 16 7 23 15 18 8 3 5 10 11 19 14 2 22 1 9 4";

/// A 3x5 board that is hard enough to make the solver build pattern tables. The tables for this
/// shape are small.
const NEEDS_PATTERN_TABLES: &str = "13 8 12 11 5/3 9 4 14 1/6 7 2 0 10";

fn solver(threads: usize) -> Solver {
    Solver::builder().threads(threads).build()
}

/// Parses a start board, and returns it with the goal of its shape that has the blank last.
fn case(text: &str) -> (Board, Board) {
    let start: Board = text.parse().unwrap();
    let goal = Goal::Last.board(start.shape());
    (start, goal)
}

/// Returns every board of a shape, solvable or not, in order of rank.
fn every_board(shape: Shape) -> impl Iterator<Item = Board> {
    (0..).map_while(move |rank| Board::unrank(shape, rank))
}

/// Returns `count` random boards that can reach `goal`. The seed is fixed.
fn solvable(goal: &Board, count: usize) -> Vec<Board> {
    let boards = RandomBoards::builder(goal, 1).build(&solver(1)).unwrap();
    boards.take(count).map(Result::unwrap).collect()
}
