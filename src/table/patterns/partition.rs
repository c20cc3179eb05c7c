//! Which tiles make up each group. Files do not record this, so it is a part of their format.

use super::MOST_CELLS;
use crate::puzzle::{Board, Shape, Symmetry};
use crate::table::{Key, Kind};

/// Six tiles of the top half, its other two, and the seven of the bottom half. Of the splits
/// tried, this one takes the least time to build and then solve a hundred random boards.
const SMALL_ON_4X4: [u16; 3] = [0x00F3, 0x000C, 0xFF00];

/// The goal cells of each group's tiles, as bits.
pub fn homes(Key { shape, blank, kind }: Key) -> Option<Vec<u16>> {
    let is_canonical = || {
        Symmetry::canonical(&Board::standard(shape, blank))
            .iter()
            .any(|symmetry| (symmetry.shape(), symmetry.cell(blank)) == (shape, blank))
    };
    if shape.cells() > MOST_CELLS || !is_canonical() {
        return None;
    }
    let largest = match (kind, shape) {
        (Kind::Full, ..) => return None,
        (Kind::SmallPatterns, Shape::FIFTEEN) => {
            return Some(SMALL_ON_4X4.map(|cells| cells & !(1 << blank)).into());
        }
        (Kind::SmallPatterns, _) => 6,
        (Kind::LargePatterns, _) => 8,
    };
    // As few runs in reading order as will do, of nearly equal size.
    let cells: Vec<usize> = (0..shape.cells()).filter(|&cell| cell != blank).collect();
    let size = cells.len().div_ceil(cells.len().div_ceil(largest));
    Some(cells.chunks(size).map(|run| run.iter().map(|cell| 1 << cell).sum::<u16>()).collect())
}
