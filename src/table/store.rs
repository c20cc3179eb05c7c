//! Finds the table for a goal: the one given, else a file in the directory, else the built-in
//! one, else a fresh one. Each is opened once.

use super::{Cause, Key, Kind, Table, TableError, file::Damage};
use crate::puzzle::{Board, Shape};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

/// The nine 3x3 table files, end to end.
static BUILT_IN: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/3x3.tables"));

/// Tables up to this size are built in memory when there is no file.
const MOST_CELLS_ON_DEMAND: usize = 10;

/// Something that the user may want to hear of, but that does not stop the run.
pub enum Notice<'a> {
    Skipped(&'a TableError),
}

type Slot = Arc<OnceLock<Option<Arc<Table>>>>;

pub struct Store {
    given: Option<Arc<Table>>,
    directory: Option<PathBuf>,
    listener: Box<dyn Fn(Notice) + Send + Sync>,
    opened: Mutex<HashMap<Key, Slot>>,
}

impl Store {
    pub fn new(
        given: Option<Table>,
        directory: Option<PathBuf>,
        listener: impl Fn(Notice) + Send + Sync + 'static,
    ) -> Self {
        Self {
            given: given.map(Arc::new),
            directory,
            listener: Box::new(listener),
            opened: Mutex::default(),
        }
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

    /// The full table for a goal, if there is one to be had.
    pub fn full(&self, goal: &Board) -> Result<Option<Arc<Table>>, TableError> {
        let key = Key { shape: goal.shape(), blank: goal.blank(), kind: Kind::Full };
        match &self.given {
            Some(table) if table.key() == key => Ok(Some(table.clone())),
            Some(table) => {
                Err(table.error(Cause::Misfit { found: table.key(), goal: goal.clone() }))
            }
            None if key.shape.cells() > super::full::MOST_CELLS => Ok(None),
            None => Ok(self.once(key, || self.open(key).or_else(|| on_demand(key)))),
        }
    }

    fn once(&self, key: Key, find: impl FnOnce() -> Option<Table>) -> Option<Arc<Table>> {
        let slot = self.opened.lock().expect("no holder panics").entry(key).or_default().clone();
        slot.get_or_init(|| find().map(Arc::new)).clone()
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
}

fn on_demand(key: Key) -> Option<Table> {
    if key.shape == Shape::EIGHT {
        let bytes = BUILT_IN.chunks(BUILT_IN.len() / 9).nth(key.blank)?;
        Table::new(bytes, Path::new("the built-in table")).ok()
    } else if key.shape.cells() <= MOST_CELLS_ON_DEMAND {
        Table::new(super::build(key, &|_, _| ()).bytes, Path::new("the table in memory")).ok()
    } else {
        None
    }
}
