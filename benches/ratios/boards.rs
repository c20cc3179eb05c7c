//! Seeded random boards.

use eight::{Board, Goal, Shape};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// Uniform over every arrangement, so half are unsolvable.
pub fn random(shape: Shape, seed: u64) -> impl Iterator<Item = Board> {
    let (mut random, count) =
        (Pcg64Mcg::seed_from_u64(seed), (1..=shape.cells() as u64).product::<u64>());
    std::iter::repeat_with(move || {
        Board::unrank(shape, random.next_u64() % count).expect("the rank is in range")
    })
}

pub fn solvable(shape: Shape, goal: Goal, seed: u64) -> impl Iterator<Item = Board> {
    let goal = goal.board(shape);
    random(shape, seed).filter(move |board| board.can_reach(&goal))
}

/// Writes 3x3 boards in a layout whose `?`s stand for the cells.
pub fn text(boards: impl Iterator<Item = Board>, layout: &str, blank: u8) -> Vec<u8> {
    let mut text = Vec::new();
    for board in boards {
        let mut cells =
            board.cells().iter().map(|&tile| if tile == 0 { blank } else { b'0' + tile });
        text.extend(
            layout
                .bytes()
                .map(|byte| if byte == b'?' { cells.next().expect("nine cells") } else { byte }),
        );
    }
    text
}
