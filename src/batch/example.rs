//! The text of one case, in which the cells are found by changing them and asking the reader.

use crate::kernel::{Cells, Kernels, SHORT_NAMES, Tidy};
use crate::text::{Alphabet, Case, Trial};
use std::borrow::Cow;
use std::ops::Range;

/// The text that a layout is for.
#[derive(Clone, PartialEq, Eq)]
pub enum Spelling {
    Raw,
    Tidy(Cells),
}

impl Spelling {
    pub fn of<'a>(&self, text: &'a [u8], kernels: Kernels) -> Cow<'a, [u8]> {
        let (Self::Tidy(cells), mut tidy) = (self, Tidy::default()) else { return text.into() };
        kernels.tidy(text, cells, &mut tidy);
        tidy.text().to_vec().into()
    }
}

pub struct Example<'a, 'b> {
    pub trial: &'a mut Trial<'b>,
    pub case: &'a Case,
    /// Whole lines.
    pub text: &'a [u8],
    pub spelling: &'a Spelling,
    /// The byte that tells each tile apart, after one for the blank.
    pub names: Vec<u8>,
    /// Where the start's cells are, and then the goal's if they are to vary too.
    pub cells: Vec<usize>,
}

impl Example<'_, '_> {
    /// The start's tiles, and then the goal's.
    pub fn tiles(&self) -> Vec<u32> {
        [self.case.start.cells(), self.case.goal.cells()].concat()
    }

    /// The text with other tiles in its cells.
    pub fn spelt(&self, tiles: &[u32]) -> Vec<u8> {
        let mut text = self.text.to_vec();
        self.cells.iter().zip(tiles).for_each(|(&at, &tile)| text[at] = self.names[tile as usize]);
        text
    }

    /// Whether the reader takes some text for exactly the cases with these tiles.
    pub fn reads_as(&mut self, text: &[u8], tiles: &[u32]) -> bool {
        let text =
            if let Spelling::Tidy(cells) = self.spelling { &cells.expand(text) } else { text };
        let (size, Some(cases)) = (self.case.start.size(), self.trial.read(text)) else {
            return false;
        };
        let found =
            cases.iter().flat_map(|case| case.start.cells().iter().chain(case.goal.cells()));
        cases.iter().all(|case| case.start.size() == size) && found.eq(tiles)
    }

    /// The tiles, with the blank of the board that this cell is on swapped into it.
    pub fn with_blank_in(&self, cell: usize, mut tiles: Vec<u32>) -> Vec<u32> {
        let len = self.names.len();
        let board = &mut tiles[cell / len * len..][..len];
        board.swap(cell % len, board.iter().position(|&tile| tile == 0).unwrap_or(0));
        tiles
    }

    /// The same with tile 1 just before the blank, where the two might read as 10.
    fn with_ten_in(&self, cell: usize) -> Vec<u32> {
        let (mut tiles, len) = (self.with_blank_in(cell, self.tiles()), self.names.len());
        let board = &mut tiles[cell / len * len..][..len];
        if let (Some(before), Some(one)) =
            ((cell % len).checked_sub(1), board.iter().position(|&tile| tile == 1))
        {
            board.swap(before, one);
        }
        tiles
    }

    /// Whether the text reads as it should with these tiles.
    pub fn takes(&mut self, tiles: &[u32]) -> bool {
        self.reads_as(&self.spelt(tiles), tiles)
    }

    /// Adds the cells of the start, or else of the goal after it. Returns false if they are not found.
    ///
    /// The reader treats all tiles alike, but a blank can join its neighbour or pass for a rule. So
    /// a board counts as found only if it reads right with the blank in each of its cells.
    pub fn find_board(&mut self, alphabet: &Alphabet) -> bool {
        let (first, from) = (self.cells.len(), self.cells.last().map_or(0, |last| last + 1));
        let board = &self.tiles()[first..][..self.names.len()];
        let blank = board.iter().position(|&tile| tile == 0).unwrap_or(0);
        let names: Vec<u8> = board
            .iter()
            .filter(|&&tile| tile != 0)
            .map(|&tile| self.names[tile as usize])
            .collect();
        let text = self.text;
        let named: Vec<usize> =
            (from..text.len()).filter(|&at| names.contains(&text[at])).collect();

        for tiles in named.windows(names.len()) {
            if !tiles.iter().map(|&at| &text[at]).eq(&names) {
                continue;
            }
            let between = blank.checked_sub(1).map_or(from, |before| tiles[before] + 1)
                ..tiles.get(blank).map_or(text.len(), |&after| after);
            if let Some(at) = self.find_blank(tiles, blank, between, alphabet) {
                self.place(tiles, blank, at);
                if (first..self.cells.len()).all(|cell| self.takes(&self.with_ten_in(cell))) {
                    return true;
                }
                self.cells.truncate(first);
            }
        }
        false
    }

    /// The byte that can change places with a tile. In a drawing it is the middle one of some spaces.
    fn find_blank(
        &mut self,
        tiles: &[usize],
        blank: usize,
        between: Range<usize>,
        alphabet: &Alphabet,
    ) -> Option<usize> {
        let (text, first) = (self.text, self.cells.len());
        let is_mark = |&at: &usize| {
            !text[at].is_ascii()
                || SHORT_NAMES.contains(&text[at])
                || alphabet.is_cell(text[at].into())
        };
        let mut is_blank = |&at: &usize| {
            if self.names[1..].contains(&text[at]) || (first > 0 && text[at] != self.names[0]) {
                return false;
            }
            self.place(tiles, blank, at);
            let is_blank =
                self.takes(&self.with_blank_in(first + usize::from(blank == 0), self.tiles()));
            self.cells.truncate(first);
            is_blank
        };
        between.clone().filter(is_mark).find(&mut is_blank).or_else(|| {
            let spaces: Vec<usize> =
                between.filter(|&at| text[at] == b' ').filter(is_blank).collect();
            spaces.get(spaces.len() / 2).copied()
        })
    }

    fn place(&mut self, tiles: &[usize], blank: usize, at: usize) {
        self.cells.extend([&tiles[..blank], &[at], &tiles[blank..]].concat());
        self.names[0] = self.text[at];
    }
}
