//! Numbers the places of a group: the cells that its tiles fill, with the region of the other
//! cells that the blank is in.

use crate::puzzle::Shape;

/// There are at most eight regions, as on a chessboard.
const REGION_BITS: usize = 3;
const FIRST_PLACE_SHIFT: usize = 16 * REGION_BITS;

/// A move of one of the group's tiles.
pub struct Shift {
    /// The filled cells and the blank's cell afterwards.
    pub cells: u16,
    pub blank: usize,
    /// The tile's position among the group's tiles in reading order, before and after.
    pub from: usize,
    pub to: usize,
}

pub struct Places {
    /// The cells next to each cell.
    beside: Vec<u16>,
    /// For each set of filled cells: the region of every free cell, then its first place.
    by_cells: Box<[u64; 1 << 16]>,
    /// The number of places, for each size of group.
    counts: [usize; 17],
}

fn members(mut cells: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

impl Places {
    /// Covers groups of the sizes of these ones.
    pub fn new(shape: Shape, groups: &[u16]) -> Self {
        let beside = (0..shape.cells())
            .map(|cell| shape.neighbours(cell).map(|(_, next)| 1 << next).sum::<u16>())
            .collect();
        let mut places = Self { beside, by_cells: bytemuck::zeroed_box(), counts: [0; 17] };
        for cells in places
            .sets()
            .filter(|cells| groups.iter().any(|group| group.count_ones() == cells.count_ones()))
        {
            let size = cells.count_ones() as usize;
            let (mut entry, mut regions) = ((places.counts[size] as u64) << FIRST_PLACE_SHIFT, 0);
            for region in places.regions(cells) {
                members(region).for_each(|cell| entry |= regions << (REGION_BITS * cell));
                regions += 1;
            }
            places.by_cells[usize::from(cells)] = entry;
            places.counts[size] += regions as usize;
        }
        places
    }

    fn sets(&self) -> std::ops::RangeInclusive<u16> {
        0..=u16::MAX >> (16 - self.beside.len())
    }

    fn region(&self, cells: u16, blank: usize) -> u16 {
        let (mut region, mut edge) = (0, 1 << blank);
        while edge != 0 {
            region |= edge;
            edge = members(edge).fold(0, |next, cell| next | self.beside[cell]) & !cells & !region;
        }
        region
    }

    fn regions(&self, cells: u16) -> impl Iterator<Item = u16> {
        let mut free = self.sets().end() & !cells;
        std::iter::from_fn(move || {
            members(free)
                .next()
                .map(|cell| self.region(cells, cell))
                .inspect(|region| free &= !region)
        })
    }

    #[inline]
    pub fn of(&self, cells: u16, blank: usize) -> usize {
        let entry = self.by_cells[usize::from(cells)];
        ((entry >> FIRST_PLACE_SHIFT) + (entry >> (REGION_BITS * blank) & 7)) as usize
    }

    pub(super) fn count(&self, group: u16) -> usize {
        self.counts[group.count_ones() as usize]
    }

    /// Each place of a group in turn, as its filled cells and one cell of its region.
    pub(super) fn all(&self, group: u16) -> impl Iterator<Item = (u16, usize)> {
        let sets = self.sets().filter(move |cells| cells.count_ones() == group.count_ones());
        sets.flat_map(|cells| {
            self.regions(cells).map(move |region| (cells, region.trailing_zeros() as usize))
        })
    }

    /// Every way for a tile to slide into the blank's region.
    pub(super) fn shifts(&self, cells: u16, blank: usize) -> impl Iterator<Item = Shift> {
        let position = |cells: u16, cell: usize| (cells & ((1 << cell) - 1)).count_ones() as usize;
        members(self.region(cells, blank)).flat_map(move |free| {
            members(self.beside[free] & cells).map(move |filled| {
                let after = cells ^ (1 << free | 1 << filled);
                Shift {
                    cells: after,
                    blank: filled,
                    from: position(cells, filled),
                    to: position(after, free),
                }
            })
        })
    }
}
