//! Tests for a problem that takes any solution. No distance need be proven, so its boards can be
//! random ones of every side that the judge gives.

use super::Problem;
use super::rules::{Accept, PLAIN, Rules};
use crate::generate::Random;
use crate::puzzle::{Pair, Shape};

impl Problem {
    /// Whether it is quick, and no answer takes a search to check.
    pub(crate) fn has_far_cases(&self) -> bool {
        let (Rules { accept, distances, .. }, format) = (self.rules, &self.style.format);
        let is_unbounded = distances == PLAIN.distances && self.options.max_moves.is_none();
        let is_replayed = format.shows_path() && !format.needs_best_moves();
        self.is_quick && accept == Accept::Any && is_unbounded && is_replayed
    }

    /// The problem's own shape and the squares that its judge allows, the smallest first.
    pub(super) fn shapes(&self) -> Vec<Shape> {
        let squares = (2..).map_while(|side| Shape::new(side, side).ok());
        let others = squares.filter(|&it| it != self.shape() && self.allows_size(it.into()));
        let mut shapes: Vec<Shape> = others.chain([self.shape()]).collect();
        shapes.sort_by_key(|shape| shape.cells());
        shapes
    }

    /// Uniform over the solvable boards of a shape.
    pub(super) fn far_case(&self, shape: Shape, random: &mut Random) -> Pair {
        let goal = self.goals(shape).pop().expect("there is always a goal");
        self.relabelled((random.solvable(&goal), goal), random)
    }

    /// For each shape: the goal, its neighbours, and random boards, the last of them unsolvable.
    pub(super) fn far_edges(&self, random: &mut Random) -> Vec<Vec<Pair>> {
        let group = |shape| {
            let (start, goal) = self.far_case(shape, random);
            let near = [goal.clone()].into_iter().chain(goal.neighbours());
            let mut cases: Vec<Pair> = near.map(|start| (start, goal.clone())).collect();
            cases.extend([self.far_case(shape, random), (start.clone(), goal.clone())]);
            cases.push((start.with_other_parity(), goal));
            cases
        };
        self.shapes().into_iter().map(group).collect()
    }

    /// Cases of each shape in turn, without end.
    pub(crate) fn far_cases(&self, seed: u64) -> impl Iterator<Item = Pair> {
        let mut random = Random::new(seed ^ 1);
        self.shapes().into_iter().cycle().map(move |shape| {
            let (start, goal) = self.far_case(shape, &mut random);
            (if self.tosses_twin(&mut random) { start.with_other_parity() } else { start }, goal)
        })
    }
}
