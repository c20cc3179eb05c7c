//! `Cost`, the price of a move.

use super::{Board, Move};

/// What a move costs. A search for a shortest solution looks for the least total cost.
///
/// ```
/// use eight::{Board, Cost, Move};
///
/// // Moving the blank right and then down slides tiles 5 and 6.
/// let (start, moves) = ("123405786".parse::<Board>()?, [Move::Right, Move::Down]);
/// assert_eq!(Cost::Unit.of_path(&start, &moves), 2);
/// assert_eq!(Cost::Tile.of_path(&start, &moves), 11);
/// # Ok::<(), eight::ParseBoardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cost {
    /// Every move costs 1.
    #[default]
    Unit,
    /// A move costs the number of the tile that slides.
    Tile,
}

impl Cost {
    /// Returns the cost of sliding `tile` by one cell.
    #[inline]
    pub(crate) fn of_tile(self, tile: u8) -> u32 {
        match self {
            Self::Unit => 1,
            Self::Tile => tile.into(),
        }
    }

    /// Returns the total cost of `moves` from `start`. The moves must be legal.
    pub fn of_path(self, start: &Board, moves: &[Move]) -> usize {
        if self == Self::Unit {
            return moves.len();
        }
        let mut board = start.clone();
        let tiles = moves.iter().map_while(|&step| board.slide(step));
        tiles.map(|tile| self.of_tile(tile) as usize).sum()
    }
}
