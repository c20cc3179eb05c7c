//! Answers a case with `Algorithm::Beam`. This is an anytime search: it has a solution early, and
//! improves it for as long as it may.
//!
//! Two searches take turns to close the gap around the true distance. Rounds of ever wider beams
//! find shorter solutions, which lowers the upper bound. After each round, IDA* rules out short
//! solutions, which raises the lower bound. All solutions of a board are even in length or all are
//! odd, so both bounds move in steps of 2. With made-up figures:
//!
//! ```text
//! step                            lower  upper
//! linear-conflict estimate          42     -
//! round 1: narrow beams             42    60
//! IDA* rules out 42 and 44          46    60
//! round 2: 32 times as wide         46    52
//! IDA* rules out 46, 48 and 50      52    52    the bounds meet, so 52 is shortest
//! ```
//!
//! The search ends when the bounds meet, after the round of the requested width, or at a limit.

use super::engine::{Bounds, SolvableCase};
use super::{SolveError, Store};
use crate::clock::Instant;
use crate::event::Event;
use crate::puzzle::{Cost, Move, Shape};
use crate::search::beam::{self, BOARDS_PER_SECOND, BeamRound, Width};
use crate::search::{
    Budget, Cutoff, Effort, Heuristic, Meter, Options, Outcome, Report, lower_bound, rows,
};
use crate::table::patterns;
use std::num::NonZeroUsize;
use std::time::Duration;

/// Beam searches run in rounds, each wider than the last. A round does this many times the work of
/// the round before. The factor is large so that an easy board finishes early, and a hard one
/// spends nearly everything on its last round.
const ROUND_GROWTH: u32 = 32;
/// Beam searches run in ever wider rounds. If there are several rounds, the first keeps at least
/// this many boards at each depth.
const MIN_FIRST_WIDTH: usize = 64;
/// After each round of beam searches, a short trial of IDA* estimates the cost of proving the best
/// solution shortest. It may expand as many boards as those beams did, divided by this.
const TRIAL_DIVISOR: u64 = 16;
/// A pass of IDA* (a search to one bound on the length) expands about this many times as many
/// boards as the pass before. This predicts the cost of the passes that are still to run.
const PASS_GROWTH: u64 = 6;
/// The IDA* search that proves a solution shortest uses pattern tables only if it may expand at
/// least this many boards. A smaller proof is not worth the wait to open or build them.
const MIN_NODES_FOR_TABLES: u64 = 1_000_000;
/// An upper bound on the memory that any goal's pattern tables take.
const MAX_TABLE_BYTES: usize = 200 << 20;

/// The state of the search for one case. It alternates beam searches, which find ever shorter
/// solutions, with IDA*, which raises the lower bound.
struct Anytime<'a, 'b> {
    case: SolvableCase<'a>,
    budget: &'a mut Budget<'b>,
    /// The shortest solution that the beam searches or the row-by-row method have found so far. Its
    /// length is an upper bound on the distance.
    best: Option<Vec<Move>>,
    /// A solution that is proven shortest, once a table or IDA* has found one. Of several, it is
    /// the first in dictionary order, where the moves are ordered as in `Options::order`.
    exact: Option<Vec<Move>>,
    /// The proven lower bound on the distance.
    at_least: usize,
    effort: Effort,
    /// How many beam searches have run. Each takes the next id, which selects the end that it
    /// starts from and how it scores boards. So different beams find different solutions.
    beams_so_far: usize,
    /// The memory reserved for pattern tables, or 0 if this search does not use them.
    table_bytes: usize,
}

/// Runs ever wider beam searches, with IDA* between them. Reports a solution and a proven lower
/// bound on the distance.
///
/// With a time limit and no `width`, the search improves until the time is up. Otherwise it widens
/// up to `width`, or to the shape's default width.
pub fn answer(
    case: SolvableCase,
    width: Option<NonZeroUsize>,
    budget: &mut Budget,
) -> Result<Report, SolveError> {
    let SolvableCase { engine, start, goal, options, .. } = case;
    let has_table = Store::always_has_full_table(goal.shape());
    let table = budget.off_the_clock(|| has_table.then(|| engine.store.full(goal)).flatten());
    let exact = table.map(|table| table.walk(start, goal, options.order)).transpose()?;
    let at_least = exact.as_ref().map_or_else(|| lower_bound(start, goal, 0), Vec::len);
    // Reserve memory for pattern tables whether or not they are on disk. The beams get the rest,
    // and their width must not depend on which files exist.
    let has_room = goal.shape().cells() <= patterns::MAX_PATTERN_CELLS
        && budget.limits.memory >= 2 * MAX_TABLE_BYTES;
    // A walk through a table looks up each board on its way, which is work like any other.
    let walked = exact.as_ref().map_or(0, |moves| moves.len() as u64);
    let effort = Effort { expanded: walked, generated: walked, peak_frontier: 0 };
    let table_bytes = if has_room { MAX_TABLE_BYTES } else { 0 };
    let mut search =
        Anytime { case, budget, best: None, exact, at_least, effort, beams_so_far: 0, table_bytes };

    let takes_exact = match (width, search.budget.time_left()) {
        (None, Some(_)) => search.until_the_time_is_up().map(|()| true)?,
        // At a fixed width, the answer must be the beams' own solution, because what IDA* finds
        // depends on the tables on disk. The proven shortest solution, `exact`, replaces it in only
        // two cases: the beams' solution exceeds `max_moves`, or it is as short as the one from a
        // full table that every machine has.
        _ => {
            search.up_to_width(width_or_default(width, goal.shape()))?;
            let length = search.best_length();
            length > options.max_moves.or(length) || (has_table && length == Some(search.at_least))
        }
    };
    let moves = search.exact.filter(|_| takes_exact).or(search.best);
    let moves = moves.expect("a first round ends in a solution");
    let at_least = search.at_least;
    let outcome = match options.max_moves {
        Some(max) if at_least > max => Outcome::TooLong,
        Some(max) if moves.len() > max => Outcome::GaveUp(Cutoff::Moves),
        _ => Outcome::Solved {
            shortest: moves.len() == at_least && options.cost == Cost::Unit,
            moves,
        },
    };
    Ok(Report { outcome, at_least: Some(at_least), effort: Some(search.effort) })
}

/// Returns whether beam searches on this shape should run one case at a time.
///
/// Under a time limit they run alone, since cases would compete for the cores. They also run alone
/// if a case on every thread would take more than half of the memory limit.
#[cfg(feature = "judge")]
pub fn runs_alone(
    shape: Shape,
    width: Option<NonZeroUsize>,
    limits: &crate::search::Limits,
    threads: usize,
) -> bool {
    let two_beams = beam::memory_for(shape, width_or_default(width, shape)).saturating_mul(2);
    limits.time.is_some() || two_beams > limits.memory / 2 / threads
}

fn width_or_default(width: Option<NonZeroUsize>, shape: Shape) -> usize {
    width.map_or_else(|| beam::default_width(shape), usize::from)
}

impl Anytime<'_, '_> {
    /// Runs ever wider rounds of two beam searches, ending with a round of the given width. For
    /// example, a width of 100,000 gives rounds of 97, 3,125 and 100,000.
    fn up_to_width(&mut self, width: usize) -> Result<(), SolveError> {
        let narrower = |&width: &usize| {
            Some(width / ROUND_GROWTH as usize).filter(|&it| it >= MIN_FIRST_WIDTH)
        };
        let width = width.min(beam::MAX_WIDTH);
        let mut widths: Vec<usize> = std::iter::successors(Some(width), narrower).collect();
        // Proving a solution shortest may expand as many boards as one beam of the full width does.
        let affordable = width as u64 * self.expected_length() as u64;
        while let Some(width) = widths.pop().filter(|_| !self.is_done()) {
            let expanded = self.run_round(Width::Fixed(width), 2);
            self.try_proof(expanded, affordable)?;
        }
        Ok(())
    }

    /// Runs rounds of beam searches, with one beam on every thread, until the time is up or a
    /// solution is proven shortest. Each round gets `ROUND_GROWTH` times the time slice of the
    /// round before.
    fn until_the_time_is_up(&mut self) -> Result<(), SolveError> {
        let threads = self.budget.scheduler.threads();
        let time_left = |search: &Self| search.budget.time_left().unwrap_or_default();
        let boards = (MIN_FIRST_WIDTH * self.expected_length()) as f64;
        let narrowest = Duration::from_secs_f64(boards / BOARDS_PER_SECOND);
        let mut slice = time_left(self);
        // With far less time than the narrowest beam needs, go straight to the row-by-row method,
        // which is fast but gives long solutions. A beam would only delay it.
        if slice < narrowest / 3 {
            self.best = Some(rows::solve(self.case.start, self.case.goal));
            return Ok(());
        }
        while slice / ROUND_GROWTH >= narrowest {
            slice /= ROUND_GROWTH;
        }
        while self.exact.is_none() && !self.is_done() {
            let end = Instant::now() + slice.min(time_left(self));
            let expanded = self.run_round(Width::Until(end), threads);
            // Proving the best solution shortest may take half of the time that is left.
            let boards_left = time_left(self).as_secs_f64() * BOARDS_PER_SECOND * threads as f64;
            self.try_proof(expanded, boards_left as u64 / 2)?;
            slice = slice.saturating_mul(ROUND_GROWTH);
        }
        Ok(())
    }

    fn best_length(&self) -> Option<usize> {
        self.best.as_ref().map(Vec::len)
    }

    /// Returns the maximum length of a solution that would be an improvement: shorter than the best
    /// so far, and within `max_moves`. Returns `None` until there is a first solution.
    fn max_useful_length(&self) -> Option<usize> {
        let max = self.case.options.max_moves.unwrap_or(usize::MAX);
        self.best_length().map(|length| length.saturating_sub(1).min(max))
    }

    /// Returns whether to stop, because the budget is spent, or because no solution can be both
    /// shorter than the best and within `max_moves`. It is always false until there is a first
    /// solution.
    fn is_done(&self) -> bool {
        let is_spent = || self.budget.check().is_err() || self.nodes_left() < self.at_least as u64;
        let is_settled = |longest| self.at_least > longest || self.best_length() == Some(0);
        self.max_useful_length().is_some_and(|longest| is_settled(longest) || is_spent())
    }

    fn nodes_left(&self) -> u64 {
        self.budget.limits.nodes.map_or(u64::MAX, |max| max.saturating_sub(self.budget.spent))
    }

    /// Guesses the length of the solution that the next beam search will find, to plan its work. A
    /// first solution has up to twice as many moves as the lower bound. Each wider search then
    /// saves about a twentieth.
    fn expected_length(&self) -> usize {
        self.best_length().map_or(2 * self.at_least + 8, |length| length - length / 20)
    }

    /// Returns the case with the current lower and upper bounds on its distance attached, so that
    /// progress events can show them.
    fn case_with_bounds(&self) -> SolvableCase<'_> {
        let bounds = self.best_length().map(|at_most| Bounds { at_least: self.at_least, at_most });
        SolvableCase { bounds, ..self.case }
    }

    /// Runs one round, which is `beams` independent beam searches, and keeps the best solution so
    /// far. Returns the number of boards that they expanded.
    fn run_round(&mut self, width: Width, beams: usize) -> u64 {
        let SolvableCase { start, goal, options, .. } = self.case;
        let beams = self.beams_so_far..self.beams_so_far + beams;
        self.beams_so_far = beams.end;
        // Leave a quarter of the memory for the rest of the program, and for freed memory that the
        // allocator still holds.
        let bytes = (self.budget.limits.memory - self.table_bytes) / 4 * 3;
        let round = BeamRound {
            width,
            beams,
            bytes,
            expected: self.expected_length(),
            to_beat: self.best_length(),
        };
        let listener = |event: Event| self.case_with_bounds().notify(event);
        let mut meter = Meter::new(self.budget, self.nodes_left(), &listener);
        meter.prepare(options);
        let (moves, effort) = beam::search(start, goal, options.order, &round, &meter);

        // On a long, thin board, beams stall so often that the row-by-row method may do better. Try
        // it if the beams' first solution is more than twice the lower bound.
        let is_poor = |moves: &&Vec<Move>| self.best.is_none() && moves.len() > 2 * self.at_least;
        let by_rows = moves.as_ref().filter(is_poor).map(|_| rows::solve(start, goal));
        self.best = [moves, by_rows, self.best.take()].into_iter().flatten().min_by_key(Vec::len);
        self.effort += effort;
        self.budget.spent += effort.expanded;
        effort.expanded
    }

    /// Tries to prove that the best solution is shortest, after a round of beam searches that
    /// expanded `round_nodes` boards.
    ///
    /// A short trial of IDA* comes first, to estimate what the full proof would cost. The proof
    /// follows only if that is at most `affordable` boards. For example:
    ///
    /// ```text
    /// a trial of 1,000 boards stops in the pass for 46 moves, and the best solution has 52
    /// the pass for 46 costs about   2 * 1,000     =  2,000
    /// the pass for 50 costs about   2,000 * 6 * 6 = 72,000, which is taken as the proof's cost
    /// ```
    fn try_proof(&mut self, round_nodes: u64, affordable: u64) -> Result<(), SolveError> {
        let trial = (round_nodes / TRIAL_DIVISOR).max(256);
        let wants_tables = affordable >= MIN_NODES_FOR_TABLES && self.table_bytes > 0;
        self.raise_bound(trial, wants_tables)?;
        // The trial stopped partway through a pass of IDA*. Assume that it did half of that pass.
        // Each later pass allows 2 more moves.
        let later_passes = self.max_useful_length().unwrap_or(0).saturating_sub(self.at_least) / 2;
        let cost = PASS_GROWTH.saturating_pow(later_passes as u32).saturating_mul(2 * trial);
        if cost <= affordable {
            self.raise_bound(affordable, wants_tables)?;
        }
        Ok(())
    }

    /// Runs IDA* for at most `nodes` expansions, looking for a solution shorter than the best. This
    /// raises the lower bound, and sets `exact` if it finds one.
    fn raise_bound(&mut self, nodes: u64, wants_tables: bool) -> Result<(), SolveError> {
        if self.is_done() || self.exact.is_some() {
            return Ok(());
        }
        let SolvableCase { engine, goal, options, .. } = self.case;
        let options = &Options::new().order(options.order).max_moves(self.max_useful_length());
        let case = SolvableCase { options, bounds: self.case_with_bounds().bounds, ..self.case };
        let report = if wants_tables && engine.may_use_patterns(goal, self.budget.limits) {
            case.search_with_tables_if_any(nodes, self.budget)?
        } else {
            case.search(Some(&Heuristic::LinearConflict), nodes, self.budget)?
        };
        self.effort += report.effort.unwrap_or_default();
        self.at_least = self.at_least.max(report.at_least.unwrap_or(0));
        self.exact = report.moves().map(<[_]>::to_vec);
        Ok(())
    }
}
