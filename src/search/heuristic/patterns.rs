//! Additive pattern tables: the sum of the exact moves that each group of tiles needs by itself.
//!
//! A board is looked up through the symmetries that turn its goal into the tables' own. Where
//! there are two, such as a mirror in the diagonal, the greater sum counts.

use super::{Cells, Evaluator, Slide};
use crate::puzzle::{Board, Symmetry};
use crate::table::{Group, PatternTables, Places, TableError};

/// What a move does as one symmetry sees it.
#[derive(Clone, Copy, Default)]
struct MoveEffect {
    /// The cells that the tile leaves and enters, as bits.
    cells: u16,
    blank: u8,
    /// The cells whose tiles it passes in reading order, padded with the blank's.
    passed: [u8; 3],
    /// 1 if it goes forwards in reading order, and -1 if backwards.
    direction: i16,
}

/// The board through one symmetry. Tiles and cells go in by their own names.
#[derive(Clone)]
struct View<'a> {
    /// By the tile's cell and the blank's step.
    moves: [[MoveEffect; 4]; 16],
    /// Each tile's group: where its fields lie in a `PatternState`, and its table.
    groups: [(u32, &'a [u8]); 16],
    /// The bits that a place takes in each tile's table.
    strides: [u32; 16],
    /// How the permutation changes when one tile goes forwards past another.
    changes: [[i16; 16]; 16],
}

/// For each of up to four groups, 16 bits of each word.
#[derive(Clone, Copy, Default)]
pub struct PatternState {
    cells: u64,
    permutations: u64,
    distances: u64,
}

impl PatternState {
    #[inline]
    fn total(&self) -> u32 {
        (self.distances.wrapping_mul(0x0001_0001_0001_0001) >> 48) as u32
    }
}

pub struct Patterns<'a> {
    places: &'a Places,
    views: [View<'a>; 2],
    start: [PatternState; 2],
}

impl<'a> Patterns<'a> {
    pub fn new(start: &Board, goal: &Board, tables: &'a PatternTables) -> Result<Self, TableError> {
        let mut symmetries = Symmetry::canonical(goal).into_iter();
        let (first, state) =
            View::new(start, goal, symmetries.next().expect("some symmetry is canonical"), tables)?;
        let second = symmetries
            .next()
            .map(|symmetry| View::new(start, goal, symmetry, tables))
            .transpose()?;
        let (second, mirrored) = second.unwrap_or_else(|| (first.clone(), state));
        Ok(Self { places: tables.places(), views: [first, second], start: [state, mirrored] })
    }
}

impl<'a> View<'a> {
    fn new(
        start: &Board,
        goal: &Board,
        symmetry: Symmetry,
        tables: &'a PatternTables,
    ) -> Result<(Self, PatternState), TableError> {
        let (shape, mapped_start, mapped_goal) =
            (goal.shape(), symmetry.board(start), symmetry.board(goal));
        let mut view = Self {
            moves: Default::default(),
            groups: [(0, &[]); 16],
            strides: [0; 16],
            changes: [[0; 16]; 16],
        };
        let mut state = PatternState::default();

        for (group, shift) in tables.groups().iter().zip((0..).step_by(16)) {
            let tiles: Vec<u8> = group.homes().map(|cell| mapped_goal.cells()[cell]).collect();
            for (nth, &tile) in tiles.iter().enumerate() {
                view.groups[usize::from(tile)] = (shift, tables.bits(group));
                view.strides[usize::from(tile)] = group.stride() as u32;
                for (other, &passed) in tiles.iter().enumerate() {
                    view.changes[usize::from(tile)][usize::from(passed)] =
                        Group::change(nth, other);
                }
            }
            let (cells, permutation, distance) = tables.look_up(group, &tiles, &mapped_start)?;
            state.cells |= u64::from(cells) << shift;
            state.permutations |= u64::from(permutation) << shift;
            state.distances |= u64::from(distance) << shift;
        }

        let mut unmapped = [0; 16];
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
        Ok((view, state))
    }

    #[inline(always)]
    fn after(
        &self,
        before: &PatternState,
        places: &Places,
        board: &impl Cells,
        Slide { step, from, to }: Slide,
    ) -> PatternState {
        let tile = usize::from(board.tile(to.into()) & 15);
        let (effect, (shift, bits)) =
            (&self.moves[usize::from(from & 15)][step as usize], self.groups[tile]);
        let passing = |cell: u8| self.changes[tile][usize::from(board.tile(cell.into()) & 15)];
        let change =
            (passing(effect.passed[0]) + passing(effect.passed[1]) + passing(effect.passed[2]))
                * effect.direction;
        let cells = before.cells ^ u64::from(effect.cells) << shift;
        let permutations = before.permutations.wrapping_add_signed(i64::from(change) << shift);

        let place = places.of((cells >> shift) as u16, effect.blank.into());
        let index =
            place * self.strides[tile] as usize + usize::from((permutations >> shift) as u16);
        let change = Group::step(before.distances >> shift, bits, index);
        PatternState {
            cells,
            permutations,
            distances: before.distances.wrapping_add_signed(change << shift),
        }
    }
}

impl Evaluator for Patterns<'_> {
    type Memo = [PatternState; 2];

    fn start(&self) -> Self::Memo {
        self.start
    }

    #[inline]
    fn after(&self, before: &Self::Memo, cells: &impl Cells, slide: Slide) -> Self::Memo {
        [0, 1].map(|nth| self.views[nth].after(&before[nth], self.places, cells, slide))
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
        let first = self.views[0].after(&before[0], self.places, cells, slide);
        if !is_low(first.total()) {
            return None;
        }
        let second = self.views[1].after(&before[1], self.places, cells, slide);
        is_low(second.total()).then_some([first, second])
    }

    #[inline]
    fn estimate([one, other]: &Self::Memo) -> u32 {
        one.total().max(other.total())
    }
}
