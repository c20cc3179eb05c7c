//! A 3x3 board in one word, as the kernels pass it on.

use crate::puzzle::half_rank::half_rank;
use crate::puzzle::{Board, Renaming, Shape};
use crate::table::Paths;

/// A 3x3 board: a byte for each tile in reading order, counted from 0, and the blank's cell in
/// the highest four bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Tiles(pub u64);

/// A goal's [`Renaming::to_standard`], with the tiles counted from 0.
#[derive(Clone, Copy)]
pub struct Names(pub [u8; 8]);

impl Names {
    pub fn of(goal: &Board) -> Self {
        let renaming = Renaming::to_standard(goal);
        Self(std::array::from_fn(|tile| renaming.tile(tile as u8 + 1) - 1))
    }
}

impl Tiles {
    pub const BLANK_SHIFT: i32 = 60;

    pub fn new(tiles: u64, blank: usize) -> Self {
        Self(tiles | (blank as u64) << Self::BLANK_SHIFT)
    }

    /// Nine bytes in any order: the blank's mark, and the eight from `one` up.
    pub fn from_bytes(cells: &[u8], mark: u8, one: u8) -> Option<Self> {
        let blank = cells.iter().position(|&cell| cell == mark)?;
        let tiles: [u8; 8] =
            std::array::from_fn(|nth| cells[nth + usize::from(nth >= blank)].wrapping_sub(one));
        let seen = tiles.iter().fold(0, |seen, &tile| seen | 1 << tile.min(8));
        (seen == 0xFF).then(|| Self::new(u64::from_le_bytes(tiles), blank))
    }

    pub fn blank(self) -> usize {
        (self.0 >> Self::BLANK_SHIFT) as usize
    }

    fn tiles(self) -> [u8; 8] {
        self.0.to_le_bytes().map(|tile| tile & 7)
    }

    pub fn board(self) -> Board {
        Board::from_tiles(Shape::EIGHT, self.tiles().map(|tile| tile + 1).into(), self.blank())
    }

    /// This board under [`Renaming::to_standard`] of `goal`, with no table in memory.
    pub fn relative_to(self, goal: Self) -> Self {
        let names = goal
            .tiles()
            .iter()
            .zip(0..)
            .fold(0u32, |names, (tile, name)| names | name << (4 * tile));
        let tiles = self.tiles().map(|tile| (names >> (4 * tile) & 7) as u8);
        Self::new(u64::from_le_bytes(tiles), self.blank())
    }

    /// Where this board is in [`Paths`]. On three columns, even inversions make it solvable.
    pub fn index(self, names: &Names) -> u32 {
        let (mut tiles, mut seen, mut inversions) = (0, 0u32, 0);
        for (nth, tile) in self.tiles().into_iter().enumerate() {
            let name = names.0[usize::from(tile)];
            tiles |= u64::from(name + 1) << (4 * nth);
            // Only the parity counts, so the greater tiles so far are added up without carries.
            (inversions, seen) = (inversions ^ seen >> name, seen | 1 << name);
        }
        let solvable = self.blank() * Paths::BLOCK + half_rank(tiles, 8);
        (if inversions.count_ones().is_multiple_of(2) { solvable } else { Paths::UNSOLVABLE })
            as u32
    }
}
