//! A 3x3 board in one word, as the kernels pass it on.

use crate::puzzle::{Board, Shape, rank::Digits};
use crate::table::Paths;

/// A 3x3 board: a byte for each tile in reading order, counted from 0, and the blank's cell in
/// the highest four bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Tiles(pub u64);

/// What each tile is called in a table's own goal.
pub type Names = [u8; 8];

impl Tiles {
    pub const BLANK_SHIFT: i32 = 60;

    pub fn new(tiles: u64, blank: usize) -> Self {
        Self(tiles | (blank as u64) << Self::BLANK_SHIFT)
    }

    /// Nine characters that are the digits 1 to 8 and the blank's mark, in any order.
    pub fn from_text(cells: &[u8], mark: u8) -> Option<Self> {
        let blank = cells.iter().position(|&cell| cell == mark)?;
        let tiles: [u8; 8] =
            std::array::from_fn(|nth| cells[nth + usize::from(nth >= blank)].wrapping_sub(b'1'));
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

    /// This board with its tiles renamed so that those of `goal` would rise.
    pub fn relative_to(self, goal: Self) -> Self {
        let names = goal
            .tiles()
            .iter()
            .zip(0..)
            .fold(0u32, |names, (tile, name)| names | name << (4 * tile));
        let tiles = self.tiles().map(|tile| (names >> (4 * tile) & 7) as u8);
        Self::new(u64::from_le_bytes(tiles), self.blank())
    }

    /// Where this board is in [`Paths`]. On three columns it is solvable if its inversions are even.
    pub fn index(self, names: &Names) -> u32 {
        let (mut digits, mut rank, mut inversions) = (Digits::FROM_ZERO, 0, 0);
        for (tile, radix) in self.tiles().into_iter().zip((1..=8).rev()) {
            let digit = digits.take(names[usize::from(tile)]) as usize;
            (rank, inversions) = (rank * radix + digit, inversions + digit);
        }
        (if inversions % 2 == 0 {
            self.blank() * Paths::BLOCK + rank / 2
        } else {
            Paths::UNSOLVABLE
        }) as u32
    }
}
