//! Repeatable random input for the unit tests.

use crate::generate::{Random, Scrambles};
use crate::puzzle::{Board, Shape};
use crate::search::Heuristic;
use crate::solver::Solver;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
#[cfg(feature = "judge")]
use std::io::{self, Read};

/// The built-in heuristics, from the weakest to the strongest.
pub const HEURISTICS: [Heuristic; 6] = [
    Heuristic::Blank,
    Heuristic::Misplaced,
    Heuristic::Euclidean,
    Heuristic::Manhattan,
    Heuristic::LinearConflict,
    Heuristic::Patterns,
];

/// Returns a solver with two threads that never touches the table directory.
pub fn solver() -> Solver {
    Solver::builder().threads(2).build()
}

/// Returns the seed of every random test: `$EIGHT_TEST_SEED`, or else 8. It also prints the seed,
/// so that the output of a failed test says how to repeat the failure.
fn seed() -> u64 {
    let seed = std::env::var("EIGHT_TEST_SEED")
        .map_or(8, |seed| seed.parse().expect("a seed is a number"));
    eprintln!("to repeat this run, set EIGHT_TEST_SEED={seed}");
    seed
}

/// Returns a random number generator that starts from the tests' [`seed`].
pub fn random() -> Random {
    Random::new(seed())
}

/// Returns the settings for a property test that tries `cases` inputs, starting from the tests'
/// [`seed`].
pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(seed()),
        failure_persistence: None,
        max_global_rejects: cases,
        ..ProptestConfig::default()
    }
}

/// Generates shapes whose sides are each from 2 to `longest_side`.
pub fn shapes(longest_side: usize) -> impl Strategy<Value = Shape> {
    (2..=longest_side, 2..=longest_side).prop_map(|(rows, cols)| Shape::new(rows, cols).unwrap())
}

/// Returns every valid shape: sides of at least 2, and at most 256 cells.
pub fn every_shape() -> impl Iterator<Item = Shape> {
    (2..=128).flat_map(|rows| (2..=256 / rows).map(move |cols| Shape::new(rows, cols).unwrap()))
}

/// Generates random boards of this shape. About half of them can reach any given goal.
pub fn boards(shape: Shape) -> impl Strategy<Value = Board> {
    Just(Board::standard(shape, 0).cells().to_vec())
        .prop_shuffle()
        .prop_map(move |cells| Board::from_permutation(shape, cells))
}

/// Returns an endless sequence of boards that are `steps` random moves from `goal`, starting from
/// the tests' [`seed`].
pub fn scrambles(goal: &Board, steps: usize) -> Scrambles {
    Scrambles::new(goal, steps..=steps, seed()).unwrap()
}

/// Returns an endless sequence of boards, spread evenly over the ranks of a shape. The first
/// `offset` boards of the sequence are skipped.
pub fn spread(shape: Shape, offset: u64) -> impl Iterator<Item = Board> {
    let count = crate::puzzle::rank::factorial(shape.cells());
    // The multiplier's smallest prime factor is 19. So on up to 18 cells it shares no factor with
    // `count`, and every board appears before any repeats.
    (offset..).map(move |nth| {
        Board::unrank(shape, (u128::from(nth) * 8_000_000_000_039 % u128::from(count)) as u64)
            .unwrap()
    })
}

/// Returns the text of `count` cases, by repeating `layout`. Each `?` becomes the next cell of a
/// board, and each `@` becomes the case's number. For example, `@: ???/???/???\n` gives numbered
/// 3x3 boards.
#[cfg(feature = "judge")]
pub fn cases(shape: Shape, layout: &str, blank: &str, count: usize) -> String {
    let mut cells = spread(shape, 1).flat_map(|board| board.cells().to_vec());
    let mut text = String::new();
    for (number, c) in (1..=count).flat_map(|number| layout.chars().map(move |c| (number, c))) {
        match (c, (c == '?').then(|| cells.next()).flatten()) {
            ('@', _) => text += &number.to_string(),
            (_, Some(0)) => text += blank,
            (_, Some(tile)) => text += &tile.to_string(),
            (_, None) => text.push(c),
        }
    }
    text
}

/// A source that returns its bytes in reads of chosen lengths, to test input that arrives in
/// pieces. The lengths cycle through `sizes`.
#[cfg(feature = "judge")]
pub struct Trickle<'a> {
    bytes: &'a [u8],
    sizes: std::iter::Cycle<std::slice::Iter<'a, usize>>,
}

#[cfg(feature = "judge")]
impl<'a> Trickle<'a> {
    pub fn new(bytes: &'a [u8], sizes: &'a [usize]) -> Self {
        Self { bytes, sizes: sizes.iter().cycle() }
    }
}

#[cfg(feature = "judge")]
impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = buffer.len().min(*self.sizes.next().unwrap());
        self.bytes.read(&mut buffer[..size])
    }
}
