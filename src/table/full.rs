//! A full table: for every solvable board, the moves that bring it nearer the goal.

use super::bfs::{self, Bfs, Built, Cancelled, Edge, Progress};
use super::file::{self, HEADER_LEN, Key, Kind};
use super::reorder::Reorder;
use crate::puzzle::{MoveSet, Shape, rank};
use crate::scheduler::Scheduler;

/// With 14 cells, the next size up, a table would take 22 GB.
pub const MOST_CELLS: usize = 12;

/// No board with a full table is further than this from its goal.
pub const LONGEST: usize = 80;

/// A table's entries: a block for each cell of the blank, in the order of half ranks.
#[derive(Clone, Copy, Default)]
pub struct Entries<'a> {
    bytes: &'a [u8],
    block_len: usize,
}

impl<'a> Entries<'a> {
    pub fn new(shape: Shape, bytes: &'a [u8]) -> Self {
        Self { bytes, block_len: bytes.len() / shape.cells() }
    }

    /// The moves that bring a board nearer the goal.
    #[inline]
    pub fn nearer(self, blank: usize, half_rank: usize) -> MoveSet {
        MoveSet(self.bytes[blank * self.block_len + half_rank / 2] >> (half_rank % 2 * 4) & 15)
    }
}

/// The bytes of the entries that share a blank cell. An entry is four bits.
pub fn block_len(shape: Shape) -> usize {
    (rank::factorial(shape.cells() - 1) as usize / 2).div_ceil(2)
}

/// The search from a goal with its blank in the given cell.
///
/// A place is the blank's cell, and a permutation is the Cantor rank of the tiles.
pub fn search(
    shape: Shape,
    blank: usize,
    scheduler: &Scheduler,
) -> Bfs<'_, impl Fn(u32) -> u32 + Sync> {
    // A layer of a smaller shape takes less time than starting a thread.
    let scheduler = if shape.cells() < 10 { Scheduler::alone() } else { scheduler };
    let tiles = shape.cells() - 1;
    let arrivals = |place: usize| {
        let edge = |(_, from): (_, usize)| {
            let reorder = (from.abs_diff(place) > 1).then(|| Reorder::new(shape, from, place));
            Edge { from, reorder: reorder.map(|reorder| move |rank| reorder.apply(rank)) }
        };
        shape.neighbours(place).map(edge).collect()
    };
    let edges = scheduler.map(0..shape.cells(), arrivals);
    Bfs::new(edges, rank::factorial(tiles) as usize, blank, scheduler)
}

pub fn build(
    shape: Shape,
    blank: usize,
    scheduler: &Scheduler,
    progress: Progress,
) -> Result<Built, Cancelled> {
    let mut bfs = search(shape, blank, scheduler);
    let mut bytes = vec![0; HEADER_LEN + shape.cells() * block_len(shape)];
    while bfs.advance() {
        // The way back along each move that reached a board leads nearer the goal.
        bfs.for_each_block(&mut bytes[HEADER_LEN..], |place, block| {
            for (nth, (back, _)) in shape.neighbours(place).enumerate() {
                bfs::for_each_member(&bfs.reached_by(place, nth), |permutation| {
                    let entry = permutation as usize / 2;
                    block[entry / 2] |= MoveSet::only(back).0 << (entry % 2 * 4);
                });
            }
        });
        progress(bfs.counts().iter().sum(), rank::factorial(shape.cells()) / 2)?;
    }
    file::write_header(&mut bytes, Key { shape, blank, kind: Kind::Full }, scheduler);
    Ok(Built { bytes, counts: bfs.counts().to_vec() })
}
