//! Additive pattern tables: the sum of the exact moves that each group of tiles needs by itself.
//!
//! A board is looked up through the symmetries that turn its goal into the tables' own. Where
//! there are two, such as a mirror in the diagonal, the greater sum counts.

use super::{Cells, Child, Evaluator, Slide, Visit, copy_parents};
use crate::prefetch::prefetch;
use crate::puzzle::{Board, Symmetry};
use crate::table::{Group, PatternTables, Places, TableError};

/// Room for every cell and tile, so that an index below it needs no check.
const CELLS: usize = 32;
const GROUPS: usize = 4;
const VIEWS: usize = 2;

/// One group on one board: from the lowest bit, its cells, its permutation and its distance.
type State = u64;
const PERMUTATION: u32 = 32;
const DISTANCE: u32 = 52;

/// The fields are far enough apart that none carries into the distances.
#[inline]
fn total(states: &[State; GROUPS]) -> u32 {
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
struct View<'a> {
    /// By the tile's cell and the blank's step.
    moves: [[MoveEffect; 4]; CELLS],
    /// By tile.
    groups: [u8; CELLS],
    layouts: [Layout<'a>; GROUPS],
    /// How the permutation changes when one tile goes forwards past another.
    changes: [[i16; CELLS]; CELLS],
}

pub struct Patterns<'a> {
    bits: &'a [u8],
    views: [View<'a>; VIEWS],
    start: [[State; GROUPS]; VIEWS],
}

impl<'a> Patterns<'a> {
    pub fn new(start: &Board, goal: &Board, tables: &'a PatternTables) -> Result<Self, TableError> {
        let mut views =
            Symmetry::canonical(goal).into_iter().map(|it| View::new(start, goal, it, tables));
        let first = views.next().expect("some symmetry is canonical")?;
        let second = views.next().unwrap_or_else(|| Ok(first.clone()))?;
        Ok(Self { bits: tables.bits(), views: [first.0, second.0], start: [first.1, second.1] })
    }

    #[inline(always)]
    fn look_up(
        &self,
        view: usize,
        before: &<Self as Evaluator>::Memo,
        cells: &impl Cells,
        slide: Slide,
    ) -> [State; GROUPS] {
        let (tile, mut states) = (cells.tile(slide.to.into()), before[view]);
        let mut lookup = self.views[view].after(&before[view], cells, tile, slide);
        lookup.index = self.views[view].index(&lookup);
        lookup.step(self.bits);
        lookup.record(&mut states);
        states
    }

    /// The positions of the children that one view finds within `most`, and for every child the
    /// state of the group that has moved.
    ///
    /// Each step is a loop of its own with no branch in it. So the reads of the table, which
    /// nearly all miss the cache, wait for the memory together.
    #[inline(never)]
    fn sift<C: Cells>(
        &self,
        view: usize,
        most: u32,
        block: &[Visit<C, <Self as Evaluator>::Memo>],
        children: impl ExactSizeIterator<Item = Child>,
    ) -> (Vec<u32>, Vec<Lookup>) {
        let (seen, len) = (&self.views[view], children.len());
        let mut lookups = vec![Lookup::default(); len];
        for (lookup, Child { parent, slide }) in lookups.iter_mut().zip(children) {
            let Visit { node, memo, .. } = &block[parent as usize];
            let tile = node.cells.tile(usize::from(slide.from) % CELLS);
            *lookup = seen.after(&memo[view], &node.cells, tile, slide);
            seen.layout(lookup).places.prefetch(lookup.index);
        }
        for lookup in &mut lookups {
            lookup.index = seen.index(lookup);
            prefetch(self.bits, lookup.index / 8);
        }
        for lookup in &mut lookups {
            lookup.step(self.bits);
        }
        let (mut kept, mut count) = (vec![0; len], 0);
        for (lookup, nth) in lookups.iter().zip(0..) {
            kept[count] = nth;
            count += usize::from(u32::from(lookup.total) <= most);
        }
        kept.truncate(count);
        (kept, lookups)
    }
}

/// The group that a move changes, on the way to its entry.
#[derive(Clone, Copy, Default)]
struct Lookup {
    /// Until the last step, this and `total` have the distances from before the move.
    state: State,
    /// First the number of its set of cells, and then that of its entry.
    index: usize,
    total: u16,
    group: u8,
    blank: u8,
}

impl Lookup {
    #[inline(always)]
    fn step(&mut self, bits: &[u8]) {
        let step = Group::step(self.state >> DISTANCE, Group::entry(bits, self.index));
        self.state = self.state.wrapping_add_signed(step << DISTANCE);
        self.total = self.total.wrapping_add_signed(step as i16);
    }

    #[inline(always)]
    fn record(&self, states: &mut [State; GROUPS]) {
        states[usize::from(self.group) % GROUPS] = self.state;
    }
}

impl<'a> View<'a> {
    fn new(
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

    /// The group of the tile that slides, its new state but for the distance, and the index of the
    /// entry that has that. `board` may be from before the slide or after it.
    #[inline(always)]
    fn after<C: Cells>(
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
    fn index(&self, lookup: &Lookup) -> usize {
        let Layout { places, first, stride } = *self.layout(lookup);
        let place = places.in_set(lookup.index, lookup.blank.into());
        first + place * stride + usize::from((lookup.state >> PERMUTATION) as u16)
    }
}

impl Evaluator for Patterns<'_> {
    type Memo = [[State; GROUPS]; VIEWS];

    fn start(&self) -> Self::Memo {
        self.start
    }

    #[inline]
    fn after(&self, before: &Self::Memo, cells: &impl Cells, slide: Slide) -> Self::Memo {
        std::array::from_fn(|view| self.look_up(view, before, cells, slide))
    }

    /// Where the first view rules a board out, the second is not looked up.
    #[inline(always)]
    fn after_if(
        &self,
        before: &Self::Memo,
        cells: &impl Cells,
        slide: Slide,
        mut is_low: impl FnMut(u32) -> bool,
    ) -> Option<Self::Memo> {
        let first = self.look_up(0, before, cells, slide);
        if !is_low(total(&first)) {
            return None;
        }
        let second = self.look_up(1, before, cells, slide);
        is_low(total(&second)).then_some([first, second])
    }

    fn within<C: Cells>(
        &self,
        most: u32,
        block: &[Visit<C, Self::Memo>],
        children: &[Child],
    ) -> (Vec<Visit<C, Self::Memo>>, Option<u32>) {
        let (first, first_states) = self.sift(0, most, block, children.iter().copied());
        let survivor = |nth: u32| children[nth as usize];
        let (second, second_states) =
            self.sift(1, most, block, first.iter().map(|&nth| survivor(nth)));
        let kept = second.iter().map(|&nth| first[nth as usize]);

        let mut visits = copy_parents(block, kept.clone().map(survivor));
        for (visit, &in_second) in visits.iter_mut().zip(&second) {
            let in_first = first[in_second as usize];
            first_states[in_first as usize].record(&mut visit.memo[0]);
            second_states[in_second as usize].record(&mut visit.memo[1]);
            survivor(in_first).make(visit);
        }
        // An estimate has the parity of the distance, as the bound has.
        let least_above = (visits.len() < children.len()).then_some(most + 2);
        (visits, least_above)
    }

    #[inline]
    fn estimate(memo: &Self::Memo) -> u32 {
        memo.iter().map(total).fold(0, u32::max)
    }
}
