use super::{Engine, Solver, Store};
use crate::event::{Event, Listener};
use crate::scheduler::Scheduler;
use crate::search::Limits;
use crate::table::Table;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

/// Says what a [`Solver`] may use. Until told otherwise, it works on the caller's thread alone,
/// keeps its tables in memory, and tells nobody anything.
///
/// ```
/// use eight::{Event, Solver};
///
/// let solver = Solver::builder()
///     .threads(4)
///     .listener(|event| match event {
///         Event::Searching { expanded, at_least, .. } => eprintln!("{expanded}: {at_least}"),
///         Event::Building { done, total, .. } => eprintln!("{done} of {total}"),
///         _ => {}
///     })
///     .build();
/// ```
#[derive(Clone)]
#[must_use]
pub struct SolverBuilder {
    threads: usize,
    directory: Option<PathBuf>,
    table: Option<Table>,
    listener: Arc<Listener<'static>>,
}

impl SolverBuilder {
    /// The most threads to keep busy, the caller's included; 0 is one for each core.
    ///
    /// Threads are started only for long work, and have all ended when a call returns. Calls that
    /// run at the same time share the extra ones. If the system refuses them, the caller's does
    /// the work. Their number changes no answer, except by what it gets done within a time limit.
    pub fn threads(self, count: usize) -> Self {
        Self { threads: count, ..self }
    }

    /// A folder in which to look for tables, and to keep the pattern tables that searches build.
    /// A solver looks for each table once. The folder need not exist, nor be writable.
    /// It needs the feature `files`.
    ///
    /// ```
    /// let solver = eight::Solver::builder().table_directory("cache/tables").build();
    /// ```
    #[cfg(feature = "files")]
    pub fn table_directory(self, path: impl Into<PathBuf>) -> Self {
        Self { directory: Some(path.into()), ..self }
    }

    /// [The command's table directory](Table::default_directory). It needs the feature `files`.
    #[cfg(feature = "files")]
    pub fn default_table_directory(self) -> Self {
        Self { directory: Table::default_directory(), ..self }
    }

    /// The one table to answer from, in place of any given before. A goal that it does not
    /// [fit](Table::fits) is then an error. See [`Table`] for an example.
    pub fn table(self, table: Table) -> Self {
        Self { table: Some(table), ..self }
    }

    /// Who hears of progress. It is called on the threads that work, so it should return soon. It
    /// may [cancel](crate::Cancel), but must not wait for this solver.
    pub fn listener(self, listener: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Arc::new(listener), ..self }
    }

    /// Makes the solver. This opens nothing and starts nothing.
    pub fn build(self) -> Solver {
        let store =
            Store::new(self.table, self.directory, Scheduler::new(self.threads), self.listener);
        Solver { engine: Arc::new(Engine::new(store)), limits: Limits::new() }
    }
}

impl Default for SolverBuilder {
    fn default() -> Self {
        Self { threads: 1, directory: None, table: None, listener: Arc::new(|_| ()) }
    }
}

impl fmt::Debug for SolverBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SolverBuilder")
            .field("threads", &self.threads)
            .field("directory", &self.directory)
            .field("table", &self.table)
            .finish_non_exhaustive()
    }
}
