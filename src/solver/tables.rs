//! Builds and verifies tables on request.

use super::{SolveError, Solver};
use crate::puzzle::Board;
use crate::table::{Census, Damage, Table, TableError, catalogue};
use std::ops::RangeInclusive;

impl Solver {
    /// Builds the best table that there is for a goal, on the solver's threads.
    ///
    /// That is a full table up to 12 cells, which takes a few seconds and 120 MB at most, and the
    /// large pattern tables on 14 to 25 cells: 196 MB for 4x4, and 97 MB for 5x5. This solver does
    /// not use it: give the table to [a builder](crate::SolverBuilder::table), or save it in a table directory under
    /// its [`file_name`](Table::file_name), where solvers that are made later find it. See
    /// [`Table`] for an example.
    ///
    /// # Errors
    ///
    /// The shape has more than 25 cells, the system has too little memory, or the build was
    /// cancelled. No other limit applies.
    pub fn build_table(&self, goal: &Board) -> Result<Table, TableError> {
        Ok(self.store().build(catalogue::best_key(goal)?, &self.limits)?.0)
    }

    /// Builds a table again, and compares every byte. A checksum shows only that a table is as it
    /// was written; this shows that it is right.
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
    /// [`Damage::Wrong`], or as for [`build_table`](Self::build_table).
    pub fn verify_table(&self, table: &Table) -> Result<(), TableError> {
        self.verify_and_count(table).map(drop)
    }

    /// The boards at some distances from a goal of up to 12 cells.
    pub(crate) fn census(
        &self,
        goal: &Board,
        distances: RangeInclusive<usize>,
    ) -> Result<Census, SolveError> {
        Ok(Census::take(goal, distances, self.scheduler(), || self.limits.is_cancelled())?)
    }

    /// Also returns the number of the table's states at each distance.
    pub(crate) fn verify_and_count(&self, table: &Table) -> Result<Vec<u64>, TableError> {
        let (fresh, counts) = self.store().build(table.key(), &self.limits)?;
        if fresh.as_bytes() == table.as_bytes() {
            Ok(counts)
        } else {
            Err(table.error(Damage::Wrong))
        }
    }
}
