//! Seeded random boards.

mod random;

pub(crate) use random::Random;
