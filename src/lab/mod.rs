//! Compares algorithms, and audits heuristics, against exact distances.

mod audit;
#[cfg(feature = "cli")]
mod compare;
#[cfg(test)]
mod tests;

pub use audit::{Audit, Estimate, Violations};
#[cfg(feature = "cli")]
pub(crate) use compare::{Distances, Summary, Trial};
