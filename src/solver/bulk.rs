//! Distances and best moves of many boards in one call.

use super::labels::{AnswerSlot, Answers, Errors, Labels};
use super::{Lookup, SolveError, SolveErrorKind, Solver};
use crate::kernel::{BlockSolutions, Goals, Kernels, LANES, Layout, RankedBlock, Scan, SharedGoal};
use crate::puzzle::{Board, MoveOrder, MoveSet};
use crate::search::Cancel;
use crate::table::TableError;

/// The number of boards that a thread takes at a time when a table answers them. Boards that need a
/// search are taken one at a time.
const BOARDS_PER_PART: usize = 1 << 15;

impl Solver {
    /// Returns the [`distance`](Self::distance) of each of many boards.
    ///
    /// `cells` holds boards of the goal's shape one after another, each row by row with 0 for the
    /// blank. The boards are divided among the solver's threads, and the limits apply to each board
    /// separately. A 3x3 board takes a few nanoseconds.
    ///
    /// ```
    /// use eight::{Goal, Shape, Solver};
    ///
    /// let boards = [
    ///     [1, 2, 3, 4, 5, 6, 7, 0, 8],
    ///     [2, 1, 3, 4, 5, 6, 7, 8, 0],
    ///     [8, 6, 7, 2, 5, 4, 3, 0, 1],
    /// ];
    /// let distances = Solver::new().distances(boards.as_flattened(), &Goal::Last.board(Shape::EIGHT))?;
    /// assert_eq!(distances, [Some(1), None, Some(31)]);
    /// # Ok::<(), eight::SolveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns [`SolveErrorKind::Board`] if some cells do not form a board, or are left over at the
    /// end. The errors of [`solve`](Self::solve) also apply.
    ///
    /// One error fails the whole call, and [`SolveError::index`] gives the first board that failed.
    /// To keep the other answers, call [`label_distances`](Self::label_distances).
    pub fn distances(&self, cells: &[u8], goal: &Board) -> Result<Vec<Option<u16>>, SolveError> {
        let (distances, result) = self.find_distances(cells, goal, false);
        result.map(|()| distances)
    }

    /// Finds distances as [`distances`](Self::distances) does, but an error loses none that were
    /// found.
    ///
    /// If the solver has a [limit](crate::Limits) on nodes or time, a search that gives up ends
    /// only that board. With neither, it ends the call, since each such board would take a minute.
    ///
    /// ```
    /// use eight::{Goal, Label, Limits, Shape, Solver};
    ///
    /// let hard = [0, 15, 8, 3, 12, 11, 7, 4, 14, 10, 6, 5, 9, 13, 2, 1];
    /// let goal = Goal::Last.board(Shape::FIFTEEN);
    /// let solver = Solver::new().with_limits(Limits::new().nodes(100));
    /// let found = solver.label_distances(&[&hard, goal.cells()].concat(), &goal);
    /// assert_eq!(found.labels, [Label::Unknown, Label::Solvable(0)]);
    /// assert_eq!(found.error.unwrap().index(), Some(0));
    /// ```
    pub fn label_distances(&self, cells: &[u8], goal: &Board) -> Labels<u16> {
        Labels::by(self, |keeps_going| self.find_distances(cells, goal, keeps_going))
    }

    fn find_distances<A: AnswerSlot<u16>>(
        &self,
        cells: &[u8],
        goal: &Board,
        keeps_going: bool,
    ) -> Answers<A> {
        let kernels = Kernels::detect();
        let block = |lookup: &Lookup, ranked: &RankedBlock, distances: &mut [A]| {
            let mut solutions = BlockSolutions::new();
            lookup.solve(kernels, self.scheduler(), ranked, &mut solutions)?;
            for (distance, len) in distances.iter_mut().zip(solutions.lens) {
                *distance = (len != BlockSolutions::NONE).then_some(u16::from(len)).into();
            }
            Ok(())
        };
        // The cast to `u16` is safe, since no search goes deep enough to overflow it.
        self.answer_each(cells, goal, keeps_going, block, |solver, start| {
            Ok(solver.distance(start, goal)?.map(|moves| moves as u16).into())
        })
    }

    /// Returns the [`best_moves`](Self::best_moves) of each of many boards. `cells` has the same
    /// form as for [`distances`](Self::distances).
    ///
    /// This call reads a table's entries without checking that they lead to the goal, so
    /// [verify](Self::verify_table) any table that you do not trust.
    ///
    /// ```
    /// use eight::{Goal, Move, MoveSet, Solver};
    ///
    /// let cells = [1, 2, 0, 3, /* and */ 2, 1, 3, 0];
    /// let best = Solver::new().best_move_sets(&cells, &Goal::Last.board("2x2".parse()?))?;
    /// assert_eq!(best, [Some(MoveSet::from_iter([Move::Right])), None]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails in the same ways as [`distances`](Self::distances).
    pub fn best_move_sets(
        &self,
        cells: &[u8],
        goal: &Board,
    ) -> Result<Vec<Option<MoveSet>>, SolveError> {
        let (sets, result) = self.find_best_moves(cells, goal, false);
        result.map(|()| sets)
    }

    /// Finds best moves as [`best_move_sets`](Self::best_move_sets) does, and treats errors as
    /// [`label_distances`](Self::label_distances) does.
    pub fn label_best_moves(&self, cells: &[u8], goal: &Board) -> Labels<MoveSet> {
        Labels::by(self, |keeps_going| self.find_best_moves(cells, goal, keeps_going))
    }

    /// Whether a table has the distance of every board for this goal, so that none needs a search.
    /// That is so up to 10 cells, and up to 12 once the table [is built](Self::build_table).
    pub fn has_full_table(&self, goal: &Board) -> bool {
        self.store().full(goal).is_some()
    }

    fn find_best_moves<A: AnswerSlot<MoveSet>>(
        &self,
        cells: &[u8],
        goal: &Board,
        keeps_going: bool,
    ) -> Answers<A> {
        let kernels = Kernels::detect();
        let block = |lookup: &Lookup, ranked: &RankedBlock, sets: &mut [A]| {
            let best = lookup.best_moves(kernels, ranked).into_iter().zip(ranked.is_solvable);
            for (set, (best, is_solvable)) in sets.iter_mut().zip(best) {
                *set = (is_solvable != 0).then_some(MoveSet(best)).into();
            }
            Ok(())
        };
        let table = self.store().full(goal);
        self.answer_each(cells, goal, keeps_going, block, |solver, start| match &table {
            Some(table) => Ok(start.can_reach(goal).then(|| table.best_moves(start, goal)).into()),
            None => solver.best_moves(start, goal).map(A::from),
        })
    }

    /// Answers every board in `cells`, on the solver's threads.
    ///
    /// If the goal has a table of all its boards, the closure `block` answers 128 boards at a time.
    /// Otherwise the closure `one` answers each board. `one` also takes over where 128 boards fail
    /// together, so that the error can name the board at fault.
    ///
    /// An error ends the call, unless it is a search that gave up and `keeps_going` is set.
    fn answer_each<A: Clone + Default + Send>(
        &self,
        cells: &[u8],
        goal: &Board,
        keeps_going: bool,
        block: impl Fn(&Lookup, &RankedBlock, &mut [A]) -> Result<(), TableError> + Sync,
        one: impl Fn(&Self, &Board) -> Result<A, SolveError> + Sync,
    ) -> Answers<A> {
        let mut answers = vec![A::default(); cells.len().div_ceil(goal.shape().cells())];
        if let Err(error) = self.store().check_fit(goal) {
            return (answers, Err(error.into()));
        }
        let shape = goal.shape();
        let failed = Cancel::new();
        let solver = self.with_limits(self.limits.clone().cancelled_by(&failed));
        let lookup = self.store().lookup(shape, Some(goal.blank()), MoveOrder::default());
        let part_len = if lookup.is_some() { BOARDS_PER_PART } else { 1 };

        let answer_part = |(nth, (cells, answers)): (usize, (&[u8], &mut [A]))| {
            if solver.limits.is_cancelled() {
                return Err(SolveError::cancelled());
            }
            let done = lookup.as_ref().map_or(0, |lookup| {
                answer_in_blocks(cells, goal, answers, |ranked, answers| {
                    block(lookup, ranked, answers)
                })
            });
            for (at, (cells, answer)) in
                cells.chunks(shape.cells()).zip(answers).enumerate().skip(done)
            {
                let start =
                    Board::new(shape, cells).map_err(|error| SolveErrorKind::Board(error).into());
                *answer = start
                    .and_then(|start| one(&solver, &start))
                    .map_err(|error| error.at(nth * part_len + at))?;
            }
            Ok(())
        };

        let parts = cells.chunks(part_len * shape.cells()).zip(answers.chunks_mut(part_len));
        let mut errors = Errors::new(keeps_going);
        let stop_at_error = |result| errors.check(result).inspect_err(|_| failed.cancel());
        let result = self.scheduler().run(parts.enumerate(), &answer_part, stop_at_error);
        (answers, errors.end(result))
    }
}

/// Answers boards a block at a time, and returns how many it answered. It stops at the first
/// invalid board, or at the first block for which `answer` fails.
fn answer_in_blocks<T>(
    cells: &[u8],
    goal: &Board,
    answers: &mut [T],
    answer: impl Fn(&RankedBlock, &mut [T]) -> Result<(), TableError>,
) -> usize {
    let kernels = Kernels::detect();
    let shape = goal.shape();
    let goals = SharedGoal::new(goal);
    let layouts = [Layout::for_raw_boards(shape.cells())];
    let mut scan = Scan::default();
    let mut done = 0;
    let mut ranked = RankedBlock::new();
    loop {
        kernels.scan(&layouts, &cells[done * shape.cells()..], 16 * LANES, &mut scan);
        if scan.ends.is_empty() {
            return done;
        }
        let blocks = answers[done..][..scan.ends.len()].chunks_mut(LANES);
        for (starts, answers) in scan.cells.chunks(shape.cells()).zip(blocks) {
            kernels.rank(shape, starts, Goals::Shared(&goals), answers.len(), &mut ranked);
            if answer(&ranked, answers).is_err() {
                return done;
            }
            done += answers.len();
        }
    }
}
