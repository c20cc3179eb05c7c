//! Tools for studying the puzzle and its algorithms. The four files are independent.
//!
//! | File | Job |
//! |---|---|
//! | `audit.rs` | Tests a heuristic against the true distance of every solvable board |
//! | `compare.rs` | Measures algorithms on the same boards, for `eight compare` |
//! | `evaluate.rs` | Lets an agent play many boards, and scores it |
//! | `proof.rs` | Explains by parity why a board is unsolvable |

mod audit;
#[cfg(feature = "cli")]
mod compare;
mod evaluate;
mod proof;
#[cfg(test)]
mod tests;

pub use audit::{Audit, Estimate, Violations};
#[cfg(feature = "cli")]
pub(crate) use compare::{Measurement, Summary, TrueDistances};
pub use evaluate::{Episodes, Score};
pub use proof::ParityProof;
