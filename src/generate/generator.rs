//! Draws random cases in two steps: first a stratum, and then a board from it.
//!
//! A *stratum* is a goal together with a choice of solvable or unsolvable. Every stratum is equally
//! likely. An unsolvable board is made as the twin of a solvable one, by swapping two tiles.

use super::pool::{ANY_DISTANCE, Distances, Pool};
use super::{GenerateError, Random};
use crate::puzzle::{Board, Pair, Shape, rank};
#[cfg(feature = "cli")]
use crate::puzzle::{Packed, Renaming};
use crate::solver::{SolveError, Solver};
use rustc_hash::FxHashSet;

/// Whether random boards should be able to reach the goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solvable {
    /// Every board is solvable.
    #[default]
    Yes,
    /// No board is solvable.
    No,
    /// Each board is solvable or unsolvable with equal probability.
    Mixed,
}

/// A request for random cases: which boards qualify, and whether they may repeat.
#[derive(Clone, Debug, Default)]
pub struct CaseRequest {
    /// The range of distances for the solvable boards, or `None` for any distance.
    pub distances: Option<Distances>,
    pub solvable: Solvable,
    /// Whether every case must differ from the earlier ones.
    pub distinct: bool,
    /// Whether the caller will list every case with `Generator::all`, instead of drawing at random.
    pub all: bool,
}

/// One group of cases to draw from: a goal, and a pool of boards that can reach it. If
/// `is_solvable` is false, two tiles of each board are swapped, which makes it unsolvable.
struct Stratum {
    goal: Board,
    pool: Pool,
    is_solvable: bool,
}

/// A record of the cases drawn so far, which is used to reject repeats.
enum Drawn {
    /// Repeats are allowed, so nothing is recorded.
    Unrecorded,
    /// Whether each board has been drawn: `flags[s][n]` is for board `n` in the list of
    /// `Generator::strata[s]`.
    Flags(Vec<Vec<bool>>),
    /// The cells of each drawn start and goal. This is for when an index does not identify a case,
    /// because the boards are not drawn from a list, or their tiles are then renamed at random.
    Cases(FxHashSet<Vec<u8>>),
}

/// A seeded source of random cases, each a start and a goal.
pub struct Generator {
    solver: Solver,
    shape: Shape,
    strata: Vec<Stratum>,
    /// Whether each case's tiles are renamed at random, which gives each case its own goal.
    renames: bool,
    drawn: Drawn,
    random: Random,
}

impl Generator {
    /// The maximum number of distinct cases to draw from random walks away from the goal. A range
    /// of distances that is too large to list has more boards than this, but how many more is
    /// unknown.
    pub const MAX_DISTINCT_FROM_WALKS: u64 = 100_000;

    /// Prepares a pool of boards for each goal. `goals` must not be empty, and all must have the
    /// same shape. If `renames` is set, each case's tiles are renamed at random.
    pub fn new(
        solver: &Solver,
        goals: &[Board],
        renames: bool,
        wanted: &CaseRequest,
        seed: u64,
    ) -> Result<Self, GenerateError> {
        let solvable = (true, wanted.distances.clone().unwrap_or(ANY_DISTANCE));
        let kinds = match wanted.solvable {
            Solvable::Yes => vec![solvable],
            Solvable::No if wanted.distances.is_some() => {
                return Err(GenerateError::UnsolvableAtDistance);
            }
            Solvable::No => vec![(false, ANY_DISTANCE)],
            Solvable::Mixed => vec![solvable, (false, ANY_DISTANCE)],
        };
        let shape = goals[0].shape();
        let mut strata = Vec::new();
        for goal in goals {
            for (is_solvable, distances) in kinds.iter().cloned() {
                let pool = Pool::new(goal, distances, wanted.all, solver)?;
                if pool.len() != Some(0) {
                    strata.push(Stratum { goal: goal.clone(), pool, is_solvable });
                }
            }
        }
        if wanted.solvable != Solvable::No && !strata.iter().any(|stratum| stratum.is_solvable) {
            return Err(GenerateError::NoSuchBoards(shape));
        }
        Ok(Self::of_strata(solver, strata, renames, wanted.distinct, seed))
    }

    /// Prepares to draw solvable boards from `pool`, which must not be empty.
    pub fn of_pool(solver: &Solver, goal: &Board, pool: Pool, distinct: bool, seed: u64) -> Self {
        let strata = vec![Stratum { goal: goal.clone(), pool, is_solvable: true }];
        Self::of_strata(solver, strata, false, distinct, seed)
    }

    fn of_strata(
        solver: &Solver,
        strata: Vec<Stratum>,
        renames: bool,
        distinct: bool,
        seed: u64,
    ) -> Self {
        let drawn = match lens(&strata) {
            _ if !distinct => Drawn::Unrecorded,
            Some(lens) if !renames => {
                Drawn::Flags(lens.into_iter().map(|len| vec![false; len]).collect())
            }
            _ => Drawn::Cases(FxHashSet::default()),
        };
        let shape = strata[0].goal.shape();
        Self { solver: solver.clone(), shape, strata, renames, drawn, random: Random::new(seed) }
    }

    /// Returns whether the boards within each stratum (a goal, with solvable or unsolvable) are
    /// equally likely. They are unless some come from random walks.
    pub fn is_uniform(&self) -> bool {
        !self.strata.iter().any(|stratum| matches!(stratum.pool, Pool::RandomWalk(_)))
    }

    /// Returns the number of different cases, or `None` if it is unknown or too large for a `u64`.
    pub fn count(&self) -> Option<u64> {
        let cells = self.shape.cells();
        let boards = |stratum: &Stratum| match &stratum.pool {
            Pool::Rejection(distances) if *distances == ANY_DISTANCE && cells <= 20 => {
                Some(rank::factorial(cells) / 2)
            }
            pool => pool.len().map(|len| len as u64),
        };
        self.strata.iter().map(boards).sum::<Option<u64>>()?.checked_mul(self.naming_count())
    }

    /// Returns how many times `draw` may be called. With distinct cases, a further call might never
    /// find a new one.
    pub fn max_draws(&self) -> u64 {
        match (&self.drawn, self.count()) {
            (Drawn::Unrecorded, _) => u64::MAX,
            (_, Some(count)) => count,
            (_, None) if self.is_uniform() => u64::MAX,
            (_, None) => Self::MAX_DISTINCT_FROM_WALKS,
        }
    }

    /// Returns the number of cells that are remembered for each case that is drawn, or `None` if
    /// drawing takes no more memory.
    #[cfg(feature = "cli")]
    pub fn remembered_cells(&self) -> Option<usize> {
        matches!(self.drawn, Drawn::Cases(_)).then(|| 2 * self.shape.cells())
    }

    /// Returns the next random case, as a start and a goal.
    pub fn draw(&mut self) -> Result<Pair, SolveError> {
        loop {
            let (stratum, nth) = choose(&mut self.random, self.strata.len(), |stratum| {
                self.strata[stratum].pool.len()
            });
            if let Drawn::Flags(flags) = &mut self.drawn
                && std::mem::replace(&mut flags[stratum][nth], true)
            {
                continue;
            }
            let case = self.case(stratum, nth)?;
            let case = if self.renames { self.random.renamed(case) } else { case };
            let Drawn::Cases(cases) = &mut self.drawn else { return Ok(case) };
            if cases.insert([case.0.cells(), case.1.cells()].concat()) {
                return Ok(case);
            }
        }
    }

    /// Returns a function that fills a slice with the cases that `draw` would give, many times
    /// faster. Each case is a packed start and goal.
    ///
    /// `draws` is the total number of cases that the caller will ask for. Returns `None` unless
    /// cases may repeat, and all boards come from a `Census` (a list, for up to 12 cells).
    #[cfg(feature = "cli")]
    pub fn packed(&mut self, draws: u64) -> Option<impl FnMut(&mut [[Packed; 2]])> {
        let Self { strata, random, renames, shape, drawn: Drawn::Unrecorded, .. } = self else {
            return None;
        };
        let cells = shape.cells();
        let renames = *renames;
        let censuses = strata.iter().map(|Stratum { goal, pool, is_solvable }| {
            let Pool::Census(census) = pool else { return None };
            let start = move |number| match census.unranked(number) {
                board if *is_solvable => board,
                board => board.twin(),
            };
            // Decoding every board in advance pays only if each is drawn several times.
            let listed = if !renames && draws > 2 * census.len() as u64 { census.len() } else { 0 };
            let list = Vec::from_iter((0..listed).map(|nth| start(census.number(nth))));
            Some((census, list, start, Packed::from(goal)))
        });
        let (censuses, mut picks): (Vec<_>, Vec<_>) =
            (censuses.collect::<Option<_>>()?, Vec::new());
        // There are three passes: pick indices, load the encoded boards at those indices, and
        // decode them. A short loop lets the processor overlap its cache misses.
        Some(move |cases: &mut [[Packed; 2]]| {
            picks.clear();
            picks.extend(cases.iter().map(|_| {
                let (stratum, nth) =
                    choose(random, censuses.len(), |stratum| Some(censuses[stratum].0.len()));
                (stratum, nth, renames.then(|| random.names(cells)))
            }));
            for (stratum, nth, _) in &mut picks {
                let (census, list, ..) = &censuses[*stratum];
                *nth = if list.is_empty() { census.number(*nth) as usize } else { *nth };
            }
            for (case, &(stratum, nth, names)) in cases.iter_mut().zip(&picks) {
                let (_, list, start, goal) = &censuses[stratum];
                *case = [if list.is_empty() { start(nth as u32) } else { list[nth] }, *goal];
                if let Some(names) = names {
                    *case = case.map(|board| {
                        Packed::new((0..cells).map(|cell| names.tile(board.tile(cell).into())))
                    });
                }
            }
        })
    }

    /// Lists every case, goal by goal. Solvable boards come before unsolvable ones, and the nearest
    /// come first. Returns `None` if some pool draws its boards without listing them.
    #[cfg(feature = "cli")]
    pub fn all(&mut self) -> Option<impl Iterator<Item = Result<Pair, SolveError>>> {
        let strata = lens(&self.strata)?.into_iter().enumerate();
        let naming_count = self.naming_count();
        let boards = strata.flat_map(|(stratum, len)| (0..len).map(move |nth| (stratum, nth)));
        let cases =
            boards.flat_map(move |board| (0..naming_count).map(move |naming| (board, naming)));
        Some(cases.map(|((stratum, nth), naming)| {
            let (start, goal) = self.case(stratum, nth)?;
            let named = Board::from_tiles(goal.shape(), goal.permuted_tiles(naming), goal.blank());
            Ok((Renaming::new(&goal, &named).board(&start), named))
        }))
    }

    /// Returns the number of ways to name the tiles of one goal, or 1 if tiles are not renamed. It
    /// is capped at 20!, the largest factorial that fits a `u64`.
    fn naming_count(&self) -> u64 {
        if self.renames { rank::factorial(self.shape.cells().min(21) - 1) } else { 1 }
    }

    /// Returns a case from `self.strata[stratum]`, before its tiles are renamed at random. `nth`
    /// selects the board if that stratum's pool is a list, and is ignored otherwise.
    fn case(&mut self, stratum: usize, nth: usize) -> Result<Pair, SolveError> {
        let Stratum { goal, pool, is_solvable } = &self.strata[stratum];
        let start = pool.board(nth, goal, &self.solver, &mut self.random)?;
        Ok((if *is_solvable { start } else { start.twin() }, goal.clone()))
    }
}

/// Returns the number of boards in each `Stratum`, or `None` if some pool draws its boards without
/// listing them.
fn lens(strata: &[Stratum]) -> Option<Vec<usize>> {
    strata.iter().map(|stratum| stratum.pool.len()).collect()
}

/// Picks one of `strata` groups of boards at random, and then a board in it. Returns both indices.
/// `len` gives a group's size, or `None` if its boards are not listed. The board's index is then 0.
#[inline]
fn choose(
    random: &mut Random,
    strata: usize,
    len: impl Fn(usize) -> Option<usize>,
) -> (usize, usize) {
    let stratum = if strata > 1 { random.below(strata) } else { 0 };
    (stratum, len(stratum).map_or(0, |len| random.below(len)))
}
