//! Solves cases one after another, on one thread.

use super::cache::{Variant, Way};
use super::cells::Cells;
use super::rules::{Rules, StepId};
use super::space::{Renamed, SpaceKey};
use super::target::Target;
use crate::puzzle::Board;
use crate::search::Options;
use crate::solver::{SolveError, Solver, Store};
use std::borrow::Cow;
use std::sync::Arc;

/// Solves the cases of one puzzle. It remembers the last case's target, which the next one usually
/// shares, and so seldom waits for another thread.
pub struct Session<'a> {
    pub variant: &'a Variant,
    pub solver: &'a Solver,
    last: Option<Last>,
    /// The latest solution that was asked for.
    pub path: Vec<StepId>,
}

/// What a case was solved with.
pub(super) struct Last {
    way: Way,
    key: SpaceKey,
    pub rules: Arc<Rules>,
    pub target: Arc<Target>,
}

impl<'a> Session<'a> {
    pub fn new(variant: &'a Variant, solver: &'a Solver) -> Self {
        Self { variant, solver, last: None, path: Vec::new() }
    }

    /// Returns the length of a shortest solution, or `None` if there is none of at most
    /// `max_moves`. If `wants_path`, the first such solution is left in `path`. In a puzzle that
    /// seeks the farthest board, it leads there.
    #[inline]
    pub fn solve(
        &mut self,
        case: Cells,
        max_moves: Option<usize>,
        wants_path: bool,
    ) -> Result<Option<usize>, SolveError> {
        if !self.variant.seeks_farthest {
            return self.reach(case, max_moves, wants_path);
        }
        let solver = self.solver;
        let target = self.target(Cells { goal: case.start, ..case }, Way::FromStart)?.clone();
        target.farthest(solver)?.clone_into(&mut self.path);
        Ok(Some(self.path.len()))
    }

    /// Solves a case as `solve` does, but always to the case's goal.
    #[inline]
    pub fn reach(
        &mut self,
        case: Cells,
        max_moves: Option<usize>,
        wants_path: bool,
    ) -> Result<Option<usize>, SolveError> {
        self.path.clear();
        if let Some(boards) = self.sliding_boards(case) {
            return self.slide(case, &boards, max_moves);
        }
        let renamed = Renamed::new(case.start, case.goal, self.variant.moves.need_blank());
        self.prepare(case, Way::ToGoal, &renamed.key)?;
        let Last { target, .. } = self.last.as_ref().expect("it was prepared");
        let start = &renamed.start[..case.start.len()];
        let path = wants_path.then_some(&mut self.path);
        target.solve(self.solver, start, max_moves.unwrap_or(usize::MAX), path)
    }

    /// Returns every move that starts a shortest solution of a case that is `distance` from its
    /// goal.
    pub fn best_moves(&mut self, case: Cells, distance: usize) -> Result<Vec<StepId>, SolveError> {
        let rules = self.variant.rules(case.size, case.start);
        let mut best = Vec::new();
        for (id, step) in rules.allowed(case.start).filter(|_| distance > 0) {
            let start = &step.permutation.apply(case.start);
            let left = self.reach(Cells { start, ..case }, Some(distance - 1), false)?;
            best.extend(left.map(|_| id));
        }
        Ok(best)
    }

    /// Returns the rules of `case`, which must be the case that was solved last.
    #[inline]
    pub fn rules(&self, case: Cells) -> Cow<'_, Arc<Rules>> {
        match self.last.as_ref().filter(|_| !self.variant.moves.only_slide()) {
            Some(last) => Cow::Borrowed(&last.rules),
            None => Cow::Owned(self.variant.rules(case.size, case.start)),
        }
    }

    /// Returns the last case's rules and target, unless it sought the farthest board or the moves
    /// are plain slides.
    pub(super) fn last_to_goal(&self) -> Option<&Last> {
        self.last
            .as_ref()
            .filter(|last| last.way == Way::ToGoal && !self.variant.moves.only_slide())
    }

    /// Whether a case will be answered at once, with no long search.
    pub fn is_quick(&mut self, case: Cells) -> bool {
        match (self.variant.seeks_farthest, self.sliding_boards(case)) {
            (true, _) => self.target(Cells { goal: case.start, ..case }, Way::FromStart),
            (_, Some((start, _))) => return Store::always_has_full_table(start.shape()),
            _ => self.target(case, Way::ToGoal),
        }
        .is_ok_and(|target| target.is_quick())
    }

    /// Returns the target of a case.
    pub(super) fn target(&mut self, case: Cells, way: Way) -> Result<&Arc<Target>, SolveError> {
        let renamed = Renamed::new(case.start, case.goal, self.variant.moves.need_blank());
        self.prepare(case, way, &renamed.key)?;
        Ok(&self.last.as_ref().expect("it was prepared").target)
    }

    /// Makes `last` hold the target with this key.
    #[inline]
    fn prepare(&mut self, case: Cells, way: Way, key: &SpaceKey) -> Result<(), SolveError> {
        let is_same = |it: &Last| it.rules.size == case.size && it.way == way && it.key == *key;
        if !self.last.as_ref().is_some_and(is_same) {
            let rules = self.variant.rules(case.size, case.start);
            let target = self.variant.target(self.solver, &rules, way, key)?;
            self.last = Some(Last { way, key: *key, rules, target });
        }
        Ok(())
    }

    /// Returns a case as two `Board`s, if it is one of the sliding puzzle itself. Such cases come
    /// with a fixed start, for example. The sliding puzzle's own solver is much faster on them.
    #[inline]
    fn sliding_boards(&self, case: Cells) -> Option<(Board, Board)> {
        if !self.variant.moves.only_slide() || self.variant.given_table.get().is_some() {
            return None;
        }
        let board = |cells| Board::new(case.size.shape().ok()?, cells).ok();
        board(case.start).zip(board(case.goal))
    }

    /// Solves a case of the sliding puzzle, and leaves its solution in `path`.
    fn slide(
        &mut self,
        case: Cells,
        (start, goal): &(Board, Board),
        max_moves: Option<usize>,
    ) -> Result<Option<usize>, SolveError> {
        let options = Options::new().order(self.variant.moves.order).max_moves(max_moves);
        let report = self.solver.search(start, goal, &options)?.finished()?;
        let Some(moves) = report.moves() else { return Ok(None) };
        let rules = self.variant.rules(case.size, case.start);
        for (board, &direction) in start.along(moves).zip(moves) {
            let step = rules.allowed(board.cells()).find(|it| it.1.direction == Some(direction));
            self.path.push(step.expect("the move is legal").0);
        }
        Ok(Some(moves.len()))
    }
}
