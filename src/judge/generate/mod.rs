//! Random cases that a judge could really give.

mod pool;
mod write;

use super::Problem;
use crate::generate::Random;
use crate::puzzle::{Board, Pair, rank};
use crate::solver::{SolveError, Solver};
pub use pool::boards_at;
use pool::{ANY_DISTANCE, Distances, Pool};
use std::io;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Solvable {
    #[default]
    Yes,
    No,
    Mixed,
}

#[derive(Clone, Debug, Default)]
pub struct Wanted {
    pub distances: Option<Distances>,
    pub solvable: Solvable,
    pub distinct: bool,
    pub all: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum GenError {
    #[error("{0}")]
    Impossible(String),
    #[error(transparent)]
    Solver(#[from] SolveError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The boards of a pool, or their unsolvable twins.
struct Stratum {
    goal: Board,
    pool: Pool,
    is_solvable: bool,
}

pub struct Generator<'a> {
    problem: &'a Problem,
    solver: &'a Solver,
    strata: Vec<Stratum>,
    distinct: bool,
    random: Random,
}

impl<'a> Generator<'a> {
    pub fn new(
        problem: &'a Problem,
        solver: &'a Solver,
        wanted: &Wanted,
        seed: u64,
    ) -> Result<Self, GenError> {
        let impossible =
            |why: &str| Err(GenError::Impossible(format!("{why}, so 0 such boards exist")));
        let (fewest, most) = problem.preset.distances;
        let asked =
            wanted.distances.clone().unwrap_or(0..=problem.options.max_moves.unwrap_or(usize::MAX));
        let distances = fewest.max(*asked.start())..=most.min(*asked.end());
        match wanted.solvable {
            _ if !problem.allows_shape(problem.shape()) => {
                return impossible("a side describes only a square");
            }
            Solvable::No if problem.preset.always_solvable => {
                return impossible("this judge gives only solvable boards");
            }
            Solvable::No if wanted.distances.is_some() => {
                return impossible("an unsolvable board has no distance");
            }
            Solvable::Yes | Solvable::Mixed if distances.is_empty() => {
                return impossible("this judge gives no board at that distance");
            }
            _ => {}
        }

        let mut kinds =
            Vec::from_iter((wanted.solvable != Solvable::No).then_some((true, distances)));
        if wanted.solvable != Solvable::Yes && !problem.preset.always_solvable {
            kinds.push((false, ANY_DISTANCE));
        }
        let mut strata = Vec::new();
        for goal in problem.goals(problem.shape()) {
            for (is_solvable, distances) in kinds.iter().cloned() {
                let pool = Pool::new(&goal, distances, wanted.all, solver)?;
                if pool.len() != Some(0) {
                    strata.push(Stratum { goal: goal.clone(), pool, is_solvable });
                }
            }
        }
        if wanted.solvable != Solvable::No && !strata.iter().any(|stratum| stratum.is_solvable) {
            return impossible(&format!("no {} board is that far from this goal", problem.shape()));
        }
        Ok(Self { problem, solver, strata, distinct: wanted.distinct, random: Random::new(seed) })
    }

    /// Whether every board that was asked for is equally likely.
    pub fn is_uniform(&self) -> bool {
        !self.strata.iter().any(|stratum| matches!(stratum.pool, Pool::RandomWalk(_)))
    }

    /// The ways to name the tiles of one stratum's goal.
    fn namings(&self) -> u64 {
        if self.problem.has_goal_per_case() {
            rank::factorial(self.problem.shape().cells().min(21) - 1)
        } else {
            1
        }
    }

    /// How many different cases there are, if that is known and not astronomical.
    fn count(&self) -> Option<u64> {
        let cells = self.problem.shape().cells();
        let boards = |stratum: &Stratum| match &stratum.pool {
            Pool::Rejection(distances) if *distances == ANY_DISTANCE && cells <= 20 => {
                Some(rank::factorial(cells) / 2)
            }
            pool => pool.len().map(|len| len as u64),
        };
        self.strata.iter().map(boards).sum::<Option<u64>>()?.checked_mul(self.namings())
    }

    fn choose(&mut self) -> (usize, usize) {
        choose(&mut self.random, self.strata.len(), |stratum| self.strata[stratum].pool.len())
    }

    fn case(&mut self, (stratum, nth): (usize, usize)) -> Result<Pair, GenError> {
        let Stratum { goal, pool, is_solvable } = &self.strata[stratum];
        let start = pool.board(nth, goal, self.solver, &mut self.random)?;
        Ok((if *is_solvable { start } else { start.with_other_parity() }, goal.clone()))
    }

    pub fn draw(&mut self) -> Result<Pair, GenError> {
        let choice = self.choose();
        let case = self.case(choice)?;
        Ok(self.problem.relabelled(case, &mut self.random))
    }
}

/// A stratum, and a place in it if it is listed.
#[inline]
fn choose(
    random: &mut Random,
    strata: usize,
    len: impl Fn(usize) -> Option<usize>,
) -> (usize, usize) {
    let stratum = if strata > 1 { random.below(strata) } else { 0 };
    (stratum, len(stratum).map_or(0, |len| random.below(len)))
}
