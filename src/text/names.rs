//! The names of goals, algorithms and heuristics, which every front end shares.

use super::excerpt;
use crate::puzzle::{Board, Goal, Shape};
use crate::search::{Algorithm, Heuristic, Weight};
use std::str::FromStr;

/// No [`Goal`], [`Algorithm`] or [`Heuristic`] has the name that was parsed.
///
/// ```
/// let error = "spiral".parse::<eight::Goal>().unwrap_err();
/// assert_eq!(error.to_string(), r#"no goal is called "spiral"; the names are last, first, snail"#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no {kind} is called {}; the names are {}", excerpt(name), known.join(", "))]
pub struct UnknownName {
    kind: &'static str,
    name: String,
    known: Vec<&'static str>,
}

fn find<T: Clone>(
    kind: &'static str,
    name: &str,
    all: &[T],
    name_of: fn(&T) -> &'static str,
) -> Result<T, UnknownName> {
    let found = all.iter().find(|item| name.eq_ignore_ascii_case(name_of(item))).cloned();
    found.ok_or_else(|| UnknownName {
        kind,
        name: name.into(),
        known: all.iter().map(name_of).collect(),
    })
}

impl Goal {
    /// Every goal that has a name.
    pub const ALL: &[Self] = &[Self::Last, Self::First, Self::Snail];

    /// Each goal's name, and its board.
    pub(crate) fn named(shape: Shape) -> impl Iterator<Item = (&'static str, Board)> {
        Self::ALL.iter().map(move |goal| (goal.name(), goal.board(shape)))
    }

    /// The name from which it parses, such as `snail`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Last => "last",
            Self::First => "first",
            Self::Snail => "snail",
        }
    }
}

impl Algorithm {
    /// Every algorithm, with its default settings.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Bfs,
        Self::Bibfs,
        Self::Dfs,
        Self::Iddfs,
        Self::LayerBest { heuristic: Heuristic::Manhattan },
        Self::Greedy { heuristic: Heuristic::Manhattan },
        Self::AStar { heuristic: Heuristic::Manhattan, weight: Weight::ONE },
        Self::IdaStar { heuristic: Heuristic::Manhattan, weight: Weight::ONE },
        Self::Rows,
        Self::Beam { width: None },
    ];

    /// The name from which it parses, with its default settings.
    ///
    /// ```
    /// use eight::{Algorithm, Weight};
    ///
    /// let astar: Algorithm = "astar".parse()?;
    /// let tuned = astar.with_heuristic("linear-conflict".parse()?).expect("A* takes one");
    /// assert_eq!(tuned.name(), "astar");
    /// assert!(Algorithm::Bfs.with_weight(Weight::ONE).is_none());
    /// # Ok::<(), eight::UnknownName>(())
    /// ```
    pub fn name(&self) -> &'static str {
        match self {
            Self::Auto | Self::AutoWith { .. } => "auto",
            Self::Bfs => "bfs",
            Self::Bibfs => "bibfs",
            Self::Dfs => "dfs",
            Self::Iddfs => "iddfs",
            Self::LayerBest { .. } => "layer-best",
            Self::Greedy { .. } => "greedy",
            Self::AStar { .. } => "astar",
            Self::IdaStar { .. } => "idastar",
            Self::Rows => "rows",
            Self::Beam { .. } => "beam",
        }
    }
}

impl Heuristic {
    /// Every built-in heuristic.
    pub const ALL: &[Self] =
        &[Self::Blank, Self::Misplaced, Self::Manhattan, Self::LinearConflict, Self::Patterns];

    /// The name from which it parses, such as `linear-conflict`; or `custom`, which does not parse.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Blank => "blank",
            Self::Misplaced => "misplaced",
            Self::Manhattan => "manhattan",
            Self::LinearConflict => "linear-conflict",
            Self::Patterns => "patterns",
            Self::Custom(_) => "custom",
        }
    }
}

impl FromStr for Goal {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        find("goal", name, Self::ALL, |goal| goal.name())
    }
}

impl FromStr for Algorithm {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        find("algorithm", name, Self::ALL, Self::name)
    }
}

impl FromStr for Heuristic {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        find("heuristic", name, Self::ALL, Self::name)
    }
}
