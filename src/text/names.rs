//! The names of goals, algorithms, heuristics and the like, such as `snail` and `astar`. The
//! command and the library both parse them here.

use super::excerpt;
#[cfg(feature = "judge")]
use crate::puzzle::{Board, Shape};
use crate::puzzle::{Cost, Goal, ValueError};
use crate::search::{Algorithm, GoalTest, Heuristic, Weight};
use std::str::FromStr;

/// Names that textbooks use, each after the name that `eight` prints.
const ALIASES: [(&str, &str); 3] = [("astar", "a*"), ("idastar", "ida*"), ("misplaced", "hamming")];

/// Returns the other names that are read as `name`.
pub fn aliases(name: &str) -> impl Iterator<Item = &'static str> {
    ALIASES.into_iter().filter(move |(usual, _)| *usual == name).map(|(_, alias)| alias)
}

/// Returns the item of `all` that has this name or alias, ignoring ASCII case. The error lists the
/// valid names, and calls the item a `kind`, such as "goal".
pub fn find<T: Clone>(
    kind: &'static str,
    name: &str,
    all: &[T],
    name_of: fn(&T) -> &'static str,
) -> Result<T, ValueError> {
    let is_meant = |own| aliases(own).chain([own]).any(|it| name.eq_ignore_ascii_case(it));
    let found = all.iter().find(|item| is_meant(name_of(item))).cloned();
    found.ok_or_else(|| {
        let known = Vec::from_iter(all.iter().map(name_of)).join(", ");
        ValueError::new(format!("no {kind} is called {}; the names are {known}", excerpt(name)))
    })
}

impl Goal {
    /// Every goal that has a name.
    pub const ALL: &[Self] = &[Self::Last, Self::First, Self::Snail];

    /// Returns each named goal, with its board in this shape.
    #[cfg(feature = "judge")]
    pub(crate) fn named(shape: Shape) -> impl Iterator<Item = (Self, Board)> {
        Self::ALL.iter().map(move |&goal| (goal, goal.board(shape)))
    }

    /// Returns the name that parses to this goal, such as `snail`.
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
        Self::Ucs,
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

    /// Returns the algorithm's name. Parsing that name gives the algorithm with its default
    /// settings.
    ///
    /// ```
    /// use eight::{Algorithm, Weight};
    ///
    /// let astar: Algorithm = "astar".parse()?;
    /// let tuned = astar.with_heuristic("linear-conflict".parse()?).expect("A* takes one");
    /// assert_eq!(tuned.name(), "astar");
    /// assert!(Algorithm::Bfs.with_weight(Weight::ONE).is_none());
    /// # Ok::<(), eight::ValueError>(())
    /// ```
    pub fn name(&self) -> &'static str {
        match self {
            Self::Auto | Self::AutoWith { .. } => "auto",
            Self::Bfs => "bfs",
            Self::Ucs => "ucs",
            Self::Bibfs => "bibfs",
            Self::Dfs => "dfs",
            Self::Iddfs => "iddfs",
            Self::LayerBest { .. } => "layer-best",
            Self::Greedy { .. } => "greedy",
            Self::AStar { .. } => "astar",
            Self::IdaStar { .. } => "idastar",
            Self::Rows => "rows",
            Self::Beam { .. } | Self::BeamWith { .. } => "beam",
        }
    }
}

impl Heuristic {
    /// Every built-in heuristic.
    pub const ALL: &[Self] = &[
        Self::Blank,
        Self::Misplaced,
        Self::Euclidean,
        Self::Manhattan,
        Self::LinearConflict,
        Self::Patterns,
    ];

    /// Returns the name that parses to this heuristic, such as `linear-conflict`. A custom
    /// heuristic is called `custom`, which does not parse.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Blank => "blank",
            Self::Misplaced => "misplaced",
            Self::Euclidean => "euclidean",
            Self::Manhattan => "manhattan",
            Self::LinearConflict => "linear-conflict",
            Self::Patterns => "patterns",
            Self::Custom(_) => "custom",
        }
    }
}

impl Cost {
    /// Every kind of cost.
    pub const ALL: &[Self] = &[Self::Unit, Self::Tile];

    /// Returns the name that parses to this cost, such as `tile`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unit => "unit",
            Self::Tile => "tile",
        }
    }
}

impl FromStr for Cost {
    type Err = ValueError;

    fn from_str(name: &str) -> Result<Self, ValueError> {
        find("cost", name, Self::ALL, |cost| cost.name())
    }
}

impl GoalTest {
    /// Both goal tests.
    pub const ALL: &[Self] = &[Self::Expansion, Self::Generation];

    /// Returns the name that parses to this goal test, such as `generation`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Expansion => "expansion",
            Self::Generation => "generation",
        }
    }
}

impl FromStr for GoalTest {
    type Err = ValueError;

    fn from_str(name: &str) -> Result<Self, ValueError> {
        find("goal test", name, Self::ALL, |test| test.name())
    }
}

impl FromStr for Goal {
    type Err = ValueError;

    fn from_str(name: &str) -> Result<Self, ValueError> {
        find("goal", name, Self::ALL, |goal| goal.name())
    }
}

impl FromStr for Algorithm {
    type Err = ValueError;

    fn from_str(name: &str) -> Result<Self, ValueError> {
        find("algorithm", name, Self::ALL, Self::name)
    }
}

impl FromStr for Heuristic {
    type Err = ValueError;

    fn from_str(name: &str) -> Result<Self, ValueError> {
        find("heuristic", name, Self::ALL, Self::name)
    }
}
