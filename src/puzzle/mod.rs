//! The sliding puzzle itself: boards, moves, goals, and the mathematics that the solver relies on.
//!
//! A *cell* is a position on a board. Cells are numbered from 0, row by row, which is called
//! *reading order*. Each cell holds a numbered *tile*, except for one *blank*, which is written 0.
//! A *move* is named for the direction in which the blank goes.
//!
//! - `board.rs` and `shape.rs` define the boards that can be solved, of up to 256 cells.
//! - `grid.rs` and `size.rs` define the boards that can be read, of up to 1,000 by 1,000 cells.
//! - `moves.rs` defines moves, `cost.rs` what they cost, and `goal.rs` the goals that have names.
//! - `parity.rs` decides whether one board can reach another, without a search.
//! - `rank.rs` numbers permutations, and `half_rank.rs` turns that number into a table index.
//! - `renaming.rs` and `symmetry.rs` transform boards so that one table serves many goals.
//! - `packed.rs` holds a small board in one `u64`, for inner loops.
//! - `error.rs` has the error for an invalid setting, and `serde.rs` has serialisation.

mod board;
mod cost;
mod error;
mod goal;
mod grid;
pub(crate) mod half_rank;
mod moves;
mod packed;
mod parity;
pub(crate) mod rank;
mod renaming;
mod serde;
mod shape;
mod size;
mod symmetry;
#[cfg(test)]
mod tests;

pub use board::{Board, BoardError};
pub use cost::Cost;
pub use error::ValueError;
pub use goal::Goal;
pub use grid::Grid;
pub use moves::{Move, MoveOrder, MoveSet};
pub(crate) use packed::Packed;
pub(crate) use parity::Flaw;
pub(crate) use renaming::Renaming;
pub use shape::Shape;
pub use size::Size;
pub(crate) use symmetry::Symmetry;

/// A start board and its goal.
pub(crate) type Pair = (Board, Board);
/// A start and its goal, as grids.
#[cfg(feature = "cli")]
pub(crate) type GridPair = (Grid, Grid);

/// Converts a start board and its goal to grids.
#[cfg(feature = "cli")]
pub(crate) fn grids((start, goal): &Pair) -> GridPair {
    (start.into(), goal.into())
}
