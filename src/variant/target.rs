//! Answers the cases of one space, by search or from its table, whichever is cheaper.
//!
//! One search costs much less than the table, but nobody knows how many cases will come. So cases
//! are searched until their searches have cost about as much as the table would. Then it is built.
//! An input therefore takes at most a few times as long as the better choice would have.

use super::bfs::{UNREACHED, bytes_to_build};
use super::engine::{Engine, engine};
use super::move_texts::MoveTexts;
use super::rules::StepId;
use super::search::Meter;
use super::space::Space;
use super::table::{DistanceTable, MAX_BOARDS, identity};
use crate::scheduler::Once;
use crate::search::{Cutoff, Effort};
use crate::solver::{SolveError, SolveErrorKind, Solver};
use crate::table::{Damage, TableErrorKind};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

/// The most boards that a *small* space has. Its table is cheap enough to be built whatever the
/// limits. This is just over the boards of ten tiles.
pub const MAX_SMALL_BOARDS: u64 = 4_000_000;

/// How many boards get into a table in the time that a search expands one.
const TABLE_SPEED: u64 = 64;

/// What it costs to start a search, in expanded boards.
const SEARCH_OVERHEAD: u64 = 8;

/// A space, with what has been learnt about it.
pub struct Target {
    /// The space, in the form that a table file has.
    pub space: Space,
    pub engine: Box<dyn Engine>,
    boards: u64,
    bytes_to_build: u64,
    /// How many boards the searches in this space have expanded so far.
    spent: AtomicU64,
    /// The table, once it is opened or built. It is `None` if building it has failed.
    table: Once<Option<Arc<DistanceTable>>>,
    farthest: OnceLock<Vec<StepId>>,
    pub texts: MoveTexts,
}

/// How a question about a space was answered.
enum Found<'a, T> {
    BySearch(T),
    /// The answer is to be read from this table.
    InTable(&'a DistanceTable),
}

impl Target {
    /// Makes the target for a space. `find_table` may return a table for it from a file.
    pub fn new(
        space: Space,
        find_table: impl FnOnce(&Space) -> Result<Option<Arc<DistanceTable>>, SolveError>,
    ) -> Result<Self, SolveError> {
        let engine = engine(&space);
        let space = identity(space);
        let table = find_table(&space)?.map_or_else(Once::default, |table| Some(table).into());
        Ok(Self {
            boards: space.boards(),
            bytes_to_build: bytes_to_build(&space),
            space,
            engine,
            spent: 0.into(),
            table,
            farthest: OnceLock::new(),
            texts: MoveTexts::default(),
        })
    }

    /// Whether every case is answered quickly, since the table is there or is small.
    pub fn is_quick(&self) -> bool {
        self.table.get().map_or(self.boards <= MAX_SMALL_BOARDS, Option::is_some)
    }

    /// Returns the bytes that the table takes, if it is there.
    pub fn table_bytes(&self) -> usize {
        self.built_table().map_or(0, |table| table.as_bytes().len())
    }

    /// Returns the table, if it is there already.
    pub fn built_table(&self) -> Option<&DistanceTable> {
        self.table.get()?.as_deref()
    }

    /// Whether the solver's limits allow the table to be built. A large one is not built under a
    /// limit on nodes or time, so that such a limit means what it says.
    pub fn may_build(&self, solver: &Solver) -> bool {
        let limits = solver.limits();
        let is_unlimited = limits.nodes.is_none() && limits.time.is_none();
        self.boards <= MAX_SMALL_BOARDS || (is_unlimited && self.table_fits(solver))
    }

    /// Whether the table can be built within the solver's limit on memory.
    pub fn table_fits(&self, solver: &Solver) -> bool {
        self.boards <= MAX_BOARDS && self.bytes_to_build <= solver.limits().memory as u64
    }

    /// Returns the table, and builds it if need be. Returns `None` if it cannot be built.
    pub fn table(&self, solver: &Solver) -> Result<Option<&Arc<DistanceTable>>, SolveError> {
        let build = || match DistanceTable::build(&self.space, solver) {
            Err(error) if matches!(error.kind(), TableErrorKind::Cancelled) => Err(error),
            table => Ok(table.ok().map(Arc::new)),
        };
        Ok(self.table.get_or_make(solver.scheduler(), build)?.as_ref())
    }

    /// Returns the distance of a board, or `None` if it has no solution of at most `max_moves`. The
    /// first shortest solution is appended to `path`, if that is given.
    #[inline]
    pub fn solve(
        &self,
        solver: &Solver,
        start: &[u8],
        max_moves: usize,
        path: Option<&mut Vec<StepId>>,
    ) -> Result<Option<usize>, SolveError> {
        let table = match self.find(solver, &|meter| self.engine.search(start, max_moves, meter))? {
            Found::InTable(table) => table,
            Found::BySearch(moves) => {
                path.into_iter().for_each(|path| path.extend(moves.iter().flatten()));
                return Ok(moves.map(|moves| moves.len()));
            }
        };
        let distance = table.distances()[self.engine.rank(start)];
        if distance == UNREACHED || usize::from(distance) > max_moves {
            return Ok(None);
        }
        if let Some(path) = path {
            let walked = self.engine.walk(table.distances(), start, distance, path);
            walked.ok_or_else(|| table.error(Damage::Wrong))?;
        }
        Ok(Some(distance.into()))
    }

    /// Returns the first shortest path from the space's goal to a farthest board, by the moves'
    /// inverses.
    pub fn farthest(&self, solver: &Solver) -> Result<&[StepId], SolveError> {
        if let Some(path) = self.farthest.get() {
            return Ok(path);
        }
        let path = match self.find(solver, &|meter| self.engine.search_farthest(meter))? {
            Found::BySearch(path) => path,
            Found::InTable(table) => {
                let path = self.engine.walk_farthest(table.distances());
                path.ok_or_else(|| table.error(Damage::Wrong))?
            }
        };
        Ok(self.farthest.get_or_init(|| path))
    }

    /// Returns the table if it is there. Otherwise it runs `search`, and turns to the table if that
    /// costs too much or gives up.
    #[inline]
    fn find<T>(
        &self,
        solver: &Solver,
        search: &dyn Fn(&mut Meter) -> Result<T, Cutoff>,
    ) -> Result<Found<'_, T>, SolveError> {
        match self.table.get() {
            Some(Some(table)) => Ok(Found::InTable(table)),
            failed => self.search(solver, search, failed.is_none() && self.may_build(solver)),
        }
    }

    #[inline(never)]
    fn search<T>(
        &self,
        solver: &Solver,
        search: &dyn Fn(&mut Meter) -> Result<T, Cutoff>,
        may_build: bool,
    ) -> Result<Found<'_, T>, SolveError> {
        let max_expanded = match may_build {
            true => (self.boards / TABLE_SPEED).saturating_sub(self.spent.load(Relaxed)),
            false => solver.limits().nodes.unwrap_or(u64::MAX),
        };
        let budget = &solver.budget()?;
        let mut meter = Meter::new(budget, solver.store(), max_expanded);
        let result = search(&mut meter);
        self.spent.fetch_add(meter.expanded + SEARCH_OVERHEAD, Relaxed);
        match result {
            Ok(found) => Ok(Found::BySearch(found)),
            Err(cutoff) if may_build && cutoff != Cutoff::Cancelled => {
                self.table(solver)?;
                self.find(solver, search)
            }
            Err(cutoff) => {
                let effort = Effort { expanded: meter.expanded, ..Effort::default() };
                Err(SolveErrorKind::GaveUp { cutoff, at_least: meter.at_least, effort }.into())
            }
        }
    }
}
