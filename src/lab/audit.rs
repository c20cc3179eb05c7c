//! Tests a heuristic on every solvable board.

use crate::puzzle::Board;
use crate::table::Census;
use rustc_hash::FxHashMap;

/// Estimates may be fractions, whose rounding is no fault.
const TOLERANCE: f64 = 1e-6;

#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub board: Board,
    pub estimate: f64,
    pub distance: usize,
}

/// The boards with one kind of failure.
#[derive(Debug, Default)]
pub struct Tally {
    pub count: usize,
    pub nearest: Option<Sample>,
    /// For an inconsistency, the nearest one's neighbour.
    pub neighbour: Option<Sample>,
}

#[derive(Debug)]
pub struct Audit {
    pub boards: usize,
    pub mean_estimate: f64,
    pub mean_distance: f64,
    /// The mean of the differences, without their signs.
    pub mean_error: f64,
    pub overestimates: Tally,
    /// Boards whose estimate falls by more than 1 in one move.
    pub inconsistencies: Tally,
}

impl Audit {
    /// `estimates` follow the census, which is complete.
    pub fn new(census: &Census, estimates: &[f64]) -> Self {
        let sample = |nth| Sample {
            board: census.board(nth),
            estimate: estimates[nth],
            distance: census.distance(nth),
        };
        let positions: FxHashMap<_, _> =
            (0..census.len()).map(|nth| (census.board(nth).rank(), nth)).collect();
        let (mut overestimates, mut inconsistencies) = (Tally::default(), Tally::default());
        let (mut distances, mut errors) = (0, 0.0);
        for here in (0..census.len()).map(sample) {
            distances += here.distance;
            errors += (here.estimate - here.distance as f64).abs();
            if here.estimate > here.distance as f64 + TOLERANCE {
                overestimates.add(&here, None);
            }
            let mut neighbours = here.board.neighbours().map(|next| positions[&next.rank()]);
            if let Some(next) =
                neighbours.find(|&next| here.estimate > estimates[next] + 1.0 + TOLERANCE)
            {
                inconsistencies.add(&here, Some(sample(next)));
            }
        }
        let mean = |sum: f64| sum / census.len() as f64;
        Self {
            boards: census.len(),
            mean_estimate: mean(estimates.iter().sum()),
            mean_distance: mean(distances as f64),
            mean_error: mean(errors),
            overestimates,
            inconsistencies,
        }
    }
}

impl Tally {
    fn add(&mut self, sample: &Sample, neighbour: Option<Sample>) {
        if self.count == 0 {
            (self.nearest, self.neighbour) = (Some(sample.clone()), neighbour);
        }
        self.count += 1;
    }
}
