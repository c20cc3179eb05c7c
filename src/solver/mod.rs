//! The front door: answers a case by parity, from a table, or by search.

mod error;
mod request;
mod solutions;
mod store;
#[cfg(test)]
mod tests;

pub(crate) use error::Failure;
pub use error::SolveError;
pub(crate) use request::Request;
pub(crate) use solutions::Solutions;
pub(crate) use store::{Notice, Store};

use crate::puzzle::{Board, Move, Shape};
use crate::search::{
    self, Algorithm, AnyEvaluator, Budget, Cutoff, Event, Heuristic, Limits, Outcome, Report,
};
use crate::table::{Kind, PatternTables, full, patterns};
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Once};

/// Pattern tables are opened or built only after this many expansions without them.
const EXPANSIONS_WITHOUT_TABLES: u64 = 200_000;
/// With no limit given, a search without pattern tables ends here, after some tens of seconds.
const DEFAULT_MOST_NODES: u64 = 1_000_000_000;
/// After this many expansions with small tables, the large ones are worth a mention.
const SLOW_WITH_SMALL_TABLES: u64 = 20_000_000;

/// Finds shortest solutions.
///
/// Boards of up to 10 cells take a table lookup. Larger ones are searched on every core. On 11 to
/// 16 cells a hard board makes it build up to 19 MB of tables, which it keeps in
/// `$EIGHT_TABLES` or else the user's cache directory.
pub struct Solver {
    store: Store,
    listener: Box<dyn Fn(News) + Send + Sync>,
    expanded_without_tables: AtomicU64,
    expanded_with_small_tables: AtomicU64,
    advised: Once,
    /// Held by a search that may fill its whole share of memory, so that only one does.
    memory: Mutex<()>,
}

pub(crate) enum News<'a> {
    Search(Event),
    /// The large tables for this goal would save time.
    Slow(&'a Board),
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// The largest shapes whose boards can all be listed.
    pub(crate) const MOST_CELLS_LISTED: usize = full::MOST_CELLS;

    /// A solver that shares the command's table directory.
    pub fn new() -> Self {
        Self::with(Store::new(None, Store::default_directory(), |_| ()), |_| ())
    }

    /// The first shortest solution in the order `udlr`, or `None` if the goal cannot be reached.
    ///
    /// # Errors
    ///
    /// Past 16 cells, the search gives up after a billion boards. A table file that has a right
    /// checksum but wrong entries is an error too.
    pub fn solve(&self, start: &Board, goal: &Board) -> Result<Option<Vec<Move>>, SolveError> {
        match self.answer(start, goal, &Request::default()).map_err(SolveError)?.outcome {
            Outcome::Solved { moves, .. } => Ok(Some(moves)),
            Outcome::Unsolvable => Ok(None),
            Outcome::TooLong | Outcome::GaveUp(_) => Err(SolveError(Failure::GaveUp)),
        }
    }

    pub(crate) fn with(store: Store, listener: impl Fn(News) + Send + Sync + 'static) -> Self {
        Self {
            store,
            listener: Box::new(listener),
            expanded_without_tables: AtomicU64::new(0),
            expanded_with_small_tables: AtomicU64::new(0),
            advised: Once::new(),
            memory: Mutex::new(()),
        }
    }

    /// Whether every case of this shape is answered from a table, whatever is on disk.
    pub(crate) fn always_has_table(shape: Shape) -> bool {
        Store::always_covers(shape)
    }

    pub(crate) fn store(&self) -> &Store {
        &self.store
    }

    /// Whether cases with this goal take a search, which may be long.
    pub(crate) fn searches(&self, goal: &Board, request: &Request) -> bool {
        let has_table = || Self::always_has_table(goal.shape()) || self.store.full(goal).is_some();
        request.plan.algorithm != Algorithm::Auto || !has_table()
    }

    pub(crate) fn answer(
        &self,
        start: &Board,
        goal: &Board,
        request: &Request,
    ) -> Result<Report, Failure> {
        self.store.check_fit(goal)?;
        if !start.can_reach(goal) {
            return Ok(Outcome::Unsolvable.into());
        }
        if request.plan.algorithm != Algorithm::Auto {
            let heuristic = request.heuristic.filter(|_| request.plan.algorithm.is_informed());
            return self.search(start, goal, request, heuristic.unwrap_or_default());
        }
        if let Some(table) = self.store.full(goal) {
            let moves = table.walk(start, goal, request.plan.order)?;
            return Ok(Outcome::shortest(moves, request.plan.max_moves).into());
        }
        match request.heuristic {
            Some(heuristic) => self.search(start, goal, request, heuristic),
            None if goal.shape().cells() > patterns::MOST_CELLS => {
                self.search(start, goal, request, Heuristic::LinearConflict)
            }
            None if self.store.has_patterns_open(goal) => {
                self.search(start, goal, request, Heuristic::Patterns)
            }
            None => self.search_before_tables(start, goal, request),
        }
    }

    /// Tries without pattern tables first, so that easy boards never wait for them.
    fn search_before_tables(
        &self,
        start: &Board,
        goal: &Board,
        request: &Request,
    ) -> Result<Report, Failure> {
        let with_nodes = |nodes| Request { limits: Limits { nodes, ..request.limits }, ..*request };
        let allowed =
            EXPANSIONS_WITHOUT_TABLES.saturating_sub(self.expanded_without_tables.load(Relaxed));
        let allowed = allowed.min(request.limits.nodes.unwrap_or(u64::MAX));
        let quick =
            self.search(start, goal, &with_nodes(Some(allowed)), Heuristic::LinearConflict)?;
        let mut effort = quick.effort.unwrap_or_default();
        self.expanded_without_tables.fetch_add(effort.expanded, Relaxed);

        let left = request.limits.nodes.map(|most| most.saturating_sub(effort.expanded));
        if quick.outcome != Outcome::GaveUp(Cutoff::Nodes) || left == Some(0) {
            return Ok(quick);
        }
        let report = self.search(start, goal, &with_nodes(left), Heuristic::Patterns)?;
        effort += report.effort.unwrap_or_default();
        Ok(Report { effort: Some(effort), ..report })
    }

    fn search(
        &self,
        start: &Board,
        goal: &Board,
        request: &Request,
        heuristic: Heuristic,
    ) -> Result<Report, Failure> {
        let tables = self.tables_for(heuristic, goal)?;
        let evaluator = AnyEvaluator::new(heuristic, start, goal, tables.as_deref())?;
        let mut limits = request.limits;
        if tables.is_none() && limits.time.is_none() && !Self::always_has_table(goal.shape()) {
            limits.nodes.get_or_insert(DEFAULT_MOST_NODES);
        }
        let could_be_faster =
            tables.as_ref().is_some_and(|tables| tables.key().kind == Kind::SmallPatterns);
        let listener = |event: Event| {
            if let (Event::Progress(expanded), true) = (&event, could_be_faster)
                && self.expanded_with_small_tables.load(Relaxed) + expanded > SLOW_WITH_SMALL_TABLES
            {
                self.advised.call_once(|| (self.listener)(News::Slow(goal)));
            }
            (self.listener)(News::Search(event));
        };

        let is_hungry =
            request.plan.algorithm.stores_boards() && !Self::always_has_table(goal.shape());
        let _memory = is_hungry.then(|| self.memory.lock());
        let report = search::run(
            start,
            goal,
            &request.plan,
            &evaluator,
            &Budget::new(limits, request.traces, &listener),
        );
        if could_be_faster {
            self.expanded_with_small_tables
                .fetch_add(report.effort.unwrap_or_default().expanded, Relaxed);
        }
        Ok(report)
    }

    fn tables_for(
        &self,
        heuristic: Heuristic,
        goal: &Board,
    ) -> Result<Option<Arc<PatternTables>>, Failure> {
        (heuristic == Heuristic::Patterns)
            .then(|| self.store.patterns(goal).ok_or(Failure::NoPatterns(goal.shape())))
            .transpose()
    }

    /// A heuristic's estimate for a board that can reach the goal.
    pub(crate) fn estimate(
        &self,
        heuristic: Heuristic,
        start: &Board,
        goal: &Board,
    ) -> Result<u32, Failure> {
        Ok(AnyEvaluator::new(heuristic, start, goal, self.tables_for(heuristic, goal)?.as_deref())?
            .value())
    }

    /// The length of a shortest solution, if there is one within `max_moves`.
    pub(crate) fn distance(
        &self,
        start: &Board,
        goal: &Board,
        max_moves: Option<usize>,
    ) -> Result<Option<usize>, Failure> {
        match self.answer(start, goal, &Request::default().within(max_moves))?.outcome {
            Outcome::GaveUp(_) => Err(Failure::GaveUp),
            outcome => Ok(outcome.moves().map(<[Move]>::len)),
        }
    }

    /// Whether a solvable board's distance is in a range. It searches no further than it must.
    pub(crate) fn is_at(
        &self,
        start: &Board,
        goal: &Board,
        distances: &RangeInclusive<usize>,
    ) -> Result<bool, Failure> {
        Ok(match (*distances.start(), *distances.end()) {
            (0, usize::MAX) => true,
            (fewest, usize::MAX) => self.distance(start, goal, Some(fewest - 1))?.is_none(),
            (fewest, most) => {
                self.distance(start, goal, Some(most))?.is_some_and(|distance| distance >= fewest)
            }
        })
    }
}
