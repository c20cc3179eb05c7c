//! Answers a case by `beam`: rounds of ever wider beams shorten the solution, while IDA* raises the
//! lower bound. It ends when the two meet, or at the width or the time that was given.

use super::engine::{Case, Engine};
use super::{SolveError, Store};
use crate::event::Event;
use crate::puzzle::{Board, Move};
use crate::search::beam::{self, BOARDS_A_SECOND, Round, Width};
use crate::search::{
    Budget, Cutoff, Effort, Heuristic, Limits, Meter, Options, Outcome, Report, lower_bound, rows,
};
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

/// A round does this many times the work of the one before. So an easy board is over soon, and a
/// hard one gives nearly everything to its last round.
const GROWTH: u32 = 32;
/// No round is made narrower than this only to come first.
const NARROWEST_FIRST: usize = 64;
/// A pass of IDA* takes about this many times the boards of the pass before.
const PASS_GROWTH: u64 = 6;
/// A case with room for fewer boards than this does not wait for pattern tables.
const WORTH_TABLES: u64 = 1_000_000;

struct Anytime<'a, 'b> {
    case: Case<'a>,
    budget: &'a mut Budget<'b>,
    best: Option<Vec<Move>>,
    at_least: usize,
    /// The first shortest solution, once a table or IDA* has given it.
    shortest: Option<Vec<Move>>,
    effort: Effort,
    beams: usize,
}

pub fn answer(
    case: Case,
    width: Option<NonZeroUsize>,
    budget: &mut Budget,
) -> Result<Report, SolveError> {
    let Case { engine, start, goal, options, .. } = case;
    let has_table = Store::always_has_full(goal.shape());
    let table = budget.off_the_clock(|| has_table.then(|| engine.store.full(goal)).flatten());
    let shortest = table.map(|table| table.walk(start, goal, options.order)).transpose()?;
    let at_least = shortest.as_ref().map_or_else(|| lower_bound(start, goal, 0), Vec::len);
    let (best, effort) = (None, Effort::default());
    let mut search = Anytime { case, budget, best, at_least, shortest, effort, beams: 0 };
    match (width, search.budget.time_left()) {
        (None, Some(_)) => search.until_the_time_is_up()?,
        _ => search.up_to_width(or_default(width, goal))?,
    }
    // Of equally short solutions the table's is taken, as that one is always there.
    if has_table && search.length() == Some(search.at_least) {
        search.best = search.shortest.take().or(search.best);
    }
    Ok(search.report())
}

/// Whether so many cases at once could pass the limit on memory, or would take each other's time.
pub fn needs_the_machine(
    engine: &Engine,
    goal: &Board,
    width: Option<NonZeroUsize>,
    limits: &Limits,
) -> bool {
    let width = or_default(width, goal);
    let beams = 2 * engine.store.scheduler.threads();
    limits.time.is_some() || beam::memory_for(goal.shape(), width) > limits.memory / 2 / beams
}

fn or_default(width: Option<NonZeroUsize>, goal: &Board) -> usize {
    width.map_or_else(|| beam::default_width(goal.shape()), usize::from)
}

impl Anytime<'_, '_> {
    /// What IDA* finds is only a bound here, so the tables on disk cannot change the solution.
    fn up_to_width(&mut self, width: usize) -> Result<(), SolveError> {
        let narrower =
            |&width: &usize| Some(width / GROWTH as usize).filter(|&it| it >= NARROWEST_FIRST);
        let mut widths: Vec<usize> = std::iter::successors(Some(width), narrower).collect();
        // Half of what the widest round takes.
        let room = (width.min(1 << 24) as u64).saturating_mul(self.expected() as u64);
        while let Some(width) = widths.pop().filter(|_| !self.is_done()) {
            let expanded = self.round(Width::Fixed(width), 2);
            self.prove(expanded, room)?;
        }
        Ok(())
    }

    fn until_the_time_is_up(&mut self) -> Result<(), SolveError> {
        let threads = self.budget.scheduler.threads();
        let time_left = |search: &Self| search.budget.time_left().unwrap_or_default();
        let time_for = |width: usize, depth: usize| {
            Duration::from_secs_f64((width * depth) as f64 / BOARDS_A_SECOND)
        };
        let mut slice = time_left(self);
        while slice / GROWTH >= time_for(NARROWEST_FIRST, self.expected()) {
            slice /= GROWTH;
        }
        loop {
            self.best = self.shortest.clone().or(self.best.take());
            if self.is_done() {
                return Ok(());
            }
            let end = Instant::now() + slice.min(time_left(self));
            let expanded = self.round(Width::Until(end), threads);
            let boards_left = time_left(self).as_secs_f64() * BOARDS_A_SECOND * threads as f64;
            self.prove(expanded, boards_left as u64 / 2)?;
            slice = slice.saturating_mul(GROWTH);
        }
    }

    fn length(&self) -> Option<usize> {
        self.best.as_ref().map(Vec::len)
    }

    /// The most moves of a solution that would be of use, if one is known.
    fn wanted(&self) -> Option<usize> {
        let most = self.case.options.max_moves.unwrap_or(usize::MAX);
        self.length().map(|length| length.saturating_sub(1).min(most))
    }

    fn is_done(&self) -> bool {
        let is_spent = || self.budget.check().is_err() || self.nodes_left() < self.at_least as u64;
        let is_settled = |wanted| self.at_least > wanted || self.length() == Some(0);
        self.wanted().is_some_and(|wanted| is_settled(wanted) || is_spent())
    }

    fn nodes_left(&self) -> u64 {
        self.budget.limits.nodes.map_or(u64::MAX, |most| most.saturating_sub(self.budget.spent))
    }

    /// A guess at the length of the next round's solution.
    fn expected(&self) -> usize {
        self.length().map_or(2 * self.at_least + 8, |length| length - length / 20)
    }

    /// Returns the boards that it has expanded.
    fn round(&mut self, width: Width, beams: usize) -> u64 {
        let Case { start, goal, options, .. } = self.case;
        let beams = self.beams..self.beams + beams;
        self.beams = beams.end;
        let round = Round { width, beams, expected: self.expected(), to_beat: self.length() };
        let case = Case { known: self.known(), ..self.case };
        let listener = |event: Event| case.tell(event);
        let mut meter = Meter::new(self.budget, self.nodes_left(), &listener);
        meter.prepare(options);
        let (moves, effort) = beam::search(start, goal, options.order, &round, &meter);
        self.best = moves.or(self.best.take());
        // On a long, thin board, beams stall so often that `rows` may do better.
        if round.to_beat.is_none() && self.length() > Some(2 * self.at_least) {
            self.best =
                self.best.take().into_iter().chain([rows::solve(start, goal)]).min_by_key(Vec::len);
        }
        self.effort += effort;
        self.budget.spent += effort.expanded;
        effort.expanded
    }

    fn known(&self) -> (usize, Option<usize>) {
        (self.at_least, self.length())
    }

    /// Tries briefly to rule out a shorter solution, after a round of so many boards. If it seems
    /// that a proof would fit in `room` boards, it goes on to that.
    fn prove(&mut self, round: u64, room: u64) -> Result<(), SolveError> {
        let trial = (round / 16).max(256);
        self.raise_bound(trial, room)?;
        let passes_after_this = self.wanted().unwrap_or(0).saturating_sub(self.at_least) / 2;
        let cost = PASS_GROWTH.saturating_pow(passes_after_this as u32).saturating_mul(2 * trial);
        if cost <= room {
            self.raise_bound(room, room)?;
        }
        Ok(())
    }

    fn raise_bound(&mut self, nodes: u64, room: u64) -> Result<(), SolveError> {
        if self.is_done() || self.shortest.is_some() {
            return Ok(());
        }
        let Case { engine, goal, options, .. } = self.case;
        let options = &Options::new().order(options.order).max_moves(self.wanted());
        let case = Case { options, known: self.known(), ..self.case };
        let report = if room >= WORTH_TABLES && engine.may_use_patterns(goal, self.budget.limits) {
            case.search_with_tables_if_any(nodes, self.budget)?
        } else {
            case.search(Some(&Heuristic::LinearConflict), nodes, self.budget)?
        };
        self.effort += report.effort.unwrap_or_default();
        self.at_least = self.at_least.max(report.at_least.unwrap_or(0));
        self.shortest = report.moves().map(<[_]>::to_vec);
        Ok(())
    }

    fn report(self) -> Report {
        let (moves, most) = (
            self.best.expect("a first round always ends in a solution"),
            self.case.options.max_moves,
        );
        let outcome = match most {
            Some(most) if self.at_least > most => Outcome::TooLong,
            Some(most) if moves.len() > most => Outcome::GaveUp(Cutoff::Moves),
            _ => Outcome::Solved { shortest: moves.len() == self.at_least, moves },
        };
        Report { outcome, at_least: Some(self.at_least), effort: Some(self.effort) }
    }
}
