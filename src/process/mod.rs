//! Other people's programs, run as a judge runs them.

mod program;

pub(crate) use program::{Program, end_all_programs};
