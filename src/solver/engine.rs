//! Finds the solution of one case, from a table or by a search. Parity first rules out a case that
//! has none. A question that needs only parity never comes here: `batch/case.rs` answers it.
//!
//! For `Algorithm::Auto`, this module also chooses the heuristic. A search starts with linear
//! conflicts, which need no tables, and starts again with pattern tables if the board proves hard.
//! A *node* here is one expanded board.

use super::{Route, SolveError, SolveErrorKind, Store, WarmUp};
use crate::event::Event;
use crate::puzzle::{Board, Cost};
use crate::scheduler::lock;
use crate::search::{
    self, Algorithm, AnyEvaluator, Budget, Cutoff, Heuristic, Limits, Meter, Options, Outcome,
    Question, Report,
};
use crate::table::{Census, CostTable, Kind, PatternTables, patterns};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

/// `Algorithm::Auto` opens or builds pattern tables only after it has expanded this many boards
/// without them, over all cases that have no node limit. So a few easy boards never wait for
/// tables. The solutions are the same either way.
const NODES_BEFORE_TABLES: u64 = 200_000;
/// The minimum and maximum number of boards (nodes) that a case with a node limit may expand before
/// it switches to pattern tables.
///
/// Under a node limit, the heuristic decides whether a case gives up, so it must not depend on
/// earlier cases. Each case therefore tries without tables for an eighth of its own limit, clamped
/// to this range.
const FIRST_TRY_NODES: (u64, u64) = (256, 4096);
/// The minimum memory limit at which the solver chooses pattern tables. Building the small tables
/// takes less than this.
const MIN_MEMORY_FOR_TABLES: usize = 64 << 20;
/// The node limit for a search that has no pattern tables, if the caller limits neither nodes nor
/// time. It is reached after some tens of seconds.
const DEFAULT_MAX_NODES: u64 = 1_000_000_000;
/// Once searches that would gain from the large pattern tables have expanded this many boards, the
/// solver suggests building them.
const NODES_BEFORE_ADVICE: u64 = 20_000_000;

/// The most goals whose tables of costs are kept. Each takes up to 4 MB.
const MAX_COST_TABLES: usize = 8;

/// The state that all clones of a `Solver` share.
pub struct Engine {
    pub store: Store,
    /// Counts the boards that `Algorithm::Auto` has expanded without pattern tables. At
    /// `NODES_BEFORE_TABLES`, the search starts again with tables, and later ones use them at once.
    before_tables: WarmUp,
    /// Counts the boards expanded by searches that the large pattern tables would speed up. Past
    /// `NODES_BEFORE_ADVICE`, `Event::LargeTablesWouldHelp` suggests building those tables.
    before_advice: WarmUp,
    /// Whether `Event::LargeTablesWouldHelp` has been sent. It is sent only once.
    has_advised: AtomicBool,
    /// The tables of costs for the latest goals, newest first.
    cost_tables: Mutex<Vec<Arc<CostTable>>>,
}

/// Returns whether `start` can reach `goal`, by parity. Boards of different shapes are an error.
pub fn is_solvable(start: &Board, goal: &Board) -> Result<bool, SolveError> {
    if start.shape() != goal.shape() {
        return Err(
            SolveErrorKind::ShapeMismatch { start: start.shape(), goal: goal.shape() }.into()
        );
    }
    Ok(start.can_reach(goal))
}

impl Engine {
    pub fn new(store: Store) -> Self {
        Self {
            store,
            before_tables: WarmUp::new(NODES_BEFORE_TABLES),
            before_advice: WarmUp::new(NODES_BEFORE_ADVICE),
            has_advised: false.into(),
            cost_tables: Mutex::default(),
        }
    }

    /// Checks a case and prepares it for solving. Returns `None` if parity shows it to be
    /// unsolvable, and an error if the shapes differ or the table passed to `SolverBuilder::table`
    /// does not fit the goal.
    pub fn case<'a>(
        &'a self,
        start: &'a Board,
        goal: &'a Board,
        options: &'a Options,
    ) -> Result<Option<SolvableCase<'a>>, SolveError> {
        let is_solvable = is_solvable(start, goal)?;
        self.store.check_fit(goal)?;
        Ok(is_solvable.then_some(SolvableCase { engine: self, start, goal, options, bounds: None }))
    }

    /// Returns whether a search with these settings would use some of [`NODES_BEFORE_TABLES`], the
    /// allowance that all cases share for searching without pattern tables.
    #[cfg(feature = "judge")]
    pub fn is_postponing_tables(&self, goal: &Board, options: &Options, limits: &Limits) -> bool {
        matches!(options.algorithm, Algorithm::Auto)
            && options.cost == Cost::Unit
            && self.may_use_patterns(goal, limits)
            && limits.nodes.is_none()
            && self.before_tables.left() > 0
    }

    /// Opens or builds the pattern tables that `heuristic` needs for `goal`. Returns `None` if the
    /// heuristic uses no tables, and an error if it needs tables that are unavailable.
    pub fn tables_for(
        &self,
        heuristic: &Heuristic,
        goal: &Board,
        limits: &Limits,
    ) -> Result<Option<Arc<PatternTables>>, SolveError> {
        match heuristic {
            Heuristic::Patterns => match self.store.patterns(goal, limits)? {
                None => Err(SolveErrorKind::NoPatterns(goal.shape()).into()),
                tables => Ok(tables),
            },
            _ => Ok(None),
        }
    }

    /// Returns the table of least costs for a goal of up to 10 cells, and builds it if need be.
    fn cost_table(&self, goal: &Board) -> Result<Arc<CostTable>, SolveError> {
        let mut tables = lock(&self.cost_tables);
        if let Some(table) = tables.iter().find(|table| table.goal() == goal) {
            return Ok(table.clone());
        }
        tables.truncate(MAX_COST_TABLES - 1);
        tables.insert(0, CostTable::build(goal)?.into());
        Ok(tables[0].clone())
    }

    /// Returns whether pattern tables are likely to be available for `goal`, and the memory limit
    /// allows them.
    pub fn may_use_patterns(&self, goal: &Board, limits: &Limits) -> bool {
        limits.memory >= MIN_MEMORY_FOR_TABLES && self.store.may_have_patterns(goal)
    }
}

/// A case whose start is known to reach its goal, with the engine and options that will solve it.
#[derive(Clone, Copy)]
pub struct SolvableCase<'a> {
    pub engine: &'a Engine,
    pub start: &'a Board,
    pub goal: &'a Board,
    pub options: &'a Options,
    /// The bounds on the distance under `Algorithm::Beam`, once a beam has found a solution, and
    /// otherwise `None`. They are added to progress events.
    pub bounds: Option<Bounds>,
}

/// A lower and an upper bound on a case's distance.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub at_least: usize,
    pub at_most: usize,
}

impl SolvableCase<'_> {
    /// Answers the case from a table or by a search. This handles every algorithm except
    /// `Algorithm::Beam`, which `anytime::answer` runs as a series of searches.
    pub fn answer(&self, budget: &mut Budget) -> Result<Report, SolveError> {
        let Self { engine, start, goal, options, .. } = *self;
        if options.cost != Cost::Unit && options.algorithm.uses_full_tables() {
            return self.cheapest(budget);
        }
        let find_table = || budget.off_the_clock(|| engine.store.full(goal));
        match Route::choose(Question::Path, options, find_table) {
            Route::Parity => unreachable!("parity gives no path"),
            Route::Table(table) => {
                Ok(Report::shortest(table.walk(start, goal, options.order)?, options.max_moves))
            }
            Route::Search => match options.algorithm {
                Algorithm::Auto if engine.may_use_patterns(goal, budget.limits) => {
                    self.search_with_tables_if_hard(budget)
                }
                Algorithm::Auto => self.search(Some(&Heuristic::LinearConflict), u64::MAX, budget),
                ref other => self.search(other.heuristic(), u64::MAX, budget),
            },
        }
    }

    /// Answers `Algorithm::Auto` where moves cost their tiles: from a table of costs on up to 10
    /// cells, and otherwise by IDA*. Full tables and pattern tables count moves, so they are of no
    /// use here.
    fn cheapest(&self, budget: &mut Budget) -> Result<Report, SolveError> {
        let Self { engine, start, goal, options, .. } = *self;
        if !Census::is_small(goal.shape()) {
            let heuristic = options.algorithm.heuristic().unwrap_or(&Heuristic::Manhattan);
            return self.search(Some(heuristic), u64::MAX, budget);
        }
        let moves = engine.cost_table(goal)?.walk(start, options.order);
        let outcome = match options.max_moves {
            Some(max) if moves.len() > max => Outcome::GaveUp(Cutoff::Moves),
            _ => Outcome::Solved { moves, shortest: true },
        };
        Ok(Report { outcome, at_least: Some(search::lower_bound(start, goal, 0)), effort: None })
    }

    /// Searches briefly with the linear-conflict heuristic, which needs no tables. If that runs out
    /// of nodes and the case's budget has some left, searches again with pattern tables. The report
    /// covers both searches.
    fn search_with_tables_if_hard(&self, budget: &mut Budget) -> Result<Report, SolveError> {
        let limit = budget.limits.nodes;
        let (min, max) = FIRST_TRY_NODES;
        let own = limit.map(|limit| WarmUp::new((limit / 8).clamp(min, max)));
        let warm_up = own.as_ref().unwrap_or(&self.engine.before_tables);
        let first = self.search(Some(&Heuristic::LinearConflict), warm_up.left(), budget)?;
        let mut effort = first.effort.unwrap_or_default();
        warm_up.spend(effort.expanded);
        let has_nodes_left = limit.is_none_or(|limit| budget.spent < limit);
        if first.outcome != Outcome::GaveUp(Cutoff::Nodes) || !has_nodes_left {
            return Ok(first);
        }

        let second = self.search_with_tables_if_any(u64::MAX, budget)?;
        effort += second.effort.unwrap_or_default();
        Ok(Report { effort: Some(effort), at_least: second.at_least.max(first.at_least), ..second })
    }

    /// Searches with pattern tables, or with linear conflicts if the tables are unavailable. The
    /// search expands at most `nodes` boards.
    pub fn search_with_tables_if_any(
        &self,
        nodes: u64,
        budget: &mut Budget,
    ) -> Result<Report, SolveError> {
        match self.search(Some(&Heuristic::Patterns), nodes, budget) {
            Err(error) if error.is_lack_of_patterns() => {
                self.search(Some(&Heuristic::LinearConflict), nodes, budget)
            }
            report => report,
        }
    }

    /// Runs one search that expands at most `nodes` boards, and charges them to `budget`.
    /// `heuristic` is `None` for an algorithm that uses none.
    pub fn search(
        &self,
        heuristic: Option<&Heuristic>,
        nodes: u64,
        budget: &mut Budget,
    ) -> Result<Report, SolveError> {
        let Self { engine, start, goal, options, .. } = self;
        let limits = budget.limits;
        let open =
            || heuristic.map_or(Ok(None), |heuristic| engine.tables_for(heuristic, goal, limits));
        let tables = match budget.off_the_clock(open) {
            // The call was cancelled before the tables were ready. A search without tables stops at
            // once, and returns the usual report for a cancelled search.
            Err(_) if limits.is_cancelled() => {
                return self.search(Some(&Heuristic::LinearConflict), nodes, budget);
            }
            tables => tables?,
        };
        let evaluator = heuristic
            .map(|heuristic| {
                AnyEvaluator::new(heuristic, start, goal, options.cost, tables.as_deref())
                    .map(|evaluator| evaluator.within(heuristic, budget))
            })
            .transpose()?;

        let by_default = (tables.is_none() && limits.time.is_none()).then_some(DEFAULT_MAX_NODES);
        let left =
            limits.nodes.or(by_default).map_or(u64::MAX, |max| max.saturating_sub(budget.spent));
        let large_tables_would_help = match &tables {
            Some(tables) => tables.key().kind == Kind::SmallPatterns,
            None => {
                matches!(options.algorithm, Algorithm::Auto)
                    && options.cost == Cost::Unit
                    && self.bounds.is_none()
                    && limits.memory >= MIN_MEMORY_FOR_TABLES
                    && goal.shape().cells() <= patterns::MAX_PATTERN_CELLS
                    && !engine.store.may_have_patterns(goal)
            }
        };
        let listener = |event: Event<'_>| {
            if large_tables_would_help
                && let Event::Searching { expanded, .. } = event
                && expanded > engine.before_advice.left()
            {
                self.advise_large_tables();
            }
            self.notify(event);
        };

        let meter = Meter::new(budget, nodes.min(left), &listener);
        let report = search::run(start, goal, options, evaluator.as_ref(), meter);
        let expanded = report.effort.unwrap_or_default().expanded;
        budget.spent += expanded;
        if large_tables_would_help {
            engine.before_advice.spend(expanded);
            if tables.is_none()
                && matches!(report.outcome, Outcome::GaveUp(Cutoff::Nodes | Cutoff::Time))
            {
                self.advise_large_tables();
            }
        }
        Ok(report)
    }

    /// Sends an event to the solver's listener, after adding the known bounds on the case's
    /// distance to a progress event.
    pub fn notify(&self, mut event: Event) {
        if let Event::Searching { at_least, at_most, .. } = &mut event
            && let Some(bounds) = self.bounds
        {
            (*at_least, *at_most) = (bounds.at_least.max(*at_least), Some(bounds.at_most));
        }
        self.engine.store.notify(event);
    }

    /// Sends `Event::LargeTablesWouldHelp`, at most once for each engine.
    fn advise_large_tables(&self) {
        if !self.engine.has_advised.swap(true, Relaxed) {
            self.engine.store.notify(Event::LargeTablesWouldHelp(self.goal));
        }
    }
}
