//! Reads shortest solutions out of a full table. This is the definition of every fast path.

use super::file::Damage;
use super::{Table, TableError, full};
use crate::puzzle::{Board, Move, MoveOrder, MoveSet, Packed, Renaming, Shape};

/// No board with a full table is further than this from its goal.
const LONGEST: usize = 80;

#[derive(Clone, Copy)]
pub struct Entries<'a> {
    bytes: &'a [u8],
    block_len: usize,
}

impl<'a> Entries<'a> {
    pub fn of(table: &'a Table) -> Self {
        Self { bytes: table.entries(), block_len: full::block_len(table.key().shape) }
    }

    /// The moves that bring a board nearer the goal.
    #[inline]
    pub fn nearer(self, blank: usize, half_rank: usize) -> MoveSet {
        self.at(2 * blank * self.block_len + half_rank)
    }

    /// The same by the entry's place in the whole table.
    #[inline]
    pub fn at(self, index: usize) -> MoveSet {
        MoveSet(self.bytes[index / 2] >> (index % 2 * 4) & 15)
    }
}

impl Table {
    /// The first moves of shortest solutions. The start can reach the goal, which fits this table.
    pub(crate) fn best_moves(&self, start: &Board, goal: &Board) -> MoveSet {
        let (board, blank) = (renamed(start, &Renaming::to_standard(goal)), start.blank());
        Entries::of(self).nearer(blank, board.half_rank(blank, start.shape().cells()))
    }

    /// The first shortest solution in `order`. The start can reach the goal, which fits this table.
    pub(crate) fn walk(
        &self,
        start: &Board,
        goal: &Board,
        order: MoveOrder,
    ) -> Result<Vec<Move>, TableError> {
        let (shape, entries) = (start.shape(), Entries::of(self));
        let renaming = Renaming::to_standard(goal);
        let (mut board, goal) = (renamed(start, &renaming), renamed(goal, &renaming));
        let mut blank = start.blank();
        let mut moves = Vec::with_capacity(32);
        while board != goal {
            let step = order.first(entries.nearer(blank, board.half_rank(blank, shape.cells())));
            let Some((step, next)) = leads_to(shape, blank, step).filter(|_| moves.len() < LONGEST)
            else {
                return Err(self.error(Damage::Wrong));
            };
            (board, blank) = (board.slid(next, blank), next);
            moves.push(step);
        }
        Ok(moves)
    }
}

fn renamed(board: &Board, renaming: &Renaming) -> Packed {
    Packed::new(board.cells().iter().map(|&tile| renaming.tile(tile)))
}

fn leads_to(shape: Shape, blank: usize, step: Option<Move>) -> Option<(Move, usize)> {
    step.zip(shape.neighbour(blank, step?))
}
