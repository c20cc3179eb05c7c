//! The puzzle itself: shapes, boards, moves, goals and ranks.

mod board;
mod goal;
pub(crate) mod half_rank;
mod moves;
mod packed;
pub(crate) mod rank;
mod renaming;
mod serde;
mod shape;
mod symmetry;
#[cfg(test)]
mod tests;

pub use board::{Board, BoardError};
pub use goal::Goal;
pub use moves::{Move, MoveOrder, MoveOrderError, MoveSet, ParseMoveError};
pub(crate) use packed::Packed;
pub(crate) use renaming::Renaming;
pub use shape::{Shape, ShapeError};
pub(crate) use symmetry::Symmetry;

/// A start and its goal.
pub(crate) type Pair = (Board, Board);
