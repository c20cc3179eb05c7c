//! Half the Cantor rank of a board's tiles, read without the blank: its place in a table.
//!
//! Ranks `2r` and `2r + 1` differ by a swap of the last two tiles, so just one of them can reach a
//! given goal. With the blank's cell, the half rank therefore numbers the solvable boards without
//! gaps. Both forms here equal `rank::rank(tiles) / 2`.

use super::rank;
use std::sync::LazyLock;

/// `tiles` are 1 to `count` in any order, four bits each, with the first in the lowest.
#[inline]
pub fn half_rank(mut tiles: u64, count: usize) -> usize {
    // Counter t, of four bits, is the number of tiles below t that are still to come.
    let (mut smaller, mut rank) = (0xEDCB_A987_6543_2100_u64, 0);
    for radix in (3..=count as u64).rev() {
        let shift = 4 * (tiles & 15);
        rank = rank * radix + (smaller >> shift & 15);
        smaller = smaller.wrapping_sub(0x1111_1111_1111_1110 << shift);
        tiles >>= 4;
    }
    rank as usize
}

/// The half ranks of eight tiles, by two loads. With them, A* on 3x3 takes an eighth less time.
///
/// The first four tiles fix the first four digits of a rank, and the last four fix the others.
pub struct HalfRanksOfEight {
    first: Box<[u16; 1 << 12]>,
    last: Box<[u16; 1 << 12]>,
}

impl HalfRanksOfEight {
    pub fn get() -> &'static Self {
        static TABLES: LazyLock<HalfRanksOfEight> = LazyLock::new(HalfRanksOfEight::new);
        &TABLES
    }

    fn new() -> Self {
        let mut tables = Self { first: bytemuck::zeroed_box(), last: bytemuck::zeroed_box() };
        for rank in (0..rank::factorial(8)).step_by(24) {
            let four = &rank::unrank(rank, 8)[..4];
            let (key, _) =
                keys(four.iter().rev().fold(0, |tiles, &tile| tiles << 4 | (u32::from(tile) + 1)));
            (tables.first[key], tables.last[key]) = (rank as u16 / 2, rank::rank(four) as u16 / 2);
        }
        tables
    }

    /// `tiles` are as for [`half_rank`].
    #[inline(always)]
    pub fn of(&self, tiles: u64) -> usize {
        let (first, last) = keys(tiles as u32);
        usize::from(self.first[first] + self.last[last])
    }
}

/// The first four tiles and the last four, with three bits for each, so that both tables stay in the
/// nearest cache.
#[inline(always)]
fn keys(tiles: u32) -> (usize, usize) {
    let pairs = tiles & 0x0707_0707 | tiles >> 1 & 0x3838_3838;
    let fours = pairs & 0x003F_003F | pairs >> 2 & 0x0FC0_0FC0;
    (fours as usize & 0xFFF, (fours >> 16) as usize & 0xFFF)
}
