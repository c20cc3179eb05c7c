//! Generates random boards from a seed. A seed gives the same boards on every platform.
//!
//! | File | Job |
//! |---|---|
//! | `boards.rs`, `error.rs` | The public iterator `RandomBoards`, its builder and its errors |
//! | `generator.rs` | Draws cases: picks a goal and a parity, and avoids repeats |
//! | `pool.rs` | Draws a solvable board whose distance is in a range |
//! | `scrambles.rs` | Makes boards by random moves from the goal |
//! | `random.rs` | The seeded random numbers and shuffles that the others use |

mod boards;
mod error;
mod generator;
mod pool;
mod random;
mod scrambles;

pub use boards::{RandomBoards, RandomBoardsBuilder};
pub use error::GenerateError;
pub use generator::Solvable;
pub(crate) use generator::{CaseRequest, Generator};
#[cfg(feature = "cli")]
pub(crate) use pool::boards_at;
pub(crate) use random::Random;
pub use scrambles::Scrambles;
