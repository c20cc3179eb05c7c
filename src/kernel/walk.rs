//! Walks a table from a block of boards at once. `table/walk.rs` defines the walk for one.
//!
//! A step needs no board, only the blank's cell and the rank. The boards take their steps in turn,
//! so that one's loads are in flight while the next is worked on.

use super::lanes::{Column, LANES, MOST_CELLS};
use super::solutions::{Blanks, Places, Solutions, blank_of, home_of};
use crate::puzzle::{Move, MoveOrder, MoveSet, Shape};
use crate::table::file::Damage;
use crate::table::full::{Entries, LONGEST};
use crate::table::reorder::Reorder;

/// The table for each cell that a goal's blank can be in.
pub type Tables<'a> = [Entries<'a>; MOST_CELLS];

/// Every move that the blank can make on some shape.
pub struct Moves {
    /// By four times the cell, plus the move: the cell that it leads to, and the change of rank.
    edges: [(u8, Reorder); 4 * MOST_CELLS],
    /// By the set of best moves.
    firsts: [u8; 16],
}

/// The set of best moves from each place.
#[inline(always)]
pub fn best_moves(tables: &Tables, blanks: &[Blanks], ranks: &[u32]) -> Column {
    let mut sets = [0; LANES];
    for (set, (&blanks, &rank)) in sets.iter_mut().zip(blanks.iter().zip(ranks)) {
        *set = tables[home_of(blanks)].nearer(blank_of(blanks), rank as usize / 2).0;
    }
    sets
}

impl Moves {
    /// A move off the board, which only a damaged table has, stays where it is.
    pub fn new(shape: Shape, order: MoveOrder) -> Self {
        let edge = |nth: usize| {
            let (cell, step) = (nth / 4, Move::ALL[nth % 4]);
            match (cell < shape.cells()).then(|| shape.neighbour(cell, step)).flatten() {
                Some(to) => (to as u8, Reorder::new(shape, cell, to)),
                None => (cell as u8, Reorder::none()),
            }
        };
        let first = |set: usize| order.first(MoveSet(set as u8)).map_or(0, |step| step as u8);
        Self { edges: std::array::from_fn(edge), firsts: std::array::from_fn(first) }
    }

    /// The first of some best moves, if there are any.
    #[inline(always)]
    pub fn first(&self, set: u8) -> u8 {
        self.firsts[usize::from(set & 15)] & 3
    }

    pub fn reorder(&self, cell: usize, step: Move) -> &Reorder {
        &self.edges[4 * cell + step as usize].1
    }

    /// The blanks and the rank after a move.
    #[inline(always)]
    pub fn after(&self, blanks: Blanks, rank: u32, step: u8) -> (Blanks, u32) {
        let (to, reorder) = &self.edges[blank_of(blanks) * 4 + usize::from(step & 3)];
        (blanks & !15 | to, reorder.apply(rank))
    }

    /// Finds the first shortest solutions.
    #[inline(always)]
    pub fn walk(
        &self,
        tables: &Tables,
        places: &Places,
        solutions: &mut Solutions,
    ) -> Result<(), Damage> {
        let Places { mut blanks, mut ranks, mut count, .. } = *places;
        let mut lanes: Column = std::array::from_fn(|lane| lane as u8);
        solutions.words = [[0; LANES]; _];
        for steps in 0..=LONGEST {
            let sets = best_moves(tables, &blanks[..count], &ranks);
            let (words, walking) = (&mut solutions.words[steps / 32], std::mem::take(&mut count));
            for (nth, &set) in sets[..walking].iter().enumerate() {
                let (lane, step) = (lanes[nth], self.first(set));
                if set == 0 {
                    let is_goal = ranks[nth] == 0 && home_of(blanks[nth]) == blank_of(blanks[nth]);
                    solutions.lens[usize::from(lane)] =
                        is_goal.then_some(steps as u8).ok_or(Damage::Wrong)?;
                    continue;
                }
                words[usize::from(lane) % LANES] |= u64::from(step) << (steps % 32 * 2);
                (blanks[count % LANES], ranks[count % LANES]) =
                    self.after(blanks[nth], ranks[nth], step);
                lanes[count % LANES] = lane;
                count += 1;
            }
            if count == 0 {
                solutions.mark_unsolvable(places);
                return Ok(());
            }
        }
        Err(Damage::Wrong)
    }
}
