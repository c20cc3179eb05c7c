//! The flags that choose, tune and limit a search.

use super::status::Usage;
use super::values::{megabytes, positive, seconds};
use crate::search::{Algorithm, Heuristic, Limits, Weight};
use std::num::NonZeroUsize;
use std::time::Duration;
use strum::{Display, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Default, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum AlgorithmName {
    #[default]
    Auto,
    Bfs,
    Bibfs,
    Dfs,
    Iddfs,
    LayerBest,
    Greedy,
    Astar,
    Idastar,
    Rows,
    Beam,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum HeuristicName {
    Blank,
    Misplaced,
    #[default]
    Manhattan,
    LinearConflict,
    Patterns,
}

impl AlgorithmName {
    /// The algorithm, with those of the settings that it takes.
    pub fn with(self, chosen: Option<HeuristicName>, flags: SearchFlags) -> Algorithm {
        let (heuristic, weight) =
            (chosen.unwrap_or_default().into(), flags.weight.unwrap_or_default());
        match self {
            Self::Auto if chosen.is_none() => Algorithm::Auto,
            Self::Auto => Algorithm::AutoWith { heuristic },
            Self::Bfs => Algorithm::Bfs,
            Self::Bibfs => Algorithm::Bibfs,
            Self::Dfs => Algorithm::Dfs,
            Self::Iddfs => Algorithm::Iddfs,
            Self::LayerBest => Algorithm::LayerBest { heuristic },
            Self::Greedy => Algorithm::Greedy { heuristic },
            Self::Astar => Algorithm::AStar { heuristic, weight },
            Self::Idastar => Algorithm::IdaStar { heuristic, weight },
            Self::Rows => Algorithm::Rows,
            Self::Beam => Algorithm::Beam { width: flags.width },
        }
    }
}

impl From<HeuristicName> for Heuristic {
    fn from(name: HeuristicName) -> Self {
        match name {
            HeuristicName::Blank => Self::Blank,
            HeuristicName::Misplaced => Self::Misplaced,
            HeuristicName::Manhattan => Self::Manhattan,
            HeuristicName::LinearConflict => Self::LinearConflict,
            HeuristicName::Patterns => Self::Patterns,
        }
    }
}

#[derive(Clone, Copy, Default, clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags {
    /// A factor on the heuristic, for astar and idastar; above 1, solutions may be longer
    #[arg(long, value_name = "W")]
    pub weight: Option<Weight>,
    /// The boards that beam keeps of each layer, which fixes its answer [default: as many as --time-limit allows, or about a second's worth]
    #[arg(long, value_name = "N", value_parser = positive)]
    pub width: Option<NonZeroUsize>,
    #[command(flatten)]
    pub limits: LimitFlags,
}

#[derive(Clone, Copy, Default, clap::Args)]
#[command(next_help_heading = "Search")]
pub struct LimitFlags {
    /// Give up a case after expanding this many boards; beam narrows to fit
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
    /// Give up a case after searching this long; beam answers with the best that it has
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Give up a case when its boards fill this many megabytes, or narrow a beam to fit; under 64, also use no pattern tables [default: 1024]
    #[arg(long, value_name = "MB", value_parser = megabytes)]
    memory_limit: Option<usize>,
}

impl SearchFlags {
    pub fn check_width(self, algorithms: &[AlgorithmName]) -> Result<(), Usage> {
        let is_unused = self.width.is_some() && !algorithms.contains(&AlgorithmName::Beam);
        if is_unused { Err(Usage("--width is for --algorithm beam".into())) } else { Ok(()) }
    }
}

impl From<LimitFlags> for Limits {
    fn from(flags: LimitFlags) -> Self {
        let mut limits = Self::new();
        (limits.nodes, limits.time) = (flags.max_nodes, flags.time_limit);
        limits.memory = flags.memory_limit.unwrap_or(limits.memory);
        limits
    }
}
