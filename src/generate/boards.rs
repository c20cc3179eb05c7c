//! `RandomBoards`, the public iterator over seeded random boards, and its builder.

use super::pool::{ANY_DISTANCE, Pool};
use super::{CaseRequest, GenerateError, Generator, Random, Solvable};
use crate::puzzle::Board;
use crate::solver::{SolveError, Solver};
use std::ops::{Bound, RangeBounds};
use std::{fmt, slice};

/// An iterator over random boards for a goal.
///
/// A seed gives the same boards on every platform and in every release. They are also the boards
/// that `eight gen` writes for that seed.
///
/// The iterator never ends, unless you ask for [distinct](RandomBoardsBuilder::distinct) boards.
/// Its items are `Result`s because, on more than 10 cells, it may need a search to check a board's
/// distance. An item is an error only if that search fails.
///
/// ```
/// use eight::{Goal, RandomBoards, Shape, Solver};
///
/// let (solver, goal) = (Solver::new(), Goal::Last.board(Shape::EIGHT));
/// let boards = RandomBoards::builder(&goal, 7).distance(20..=25).build(&solver)?;
/// assert!(boards.is_uniform());
/// for board in boards.take(100) {
///     assert!(matches!(solver.distance(&board?, &goal)?, Some(20..=25)));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct RandomBoards {
    /// The sources of boards, which take turns. Each follows the number of boards that it may
    /// still give. There is one for each distance if the boards are balanced, and otherwise just one.
    generators: Vec<(u64, Generator)>,
    /// The index of the generator whose turn is next.
    turn: usize,
}

/// Configures [`RandomBoards`]. By default, the boards are solvable, are at any distance, and may
/// repeat.
#[derive(Clone, Debug)]
#[must_use]
pub struct RandomBoardsBuilder {
    goal: Board,
    seed: u64,
    wanted: CaseRequest,
    is_balanced: bool,
}

impl RandomBoards {
    /// Returns a builder for random boards of the goal's shape. Distances and solvability are
    /// relative to `goal`.
    pub fn builder(goal: &Board, seed: u64) -> RandomBoardsBuilder {
        RandomBoardsBuilder {
            goal: goal.clone(),
            seed,
            wanted: CaseRequest::default(),
            is_balanced: false,
        }
    }

    /// Returns whether every matching board is equally likely. With `Solvable::Mixed`, this is
    /// about the solvable and the unsolvable boards separately.
    ///
    /// This is always true up to 12 cells. On larger shapes, it is false if the range of distances
    /// is too costly to draw from uniformly. The boards then come from random walks of at most 45
    /// moves. Their distances are in the range, but some boards are more likely than others.
    pub fn is_uniform(&self) -> bool {
        self.generators.iter().all(|(_, generator)| generator.is_uniform())
    }
}

impl RandomBoardsBuilder {
    /// Limits the solvable boards to a range of distances, such as `20..=25` or `30..`. A board's
    /// distance is the length of its shortest solutions.
    ///
    /// A uniform draw is uniform over boards, so distances that have more boards come more often.
    pub fn distance(mut self, moves: impl RangeBounds<usize>) -> Self {
        let min = match moves.start_bound() {
            Bound::Included(&min) => Some(min),
            Bound::Excluded(below) => below.checked_add(1),
            Bound::Unbounded => Some(0),
        };
        let max = match moves.end_bound() {
            Bound::Included(&max) => Some(max),
            Bound::Excluded(above) => above.checked_sub(1),
            Bound::Unbounded => Some(usize::MAX),
        };
        // An excluded bound that overflows, as in `..0`, means that the range is empty.
        let (min, max) = min.zip(max).unwrap_or((1, 0));
        self.wanted.distances = Some(min..=max);
        self
    }

    /// Sets whether the boards can reach the goal: all of them, none, or a random mix.
    pub fn solvable(mut self, solvable: Solvable) -> Self {
        self.wanted.solvable = solvable;
        self
    }

    /// Sets whether every board must differ from the earlier ones. If so, the iterator ends when it
    /// has returned every matching board, or after 100,000 boards if they are not
    /// [uniform](RandomBoards::is_uniform).
    pub fn distinct(mut self, distinct: bool) -> Self {
        self.wanted.distinct = distinct;
        self
    }

    /// Sets whether every distance has equally many boards. If so, the distances take turns, from
    /// the nearest to the furthest that has boards. [Distinct](Self::distinct) boards then end when
    /// one distance has run out.
    ///
    /// All the boards must be solvable. On more than 12 cells, the [distances](Self::distance) must
    /// have an upper end.
    pub fn balanced(mut self, is_balanced: bool) -> Self {
        self.is_balanced = is_balanced;
        self
    }

    /// Creates the iterator, which uses `solver` to measure distances. Up to 12 cells, this may
    /// first list every matching board, which takes seconds on 12 cells.
    ///
    /// # Errors
    ///
    /// Fails if no board matches, the distances are too large to find boards for, the system has
    /// too little memory to list the boards, or the solver is cancelled.
    pub fn build(self, solver: &Solver) -> Result<RandomBoards, GenerateError> {
        if self.wanted.distances.as_ref().is_some_and(|distances| distances.is_empty()) {
            return Err(GenerateError::EmptyRange);
        }
        let Self { goal, wanted, seed, is_balanced } = self;
        let generators = if is_balanced {
            if wanted.solvable != Solvable::Yes {
                return Err(GenerateError::UnsolvableAtDistance);
            }
            let distances = wanted.distances.unwrap_or(ANY_DISTANCE);
            let pools = Pool::for_each_distance(&goal, distances, solver)?;
            let mut seeds = Random::new(seed);
            Vec::from_iter(pools.into_iter().map(|pool| {
                let seed = seeds.below(u32::MAX as usize) as u64;
                Generator::of_pool(solver, &goal, pool, wanted.distinct, seed)
            }))
        } else {
            vec![Generator::new(solver, slice::from_ref(&goal), false, &wanted, seed)?]
        };
        if generators.is_empty() {
            return Err(GenerateError::NoSuchBoards(goal.shape()));
        }
        let generators = generators.into_iter().map(|it| (it.max_draws(), it)).collect();
        Ok(RandomBoards { generators, turn: 0 })
    }
}

impl Iterator for RandomBoards {
    type Item = Result<Board, SolveError>;

    fn next(&mut self) -> Option<Self::Item> {
        let count = self.generators.len();
        let (left, generator) = &mut self.generators[self.turn];
        *left = left.checked_sub(1)?;
        self.turn = if self.turn + 1 == count { 0 } else { self.turn + 1 };
        Some(generator.draw().map(|(start, _)| start))
    }
}

impl fmt::Debug for RandomBoards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RandomBoards").finish_non_exhaustive()
    }
}
