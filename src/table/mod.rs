//! Tables: how they are built, stored and read.

mod bfs;
pub(crate) mod catalogue;
mod census;
mod disk;
mod error;
pub(crate) mod file;
pub(crate) mod full;
mod paths;
pub(crate) mod patterns;
#[cfg(test)]
mod tests;
mod verified;
mod walk;

pub(crate) use bfs::Built;
pub(crate) use census::Census;
pub(crate) use disk::save;
pub(crate) use error::{Cause, TableError};
pub(crate) use file::{Key, Kind};
pub(crate) use paths::{Path, Paths};
pub(crate) use patterns::{Group, PatternTables, Places};
pub(crate) use verified::Table;
