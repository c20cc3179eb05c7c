//! Bytes in, answers out, in order.
//!
//! Threads take turns to read a batch, answer theirs at the same time, and write in turn. Once
//! the reader has seen enough 3x3 cases, text that repeats a case's layout takes the fast path:
//! `layout` lifts the boards out, `lookup` finds their paths, and `stencil` spells the answers.

mod feed;
mod job;
mod lookup;
mod pipeline;
#[cfg(test)]
mod tests;

pub(crate) use job::{BatchError, Job, Remark};
