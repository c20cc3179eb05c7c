//! The flags that tune and limit a search, and advice for when one gives up.

use super::values::seconds;
use crate::search::{Cutoff, Limits, Weight};
use crate::solver::Request;
use std::time::Duration;

#[derive(Clone, Copy, Default, clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags {
    /// A factor on the heuristic, for astar and idastar; above 1, solutions may be longer
    #[arg(long, value_name = "W")]
    pub weight: Option<Weight>,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, Default, clap::Args)]
#[command(next_help_heading = "Search")]
pub struct LimitFlags {
    /// Give up a case after expanding this many boards
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
    /// Give up a case after searching this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
}

impl SearchFlags {
    pub fn apply(self, request: &mut Request) {
        request.plan.weight = self.weight.unwrap_or_default();
        self.limits.apply(request);
    }
}

impl LimitFlags {
    pub fn apply(self, request: &mut Request) {
        request.limits = Limits { nodes: self.max_nodes, time: self.time_limit };
    }
}

pub fn advice(limit: Cutoff) -> String {
    let cause = match limit {
        Cutoff::Nodes => "it reached the limit on nodes; raise --max-nodes",
        Cutoff::Time => "it ran out of time; raise --time-limit",
        Cutoff::Memory => {
            "it has stored all the boards that it may; --algorithm idastar stores none"
        }
        Cutoff::Moves => {
            return "it found no solution short enough; raise --max-moves, or use --algorithm auto"
                .into();
        }
        Cutoff::DeadEnd => return "it came to a dead end; --algorithm auto never does".into(),
    };
    format!("{cause}, or use --algorithm rows for a quick solution that is not the shortest")
}
