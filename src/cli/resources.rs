//! The flags that say where tables come from, and how many threads there are.

use super::values::positive;
use super::{advice, terminal};
use crate::event::Event;
use crate::judge::Problem;
use crate::puzzle::Goal;
use crate::scheduler::Scheduler;
use crate::solver::{Solver, SolverBuilder};
use crate::table::{Table, TableErrorKind, catalogue};
use crate::variant::table::DistanceTable;
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Resources")]
pub struct ResourceFlags {
    /// Answer from this table file
    ///
    /// By default, tables come from $EIGHT_TABLES or the cache directory, or are built in.
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Threads {
    /// Maximum threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = positive)]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    /// The number of threads to give the solver, where 0 means one for each core.
    fn count(self) -> usize {
        // With more threads than cores, each case would get less done within its time limit. So
        // `--threads` is capped at the number of cores.
        let cores = || Scheduler::new(0).threads();
        self.threads
            .map(usize::from)
            .into_iter()
            .chain(threads_that_fit())
            .min()
            .map_or(0, |max| if max == 1 { 1 } else { max.min(cores()) })
    }

    pub fn solver(self) -> Solver {
        self.builder().build()
    }

    fn builder(self) -> SolverBuilder {
        Solver::builder().threads(self.count()).default_table_directory().listener(tell)
    }
}

/// The number of threads that fit under an address-space limit, if there is one. Judges set such
/// limits, and glibc's allocator reserves 128 MB of address space for each thread. One thread for
/// each 512 MB leaves room for tables and searches.
fn threads_that_fit() -> Option<usize> {
    #[cfg(target_os = "linux")]
    return rustix::process::getrlimit(rustix::process::Resource::As)
        .current
        .map(|bytes| (bytes >> 29).max(1) as usize);
    #[cfg(not(target_os = "linux"))]
    None
}

impl ResourceFlags {
    /// Returns a solver for a problem. The table of a puzzle other than the sliding one is given to
    /// the problem, which keeps such tables.
    pub fn solver(&self, problem: &Problem) -> anyhow::Result<Solver> {
        let Some(path) = &self.table else { return Ok(self.threads.solver()) };
        match Table::open_with(path, &Scheduler::new(self.threads.count())) {
            Err(error)
                if problem.is_variant() && matches!(error.kind(), TableErrorKind::OtherRules) =>
            {
                let solver = self.threads.solver();
                let table = DistanceTable::open(path, &solver)?;
                problem.variant.given_table.get_or_init(|| table.into());
                Ok(solver)
            }
            table => Ok(self.threads.builder().table(table?).build()),
        }
    }
}

/// Shows one of the solver's events as a progress bar, a trace line or a message.
fn tell(event: Event) {
    match event {
        Event::Searching { expanded, at_least, at_most } => {
            let millions = expanded as f64 / 1e6;
            let bound = match (at_least, at_most) {
                (_, Some(best)) => format!(", at least {at_least} moves, best so far {best}"),
                (0, None) => String::new(),
                (_, None) => format!(", at least {at_least} moves"),
            };
            terminal::progress(
                format_args!("searching: {millions:.1} million boards expanded{bound}"),
                None,
            );
        }
        Event::Expanding { board, g, estimate, frontier, .. } => {
            let h = (estimate * 1000.0).round() / 1000.0;
            terminal::trace(format_args!("{board}  g={g} h={h} frontier={frontier}"))
        }
        Event::Built(_) => {}
        Event::Building { done, total } => {
            terminal::progress("building tables", Some((done, total)))
        }
        Event::TableSkipped(error) => {
            let advice = advice::for_table(error).map(|advice| format!("; {advice}"));
            terminal::warning(format_args!(
                "{error}{}; going on without it",
                advice.unwrap_or_default()
            ));
        }
        Event::LargeTablesWouldHelp(goal) => {
            let shape = goal.shape();
            let corner = Goal::Last.board(goal.shape());
            let shares_default =
                catalogue::best_key(goal).ok() == catalogue::best_key(&corner).ok();
            let flag = if shares_default { String::new() } else { format!(" --goal '{goal}'") };
            terminal::note(format_args!(
                "`eight table build --size {shape}{flag}` makes searches like this much faster"
            ));
        }
    }
}
