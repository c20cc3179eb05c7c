//! The flags that choose, tune and limit a search.

use super::usage::Usage;
use super::values::{megabytes, one_of, positive, seconds};
use crate::search::{Algorithm, GoalTest, Heuristic, Limits, Options, Weight};
use clap::builder::TypedValueParser;
use std::num::NonZeroUsize;
use std::time::Duration;

pub fn algorithms() -> impl TypedValueParser<Value = Algorithm> {
    one_of(Algorithm::ALL, Algorithm::name)
}

pub fn heuristics() -> impl TypedValueParser<Value = Heuristic> {
    one_of(Heuristic::ALL, Heuristic::name)
}

#[derive(Clone, Copy, Default, clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags {
    /// A factor on the heuristic, for astar and idastar
    ///
    /// Above 1, the search is faster, but its solution may be longer.
    #[arg(long, value_name = "W")]
    pub weight: Option<Weight>,
    /// The number of boards that beam keeps in each layer
    ///
    /// A given width always gives the same answer. By default it is as wide as --time-limit allows,
    /// or about a second's worth.
    #[arg(long, value_name = "N", value_parser = positive)]
    pub width: Option<NonZeroUsize>,
    /// When bfs and dfs test for the goal [default: expansion]
    ///
    /// With `generation`, a board is tested as soon as it is made. That finds the same solution
    /// with less work.
    #[arg(long, value_name = "WHEN", value_parser = one_of(GoalTest::ALL, |test| test.name()))]
    goal_test: Option<GoalTest>,
    #[command(flatten)]
    pub limits: LimitFlags,
}

#[derive(Clone, Copy, Default, clap::Args)]
#[command(next_help_heading = "Search")]
pub struct LimitFlags {
    /// Give up a case after expanding this many boards
    ///
    /// Beam does not give up, but keeps fewer boards at each depth to stay within this.
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
    /// Give up a case after searching this long
    ///
    /// Beam does not give up, but prints the best solution so far.
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Give up a case at this many megabytes [default: 1024]
    ///
    /// Beam does not give up, but keeps fewer boards at each depth. Under 64 MB, no pattern tables
    /// are used.
    #[arg(long, value_name = "MB", value_parser = megabytes)]
    memory_limit: Option<usize>,
}

impl SearchFlags {
    /// Returns `algorithm` with `heuristic`, `--weight` and `--width` applied. A setting that the
    /// algorithm has no use for is ignored.
    pub fn tune(self, algorithm: &Algorithm, heuristic: Option<&Heuristic>) -> Algorithm {
        let tuned = heuristic.and_then(|it| algorithm.with_heuristic(it.clone()));
        let tuned = tuned.unwrap_or_else(|| algorithm.clone());
        let tuned = self.weight.and_then(|it| tuned.with_weight(it)).unwrap_or(tuned);
        self.width.and_then(|it| tuned.with_width(it)).unwrap_or(tuned)
    }

    /// Returns `options` with this algorithm, and with `--goal-test` applied.
    pub fn options(self, options: &Options, algorithm: Algorithm) -> Options {
        options.clone().algorithm(algorithm).goal_test(self.goal_test.unwrap_or(options.goal_test))
    }

    /// Refuses `--width` or `--goal-test` if none of the algorithms takes it.
    pub fn check_use(self, algorithms: &[Algorithm]) -> Result<(), Usage> {
        if self
            .width
            .is_some_and(|width| algorithms.iter().all(|it| it.with_width(width).is_none()))
        {
            Err(Usage("--width is for --algorithm beam".into()))
        } else if self.goal_test.is_some() && !algorithms.iter().any(Algorithm::takes_goal_test) {
            Err(Usage("--goal-test is for --algorithm bfs and dfs".into()))
        } else {
            Ok(())
        }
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
