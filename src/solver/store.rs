//! Finds the tables for a goal, and caches them so that each is looked for only once.
//!
//! The sources are tried in this order: the table passed to `SolverBuilder::table`, a file in the
//! table directory, a built-in table, and last a newly built one.

use super::Lookup;
use crate::event::{Event, Listener};
use crate::puzzle::{Board, MoveOrder, Shape};
use crate::scheduler::{Once, Scheduler, lock};
use crate::search::Limits;
use crate::table::{
    Cancelled, Key, Kind, PatternTables, Table, TableError, TableErrorKind, catalogue, patterns,
};
use rustc_hash::FxHashMap;
use std::convert::Infallible;
use std::hash::Hash;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

/// The maximum number of cells for which a full table (the best moves of every board) is built in
/// memory whenever it is needed. Up to this size, building one is quick.
const MAX_CELLS_ON_DEMAND: usize = 10;

/// A map whose values are each computed once. A thread that computes one value does not block the
/// threads that want another key.
struct Cache<K, T>(Mutex<FxHashMap<K, Arc<Once<T>>>>);

impl<K: Eq + Hash, T: Clone> Cache<K, T> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    /// Returns the value for `key`, and calls `make` if there is none yet. Errors are not cached.
    fn get<E>(
        &self,
        key: K,
        scheduler: &Scheduler,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let slot = lock(&self.0).entry(key).or_default().clone();
        slot.get_or_make(scheduler, make).cloned()
    }
}

/// The cached result of loading a goal's pattern tables.
///
/// Running out of memory is cached too. So every case is searched with the same heuristic, and the
/// listener gets the warning only once.
#[derive(Clone)]
enum LoadedPatterns {
    Found(Option<Arc<PatternTables>>),
    OutOfMemory { needed: usize },
}

/// A solver's tables, with the scheduler and listener that are used to build them.
pub struct Store {
    pub scheduler: Scheduler,
    listener: Arc<Listener<'static>>,
    /// The table that the user passed to `SolverBuilder::table`.
    given: Option<Table>,
    /// The tables from `Solver::offer_table`.
    pub offered: Mutex<Vec<Table>>,
    directory: Option<PathBuf>,
    full: Cache<Key, Option<Table>>,
    /// The pattern tables for each goal. A goal may have small or large tables, but has one slot
    /// here. Its key always has the kind `LargePatterns`, even when the value holds the small ones.
    patterns: Cache<Key, LoadedPatterns>,
    /// Whether a goal's large pattern tables were passed to `SolverBuilder::table`, or have a file
    /// in `directory`. This is cached so that the disk is checked only once for each table.
    large_patterns_exist: Cache<Key, bool>,
    /// The results of `Store::lookup`, keyed by its arguments: the shape, the cell of the goal's
    /// blank (`None` for any cell), and the move order.
    lookups: Cache<(Shape, Option<usize>, MoveOrder), Option<Arc<Lookup>>>,
}

impl Store {
    pub fn new(
        given: Option<Table>,
        directory: Option<PathBuf>,
        scheduler: Scheduler,
        listener: Arc<Listener<'static>>,
    ) -> Self {
        let full = Cache::new();
        let patterns = Cache::new();
        let lookups = Cache::new();
        Self {
            scheduler,
            listener,
            given,
            offered: Mutex::default(),
            directory,
            full,
            patterns,
            large_patterns_exist: Cache::new(),
            lookups,
        }
    }

    /// Sends an event to the solver's listener.
    pub fn notify(&self, event: Event<'_>) {
        (self.listener)(event);
    }

    #[cfg(feature = "judge")]
    pub fn given_table(&self) -> Option<&Table> {
        self.given.as_ref()
    }

    #[cfg(all(feature = "files", feature = "judge"))]
    pub fn directory(&self) -> Option<&std::path::Path> {
        self.directory.as_deref()
    }

    /// Returns whether every goal of this shape has a full table, whatever files are on disk. Such
    /// tables are built in, or quick to build.
    pub fn always_has_full_table(shape: Shape) -> bool {
        shape.cells() <= MAX_CELLS_ON_DEMAND
    }

    /// Returns an error if a table was passed to `SolverBuilder::table`, and does not serve `goal`.
    pub fn check_fit(&self, goal: &Board) -> Result<(), TableError> {
        match &self.given {
            Some(table) if !table.fits(goal) => Err(table
                .error(TableErrorKind::Misfit { table: table.to_string(), goal: goal.clone() })),
            _ => Ok(()),
        }
    }

    /// Returns the full table for a goal, opening or building it on first use. Returns `None` if no
    /// full table is available.
    pub fn full(&self, goal: &Board) -> Option<Table> {
        let key = catalogue::key(goal, Kind::Full)?;
        let built_in = || Table::built_in(key);
        let fresh = || {
            Self::always_has_full_table(key.shape)
                .then(|| self.build(key, &Limits::new()).ok())
                .flatten()
        };
        let find = || self.find(key).or_else(built_in).or_else(|| Some(fresh()?.0));
        let Ok(table) = self.full.get(key, &self.scheduler, || Ok::<_, Infallible>(find()));
        table
    }

    /// Returns a `Lookup` that solves blocks of cases whose goals have their blank in the cell
    /// `home`, or in any cell if `home` is `None`. Returns `None` if a full table that it needs is
    /// unavailable.
    pub fn lookup(
        &self,
        shape: Shape,
        home: Option<usize>,
        order: MoveOrder,
    ) -> Option<Arc<Lookup>> {
        let table = |cell| match home.is_none_or(|home| home == cell) {
            true => self.full(&Board::standard(shape, cell)).map(Some),
            false => Some(None),
        };
        let make = || {
            // Use more threads only when there are many tables that are slow to build. That is on
            // 10 cells, when the goal's blank may be in any cell and each cell needs its own table.
            let are_built = home.is_none() && shape.cells() == MAX_CELLS_ON_DEMAND;
            let scheduler = if are_built { &self.scheduler } else { Scheduler::alone() };
            let tables = scheduler.map(0..shape.cells(), table).into_iter().collect::<Option<_>>();
            Ok::<_, Infallible>(tables.map(|tables| Lookup::new(tables, shape, home, order).into()))
        };
        let Ok(lookup) = self.lookups.get((shape, home, order), &self.scheduler, make);
        lookup
    }

    /// Returns whether [`patterns`](Self::patterns) is likely to find or build tables for `goal`.
    /// This checks that a file exists, but does not open it.
    pub fn may_have_patterns(&self, goal: &Board) -> bool {
        let exists = |large| {
            let look =
                || Ok::<_, Infallible>(self.given(large).is_some() || self.path(large).is_some());
            self.large_patterns_exist.get(large, &self.scheduler, look) == Ok(true)
        };
        goal.shape().cells() <= patterns::max_cells(Kind::SmallPatterns)
            || catalogue::key(goal, Kind::LargePatterns).is_some_and(exists)
    }

    /// Returns the best available pattern tables for a goal.
    ///
    /// If none were passed to `SolverBuilder::table` and none are on disk, it builds and saves the
    /// small tables. Shapes of more than 16 cells have no small tables, so for them it then returns
    /// `None`.
    pub fn patterns(
        &self,
        goal: &Board,
        limits: &Limits,
    ) -> Result<Option<Arc<PatternTables>>, TableError> {
        let Some(large) = catalogue::key(goal, Kind::LargePatterns) else { return Ok(None) };
        let small = catalogue::key(goal, Kind::SmallPatterns);
        let load = || {
            let found = small.and_then(|small| self.given(small)).or_else(|| self.find(large));
            let fresh =
                |small| self.find(small).map_or_else(|| self.build_and_save(small, limits), Ok);
            match found.map(Ok).or_else(|| small.map(fresh)).transpose() {
                Ok(table) => {
                    Ok(LoadedPatterns::Found(table.map(|it| PatternTables::new(it).into())))
                }
                Err(error) => {
                    let &TableErrorKind::OutOfMemory { needed } = error.kind() else {
                        return Err(error);
                    };
                    self.notify(Event::TableSkipped(&error));
                    Ok(LoadedPatterns::OutOfMemory { needed })
                }
            }
        };
        match self.patterns.get(large, &self.scheduler, load)? {
            LoadedPatterns::Found(tables) => Ok(tables),
            LoadedPatterns::OutOfMemory { needed } => {
                Err(TableError::new(None, TableErrorKind::OutOfMemory { needed }))
            }
        }
    }

    fn build_and_save(&self, key: Key, limits: &Limits) -> Result<Table, TableError> {
        let (table, _) = self.build(key, limits)?;
        self.save(&table);
        self.notify(Event::Built(&table));
        Ok(table)
    }

    /// Builds a table, and sends progress events to the listener. Returns the table and the number
    /// of its states at each distance. Of the limits, only cancellation applies.
    pub fn build(&self, key: Key, limits: &Limits) -> Result<(Table, Vec<u64>), TableError> {
        Table::build(key, &self.scheduler, &|done, total| {
            self.notify(Event::Building { done, total });
            if limits.is_cancelled() { Err(Cancelled) } else { Ok(()) }
        })
    }

    /// Returns the table that was passed to `SolverBuilder::table` or was offered, if it is the
    /// one that `key` names.
    fn given(&self, key: Key) -> Option<Table> {
        self.given.iter().chain(&*lock(&self.offered)).find(|table| table.key() == key).cloned()
    }

    /// Returns the path of the table's file in the table directory, if that file exists.
    fn path(&self, key: Key) -> Option<PathBuf> {
        Some(self.directory.as_ref()?.join(key.file_name())).filter(|path| path.exists())
    }

    /// Returns the table that `key` names, without building it: the one passed to
    /// `SolverBuilder::table` if that matches, or else its file in the table directory.
    fn find(&self, key: Key) -> Option<Table> {
        self.given(key).or_else(|| self.open(key))
    }
}

#[cfg(feature = "files")]
impl Store {
    /// Opens a table's file in the directory, if it exists. A file that cannot be used is reported
    /// to the listener and skipped.
    fn open(&self, key: Key) -> Option<Table> {
        let path = self.path(key)?;
        let fitting = |table: Table| {
            if table.key() == key {
                Ok(table)
            } else {
                Err(table.error(crate::table::Damage::Wrong))
            }
        };
        let table = Table::open_with(&path, &self.scheduler).and_then(fitting);
        table.inspect_err(|error| self.notify(Event::TableSkipped(error))).ok()
    }

    /// Saves a table in the table directory, unless it has at most 10 cells and so is quick to
    /// build. Errors are ignored, since they only make the next run build the table again.
    fn save(&self, table: &Table) {
        if let Some(directory) = &self.directory
            && !Self::always_has_full_table(table.shape())
            && std::fs::create_dir_all(directory).is_ok()
        {
            table.save(directory.join(table.file_name())).ok();
        }
    }
}

#[cfg(not(feature = "files"))]
impl Store {
    fn open(&self, _: Key) -> Option<Table> {
        None
    }

    fn save(&self, _: &Table) {}
}
