//! Whether boards can reach their goals, and where they are in a table.
//!
//! `puzzle/renaming.rs`, `rank.rs` and `parity.rs` define these for one board.

use super::Kernels;
use super::lanes::{Column, LANES, MOST_CELLS, column, mask};
use super::solutions::{Places, blanks};
use crate::puzzle::{Board, Shape};
use crate::table::full;

/// Boards without their blanks.
pub struct Tiles {
    /// In reading order.
    tiles: [Column; MOST_CELLS - 1],
    blanks: Column,
    /// A mask of the blanks whose row is odd.
    odd_rows: Column,
}

/// The goals of a block.
#[derive(Clone, Copy)]
pub enum Goals<'a> {
    Shared(&'a SharedGoal),
    /// A column for each cell.
    Own(&'a [Column]),
}

/// One goal in every lane.
pub struct SharedGoal {
    cells: Vec<Column>,
    tiles: Tiles,
    /// Its tiles rise, so none needs a new name.
    is_standard: bool,
}

impl SharedGoal {
    pub fn new(goal: &Board) -> Self {
        let cells: Vec<Column> = goal.cells().iter().map(|&tile| [tile; LANES]).collect();
        let mut tiles = Tiles::new();
        tiles.fill(goal.shape(), &cells);
        Self { tiles, cells, is_standard: goal.tiles().is_sorted() }
    }
}

impl<'a> Goals<'a> {
    pub fn cells(self) -> &'a [Column] {
        match self {
            Self::Shared(goal) => &goal.cells,
            Self::Own(cells) => cells,
        }
    }
}

impl Kernels {
    /// Fills in `places`; lanes past `count` mean nothing. Boards too large for a table get no ranks.
    pub fn place(
        self,
        shape: Shape,
        starts: &[Column],
        goals: Goals,
        count: usize,
        places: &mut Places,
    ) {
        places.count = count;
        self.run(
            #[inline(always)]
            // With the shape as a constant the loops unroll.
            |_| match shape {
                Shape::EIGHT => place(Shape::EIGHT, starts, goals, places),
                _ => place(shape, starts, goals, places),
            },
        )
    }
}

#[inline(always)]
fn place(shape: Shape, starts: &[Column], goals: Goals, places: &mut Places) {
    let mut start = Tiles::new();
    start.fill(shape, starts);
    let mut own;
    let (goal, is_standard) = match goals {
        Goals::Shared(goal) => (&goal.tiles, goal.is_standard),
        Goals::Own(cells) => {
            own = Tiles::new();
            own.fill(shape, cells);
            (&own, false)
        }
    };
    let tiles = &mut start.tiles[..shape.cells() - 1];
    if !is_standard {
        rename(tiles, &goal.tiles[..shape.cells() - 1]);
    }

    // A vertical move takes a tile past `cols - 1` others, and no other move changes their order.
    let flips = mask(shape.cols().is_multiple_of(2));
    let mut inversions: Column =
        column(|lane| (start.odd_rows[lane] ^ goal.odd_rows[lane]) & flips);
    // The last eight digits fit in 16 bits, where twice as many lanes are worked on at once.
    let (mut high, mut low) = ([0u16; LANES], [0u16; LANES]);
    for at in 0..tiles.len() - 1 {
        let mut digits = [0u8; LANES];
        for later in &tiles[at + 1..] {
            digits =
                column(|lane| digits[lane] + u8::from((later[lane] as i8) < tiles[at][lane] as i8));
        }
        inversions = column(|lane| inversions[lane] ^ digits[lane]);
        let radix = (tiles.len() - at) as u16;
        if shape.cells() <= full::MOST_CELLS {
            for (rank, digit) in if radix > 8 { &mut high } else { &mut low }.iter_mut().zip(digits)
            {
                *rank = *rank * radix + u16::from(digit);
            }
        }
    }

    let is_solvable: Column = column(|lane| mask(inversions[lane] & 1 == 0));
    for lane in 0..LANES {
        places.ranks[lane] = (u32::from(high[lane]) * 40_320 + u32::from(low[lane]))
            & is_solvable[lane] as i8 as u32;
    }
    let blank = |lane: usize| {
        start.blanks[lane] & is_solvable[lane] | goal.blanks[lane] & !is_solvable[lane]
    };
    places.blanks = column(|lane| blanks(goal.blanks[lane], blank(lane)));
    places.is_solvable = is_solvable;
}

impl Tiles {
    #[inline(always)]
    fn new() -> Self {
        Self { tiles: [[0; LANES]; _], blanks: [0; LANES], odd_rows: [0; LANES] }
    }

    /// It works in place, since a value this large would be copied on its way out.
    #[inline(always)]
    fn fill(&mut self, shape: Shape, cells: &[Column]) {
        let ([mut blanks, mut odd_rows], mut before_blank) = ([[0u8; LANES]; 2], [!0; LANES]);
        let (cells, mut row_end) = (&cells[..shape.cells()], shape.cols());
        for at in 1..cells.len() {
            let (cell, next) = (&cells[at - 1], &cells[at]);
            before_blank = column(|lane| before_blank[lane] & mask(cell[lane] != 0));
            self.tiles[at - 1] =
                column(|lane| cell[lane] & before_blank[lane] | next[lane] & !before_blank[lane]);
            blanks = column(|lane| blanks[lane].wrapping_sub(before_blank[lane]));
            if at == row_end {
                odd_rows = column(|lane| odd_rows[lane] ^ before_blank[lane]);
                row_end += shape.cols();
            }
        }
        (self.blanks, self.odd_rows) = (blanks, odd_rows);
    }
}

/// Names each tile by its place among the goal's.
#[inline(always)]
fn rename(tiles: &mut [Column], goal: &[Column]) {
    for tile in tiles {
        // The name is the number of the goal's tiles before the same one.
        let (mut names, mut is_past) = ([0u8; LANES], [0; LANES]);
        for other in goal.iter().rev() {
            names = column(|lane| names[lane].wrapping_sub(is_past[lane]));
            is_past = column(|lane| is_past[lane] | mask(tile[lane] == other[lane]));
        }
        *tile = names;
    }
}
