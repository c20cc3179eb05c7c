//! Pattern tables: for a group of tiles, the fewest moves *of those tiles* that bring them home.
//!
//! Other tiles move for free, so the distances of disjoint groups can be added. An entry also
//! knows which region of free cells the blank is in. One move then changes a distance by exactly
//! one, and a single bit is enough to tell up from down (Clausecker and Reinefeld's idea).

mod build;
mod group;
mod partition;
mod places;

use super::file::Damage;
use super::{Key, Table, TableError};
use crate::puzzle::Board;
pub(super) use build::build;
pub(crate) use group::Group;
pub(crate) use places::Places;

/// A set of cells is 16 bits.
pub(crate) const MOST_CELLS: usize = 16;

/// The places and the groups of a table, or `None` if there is no such table.
pub(super) fn plan(key: Key) -> Option<(Places, Vec<Group>)> {
    let homes = partition::homes(key)?;
    let places = Places::new(key.shape, &homes);
    let mut offset = 0;
    let group = |&homes: &u16| {
        let group = Group::new(homes, places.count(homes), offset);
        offset = group.bytes().end;
        group
    };
    let groups = homes.iter().map(group).collect();
    Some((places, groups))
}

pub(crate) struct PatternTables {
    table: Table,
    places: Places,
    groups: Vec<Group>,
}

impl PatternTables {
    pub fn new(table: Table) -> Self {
        let (places, groups) = plan(table.key()).expect("a verified table has a plan");
        Self { table, places, groups }
    }

    pub fn key(&self) -> Key {
        self.table.key()
    }

    pub fn places(&self) -> &Places {
        &self.places
    }

    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    pub fn bits(&self, group: &Group) -> &[u8] {
        &self.table.entries()[group.bytes()]
    }

    /// The cells, permutation and distance of a group whose tiles, as they lie in the goal, are
    /// `tiles`.
    ///
    /// Entries hold only changes, so this follows them downhill to the goal and counts the moves.
    pub fn look_up(
        &self,
        group: &Group,
        tiles: &[u8],
        board: &Board,
    ) -> Result<(u16, u16, u8), TableError> {
        let (key, bits) = (self.key(), self.bits(group));
        let member = |(cell, tile): (usize, &u8)| {
            Some((cell, tiles.iter().position(|other| other == tile)? as u8))
        };
        let (cells, mut sequence): (Vec<usize>, Vec<u8>) =
            board.cells().iter().enumerate().filter_map(member).unzip();
        let (first_cells, first_permutation) =
            (cells.iter().map(|cell| 1 << cell).sum::<u16>(), Group::permutation(&sequence));
        let index = |cells, blank, permutation| {
            self.places.of(cells, blank) * group.stride() + usize::from(permutation)
        };

        // Each move changes the tiles' colours on a chessboard once, which gives the lowest bit.
        let parity: usize = cells
            .iter()
            .zip(group.homes())
            .map(|(&cell, home)| key.shape.distance(cell, home))
            .sum();
        let (mut cells, mut blank, mut permutation) =
            (first_cells, board.blank(), first_permutation);
        let mut low_bits =
            Group::entry(bits, index(cells, blank, permutation)) << 1 | parity as u64 & 1;
        for distance in 0..=u8::MAX {
            if index(cells, blank, permutation) == index(group.cells, key.blank, 0) {
                return Ok((first_cells, first_permutation, distance));
            }
            let reordered = |shift: &places::Shift| {
                Group::shifted(permutation, &sequence, shift.from, shift.to)
            };
            let is_downhill = |shift: &places::Shift| {
                Group::step(low_bits, bits, index(shift.cells, shift.blank, reordered(shift))) < 0
            };
            let Some(shift) = self.places.shifts(cells, blank).find(is_downhill) else { break };
            (cells, blank, permutation, low_bits) =
                (shift.cells, shift.blank, reordered(&shift), low_bits.wrapping_sub(1));
            super::bfs::shift(&mut sequence, shift.from, shift.to);
        }
        Err(self.table.error(Damage::Wrong))
    }
}
