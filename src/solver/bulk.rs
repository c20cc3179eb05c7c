//! Distances and best moves of many boards in one call.

use super::{SolveError, SolveErrorKind, Solver};
use crate::kernel::{CHUNK, Kernels, Layout, Names, Tiles};
use crate::puzzle::{Board, MoveSet, Shape};
use crate::search::Cancel;
use crate::table::{Entries, Paths, Table};

/// A thread takes this many boards at a time, where a table answers them.
const PART: usize = 1 << 15;
/// Walking fewer 3x3 boards takes less time than getting the kernels' tables ready.
const FEWEST_FOR_KERNELS: usize = 1024;

impl Solver {
    /// The [`distance`](Self::distance) of each of many boards.
    ///
    /// `cells` holds boards of the goal's shape end to end, each row by row with 0 for the blank.
    /// They are shared among the solver's threads, and each has the solver's limits to itself. On
    /// 3x3 a board takes a few nanoseconds.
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
    /// [`SolveErrorKind::Board`] for cells that are no board or are left over at the end, or as for
    /// [`solve`](Self::solve). [`SolveError::index`] names the first board with an error, and no
    /// distance comes back; to go past boards that give up, ask for them one at a time.
    pub fn distances(&self, cells: &[u8], goal: &Board) -> Result<Vec<Option<u16>>, SolveError> {
        let distances = self
            .for_kernels(cells, goal)?
            .map(|table| self.store().distances(&table))
            .transpose()?;
        let by_index =
            distances.map(|distances| move |index: usize| distances[index].map(u16::from));
        // No search goes deep enough to overflow this.
        self.each(cells, goal, by_index, |solver, start| {
            Ok(solver.distance(start, goal)?.map(|moves| moves as u16))
        })
    }

    /// The [`best_moves`](Self::best_moves) of each of many boards, which are given as for
    /// [`distances`](Self::distances). A table's entries are taken as they are, so
    /// [verify](Self::verify_table) one that you do not trust.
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
    /// As for [`distances`](Self::distances).
    pub fn best_move_sets(
        &self,
        cells: &[u8],
        goal: &Board,
    ) -> Result<Vec<Option<MoveSet>>, SolveError> {
        let (eight, table) = (self.for_kernels(cells, goal)?, self.store().full(goal));
        let by_index = eight.as_ref().map(Entries::of).map(|entries| {
            move |index: usize| {
                Some(entries.at(index % Paths::UNSOLVABLE)).filter(|_| index != Paths::UNSOLVABLE)
            }
        });
        self.each(cells, goal, by_index, |solver, start| match &table {
            Some(table) => Ok(start.can_reach(goal).then(|| table.best_moves(start, goal))),
            None => solver.best_moves(start, goal),
        })
    }

    /// The 3x3 table, if these boards are to go through the kernels.
    fn for_kernels(&self, cells: &[u8], goal: &Board) -> Result<Option<Table>, SolveError> {
        self.store().check_fit(goal)?;
        let is_worth_it = goal.shape() == Shape::EIGHT && cells.len() >= 9 * FEWEST_FOR_KERNELS;
        Ok(is_worth_it.then(|| self.store().full(goal)).flatten())
    }

    /// Answers each board: by its index in [`Paths`] as far as the kernels go, and else by `one`.
    fn each<T: Clone + Send>(
        &self,
        cells: &[u8],
        goal: &Board,
        by_index: Option<impl Fn(usize) -> Option<T> + Sync>,
        one: impl Fn(&Self, &Board) -> Result<Option<T>, SolveError> + Sync,
    ) -> Result<Vec<Option<T>>, SolveError> {
        let (shape, failed) = (goal.shape(), Cancel::new());
        let solver = self.with_limits(self.limits.clone().cancelled_by(&failed));
        let part_len = if self.store().has_full(goal) { PART } else { 1 };

        let answer_part = |(nth, (cells, answers)): (usize, (&[u8], &mut [Option<T>]))| {
            if solver.limits.is_cancelled() {
                return Err(SolveError::cancelled());
            }
            let done =
                by_index.as_ref().map_or(0, |by_index| look_up(cells, goal, by_index, answers));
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
        let mut answers = vec![None; cells.len().div_ceil(shape.cells())];
        let parts = cells.chunks(part_len * shape.cells()).zip(answers.chunks_mut(part_len));
        let stop_at_error =
            |result: Result<(), SolveError>| result.inspect_err(|_| failed.cancel());
        self.scheduler().run(parts.enumerate(), &answer_part, stop_at_error)?;
        Ok(answers)
    }
}

/// Answers 3x3 boards up to the first that the kernels do not take, and returns how many that was.
fn look_up<T>(
    cells: &[u8],
    goal: &Board,
    by_index: impl Fn(usize) -> T,
    answers: &mut [T],
) -> usize {
    let (kernels, layout, names) = (Kernels::detect(), Layout::of_cells(), Names::of(goal));
    let (mut boards, mut indices, mut done) = ([Tiles::default(); CHUNK], [0; CHUNK], 0);
    loop {
        let cells = &cells[9 * done..];
        let count =
            kernels.scan(&layout, cells, &mut boards[..layout.room(cells.len()).min(CHUNK)]);
        if count == 0 {
            return done;
        }
        kernels.index(&boards[..count], &names, &mut indices[..count]);
        for (answer, &index) in answers[done..].iter_mut().zip(&indices[..count]) {
            *answer = by_index(index as usize);
        }
        done += count;
    }
}
