//! Estimates of the moves that remain. None of them ever overestimates.

mod conflicts;
mod patterns;
mod sum;

use super::task::{Cells, Slide};
use crate::puzzle::Board;
use crate::table::{PatternTables, TableError};
use conflicts::Conflicts;
use patterns::Patterns;
use std::str::FromStr;
use sum::Sum;

/// A heuristic for one start and goal. It follows the search move by move, which is far cheaper
/// than looking at each board afresh.
pub trait Evaluator: Sync {
    /// What it remembers of a board.
    type Memo: Copy + Send + Sync;

    fn start(&self) -> Self::Memo;
    /// `cells` is the board after the slide.
    fn after(&self, before: &Self::Memo, cells: &impl Cells, slide: Slide) -> Self::Memo;
    fn estimate(memo: &Self::Memo) -> u32;

    /// As `after`, for a board that is of no use unless `is_low` holds for its estimate.
    #[inline]
    fn after_if(
        &self,
        before: &Self::Memo,
        cells: &impl Cells,
        slide: Slide,
        mut is_low: impl FnMut(u32) -> bool,
    ) -> Option<Self::Memo> {
        Some(self.after(before, cells, slide)).filter(|memo| is_low(Self::estimate(memo)))
    }
}

/// The heuristics by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Heuristic {
    Blank,
    Misplaced,
    #[default]
    Manhattan,
    LinearConflict,
    Patterns,
}

impl Heuristic {
    pub const NAMED: [(&str, Self); 5] = [
        ("blank", Self::Blank),
        ("misplaced", Self::Misplaced),
        ("manhattan", Self::Manhattan),
        ("linear-conflict", Self::LinearConflict),
        ("patterns", Self::Patterns),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

/// Any of the heuristics, made for one start and goal.
pub enum AnyEvaluator<'a> {
    Sum(Sum),
    Conflicts(Box<Conflicts>),
    Patterns(Box<Patterns<'a>>),
}

impl<'a> AnyEvaluator<'a> {
    /// `tables` are those for the goal; only [`Heuristic::Patterns`] needs them.
    pub fn new(
        heuristic: Heuristic,
        start: &Board,
        goal: &Board,
        tables: Option<&'a PatternTables>,
    ) -> Result<Self, TableError> {
        Ok(match heuristic {
            Heuristic::Blank => Self::Sum(Sum::blank(start, goal)),
            Heuristic::Misplaced => Self::Sum(Sum::misplaced(start, goal)),
            Heuristic::Manhattan => Self::Sum(Sum::manhattan(start, goal)),
            Heuristic::LinearConflict => Self::Conflicts(Conflicts::new(start, goal).into()),
            Heuristic::Patterns => Self::Patterns(
                Patterns::new(start, goal, tables.expect("the caller has found them"))?.into(),
            ),
        })
    }

    /// The estimate for the start.
    pub fn value(&self) -> u32 {
        match self {
            Self::Sum(sum) => sum.start(),
            Self::Conflicts(conflicts) => conflicts.start(),
            Self::Patterns(patterns) => Patterns::estimate(&patterns.start()),
        }
    }
}

/// A factor on the estimate, in thousandths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Weight(u32);

impl Weight {
    pub const ONE: Self = Self(1000);

    /// Rounds down.
    #[inline]
    pub fn times(self, estimate: u32) -> u32 {
        if self == Self::ONE {
            estimate
        } else {
            (u64::from(estimate) * u64::from(self.0) / 1000) as u32
        }
    }
}

impl Default for Weight {
    fn default() -> Self {
        Self::ONE
    }
}

impl FromStr for Weight {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let weight = text.parse::<f64>().ok().filter(|weight| (0.0..=1000.0).contains(weight));
        weight
            .map(|weight| Self((weight * 1000.0).round() as u32))
            .ok_or("a weight is a number from 0 to 1000")
    }
}
