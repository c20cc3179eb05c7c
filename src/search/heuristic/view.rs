//! A board as pattern tables see it through one symmetry, and the steps from a move to its entry.

use super::{Cells, Slide};
use crate::prefetch::prefetch;
use crate::puzzle::{Board, Symmetry};
use crate::table::{Group, PatternTables, Places, TableError};

/// Room for every cell and tile, so that an index below it needs no check.
pub const CELLS: usize = 32;
pub const GROUPS: usize = 4;

/// One group on one board: from the lowest bit, its cells, its permutation and its distance.
pub type State = u64;
const PERMUTATION: u32 = 32;
const DISTANCE: u32 = 52;

/// The fields are far enough apart that none carries into the distances.
#[inline]
pub fn total(states: &[State; GROUPS]) -> u32 {
    (states.iter().sum::<u64>() >> DISTANCE) as u32
}

/// What a move does as one symmetry sees it.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct MoveEffect {
    /// The cells that the tile leaves and enters, as bits.
    cells: u32,
    /// The cells whose tiles it passes in reading order, padded with its own.
    passed: [u8; 4],
    blank: u8,
    /// 1 if it goes forwards in reading order, and -1 if backwards.
    direction: i16,
}

/// Where a group's entries are.
#[derive(Clone, Copy)]
struct Layout<'a> {
    places: &'a Places,
    /// The bit at which the group's entries start, and the bits that a place takes.
    first: usize,
    stride: usize,
}

/// The board through one symmetry. Tiles and cells go in by their own names.
#[derive(Clone)]
pub struct View<'a> {
    /// By the tile's cell and the blank's step.
    moves: [[MoveEffect; 4]; CELLS],
    /// By tile.
    groups: [u8; CELLS],
    layouts: [Layout<'a>; GROUPS],
    /// How the permutation changes when one tile goes forwards past another.
    changes: [[i16; CELLS]; CELLS],
}

/// The group that a move changes, on the way to its entry.
#[derive(Clone, Copy, Default)]
pub struct Lookup {
    /// Until the last step, this and `total` have the distances from before the move.
    state: State,
    /// The number of its set of cells, until [`View::locate`] makes it that of its entry.
    index: usize,
    pub total: u16,
    group: u8,
    blank: u8,
}

impl Lookup {
    #[inline(always)]
    pub fn prefetch_entry(&self, bits: &[u8]) {
        prefetch(bits, self.index / 8);
    }

    /// The last step: the distances.
    #[inline(always)]
    pub fn step(&mut self, bits: &[u8]) {
        let step = Group::step(self.state >> DISTANCE, Group::entry(bits, self.index));
        self.state = self.state.wrapping_add_signed(step << DISTANCE);
        self.total = self.total.wrapping_add_signed(step as i16);
    }

    #[inline(always)]
    pub fn record(&self, states: &mut [State; GROUPS]) {
        states[usize::from(self.group) % GROUPS] = self.state;
    }
}

impl<'a> View<'a> {
    pub fn new(
        start: &Board,
        goal: &Board,
        symmetry: Symmetry,
        tables: &'a PatternTables,
    ) -> Result<(Self, [State; GROUPS]), TableError> {
        let (shape, mapped_start, mapped_goal) =
            (goal.shape(), symmetry.board(start), symmetry.board(goal));
        let groups = tables.groups();
        let layout = |group: &'a Group| Layout {
            places: &group.places,
            first: group.bytes().start * 8,
            stride: group.stride(),
        };
        let mut view = Self {
            moves: Default::default(),
            groups: [0; _],
            layouts: std::array::from_fn(|nth| layout(&groups[nth % groups.len()])),
            changes: Default::default(),
        };
        let mut states = [0; GROUPS];

        for (number, group) in groups.iter().enumerate() {
            let tiles: Vec<u8> = group.homes().map(|cell| mapped_goal.cells()[cell]).collect();
            for (nth, &tile) in tiles.iter().enumerate() {
                view.groups[usize::from(tile)] = number as u8;
                for (other, &passed) in tiles.iter().enumerate() {
                    view.changes[usize::from(tile)][usize::from(passed)] =
                        Group::change(nth, other);
                }
            }
            let (cells, permutation, distance) = tables.look_up(group, &tiles, &mapped_start)?;
            states[number] = u64::from(cells)
                | u64::from(permutation) << PERMUTATION
                | u64::from(distance) << DISTANCE;
        }

        let mut unmapped = [0; CELLS];
        (0..shape.cells()).for_each(|cell| unmapped[symmetry.cell(cell)] = cell as u8);
        for to in 0..shape.cells() {
            for (step, from) in shape.neighbours(to) {
                let (left, entered) = (symmetry.cell(from), symmetry.cell(to));
                let mut between = left.min(entered) + 1..left.max(entered);
                view.moves[from][step as usize] = MoveEffect {
                    cells: 1 << left | 1 << entered,
                    blank: left as u8,
                    passed: std::array::from_fn(|_| {
                        between.next().map_or(from as u8, |cell| unmapped[cell])
                    }),
                    direction: if left < entered { 1 } else { -1 },
                };
            }
        }
        Ok((view, states))
    }

    /// The first step: the cells and the permutation of the group whose tile slides. `board` may be
    /// from before the slide or after it.
    #[inline(always)]
    pub fn after<C: Cells>(
        &self,
        before: &[State; GROUPS],
        board: &C,
        tile: u8,
        slide: Slide,
    ) -> Lookup {
        let tile = usize::from(tile) % CELLS;
        let effect = &self.moves[usize::from(slide.from) % CELLS][slide.step as usize];
        let group = usize::from(self.groups[tile]) % GROUPS;
        // A table's shape is upright, so up to 16 cells a tile passes three at most.
        let passed = &effect.passed[..if C::ROOM <= 16 { 3 } else { 4 }];
        let passing = |&cell: &u8| {
            self.changes[tile][usize::from(board.tile(usize::from(cell) % CELLS)) % CELLS]
        };
        let change = passed.iter().map(passing).sum::<i16>() * effect.direction;
        let state = (before[group] ^ u64::from(effect.cells))
            .wrapping_add_signed(i64::from(change) << PERMUTATION);
        let index = self.layouts[group].places.set(state as u32);
        Lookup {
            state,
            index,
            total: total(before) as u16,
            group: group as u8,
            blank: effect.blank,
        }
    }

    #[inline(always)]
    fn layout(&self, lookup: &Lookup) -> &Layout<'a> {
        &self.layouts[usize::from(lookup.group) % GROUPS]
    }

    #[inline(always)]
    pub fn prefetch_place(&self, lookup: &Lookup) {
        self.layout(lookup).places.prefetch(lookup.index);
    }

    /// The second step: where its entry is.
    #[inline(always)]
    pub fn locate(&self, lookup: &mut Lookup) {
        let Layout { places, first, stride } = *self.layout(lookup);
        let place = places.in_set(lookup.index, lookup.blank.into());
        lookup.index = first + place * stride + usize::from((lookup.state >> PERMUTATION) as u16);
    }
}
