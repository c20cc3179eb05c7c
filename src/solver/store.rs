//! Finds the tables for a goal: the one given, else a file in the directory, else the built-in
//! one, else a fresh one. Each is opened once.

use crate::puzzle::{Board, Shape};
use crate::table::{
    self, Cause, Key, Kind, PatternTables, Table, TableError, catalogue, file::Damage,
};
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

/// The nine 3x3 table files, end to end.
static BUILT_IN: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/3x3.tables"));

/// Tables up to this size are so quick to build that it is done in memory, whenever needed.
const MOST_CELLS_ON_DEMAND: usize = 10;

/// Something that the user may want to hear of, but that does not stop the run.
pub enum Notice<'a> {
    Skipped(&'a TableError),
    Building { done: u64, total: u64 },
}

/// Values that are made once each, without holding up those who want another.
struct Cache<T>(Mutex<FxHashMap<Key, Arc<OnceLock<T>>>>);

impl<T: Clone> Cache<T> {
    fn slot(&self, key: Key) -> Arc<OnceLock<T>> {
        self.0.lock().expect("no holder panics").entry(key).or_default().clone()
    }
}

pub struct Store {
    given: Option<Arc<Table>>,
    directory: Option<PathBuf>,
    listener: Box<dyn Fn(Notice) + Send + Sync>,
    full: Cache<Option<Arc<Table>>>,
    patterns: Cache<Arc<PatternTables>>,
}

impl Store {
    pub fn new(
        given: Option<Table>,
        directory: Option<PathBuf>,
        listener: impl Fn(Notice) + Send + Sync + 'static,
    ) -> Self {
        let (full, patterns) = (Cache(Mutex::default()), Cache(Mutex::default()));
        Self { given: given.map(Arc::new), directory, listener: Box::new(listener), full, patterns }
    }

    /// `$EIGHT_TABLES`, else a folder in the user's cache directory.
    pub fn default_directory() -> Option<PathBuf> {
        use etcetera::BaseStrategy;
        let chosen = std::env::var_os("EIGHT_TABLES").filter(|path| !path.is_empty());
        chosen
            .map(PathBuf::from)
            .or_else(|| Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("eight")))
    }

    pub fn file_name(Key { shape, blank, kind }: Key) -> String {
        let kind = match kind {
            Kind::Full => "",
            Kind::SmallPatterns => "-small",
            Kind::LargePatterns => "-large",
        };
        let blank =
            if blank == shape.cells() - 1 { String::new() } else { format!("-blank{blank}") };
        format!("{shape}{blank}{kind}.table")
    }

    pub fn has_given_table(&self) -> bool {
        self.given.is_some()
    }

    /// Whether every goal of this shape has a full table, whatever is on disk.
    pub fn always_covers(shape: Shape) -> bool {
        shape.cells() <= MOST_CELLS_ON_DEMAND
    }

    pub fn check_fit(&self, goal: &Board) -> Result<(), TableError> {
        match &self.given {
            Some(table) if catalogue::key(goal, table.key().kind) != Some(table.key()) => {
                Err(table.error(Cause::Misfit { found: table.key(), goal: goal.clone() }))
            }
            _ => Ok(()),
        }
    }

    /// The full table for a goal, if there is one to be had.
    pub fn full(&self, goal: &Board) -> Option<Arc<Table>> {
        let key = catalogue::key(goal, Kind::Full)?;
        let built_in = || {
            let bytes = BUILT_IN
                .chunks(BUILT_IN.len() / 9)
                .nth(key.blank)
                .filter(|_| key.shape == Shape::EIGHT)?;
            Table::new(bytes, Path::new("the built-in table")).ok()
        };
        let fresh = || Self::always_covers(key.shape).then(|| self.build(key));
        let find = || self.open(key).or_else(built_in).or_else(fresh).map(Arc::new);
        self.full.slot(key).get_or_init(|| self.given(key).or_else(find)).clone()
    }

    /// The best pattern tables for a goal. With none on disk, it builds and keeps the small ones.
    pub fn patterns(&self, goal: &Board) -> Option<Arc<PatternTables>> {
        let small = catalogue::key(goal, Kind::SmallPatterns)?;
        let large = Key { kind: Kind::LargePatterns, ..small };
        let on_disk = || self.open(large).or_else(|| self.open(small));
        let find = || Arc::new(on_disk().unwrap_or_else(|| self.build(small)));
        let load = || {
            Arc::new(PatternTables::new(
                self.given(large).or(self.given(small)).unwrap_or_else(find),
            ))
        };
        Some(self.patterns.slot(small).get_or_init(load).clone())
    }

    /// Whether `patterns` would return at once.
    pub fn has_patterns_open(&self, goal: &Board) -> bool {
        catalogue::key(goal, Kind::SmallPatterns)
            .is_some_and(|key| self.patterns.slot(key).get().is_some())
    }

    fn given(&self, key: Key) -> Option<Arc<Table>> {
        self.given.clone().filter(|table| table.key() == key)
    }

    fn open(&self, key: Key) -> Option<Table> {
        let path = Some(self.directory.as_ref()?.join(Self::file_name(key)))
            .filter(|path| path.exists())?;
        let fitting = |table: Table| {
            if table.key() == key { Ok(table) } else { Err(table.error(Damage::Wrong)) }
        };
        Table::open(&path)
            .and_then(fitting)
            .inspect_err(|error| (self.listener)(Notice::Skipped(error)))
            .ok()
    }

    fn build(&self, key: Key) -> Table {
        let bytes =
            catalogue::build(key, &|done, total| (self.listener)(Notice::Building { done, total }))
                .bytes;
        if let Some(directory) = self.directory.as_ref().filter(|_| !Self::always_covers(key.shape))
        {
            // A directory that cannot be written costs the next run some time, and nothing else.
            std::fs::create_dir_all(directory)
                .and_then(|()| table::save(&directory.join(Self::file_name(key)), &bytes))
                .ok();
        }
        Table::new(bytes, Path::new("the table in memory")).expect("a fresh table is sound")
    }
}
