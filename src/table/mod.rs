//! Tables: how they are built, stored and walked.

mod bfs;
mod disk;
mod error;
pub(crate) mod file;
pub(crate) mod full;
mod paths;
mod store;
#[cfg(test)]
mod tests;
mod verified;
mod walk;

pub(crate) use bfs::{Built, Progress};
pub(crate) use disk::save;
pub(crate) use error::Cause;
pub(crate) use error::TableError;
pub(crate) use file::{Key, Kind};
pub(crate) use paths::{Path, Paths};
pub(crate) use store::{Notice, Store};
pub(crate) use verified::Table;

/// Runs the search behind a table.
pub(crate) fn build(key: Key, progress: Progress) -> Built {
    full::build(key.shape, key.blank, progress)
}

/// The best table that can be built for a goal.
pub(crate) fn best_key(goal: &crate::puzzle::Board) -> Option<Key> {
    (goal.shape().cells() <= full::MOST_CELLS).then(|| Key {
        shape: goal.shape(),
        blank: goal.blank(),
        kind: Kind::Full,
    })
}

pub(crate) fn entry_count(key: Key) -> u64 {
    crate::puzzle::rank::factorial(key.shape.cells()) / 2
}
