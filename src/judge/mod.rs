//! Online judges, as data.

mod preset;
mod problem;

pub(crate) use preset::{Accept, Preset};
pub(crate) use problem::Problem;
