//! Every 3x3 solution ready-made, so that a query is one load. Deriving them costs about as much
//! as walking a few thousand boards.

use super::file::Damage;
use super::walk::Entries;
use super::{Table, TableError};
use crate::puzzle::{Board, Move, MoveOrder, MoveSet, Packed, Shape};

/// Up to 31 moves: a 1 bit as a marker, then two bits for each move, which are its place in the
/// letter order.
///
/// So the smaller of two paths is the shorter one, or else the first in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Path(pub u64);

impl Path {
    pub const LONGEST: usize = 31;
    pub const EMPTY: Self = Self(1);
    /// Stands for an unsolvable board.
    pub const NONE: Self = Self(0);

    /// The number of moves; for `NONE`, one more than the longest.
    #[inline]
    pub fn len(self) -> usize {
        (63u32.wrapping_sub(self.0.leading_zeros()) / 2).min(Self::LONGEST as u32 + 1) as usize
    }

    /// `NONE` stays as it is, and a path that would be too long becomes the greatest value.
    #[inline]
    pub fn followed_by(self, code: u64) -> Self {
        Self(self.0.saturating_mul(4) | (code * self.0.min(1)))
    }

    /// The moves in the highest bits, first to last.
    #[inline]
    pub fn codes(self) -> u64 {
        self.0.wrapping_shl(self.0.leading_zeros()) << 1
    }

    pub fn moves(self, order: MoveOrder) -> Option<Vec<Move>> {
        let step = |nth: usize| order.0[(self.codes() >> (62 - 2 * nth) & 3) as usize];
        (self != Self::NONE).then(|| (0..self.len()).map(step).collect())
    }
}

pub struct Paths(Vec<u64>);

impl Paths {
    /// The boards for each cell of the blank.
    pub const BLOCK: usize = 20_160;
    /// The index of every unsolvable board.
    pub const UNSOLVABLE: usize = 9 * Self::BLOCK;

    /// Grows the tree of first shortest solutions outwards from the goal.
    ///
    /// A board's parent is where its first best move leads, and its path is that move and then the
    /// parent's path. So each layer tries every board one move out, and keeps those whose first
    /// best move comes straight back.
    pub fn derive(table: &Table, order: MoveOrder) -> Result<Self, TableError> {
        let (shape, entries, home) = (Shape::EIGHT, Entries::of(table), table.key().blank);
        let mut paths = vec![Path::NONE.0; Self::UNSOLVABLE + 1];
        // For each cell of the blank: boards, with their half ranks and paths.
        let (mut layer, mut further): ([Vec<_>; 9], [Vec<_>; 9]) = Default::default();
        layer[home].push((Packed::from(&Board::standard(shape, home)), 0, Path::EMPTY.0));
        paths[home * Self::BLOCK] = Path::EMPTY.0;
        let mut found = 1;

        for length in 0..Path::LONGEST {
            for (blank, children) in further.iter_mut().enumerate() {
                let mut count = 0;
                for (code, step) in order.0.into_iter().enumerate() {
                    let Some(next) = shape.neighbour(blank, step) else { continue };
                    let comes_first: [bool; 16] =
                        std::array::from_fn(|set| order.first(MoveSet(set as u8)) == Some(step));
                    children.resize(count + layer[next].len(), Default::default());
                    for &(parent, half_rank, path) in &layer[next] {
                        let child = Packed::slid(parent, blank, next);
                        let is_sideways = next.abs_diff(blank) == 1;
                        let half_rank = if is_sideways {
                            half_rank
                        } else {
                            child.half_rank(blank, shape.cells())
                        };
                        // Adding 3 turns the marker `1` into `100`: a new marker, and two bits for
                        // the new first move. With code 2, `1 01` becomes `1 10 01`.
                        children[count] =
                            (child, half_rank, path + ((3 + code as u64) << (2 * length)));
                        // Keeping a child by counting it avoids a branch that cannot be predicted.
                        count += usize::from(
                            comes_first[usize::from(entries.nearer(blank, half_rank).0)],
                        );
                    }
                }
                children.truncate(count);
                children.iter().for_each(|&(_, half_rank, path)| {
                    paths[blank * Self::BLOCK + half_rank] = path
                });
                found += count;
            }
            std::mem::swap(&mut layer, &mut further);
        }
        let whole = found == Self::UNSOLVABLE && paths[home * Self::BLOCK] == Path::EMPTY.0;
        whole.then_some(Self(paths)).ok_or_else(|| table.error(Damage::Wrong))
    }

    /// The length of each path, by its index.
    pub fn lengths(&self) -> impl Iterator<Item = Option<u8>> {
        self.0.iter().map(|&path| (Path(path) != Path::NONE).then(|| Path(path).len() as u8))
    }

    /// The path at `blank * BLOCK + half rank`.
    #[inline]
    pub fn get(&self, index: usize) -> Path {
        Path(self.0[index])
    }
}
