//! The flags that say where tables come from, and how many threads there are.

use super::terminal;
use crate::solver::Solver;
use crate::table::{Notice, Store, Table};
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// More threads than this would only get in each other's way.
const MOST_THREADS: usize = 256;

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Resources")]
pub struct ResourceFlags {
    /// Answer from this table file [default: from $EIGHT_TABLES or the cache directory, else built in]
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Threads {
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    pub fn count(self) -> Option<usize> {
        self.threads.map(|count| count.get().min(MOST_THREADS))
    }

    pub fn apply(self) -> anyhow::Result<()> {
        if let Some(count) = self.count() {
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            rayon::ThreadPoolBuilder::new().num_threads(count.min(2 * cores)).build_global()?;
        }
        Ok(())
    }
}

impl ResourceFlags {
    pub fn solver(&self) -> anyhow::Result<Solver> {
        self.threads.apply()?;
        let given = self.table.as_deref().map(Table::open).transpose()?;
        Ok(Solver::with_store(Store::new(
            given,
            Store::default_directory(),
            |notice| match notice {
                Notice::Skipped(error) => {
                    terminal::warning(format_args!("{error}; going on without it"))
                }
            },
        )))
    }
}
