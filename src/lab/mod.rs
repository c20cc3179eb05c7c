//! Compares algorithms, and audits heuristics, against exact distances.

mod audit;
mod compare;
#[cfg(test)]
mod tests;

pub use audit::{Audit, Estimate, Violations};
pub(crate) use compare::{Summary, Trial};
