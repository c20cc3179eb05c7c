//! Builds and verifies tables on request, and lists the boards of a small shape.

use super::{SolveError, SolveErrorKind, Solver};
use crate::puzzle::Board;
use crate::scheduler::lock;
use crate::table::{Census, Damage, Table, TableError, catalogue};
use std::ops::RangeInclusive;

impl Solver {
    /// Builds the best kind of table for a goal, on the solver's threads.
    ///
    /// Up to 12 cells, that is a full table, which takes at most a few seconds and 120 MB. On 14 to
    /// 25 cells, it is the large pattern tables, which take 196 MB for 4x4 and 97 MB for 5x5.
    ///
    /// This solver does not use the new table. Give it to [a builder](crate::SolverBuilder::table),
    /// or save it in a table directory under its [`file_name`](Table::file_name), where solvers
    /// that are created later will find it. See [`Table`] for an example.
    ///
    /// # Errors
    ///
    /// Fails if the shape has more than 25 cells, the system has too little memory, or the build is
    /// cancelled. The solver's other limits do not apply.
    pub fn build_table(&self, goal: &Board) -> Result<Table, TableError> {
        Ok(self.store().build(catalogue::best_key(goal)?, &self.limits)?.0)
    }

    /// Lets the solver use a table for the goals that it fits, in place of opening or building one.
    /// This is how tables pass between solvers that have no files, as in a browser.
    ///
    /// A solver looks for each table only once, so offer it before the first call that needs it.
    pub fn offer_table(&self, table: Table) {
        lock(&self.store().offered).push(table);
    }

    /// Checks a table by building it again and comparing every byte. A checksum shows only that a
    /// table has not changed since it was written, but this shows that its entries are right.
    ///
    /// ```
    /// use eight::{Goal, Shape, Solver};
    ///
    /// let solver = Solver::new();
    /// solver.verify_table(&solver.build_table(&Goal::Snail.board(Shape::EIGHT))?)?;
    /// # Ok::<(), eight::TableError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Reports [`Damage::Wrong`] if the tables differ. The errors of
    /// [`build_table`](Self::build_table) also apply.
    pub fn verify_table(&self, table: &Table) -> Result<(), TableError> {
        self.verify_and_count(table).map(drop)
    }

    /// Returns every board that can reach a goal of up to 10 cells, with its distance. The nearest
    /// boards come first.
    ///
    /// ```
    /// use eight::{Goal, Shape, Solver};
    ///
    /// let boards = Solver::new().all_boards(&Goal::Last.board(Shape::EIGHT))?;
    /// assert_eq!(boards.len(), 181_440);
    /// assert_eq!(boards.last().map(|(_, distance)| distance), Some(31));
    /// # Ok::<(), eight::SolveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the goal has more cells, the system has too little memory, or the solver is
    /// cancelled.
    pub fn all_boards(
        &self,
        goal: &Board,
    ) -> Result<impl ExactSizeIterator<Item = (Board, usize)> + use<>, SolveError> {
        if !Census::is_small(goal.shape()) {
            return Err(SolveErrorKind::TooManyBoards(goal.shape()).into());
        }
        let census = self.census(goal, 0..=usize::MAX)?;
        Ok((0..census.len()).map(move |nth| (census.board(nth), census.distance(nth))))
    }

    /// Lists every board whose distance from `goal` is in `distances`, nearest first. The goal must
    /// have at most 12 cells.
    pub(crate) fn census(
        &self,
        goal: &Board,
        distances: RangeInclusive<usize>,
    ) -> Result<Census, SolveError> {
        Ok(Census::take(goal, distances, self.scheduler(), || self.limits.is_cancelled())?)
    }

    /// Verifies a table as `verify_table` does, and returns the number of its states at each
    /// distance.
    pub(crate) fn verify_and_count(&self, table: &Table) -> Result<Vec<u64>, TableError> {
        let (fresh, counts) = self.store().build(table.key(), &self.limits)?;
        if fresh.as_bytes() == table.as_bytes() {
            Ok(counts)
        } else {
            Err(table.error(Damage::Wrong))
        }
    }
}
