//! Random cases that a judge could really give.

mod pool;

pub use pool::boards_at;

use super::{Pair, Problem, Random};
use crate::puzzle::{Board, rank};
use crate::solver::{Failure, Solver};
use crate::text::{Goals, counted};
use pool::{ANY_DISTANCE, Distances, Pool};
use rustc_hash::FxHashSet;
use std::io::{self, Write};

const BLOCK: usize = 128 << 10;
/// Lists up to this long are written out once, and then copied from, when many cases are wanted.
const MOST_PREPARED: usize = 400_000;
/// Where the boards cannot be counted, this many repeats in a row mean that they have run out.
const MOST_REPEATS: usize = 10_000;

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
    Solver(#[from] Failure),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The boards of a pool, or their unsolvable twins.
struct Deck {
    goal: Board,
    pool: Pool,
    is_solvable: bool,
}

pub struct Generator<'a> {
    problem: &'a Problem,
    solver: &'a Solver,
    decks: Vec<Deck>,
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
        let asked = wanted
            .distances
            .clone()
            .unwrap_or(0..=problem.request.plan.max_moves.unwrap_or(usize::MAX));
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

        let mut decks = Vec::new();
        for goal in problem.goals(problem.shape()) {
            let kinds = [
                (true, distances.clone(), wanted.solvable != Solvable::No),
                (
                    false,
                    ANY_DISTANCE,
                    wanted.solvable != Solvable::Yes && !problem.preset.always_solvable,
                ),
            ];
            for (is_solvable, distances, _) in
                kinds.into_iter().filter(|&(.., is_wanted)| is_wanted)
            {
                let pool = Pool::new(&goal, distances, wanted.all)?;
                decks.extend((pool.len() != Some(0)).then(|| Deck {
                    goal: goal.clone(),
                    pool,
                    is_solvable,
                }));
            }
        }
        if wanted.solvable != Solvable::No && !decks.iter().any(|deck| deck.is_solvable) {
            return impossible(&format!("no {} board is that far from this goal", problem.shape()));
        }
        Ok(Self { problem, solver, decks, distinct: wanted.distinct, random: Random::new(seed) })
    }

    /// Whether every board that was asked for is equally likely.
    pub fn is_uniform(&self) -> bool {
        !self.decks.iter().any(|deck| matches!(deck.pool, Pool::Climbed(_)))
    }

    fn has_goal_per_case(&self) -> bool {
        self.problem.syntax.goals == Goals::PerCase
    }

    /// The ways to name the tiles of one deck's goal.
    fn namings(&self) -> u64 {
        if self.has_goal_per_case() {
            rank::factorial(self.problem.shape().cells().min(21) - 1)
        } else {
            1
        }
    }

    /// How many different cases there are, if that is known and not astronomical.
    fn count(&self) -> Option<u64> {
        let cells = self.problem.shape().cells();
        let boards = |deck: &Deck| match &deck.pool {
            Pool::Sifted(distances) if *distances == ANY_DISTANCE && cells <= 20 => {
                Some(rank::factorial(cells) / 2)
            }
            pool => pool.len().map(|len| len as u64),
        };
        self.decks.iter().map(boards).sum::<Option<u64>>()?.checked_mul(self.namings())
    }

    /// A deck, and a place in it if it is listed.
    #[inline]
    fn choose(&mut self) -> (usize, usize) {
        let deck = if self.decks.len() > 1 { self.random.below(self.decks.len()) } else { 0 };
        (deck, self.decks[deck].pool.len().map_or(0, |len| self.random.below(len)))
    }

    fn case(&mut self, (deck, nth): (usize, usize)) -> Result<Pair, GenError> {
        let Deck { goal, pool, is_solvable } = &self.decks[deck];
        let start = pool.board(nth, goal, self.solver, &mut self.random)?;
        Ok((if *is_solvable { start } else { start.with_other_parity() }, goal.clone()))
    }

    pub fn draw(&mut self) -> Result<Pair, GenError> {
        let choice = self.choose();
        let case = self.case(choice)?;
        Ok(if self.has_goal_per_case() { self.random.renamed(case) } else { case })
    }

    /// The lengths of the decks, if they are all listed.
    fn lens(&self) -> Option<Vec<usize>> {
        self.decks.iter().map(|deck| deck.pool.len()).collect()
    }

    /// Writes an input of `count` random cases.
    pub fn write(&mut self, count: u64, out: &mut impl Write) -> Result<(), GenError> {
        if let Some(exist) = self.count().filter(|&exist| self.distinct && exist < count) {
            return Err(GenError::Impossible(format!(
                "{count} distinct cases were asked for, but there {} only {exist}",
                if exist == 1 { "is" } else { "are" }
            )));
        }
        let problem = self.problem;
        match self.lens().filter(|_| !self.has_goal_per_case()) {
            Some(lens) if self.distinct => {
                let mut used: Vec<Vec<bool>> = lens.iter().map(|&len| vec![false; len]).collect();
                write_each(problem, count, out, |text| {
                    let mut choices = std::iter::repeat_with(|| self.choose());
                    let fresh =
                        choices.find(|&(deck, nth)| !std::mem::replace(&mut used[deck][nth], true));
                    self.case(fresh.expect("the choices never end"))
                        .map(|case| problem.write_case(text, &case))
                })
            }
            Some(lens) if lens.iter().sum::<usize>() < MOST_PREPARED.min(count as usize) => {
                self.write_copies(&lens, count, out)
            }
            _ if self.distinct => {
                let (mut seen, patience) =
                    (FxHashSet::default(), self.count().map_or(MOST_REPEATS, |_| usize::MAX));
                write_each(problem, count, out, |text| {
                    for _ in 0..patience {
                        let case = self.draw()?;
                        if seen.insert([case.0.cells(), case.1.cells()].concat()) {
                            problem.write_case(text, &case);
                            return Ok(());
                        }
                    }
                    Err(GenError::Impossible(format!(
                        "found only {}",
                        counted(seen.len(), "distinct case")
                    )))
                })
            }
            _ => write_each(problem, count, out, |text| {
                self.draw().map(|case| problem.write_case(text, &case))
            }),
        }
    }

    /// Gives the same cases as drawing them one by one. Cases of one shape are equally long.
    fn write_copies(
        &mut self,
        lens: &[usize],
        count: u64,
        out: &mut impl Write,
    ) -> Result<(), GenError> {
        let mut prepared = vec![Vec::new(); lens.len()];
        for (deck, text) in prepared.iter_mut().enumerate() {
            for nth in 0..lens[deck] {
                self.problem.write_case(text, &self.case((deck, nth))?);
            }
        }
        let width = prepared[0].len() / lens[0];
        write_each(self.problem, count, out, |text| {
            let (deck, nth) = self.choose();
            text.extend_from_slice(&prepared[deck][nth * width..][..width]);
            Ok(())
        })
    }

    /// Writes an input of every case, nearest first.
    pub fn write_all(&mut self, out: &mut impl Write) -> Result<(), GenError> {
        let (Some(lens), Some(count)) =
            (self.lens(), self.count().filter(|&count| count <= u32::MAX.into()))
        else {
            let number = self.count().map_or("too many".into(), |count| count.to_string());
            return Err(GenError::Impossible(format!(
                "there are {number} such cases, which is more than --all writes; use -n"
            )));
        };
        let (problem, namings) = (self.problem, self.namings());
        let choices = lens
            .into_iter()
            .enumerate()
            .flat_map(|(deck, len)| (0..len).map(move |nth| (deck, nth)));
        let mut choices =
            choices.flat_map(|choice| (0..namings).map(move |naming| (choice, naming)));
        write_each(problem, count, out, |text| {
            let (choice, naming) = choices.next().expect("they have been counted");
            let (start, goal) = self.case(choice)?;
            let named = goal.with_tiles_in_order(naming);
            problem.write_case(text, &(start.renamed(&goal, &named), named));
            Ok(())
        })
    }
}

fn write_each(
    problem: &Problem,
    count: u64,
    out: &mut impl Write,
    mut write_case: impl FnMut(&mut Vec<u8>) -> Result<(), GenError>,
) -> Result<(), GenError> {
    let mut text = problem.opening(count);
    for _ in 0..count {
        write_case(&mut text)?;
        if text.len() >= BLOCK {
            out.write_all(&text)?;
            text.clear();
        }
    }
    Ok(out.write_all(&text)?)
}
