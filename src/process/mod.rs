//! Other people's programs, run as a judge runs them.

mod group;
mod program;

pub(crate) use group::end_all_programs;
pub(crate) use program::Program;
