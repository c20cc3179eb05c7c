//! The cases to try after the edge cases, and their order.

use crate::generate::{Random, boards_at};
use crate::judge::Problem;
use crate::puzzle::{Board, GridPair, Pair, grids};
use crate::solver::{SolveError, Solver};
use crate::table::Census;

/// This many of the nearest boards come before the spread over all distances.
const NEAREST: usize = 200;

pub type Cases<'a> = Box<dyn Iterator<Item = Result<GridPair, SolveError>> + 'a>;

pub struct Campaign<'a> {
    problem: &'a Problem,
    solver: &'a Solver,
    seed: u64,
    /// For each goal, its boards, if the shape is small enough to list them.
    lists: Vec<(Board, Census)>,
}

/// A board of a list, or its unsolvable twin.
#[derive(Clone, Copy)]
struct Pick {
    list: u8,
    nth: u32,
    is_solvable: bool,
}

impl<'a> Campaign<'a> {
    pub fn new(problem: &'a Problem, solver: &'a Solver, seed: u64) -> Result<Self, SolveError> {
        let shape = problem.size().shape().ok().filter(|&shape| Census::is_quick(shape));
        let has_other_sizes = problem.syntax.size.is_none() && problem.syntax.is_headed();
        let tries_other_sizes = problem.syntax.takes_any_size || problem.has_far_cases();
        let listed = shape.filter(|_| !(tries_other_sizes && has_other_sizes));
        let goals = listed.into_iter().flat_map(|shape| problem.goals(shape));
        let list = |goal: Board| solver.census(&goal, 0..=usize::MAX).map(|census| (goal, census));
        Ok(Self { problem, solver, seed, lists: goals.map(list).collect::<Result<_, _>>()? })
    }

    /// The boards at each distance that the judge allows, and then the unsolvable ones.
    fn layers(&self) -> (Vec<Vec<Pick>>, Vec<Pick>) {
        let (fewest, most) = self.problem.rules.distances;
        let (mut layers, mut unsolvable) = (Vec::new(), Vec::new());
        for ((_, census), list) in self.lists.iter().zip(0..) {
            for (distance, members) in census.layers().enumerate() {
                let picks = |is_solvable| {
                    members.clone().map(move |nth| Pick { list, nth: nth as u32, is_solvable })
                };
                layers.resize(layers.len().max(distance + 1), Vec::new());
                layers[distance]
                    .extend(picks(true).filter(|_| (fewest..=most).contains(&distance)));
                unsolvable.extend(picks(false).filter(|_| !self.problem.rules.always_solvable));
            }
        }
        (layers, unsolvable)
    }

    fn cases(&self, picks: Vec<Pick>) -> Cases<'_> {
        let mut random = Random::new(self.seed);
        Box::new(picks.into_iter().map(move |Pick { list, nth, is_solvable }| {
            let (goal, census) = &self.lists[usize::from(list)];
            let start = census.board(nth as usize);
            let start = if is_solvable { start } else { start.with_other_parity() };
            Ok(grids(&self.problem.relabelled((start, goal.clone()), &mut random)))
        }))
    }

    /// The nearest boards, then one from each distance in turn; and their number, if they end.
    pub fn everything(&self) -> (Cases<'_>, Option<usize>) {
        if self.lists.is_empty() && self.problem.syntax.takes_any_size {
            return (Box::new(self.problem.parity_cases(self.seed).map(Ok)), None);
        } else if self.lists.is_empty() && self.problem.has_far_cases() {
            return (Box::new(self.problem.far_cases(self.seed).map(Ok)), None);
        } else if self.lists.is_empty() {
            return (self.endless(usize::MAX), None);
        }
        let ((mut layers, unsolvable), mut random, mut picks) =
            (self.layers(), Random::new(self.seed), Vec::new());
        for layer in &mut layers {
            if picks.len() < NEAREST {
                picks.append(layer);
            }
        }
        layers.push(unsolvable);
        layers.iter_mut().for_each(|layer| random.shuffle(layer));
        while !layers.is_empty() {
            layers.retain_mut(|layer| layer.pop().map(|pick| picks.push(pick)).is_some());
        }
        let count = picks.len();
        (self.cases(picks), Some(count))
    }

    /// The boards with fewer moves than some other, nearest first.
    pub fn nearer_than(&self, distance: usize) -> Cases<'_> {
        match distance.checked_sub(1) {
            Some(furthest) if self.lists.is_empty() => {
                Box::new(self.endless(furthest).take(NEAREST))
            }
            _ => self.cases(self.layers().0.into_iter().take(distance).flatten().collect()),
        }
    }

    /// One random walk after another, each with an unsolvable board if there is no furthest.
    fn endless(&self, furthest: usize) -> Cases<'_> {
        let (goal, rules) =
            (self.problem.goals(self.problem.shape()).swap_remove(0), self.problem.rules);
        let mut random = Random::new(self.seed ^ 1);
        let round = move || -> Result<Vec<Pair>, SolveError> {
            let layers =
                boards_at(&goal, furthest.min(rules.distances.1), 1, self.solver, &mut random)?;
            let unsolvable = (furthest == usize::MAX && !rules.always_solvable)
                .then(|| random.solvable(&goal).with_other_parity());
            let starts = layers.into_iter().skip(rules.distances.0).flatten().chain(unsolvable);
            Ok(starts
                .map(|start| self.problem.relabelled((start, goal.clone()), &mut random))
                .collect())
        };
        let rounds = std::iter::repeat_with(round)
            .take_while(|round| !round.as_ref().is_ok_and(Vec::is_empty));
        Box::new(rounds.flat_map(|round| {
            round.map_or_else(
                |error| vec![Err(error)],
                |cases| cases.iter().map(grids).map(Ok).collect(),
            )
        }))
    }
}
