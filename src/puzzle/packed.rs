use super::{Board, rank::Digits};

/// The cells of a board of up to 16, four bits each, with cell 0 in the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Packed(u64);

impl Packed {
    pub const MOST_CELLS: usize = 16;

    pub fn new(cells: impl DoubleEndedIterator<Item = u8>) -> Self {
        Self(cells.rev().fold(0, |packed, tile| packed << 4 | u64::from(tile)))
    }

    #[inline]
    pub fn tile(self, cell: usize) -> u8 {
        (self.0 >> (4 * cell) & 15) as u8
    }

    /// The board after the tile in `from` slides into the blank in `to`.
    #[inline]
    pub fn slid(self, from: usize, to: usize) -> Self {
        let tile = u64::from(self.tile(from));
        Self(self.0 ^ tile << (4 * from) ^ tile << (4 * to))
    }

    /// The tiles in reading order, four bits each.
    #[inline]
    pub fn without(self, blank: usize) -> u64 {
        let before_blank = (1 << (4 * blank)) - 1;
        self.0 & before_blank | self.0 >> 4 & !before_blank
    }

    /// The Cantor rank of the tiles without the blank, halved.
    ///
    /// Ranks `2r` and `2r + 1` differ by one swap, so just one of them can reach a given goal.
    /// With the blank's cell, this numbers the solvable boards without gaps.
    #[inline]
    pub fn half_rank(self, blank: usize, cells: usize) -> usize {
        let mut tiles = self.without(blank);
        let (mut digits, mut rank) = (Digits::FROM_ONE, 0);
        for radix in (3..cells as u64).rev() {
            rank = rank * radix + digits.take(tiles as u8);
            tiles >>= 4;
        }
        rank as usize
    }
}

impl From<&Board> for Packed {
    fn from(board: &Board) -> Self {
        Self::new(board.cells().iter().copied())
    }
}
