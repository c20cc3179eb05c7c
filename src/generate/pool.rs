//! Draws solvable boards whose distance from a goal is in a given range.
//!
//! Scrambling the goal with `n` random moves would not do. The result is often nearer than `n`, and
//! some boards are more likely than others. So where it can, a pool lists every board in the range
//! by breadth-first search, and a draw is a uniform index into the list. For distances `2..=3` from
//! the usual 3x3 goal:
//!
//! ```text
//! distance    0    1    2        3         4
//! boards      1    2    4        8         16
//! indices     -    -    0 to 3   4 to 11   -       each of the 12 boards has chance 1/12
//! ```
//!
//! If the range holds nearly every board, or a distance that is common on 4x4, the pool shuffles
//! until a board is in the range. That is uniform too. Other ranges use random walks, which are
//! not.

use super::{GenerateError, Random};
use crate::puzzle::{Board, Move, Shape};
use crate::solver::{SolveError, Solver};
use crate::table::{Census, ensure_memory, full};
use rustc_hash::FxHashSet;
use std::ops::RangeInclusive;

pub type Distances = RangeInclusive<usize>;
pub const ANY_DISTANCE: Distances = 0..=usize::MAX;

/// A range with no upper end counts as wide if it starts at this distance or less. A wide range
/// holds nearly every solvable board, so a shuffle almost always lands in it.
const MAX_START_OF_WIDE_RANGE: usize = 16;
/// The maximum number of boards that `list_near` visits. This limits how far from the goal a shape
/// of more than 12 cells can be listed.
const MAX_NEAR_BOARDS: usize = 500_000;
/// `list_near` does not try a range that reaches this distance. Every shape of more than 12 cells
/// has over `MAX_NEAR_BOARDS` boards at smaller distances.
const TOO_FAR_TO_LIST: usize = 32;
/// The maximum distance from the goal that a random walk goes to. Each step needs a search to prove
/// its distance, and beyond this those searches take too long.
const MAX_WALK_LEN: usize = 45;
/// The distances that are quick to hit on 4x4 by shuffling the tiles at random. At least one random
/// board in a few hundred has each of them.
const COMMON_ON_4X4: Distances = 38..=64;
/// The greatest distance of any 4x4 board.
const MAX_DISTANCE_ON_4X4: usize = 80;

/// The solvable boards in a range of distances from a goal, in a form that they can be drawn from.
pub enum Pool {
    /// A compact list of every board in the range, for shapes of up to 12 cells.
    Census(Census),
    /// A list of every board in the range, for a larger shape and a range near the goal.
    Near(Vec<Board>),
    /// Rejection sampling: random solvable boards are drawn until one is in the range.
    Rejection(Distances),
    /// Random walks from the goal, on which each step is proven to increase the distance. The
    /// resulting boards are not uniform.
    RandomWalk(Distances),
}

impl Pool {
    /// Chooses how to draw boards at these distances, and lists them if that is the way chosen. Up
    /// to 12 cells, `wants_list` forces a list of every board, even where shuffling would be
    /// faster.
    pub fn new(
        goal: &Board,
        distances: Distances,
        wants_list: bool,
        solver: &Solver,
    ) -> Result<Self, GenerateError> {
        let shape = goal.shape();
        let (&min, &max) = (distances.start(), distances.end());
        let is_wide = max == usize::MAX && min <= MAX_START_OF_WIDE_RANGE;
        if Census::is_small(shape)
            || (shape.cells() <= full::MAX_FULL_CELLS && (wants_list || !is_wide))
        {
            return Ok(Self::Census(solver.census(goal, distances)?));
        }
        if distances.is_empty() || (shape == Shape::FIFTEEN && min > MAX_DISTANCE_ON_4X4) {
            return Ok(Self::Near(Vec::new()));
        }

        if is_wide
            || (shape == Shape::FIFTEEN
                && min <= *COMMON_ON_4X4.end()
                && max >= *COMMON_ON_4X4.start())
        {
            let is_unbounded = shape == Shape::FIFTEEN && max >= MAX_DISTANCE_ON_4X4;
            return Ok(Self::Rejection(min..=if is_unbounded { usize::MAX } else { max }));
        }
        if let Some(boards) = list_near(goal, &distances, solver)? {
            return Ok(Self::Near(boards));
        }
        if min > MAX_WALK_LEN {
            let furthest =
                if shape == Shape::FIFTEEN { *COMMON_ON_4X4.end() } else { MAX_WALK_LEN };
            return Err(GenerateError::TooFar { shape, furthest });
        }
        Ok(Self::RandomWalk(min..=max.min(MAX_WALK_LEN)))
    }

    /// Returns a pool for each of these distances that has boards, nearest first. Up to 12 cells,
    /// one search lists them all. On more, `distances` must have an upper end.
    pub fn for_each_distance(
        goal: &Board,
        distances: Distances,
        solver: &Solver,
    ) -> Result<Vec<Self>, GenerateError> {
        if goal.shape().cells() <= full::MAX_FULL_CELLS {
            let parts = solver.census(goal, distances)?.split_by_distance();
            return Ok(parts.into_iter().map(Self::Census).collect());
        }
        if *distances.end() == usize::MAX {
            return Err(GenerateError::NoLastDistance(goal.shape()));
        }
        distances
            .map(|distance| Self::new(goal, distance..=distance, false, solver))
            .take_while(|pool| !pool.as_ref().is_ok_and(|pool| pool.len() == Some(0)))
            .collect()
    }

    /// Returns the number of boards, or `None` if the pool draws them without listing them.
    pub fn len(&self) -> Option<usize> {
        match self {
            Self::Census(census) => Some(census.len()),
            Self::Near(boards) => Some(boards.len()),
            Self::Rejection(_) | Self::RandomWalk(_) => None,
        }
    }

    /// Returns the board at index `nth` if the pool is a list (`Census` or `Near`). Otherwise it
    /// ignores `nth`, and draws a random board.
    pub fn board(
        &self,
        nth: usize,
        goal: &Board,
        solver: &Solver,
        random: &mut Random,
    ) -> Result<Board, SolveError> {
        match self {
            Self::Census(census) => Ok(census.board(nth)),
            Self::Near(boards) => Ok(boards[nth].clone()),
            Self::Rejection(distances) => loop {
                let board = random.solvable(goal);
                if solver.has_distance_in(&board, goal, distances)? {
                    return Ok(board);
                }
            },
            Self::RandomWalk(distances) => {
                let distance = distances.start() + random.below(distances.clone().count());
                Ok(walk_away(goal, distance, solver, random)?.swap_remove(distance))
            }
        }
    }
}

/// Lists the boards in a range of distances, nearest first, by breadth-first search from the goal.
/// Returns `None` if it would have to visit more than `MAX_NEAR_BOARDS` boards.
fn list_near(
    goal: &Board,
    distances: &Distances,
    solver: &Solver,
) -> Result<Option<Vec<Board>>, SolveError> {
    if *distances.end() >= TOO_FAR_TO_LIST {
        return Ok(None);
    }
    let mut seen = FxHashSet::from_iter([goal.clone()]);
    let mut layer = vec![goal.clone()];
    let mut kept = Vec::new();
    for distance in 0..=*distances.end() {
        if solver.limits().is_cancelled() {
            return Err(SolveError::cancelled());
        }
        if distance > 0 {
            // A board has up to three new neighbours. Each is stored in `seen`, `layer` and `kept`,
            // and those collections need room to grow.
            ensure_memory(
                (3 * layer.len()).min(MAX_NEAR_BOARDS)
                    * (4 * size_of::<Board>() + 3 * goal.cells().len()),
            )?;
            let neighbours = layer.iter().flat_map(Board::neighbours);
            layer = neighbours
                .filter(|board| seen.insert(board.clone()))
                .take(MAX_NEAR_BOARDS)
                .collect();
        }
        if seen.len() > MAX_NEAR_BOARDS {
            return Ok(None);
        }
        kept.extend(layer.iter().filter(|_| distances.contains(&distance)).cloned());
    }
    Ok(Some(kept))
}

/// Walks at random away from the goal, and returns the boards on the way. The board at index `d` is
/// at distance exactly `d`, up to `max_distance`.
///
/// If no move leads further away, the walk goes back halfway and tries again. So it never ends
/// unless some board is at `max_distance`.
fn walk_away(
    goal: &Board,
    max_distance: usize,
    solver: &Solver,
    random: &mut Random,
) -> Result<Vec<Board>, SolveError> {
    let mut path = vec![goal.clone()];
    while path.len() <= max_distance {
        let mut steps = Move::ALL;
        let distance = path.len();
        random.shuffle(&mut steps);
        let mut further = None;
        for next in steps.into_iter().filter_map(|step| path[distance - 1].after(step)) {
            if further.is_none() && solver.has_distance_in(&next, goal, &(distance..=usize::MAX))? {
                further = Some(next);
            }
        }
        match further {
            Some(board) => path.push(board),
            None => path.truncate(distance / 2 + 1),
        }
    }
    Ok(path)
}

/// Returns up to `each` different random boards at every distance up to `furthest`, indexed by
/// distance. The result is shorter if no board is that far, and stops at `MAX_WALK_LEN` on shapes
/// of more than 10 cells.
#[cfg(feature = "cli")]
pub fn boards_at(
    goal: &Board,
    furthest: usize,
    each: usize,
    solver: &Solver,
    random: &mut Random,
) -> Result<Vec<Vec<Board>>, SolveError> {
    let mut layers: Vec<Vec<Board>> = Vec::new();
    if Census::is_small(goal.shape()) {
        let census = solver.census(goal, 0..=furthest)?;
        for layer in census.layers() {
            let mut members: Vec<usize> = layer.collect();
            random.shuffle(&mut members);
            layers.push(members.into_iter().take(each).map(|nth| census.board(nth)).collect());
        }
        return Ok(layers);
    }
    layers.resize(furthest.min(MAX_WALK_LEN) + 1, Vec::new());
    for _ in 0..each {
        for (board, layer) in
            walk_away(goal, layers.len() - 1, solver, random)?.into_iter().zip(&mut layers)
        {
            layer.extend((!layer.contains(&board)).then_some(board));
        }
    }
    Ok(layers)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every shape of more than 12 cells contains one of these rectangles around its blank, up to
    /// symmetry. So it has at least as many boards near its goal, and these cases cover it.
    #[test]
    fn no_range_that_is_too_far_could_have_been_listed() {
        for (size, blanks) in
            [("2x7", [0, 1, 2, 3].as_slice()), ("3x5", &[0, 1, 2, 5, 6, 7]), ("4x4", &[0, 1, 5])]
        {
            for &blank in blanks {
                let goal = Board::standard(size.parse().unwrap(), blank);
                let max = TOO_FAR_TO_LIST - 1;
                assert!(
                    list_near(&goal, &(max..=max), &crate::seeded::solver()).unwrap().is_none(),
                    "{goal:#}"
                );
            }
        }
    }
}
