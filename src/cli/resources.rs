//! The flags that say where tables come from, and how many threads there are.

use super::terminal;
use crate::puzzle::Goal;
use crate::search::Event;
use crate::solver::{News, Notice, Solver, Store};
use crate::table::{Table, catalogue};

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
    #[arg(long, value_name = "N", value_parser = thread_count)]
    threads: Option<usize>,
}

impl Threads {
    /// `None` is one for each core.
    pub fn count(self) -> Option<usize> {
        let asked = self.threads;
        match threads_that_fit() {
            Some(most) => Some(asked.unwrap_or_else(cores).min(most)),
            None => asked,
        }
    }

    pub fn apply(self) -> anyhow::Result<()> {
        let pool = rayon::ThreadPoolBuilder::new();
        match self.count() {
            None => Ok(()),
            Some(1) => Ok(pool.num_threads(1).use_current_thread().build_global()?),
            Some(count) => Ok(pool.num_threads(count.min(2 * cores())).build_global()?),
        }
    }
}

fn thread_count(text: &str) -> Result<usize, &'static str> {
    text.parse::<usize>()
        .ok()
        .filter(|&count| count > 0)
        .map(|count| count.min(MOST_THREADS))
        .ok_or("expected a number, 1 or more")
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Judges limit the address space, and glibc's allocator reserves 128 MB of it for each thread.
fn threads_that_fit() -> Option<usize> {
    #[cfg(target_os = "linux")]
    return rustix::process::getrlimit(rustix::process::Resource::As)
        .current
        .map(|bytes| (bytes >> 29).max(1) as usize);
    #[cfg(not(target_os = "linux"))]
    None
}

impl ResourceFlags {
    pub fn solver(&self) -> anyhow::Result<Solver> {
        self.threads.apply()?;
        let given = self.table.as_deref().map(Table::open).transpose()?;
        Ok(Solver::with(
            Store::new(given, Store::default_directory(), tell_of_tables),
            tell_of_search,
        ))
    }
}

fn tell_of_tables(notice: Notice) {
    match notice {
        Notice::Skipped(error) => terminal::warning(format_args!("{error}; going on without it")),
        Notice::Building { done, total } => {
            terminal::progress("building tables", Some((done, total)))
        }
    }
}

fn tell_of_search(news: News) {
    match news {
        News::Search(Event::Expanding { board, g, h, frontier }) => {
            terminal::trace(format_args!("{board}  g={g} h={h} frontier={frontier}"))
        }
        News::Search(Event::Progress(expanded)) => {
            terminal::progress(
                format_args!("searching: {:.1} million boards expanded", expanded as f64 / 1e6),
                None,
            );
        }
        News::Slow(goal) => {
            let (shape, corner) = (goal.shape(), Goal::Last.board(goal.shape()));
            let shares_default = catalogue::best_key(goal) == catalogue::best_key(&corner);
            let flag = if shares_default { String::new() } else { format!(" --goal '{goal}'") };
            terminal::note(format_args!(
                "`eight table build --size {shape}{flag}` makes searches like this much faster"
            ));
        }
    }
}
