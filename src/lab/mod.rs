//! Compares algorithms, and audits heuristics, against exact distances.

mod audit;
mod compare;
#[cfg(test)]
mod tests;

pub(crate) use audit::{Audit, Tally};
pub(crate) use compare::{Contender, Summary, Trial};
