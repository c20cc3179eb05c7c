//! Solves blocks of cases from full tables: by walks at first, and by ready-made paths once there
//! have been enough cases to repay deriving them.

use crate::kernel::{
    Column, Kernels, MOST_CELLS, Moves, Paths, Places, Scope, Solutions, Tables, best_moves,
};
use crate::prefetch::prefetch;
use crate::puzzle::{MoveOrder, Shape};
use crate::scheduler::{Once, Scheduler};
use crate::table::{Damage, Table, TableError, ensure_memory, full::Entries};
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// The paths of the built-in table for a blank in the last cell, in the usual order.
static BUILT_IN: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/3x3.paths"));

/// The most memory for paths. Those to one 2x5 goal take 29 MB.
const MOST_BYTES: usize = 30 << 20;
/// A walk takes about as long as deriving this many paths.
const PATHS_PER_WALK: usize = 12;

pub struct Lookup {
    /// By the goal's blank cell.
    tables: Vec<Option<Table>>,
    order: MoveOrder,
    moves: OnceLock<Box<Moves>>,
    scope: Scope,
    /// `None` where they would take too much memory.
    paths: Once<Option<Box<Paths>>>,
    walks: AtomicUsize,
    walks_before_paths: usize,
}

impl Lookup {
    /// `tables` are by the goal's blank cell: there is one for `home`, or else one for every cell.
    pub fn new(
        tables: Vec<Option<Table>>,
        shape: Shape,
        home: Option<usize>,
        order: MoveOrder,
    ) -> Self {
        let homes = home.map_or(0..shape.cells() as u8, |home| home as u8..home as u8 + 1);
        // All the paths to all nine cells would take a 3x3 run past its target of 16 MB.
        let scope = Scope { shape, homes, is_half: home.is_none() && shape == Shape::EIGHT };
        let is_built_in = (shape, home, order) == (Shape::EIGHT, Some(8), MoveOrder::default())
            && tables[8].as_ref().is_some_and(Table::is_built_in);
        let built_in = || Box::new(Paths::of_words(scope.clone(), BUILT_IN.as_chunks().0.into()));
        let paths = if is_built_in { Once::from(Some(built_in())) } else { Once::default() };
        let walks_before_paths = scope.paths() / PATHS_PER_WALK;
        Self {
            tables,
            order,
            moves: OnceLock::new(),
            scope,
            paths,
            walks: 0.into(),
            walks_before_paths,
        }
    }

    /// Finds the first shortest solutions.
    pub fn solve(
        &self,
        kernels: Kernels,
        scheduler: &Scheduler,
        places: &Places,
        solutions: &mut Solutions,
    ) -> Result<(), TableError> {
        let is_early = || self.walks.fetch_add(places.count, Relaxed) < self.walks_before_paths;
        let paths = match self.paths.get() {
            None if is_early() => &None,
            _ => self.paths.get_or_make(scheduler, || self.derive())?,
        };
        let Some(paths) = paths else {
            let walked = kernels.run(
                #[inline(always)]
                |_| self.moves().walk(&self.tables(), places, solutions),
            );
            return walked.map_err(|damage| self.error(damage));
        };
        kernels.run(
            #[inline(always)]
            |_| paths.look_up(places, solutions, || (self.moves(), self.tables())),
        );
        Ok(())
    }

    /// Starts to load what `solve` will need for these places, so that other work can hide the wait.
    pub fn prefetch(&self, kernels: Kernels, places: &Places) {
        if let Some(Some(paths)) = self.paths.get() {
            kernels.run(
                #[inline(always)]
                |_| paths.foresee(places, prefetch),
            );
        }
    }

    #[cfg(test)]
    pub fn has_paths(&self) -> bool {
        self.paths.get().is_some_and(Option::is_some)
    }

    /// The set of best moves in each lane.
    pub fn best_moves(&self, places: &Places) -> Column {
        best_moves(&self.tables(), &places.blanks[..places.count], &places.ranks)
    }

    fn derive(&self) -> Result<Option<Box<Paths>>, TableError> {
        let bytes = self.scope.bytes();
        if bytes > MOST_BYTES || ensure_memory(3 * bytes / 2).is_err() {
            return Ok(None);
        }
        let paths = Paths::derive(self.scope.clone(), self.moves(), &self.tables());
        Ok(Some(paths.map_err(|damage| self.error(damage))?.into()))
    }

    fn moves(&self) -> &Moves {
        self.moves.get_or_init(|| Moves::new(self.scope.shape, self.order).into())
    }

    fn tables(&self) -> Tables<'_> {
        let mut tables = [Entries::default(); MOST_CELLS];
        for (entries, table) in tables.iter_mut().zip(&self.tables) {
            *entries = table.as_ref().map_or(*entries, Table::full_entries);
        }
        tables
    }

    fn error(&self, damage: Damage) -> TableError {
        let tables = || self.tables.iter().flatten();
        let suspect = tables().find(|table| !table.is_built_in()).or(tables().next());
        suspect.expect("there is a table").error(damage)
    }
}
