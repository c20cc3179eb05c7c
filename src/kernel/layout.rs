//! Lifts boards out of text in which every case is laid out alike.

use super::Kernels;
use super::lanes::{Column, LANES, column, leading_zeros, mask};

/// The bytes that are transposed at once. They may reach past a case's end.
const WINDOW: usize = 16;

/// What comes next in the text of a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Byte(u8),
    /// The next cell of the start, and then of any goal.
    Cell,
    Stretch(Stretch),
}

/// Bytes that differ from case to case, such as those of an id. It takes as many as it can.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stretch {
    pub allows: Box<[bool; 256]>,
    pub shortest: usize,
    pub longest: usize,
    /// It is a number, which starts with 0 only if it is 0.
    pub is_number: bool,
}

/// Parts of one length, and the stretch that follows them, if any.
#[derive(Default)]
struct Segment {
    /// `None` is a cell.
    bytes: Vec<Option<u8>>,
    then: Option<Stretch>,
}

pub struct Layout {
    segments: Vec<Segment>,
    names: Vec<Names>,
    /// The cells of a board, and of a case.
    cells: (usize, usize),
}

/// Tiles whose names follow each other, as the digits do.
#[derive(Clone, Copy)]
struct Names {
    first: u8,
    first_tile: u8,
    count: u8,
}

impl Stretch {
    pub fn new(allows: impl Fn(u8) -> bool, shortest: usize, longest: usize) -> Self {
        let allows = Box::new(std::array::from_fn(|byte| allows(byte as u8)));
        Self { allows, shortest, longest, is_number: false }
    }

    /// How many bytes of this text it is.
    #[inline(always)]
    pub fn len_in(&self, text: &[u8]) -> Option<usize> {
        let allowed = |&&byte: &&u8| self.allows[usize::from(byte)];
        let len = text.iter().take(self.longest).take_while(allowed).count();
        (len >= self.shortest && !(self.is_number && len > 1 && text[0] == b'0')).then_some(len)
    }
}

impl Layout {
    /// `names` are the different bytes for the blank and each tile. The parts hold whole boards.
    pub fn new(parts: &[Part], names: &[u8]) -> Self {
        let (mut segments, mut segment) = (Vec::new(), Segment::default());
        for part in parts {
            match part {
                Part::Byte(byte) => segment.bytes.push(Some(*byte)),
                Part::Cell => segment.bytes.push(None),
                Part::Stretch(stretch) => {
                    let bytes = std::mem::take(&mut segment.bytes);
                    segments.push(Segment { bytes, then: Some(stretch.clone()) });
                }
            }
        }
        segments.extend((!segment.bytes.is_empty()).then_some(segment));
        let cells = parts.iter().filter(|&part| *part == Part::Cell).count();
        let mut first_tile = 0;
        let runs = names.chunk_by(|one, next| one.checked_add(1) == Some(*next)).map(|run| {
            let count = run.len() as u8;
            first_tile += count;
            Names { first: run[0], first_tile: first_tile - count, count }
        });
        Self { segments, names: runs.collect(), cells: (names.len(), cells) }
    }

    /// That of boards as they are in memory, with a byte for each cell.
    pub fn of_cells(cells: usize) -> Self {
        Self::new(&vec![Part::Cell; cells], &Vec::from_iter(0..cells as u8))
    }

    /// Finds where each segment would start in the next cases, and after those where the cases end.
    /// Returns how many cases there is room for.
    #[inline(always)]
    fn measure(&self, text: &[u8], mut at: usize, starts: &mut [[u32; LANES]]) -> usize {
        let room = text.len().saturating_sub(WINDOW);
        if let ([Segment { bytes, then: None }], [starts, ends]) =
            (&self.segments[..], &mut *starts)
        {
            let (len, count) =
                (bytes.len() as u32, (room.saturating_sub(at) / bytes.len()).min(LANES));
            for (lane, (start, end)) in (0..).zip(starts.iter_mut().zip(ends)) {
                *start = at as u32 + len * lane;
                *end = *start + len;
            }
            return count;
        }
        for lane in 0..LANES {
            for (segment, starts) in self.segments.iter().zip(&mut *starts) {
                starts[lane] = at as u32;
                at += segment.bytes.len();
                let rest = text.get(at..).unwrap_or_default();
                match segment.then.as_ref().map_or(Some(0), |stretch| stretch.len_in(rest)) {
                    Some(len) if at + len <= room => at += len,
                    _ => return lane,
                }
            }
            starts[self.segments.len()][lane] = at as u32;
        }
        LANES
    }

    /// Appends the cells of 64 cases, and returns how many of the first are right.
    #[inline(always)]
    fn lift(
        &self,
        kernels: Kernels,
        text: &[u8],
        starts: &[[u32; LANES]],
        columns: &mut [Column; WINDOW],
        cells: &mut Vec<Column>,
    ) -> usize {
        let (first, mut wrong) = (cells.len(), [0; LANES]);
        for (segment, starts) in self.segments.iter().zip(starts) {
            for (nth, window) in segment.bytes.chunks(WINDOW).enumerate() {
                kernels.transpose(&text[nth * WINDOW..], starts, &mut columns[..window.len()]);
                for (expected, found) in window.iter().zip(&*columns) {
                    match expected {
                        Some(byte) => wrong = column(|lane| wrong[lane] | found[lane] ^ byte),
                        None => cells.push(*found),
                    }
                }
            }
        }
        for board in cells[first..].chunks_mut(self.cells.0) {
            let flaws = recognise(board, &self.names);
            wrong = column(|lane| wrong[lane] | flaws[lane]);
        }
        leading_zeros(&wrong)
    }
}

/// Turns names into tiles, and returns a mask of the lanes that do not hold each name once.
#[inline(always)]
fn recognise(board: &mut [Column], names: &[Names]) -> Column {
    let mut flaws = [0; LANES];
    for at in 0..board.len() {
        // Each is one more than the tile, so that 0 is left for any other byte.
        let (bytes, mut numbers) = (&board[at], [0u8; LANES]);
        for &Names { first, first_tile, count } in names {
            numbers = column(|lane| {
                // A vector compares only signed bytes in one step.
                let nth = bytes[lane].wrapping_sub(first ^ 0x80);
                numbers[lane]
                    | mask((nth as i8) < (count ^ 0x80) as i8)
                        & nth.wrapping_add((first_tile + 1) ^ 0x80)
            });
        }
        let tiles: Column = column(|lane| numbers[lane].wrapping_sub(1));
        flaws = column(|lane| flaws[lane] | mask(numbers[lane] == 0));
        for earlier in &board[..at] {
            flaws = column(|lane| flaws[lane] | mask(earlier[lane] == tiles[lane]));
        }
        board[at] = tiles;
    }
    flaws
}

impl Kernels {
    /// Takes up to `most` cases from the start of `text`, as far as they fit the layout and are
    /// boards. It gives the columns of every 64, and where each ends. The last 16 bytes are left.
    pub fn scan(
        self,
        layout: &Layout,
        text: &[u8],
        most: usize,
        cells: &mut Vec<Column>,
        ends: &mut Vec<u32>,
    ) {
        cells.clear();
        ends.clear();
        let mut columns = [[0; LANES]; WINDOW];
        let (mut starts, mut at, mut left) = (vec![[0; LANES]; layout.segments.len() + 1], 0, most);
        self.run(
            #[inline(always)]
            |kernels| loop {
                let room = layout.measure(text, at, &mut starts).min(left);
                if room == 0 {
                    return;
                }
                // The spare lanes read the first case again.
                for starts in starts.iter_mut().filter(|_| room < LANES) {
                    let first = starts[0];
                    starts[room..].fill(first);
                }
                // Growing by steps would copy the columns, and touch twice the memory.
                if ends.len() == LANES {
                    cells.reserve_exact(layout.cells.1 * (text.len() / at + 1));
                }
                let count = layout.lift(kernels, text, &starts, &mut columns, cells).min(room);
                let case_ends = &starts[layout.segments.len()];
                ends.extend(&case_ends[..count]);
                if count < LANES {
                    return cells
                        .truncate(cells.len() - if count == 0 { layout.cells.1 } else { 0 });
                }
                (at, left) = (case_ends[LANES - 1] as usize, left - LANES);
            },
        )
    }
}
