//! Writes answers from text that was prepared for each outcome. `text/answer.rs` defines them.
//!
//! An outcome is a solution's length, or that there is none. Every store is wider than its text,
//! and the next one overwrites what was too much. Texts and letters are chosen by the outcome
//! without a branch, since on random boards that is a coin toss.

use super::Kernels;
use super::lanes::{Column, LANES, MOST_CELLS, column, mask};
use super::portable::Letters;
use super::solutions::Solutions;
use crate::prefetch::prefetch;
use crate::puzzle::Shape;
use std::ops::Range;

pub const OUTCOMES: usize = Solutions::NONE as usize + 1;
/// The widest store.
const WIDTH: usize = 32;
/// The bytes of a [`Scratch`].
const SCRATCH: usize = 8 << 10;

/// A bit for each outcome.
pub type Outcomes = u128;

/// A text of less than `N` bytes. The last byte is its length.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Snippet<const N: usize>([u8; N]);

pub type Text = Snippet<WIDTH>;
/// An item of a list, with the gap after it.
pub type Item = Snippet<16>;

impl<const N: usize> Snippet<N> {
    pub const LONGEST: usize = N - 1;

    pub fn new(text: &[u8]) -> Option<Self> {
        let mut bytes = [0; N];
        bytes[..Self::LONGEST].get_mut(..text.len())?.copy_from_slice(text);
        bytes[Self::LONGEST] = text.len() as u8;
        Some(Self(bytes))
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.0[Self::LONGEST].into()
    }
}

pub struct List {
    /// By tile or by move.
    pub items: [Item; MOST_CELLS],
    pub gap: usize,
}

impl List {
    /// If the tiles' items are two bytes each and count up, as `1 `, `2 ` and so on do, returns the
    /// base: a tile's item is `base + tile`, little-endian. Such items are written 16 at a time.
    pub fn counts_from(&self, shape: Shape) -> Option<u16> {
        let base = |tile: usize| {
            let item = &self.items[tile];
            let bytes = item.0[..item.len()].try_into().ok()?;
            Some(u16::from_le_bytes(bytes).wrapping_sub(tile as u16))
        };
        base(1).filter(|&first| (2..shape.cells()).all(|tile| base(tile) == Some(first)))
    }
}

pub enum Step {
    /// By outcome.
    Text(Box<[Text; OUTCOMES]>),
    /// The moves as letters with no gap.
    Letters(Box<Letters>),
    Case,
    Start(Box<List>),
    Goal(Box<List>),
    Moves(Box<List>),
    /// Each run of one move as its letter, its length if that is over 1, and the gap.
    Runs([u8; 4], Item),
    /// The tiles that slide, with the list's base if [`List::counts_from`] finds one.
    Tiles(Option<u16>, Box<List>),
    /// By the set of best moves.
    Best(Box<[Text; 16]>),
    /// The name of each tile, and the text of a board, in which every other byte is a cell.
    Boards([u8; MOST_CELLS], Text),
}

pub struct Stencil {
    /// Each with the outcomes for which it is taken.
    steps: Vec<(Step, Outcomes)>,
    /// The most moves that are shown.
    longest: u8,
    /// The most bytes in an answer of no moves, and for each move more.
    room: (usize, usize),
    lines: Option<Box<Lines>>,
}

/// Answers that are letters and then a text, such as `ldr\n`, prepared so that each takes one store.
struct Lines {
    /// By outcome: a mask of the letters, and the text in its place after them.
    parts: [[Wide; 2]; OUTCOMES],
    lens: [usize; OUTCOMES],
    /// An answer with more moves does not fit a store.
    max_moves: usize,
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Wide([u8; WIDTH]);

impl Lines {
    /// An outcome past `longest` shows no letters.
    fn new(texts: &[Text; OUTCOMES], longest: u8) -> Self {
        let (parts, lens) = ([[Wide([0; WIDTH]); 2]; OUTCOMES], [0; OUTCOMES]);
        let mut lines = Self { parts, lens, max_moves: WIDTH };
        for (outcome, text) in texts.iter().enumerate() {
            let moves = if outcome <= longest.into() { outcome } else { 0 };
            let ([letters, placed], len) = (&mut lines.parts[outcome], moves + text.len());
            if len > WIDTH {
                lines.max_moves = lines.max_moves.min(moves - 1);
                continue;
            }
            letters.0[..moves].fill(u8::MAX);
            placed.0[moves..len].copy_from_slice(&text.0[..text.len()]);
            lines.lens[outcome] = len;
        }
        lines
    }

    /// Fills the scratch from its start. Returns where the last answer begins, and where it ends.
    #[inline(always)]
    fn write(
        &self,
        kernels: Kernels,
        letters: &Letters,
        words: &[u64],
        outcomes: &[u8],
        upcoming: Upcoming,
        scratch: &mut Scratch,
    ) -> (usize, usize) {
        let mut end = 0;
        for ((moves, &outcome), &index) in words.iter().zip(outcomes).zip(upcoming.indices) {
            prefetch(upcoming.words, index as usize);
            let [Wide(is_letter), Wide(text)] = &self.parts[usize::from(outcome)];
            let spelt = kernels.spell(*moves, letters);
            let line: [u8; WIDTH] = column(|at| spelt[at] & is_letter[at] | text[at]);
            scratch.0[end % SCRATCH..][..WIDTH].copy_from_slice(&line);
            end += self.lens[usize::from(outcome)];
        }
        (end - outcomes.last().map_or(0, |&last| self.lens[usize::from(last)]), end)
    }
}

/// Some cases, and what became of them.
pub struct Block<'a> {
    /// The lanes to write, and the number of the case in the first of them.
    pub lanes: Range<usize>,
    pub first_case: u64,
    pub shape: Shape,
    pub starts: &'a [Column],
    pub goals: &'a [Column],
    pub blanks: &'a Column,
    pub solutions: &'a Solutions,
    pub upcoming: Upcoming<'a>,
}

/// The paths that the next block will load, with an index for each lane.
///
/// Most are in no near cache. So one is asked for with each answer, and arrives while others are written.
#[derive(Clone, Copy)]
pub struct Upcoming<'a> {
    pub words: &'a [[u8; 8]],
    pub indices: &'a [u32],
}

impl Block<'_> {
    #[inline(always)]
    pub fn case_number(&self, lane: usize) -> u64 {
        self.first_case + (lane - self.lanes.start) as u64
    }
}

/// Where answers are put together. It stays in the nearest cache, and an index that wraps needs no check.
#[repr(align(64))]
pub struct Scratch([u8; SCRATCH + WIDTH]);

impl Scratch {
    pub fn new() -> Self {
        Self([0; _])
    }
}

struct Cursor<'a> {
    scratch: &'a mut Scratch,
    end: usize,
    /// Where the last [`Step::Letters`] began.
    letters: usize,
}

impl Cursor<'_> {
    #[inline(always)]
    fn store<const N: usize>(&mut self, at: usize, bytes: &[u8; N]) {
        self.scratch.0[at % SCRATCH..][..N].copy_from_slice(bytes);
    }

    #[inline(always)]
    fn put<const N: usize>(&mut self, snippet: &Snippet<N>) {
        self.store(self.end, &snippet.0);
        self.end += snippet.len();
    }

    #[inline(always)]
    fn letters(
        &mut self,
        kernels: Kernels,
        letters: &Letters,
        words: &[[u64; LANES]],
        lane: usize,
        len: u8,
    ) {
        for (words, at) in words.iter().zip((self.end..).step_by(WIDTH)) {
            self.store(at, &kernels.spell(words[lane], letters));
        }
        (self.letters, self.end) = (self.end, self.end + usize::from(len));
    }

    #[inline(always)]
    fn board(&mut self, list: &List, cells: &[Column], lane: usize) {
        for tile in cells {
            self.put(&list.items[usize::from(tile[lane % LANES]) % MOST_CELLS]);
        }
        self.end -= list.gap;
    }
}

impl Step {
    /// The most that it writes for a solution of so many moves on so many cells.
    fn room(&self, moves: usize, cells: usize) -> usize {
        fn longest<const N: usize>(snippets: &[Snippet<N>]) -> usize {
            snippets.iter().map(Snippet::len).max().unwrap_or(0)
        }
        match self {
            Self::Text(texts) => longest(&texts[..]),
            Self::Letters(_) => moves,
            Self::Case => u64::MAX.ilog10() as usize + 1,
            Self::Start(list) | Self::Goal(list) => cells * longest(&list.items),
            Self::Moves(list) | Self::Tiles(_, list) => moves * longest(&list.items),
            Self::Runs(_, gap) => moves * (1 + gap.len()),
            Self::Best(texts) => longest(&texts[..]),
            Self::Boards(_, text) => (moves + 1) * text.len(),
        }
    }

    /// For a solution of `len` moves.
    #[inline(always)]
    fn write(&self, block: &Block, lane: usize, len: u8, cursor: &mut Cursor) {
        let (solutions, last_gap) = (block.solutions, |gap| if len > 0 { gap } else { 0 });
        match self {
            Self::Text(_) | Self::Letters(_) => unreachable!("these are written with no branch"),
            Self::Case => {
                let mut digits = itoa::Buffer::new();
                let digits = digits.format(block.case_number(lane)).as_bytes();
                cursor.scratch.0[cursor.end..][..digits.len()].copy_from_slice(digits);
                cursor.end += digits.len();
            }
            Self::Start(list) => cursor.board(list, block.starts, lane),
            Self::Goal(list) => cursor.board(list, block.goals, lane),
            Self::Moves(list) => {
                solutions.for_each_move(lane, len, |step| cursor.put(&list.items[step]));
                cursor.end -= last_gap(list.gap);
            }
            Self::Runs(letters, gap) => {
                // No side of a table is long enough for a run of two digits.
                let (mut last, mut run) = (usize::MAX, (cursor.end, 0));
                solutions.for_each_move(lane, len, |step| {
                    run = std::hint::select_unpredictable(
                        step == last,
                        (run.0, run.1 + 1),
                        (cursor.end, 1),
                    );
                    cursor.store(run.0, &[letters[step], b'0' + run.1]);
                    (last, cursor.end) = (step, run.0 + 1 + usize::from(run.1 > 1));
                    cursor.put(gap);
                });
                cursor.end -= last_gap(gap.len());
            }
            Self::Tiles(Some(base), list) => {
                for (row, at) in solutions.tiles.rows(lane, len).zip((cursor.end..).step_by(WIDTH))
                {
                    let mut items = [[0; 2]; 16];
                    for (item, &tile) in items.iter_mut().zip(row) {
                        *item = base.wrapping_add(tile.into()).to_le_bytes();
                    }
                    cursor.store::<WIDTH>(at, &bytemuck::cast(items));
                }
                cursor.end += 2 * usize::from(len) - last_gap(list.gap);
            }
            Self::Tiles(None, list) => {
                for &tile in solutions.tiles.rows(lane, len).flatten().take(len.into()) {
                    cursor.put(&list.items[usize::from(tile) % MOST_CELLS]);
                }
                cursor.end -= last_gap(list.gap);
            }
            Self::Best(texts) => cursor.put(&texts[usize::from(solutions.best[lane])]),
            &Self::Boards(ref names, mut text) => {
                for (cell, tile) in block.starts.iter().enumerate() {
                    text.0[2 * cell] = names[usize::from(tile[lane])];
                }
                cursor.put(&text);
                let (mut blank, cols) = (usize::from(block.blanks[lane]), block.shape.cols());
                // Up, down, left and right, modulo 16.
                let offsets = [MOST_CELLS - cols, cols, MOST_CELLS - 1, 1];
                solutions.for_each_move(lane, len, |step| {
                    let to = (blank + offsets[step]) % MOST_CELLS;
                    text.0.swap(2 * std::mem::replace(&mut blank, to), 2 * to);
                    cursor.put(&text);
                });
                // The last board's line end is the template's to write.
                cursor.end -= 1;
            }
        }
    }
}

impl Stencil {
    /// For solutions of up to `longest` moves. It is `None` if an answer may be too long.
    pub fn new(steps: Vec<(Step, Outcomes)>, shape: Shape, longest: u8) -> Option<Self> {
        let room =
            |moves| steps.iter().map(|(step, _)| step.room(moves, shape.cells())).sum::<usize>();
        let lines = match &steps[..] {
            [(Step::Letters(_), _), (Step::Text(texts), _)] => {
                Some(Lines::new(texts, longest).into())
            }
            _ => None,
        };
        let stencil = Self { room: (room(0), room(1) - room(0)), steps, longest, lines };
        (stencil.room(longest.into()) < SCRATCH).then_some(stencil)
    }

    pub fn has_step(&self, is_wanted: impl Fn(&Step) -> bool) -> bool {
        self.steps.iter().any(|(step, _)| is_wanted(step))
    }

    /// The most bytes in an answer of so many moves.
    pub fn room(&self, moves: usize) -> usize {
        self.room.0 + moves * self.room.1
    }

    #[inline(always)]
    fn write(
        &self,
        kernels: Kernels,
        block: &Block,
        scratch: &mut Scratch,
        out: &mut Vec<u8>,
    ) -> usize {
        let Solutions { lens, words, .. } = block.solutions;
        let shown: Column = column(|lane| lens[lane] & mask(lens[lane] <= self.longest));
        let longest = usize::from(shown.iter().fold(0, |longest, &len| len.max(longest)));
        let (at_once, mut letters_start) = ((SCRATCH - 1) / self.room(longest), 0);

        for first in block.lanes.clone().step_by(at_once) {
            let lanes = first..(first + at_once).min(block.lanes.end).min(LANES);
            let mut cursor = Cursor { scratch, end: 0, letters: 0 };
            let text = |lane: usize| usize::from(lens[lane]);
            let indices = &block.upcoming.indices[..LANES];
            let ask_ahead = |lane: usize| prefetch(block.upcoming.words, indices[lane] as usize);
            // The commonest stencils are faster with their steps spelt out.
            match (&self.steps[..], self.lines.as_deref()) {
                ([(Step::Text(texts), _)], _) => {
                    for lane in lanes {
                        ask_ahead(lane);
                        cursor.put(&texts[text(lane)]);
                    }
                }
                ([(Step::Letters(letters), _), _], Some(lines)) if longest <= lines.max_moves => {
                    (cursor.letters, cursor.end) = lines.write(
                        kernels,
                        letters,
                        &words[0][lanes.clone()],
                        &lens[lanes.clone()],
                        Upcoming { indices: &indices[lanes], ..block.upcoming },
                        cursor.scratch,
                    );
                }
                (steps, _) => {
                    let words = &words[..longest.div_ceil(WIDTH)];
                    for lane in lanes {
                        ask_ahead(lane);
                        for (step, outcomes) in steps {
                            match step {
                                Step::Text(texts) => cursor.put(&texts[text(lane)]),
                                Step::Letters(letters) => {
                                    cursor.letters(kernels, letters, words, lane, shown[lane])
                                }
                                _ if outcomes >> lens[lane] & 1 == 1 => {
                                    step.write(block, lane, shown[lane], &mut cursor)
                                }
                                _ => {}
                            }
                        }
                    }
                }
            }
            letters_start = out.len() + cursor.letters;
            out.extend(&cursor.scratch.0[..cursor.end]);
        }
        letters_start
    }
}

impl Kernels {
    /// Appends the answers of a block. Returns where the last moves begin that are bare letters.
    pub fn write(
        self,
        stencil: &Stencil,
        block: &Block,
        scratch: &mut Scratch,
        out: &mut Vec<u8>,
    ) -> usize {
        self.run(
            #[inline(always)]
            |kernels| stencil.write(kernels, block, scratch, out),
        )
    }
}
