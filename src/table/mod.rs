//! Precomputed tables: how they are built, stored and read.
//!
//! Two sorts have files. A *full table* has an entry for every solvable board of a shape of up to
//! 12 cells, so it gives solutions without a search. *Pattern tables* give a search a lower bound
//! on the distance, for shapes of up to 25 cells.
//!
//! - `bfs.rs` is the breadth-first search from the goal that builds both sorts.
//! - `full.rs` builds a full table, with `reorder.rs` to apply a move to a rank.
//! - `walk.rs` reads a solution out of a full table.
//! - `patterns/` builds and reads pattern tables.
//! - `catalogue.rs` says which table serves a goal, and how large that table is.
//! - `file.rs` defines the file format, and `verified.rs` has `Table`, which holds a checked file.
//! - `disk.rs` opens and saves table files.
//! - `census.rs` uses the same breadth-first search to list boards by their distance.
//! - `costs.rs` builds a table that is never saved, for moves that cost the number of their tile.
//! - `memory.rs` checks that there is enough memory for a build, and `error.rs` has the errors.

mod bfs;
pub(crate) mod catalogue;
mod census;
mod costs;
#[cfg(feature = "files")]
mod disk;
mod error;
pub(crate) mod file;
pub(crate) mod full;
mod memory;
pub(crate) mod patterns;
pub(crate) mod reorder;
#[cfg(test)]
mod tests;
mod verified;
mod walk;

pub(crate) use bfs::Cancelled;
#[cfg(feature = "judge")]
pub(crate) use bfs::{Progress, for_each_member};
pub(crate) use census::Census;
pub(crate) use costs::CostTable;
#[cfg(feature = "cli")]
pub(crate) use disk::Draft;
#[cfg(all(feature = "files", feature = "judge"))]
pub(crate) use disk::map;
pub use error::{TableError, TableErrorKind};
pub use file::Damage;
pub(crate) use file::{Key, Kind};
pub(crate) use memory::ensure_memory;
pub(crate) use patterns::{Group, PatternTables, Placements};
pub use verified::Table;
