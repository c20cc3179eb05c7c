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

/// Writes boards in a layout whose `?`s stand for the cells, and whose `@`s for the case's number.
pub fn text(boards: impl Iterator<Item = Board>, layout: &str, blank: &str) -> Vec<u8> {
    let (mut text, mut digits) = (Vec::new(), itoa::Buffer::new());
    for (board, number) in boards.zip(1u32..) {
        let mut cells = board.cells().iter();
        for byte in layout.bytes() {
            match (byte, (byte == b'?').then(|| cells.next()).flatten()) {
                (b'@', _) => text.extend(digits.format(number).bytes()),
                (_, Some(0)) => text.extend(blank.bytes()),
                (_, Some(&tile)) => text.extend(digits.format(tile).bytes()),
                (_, None) => text.push(byte),
            }
        }
    }
    text
}

/// The text with each of these bytes replaced by one of the choices.
pub fn varied(text: &[u8], each: u8, choices: &[&str]) -> Vec<u8> {
    let (mut random, mut varied) = (Pcg64Mcg::seed_from_u64(each.into()), Vec::new());
    for &byte in text {
        match byte == each {
            true => varied.extend(choices[random.next_u32() as usize % choices.len()].bytes()),
            false => varied.push(byte),
        }
    }
    varied
}
