//! The text of a case as a pattern, and how to lift boards out of text that fits it: one case by a
//! plain loop, or a block of them by transposing their bytes into columns.

use super::Kernels;
use super::lanes::{Column, LANES, MOST_CELLS, column, first_nonzero, mask};

/// The bytes that are transposed at once. They may reach past a case's end.
pub const WINDOW: usize = 16;

/// What comes next in the text of a case.
#[derive(Clone, Debug)]
pub enum Part {
    Byte(u8),
    /// The next cell of the start, and then of any goal.
    Cell,
    Stretch(Stretch),
}

/// Bytes that differ from case to case, such as those of an id. It takes as many as it can.
#[derive(Clone, Debug)]
pub struct Stretch {
    pub allows: Box<[bool; 256]>,
    pub shortest: usize,
    pub longest: usize,
    /// A test of all its bytes together.
    pub accepts: Option<fn(&[u8]) -> bool>,
    /// With more digits it might hold a board. A teen in tidy text counts as one.
    pub max_digits: usize,
}

/// Parts of one length, and the stretch that follows them, if any.
#[derive(Clone, Default)]
struct Segment {
    bytes: Vec<u8>,
    /// A mask of the bytes that are not cells, and the places of those that are.
    is_fixed: Vec<u8>,
    cells: Vec<usize>,
    then: Option<Stretch>,
}

#[derive(Clone)]
pub struct Layout {
    segments: Vec<Segment>,
    /// The tile that each byte names, or 16 for none; and the same as ranges.
    tiles: [u8; 256],
    names: Vec<Names>,
    board_len: usize,
    /// The cells of a case.
    pub width: usize,
}

/// Tiles whose names follow each other, as the digits do.
#[derive(Clone, Copy)]
struct Names {
    first: u8,
    first_tile: u8,
    count: u8,
}

/// Room in which a block is taken.
pub struct Workspace {
    /// For each segment, where it starts in each case; and then where the cases end.
    starts: Vec<[u32; LANES]>,
    window: [Column; WINDOW],
}

impl Default for Workspace {
    fn default() -> Self {
        Self { starts: Vec::new(), window: [[0; LANES]; _] }
    }
}

impl Stretch {
    pub fn new(allows: impl Fn(u8) -> bool, shortest: usize, longest: usize) -> Self {
        let allows = Box::new(std::array::from_fn(|byte| allows(byte as u8)));
        Self { allows, shortest, longest, accepts: None, max_digits: usize::MAX }
    }

    /// How many bytes of this text it is.
    #[inline(always)]
    pub fn len_in(&self, text: &[u8]) -> Option<usize> {
        let allowed = |&&byte: &&u8| self.allows[usize::from(byte)];
        let len = text.iter().take(self.longest).take_while(allowed).count();
        let digits = || text[..len].iter().filter(|byte| (*byte & 0x7F).is_ascii_digit()).count();
        let fits = len >= self.shortest && (len <= self.max_digits || digits() <= self.max_digits);
        (fits && self.accepts.is_none_or(|accepts| accepts(&text[..len]))).then_some(len)
    }
}

impl Segment {
    fn push(&mut self, byte: u8, is_fixed: bool) {
        self.cells.extend((!is_fixed).then_some(self.bytes.len()));
        self.bytes.push(byte);
        self.is_fixed.push(mask(is_fixed));
    }
}

impl Layout {
    /// `names` are the different bytes for the blank and each tile. The parts hold whole boards.
    pub fn new(parts: &[Part], names: &[u8]) -> Self {
        let (mut segments, mut segment) = (Vec::new(), Segment::default());
        for part in parts {
            match part {
                Part::Byte(byte) => segment.push(*byte, true),
                Part::Cell => segment.push(0, false),
                Part::Stretch(stretch) => segments
                    .push(Segment { then: Some(stretch.clone()), ..std::mem::take(&mut segment) }),
            }
        }
        segments.extend((!segment.bytes.is_empty()).then_some(segment));
        let width = parts.iter().filter(|part| matches!(part, Part::Cell)).count();
        let mut tiles = [MOST_CELLS as u8; 256];
        names.iter().zip(0..).for_each(|(&name, tile)| tiles[usize::from(name)] = tile);
        let mut first_tile = 0;
        let runs = names.chunk_by(|one, next| one.checked_add(1) == Some(*next)).map(|run| {
            let count = run.len() as u8;
            first_tile += count;
            Names { first: run[0], first_tile: first_tile - count, count }
        });
        Self { segments, tiles, names: runs.collect(), board_len: names.len(), width }
    }

    /// That of boards as they are in memory, with a byte for each cell.
    pub fn of_cells(cells: usize) -> Self {
        Self::new(&vec![Part::Cell; cells], &Vec::from_iter(0..cells as u8))
    }

    /// Puts the case at `at` in one lane of `cells`, if it fits, and returns where it ends.
    #[inline(always)]
    pub fn take_one(
        &self,
        text: &[u8],
        mut at: usize,
        cells: &mut [Column],
        lane: usize,
    ) -> Option<usize> {
        let (mut taken, mut seen) = (0, [0u32; 2]);
        for segment in &self.segments {
            let found = text.get(at..at + segment.bytes.len())?;
            let pairs = found.iter().zip(&segment.bytes).zip(&segment.is_fixed);
            if pairs.fold(0, |wrong, ((found, byte), is_fixed)| wrong | (found ^ byte) & is_fixed)
                != 0
            {
                return None;
            }
            for &place in &segment.cells {
                let tile = self.tiles[usize::from(found[place])];
                cells[taken][lane % LANES] = tile;
                seen[usize::from(taken >= self.board_len)] |= 1 << tile;
                taken += 1;
            }
            at += found.len();
            at += segment.then.as_ref().map_or(Some(0), |stretch| stretch.len_in(&text[at..]))?;
        }
        let all = (1 << self.board_len) - 1;
        (seen == [all, if taken > self.board_len { all } else { 0 }] && at + WINDOW <= text.len())
            .then_some(at)
    }

    /// The same for a block of cases, of which it returns the ends of those that fit.
    #[inline(always)]
    pub fn take_block<'a>(
        &self,
        kernels: Kernels,
        text: &[u8],
        at: usize,
        cells: &mut [Column],
        Workspace { starts, window }: &'a mut Workspace,
    ) -> &'a [u32] {
        starts.resize(self.segments.len() + 1, [0; LANES]);
        let room = self.measure(text, at, starts);
        if room == 0 {
            return &[];
        }
        // The spare lanes read the first case again.
        for starts in starts.iter_mut().filter(|_| room < LANES) {
            let first = starts[0];
            starts[room..].fill(first);
        }
        let count = self.lift(kernels, text, starts, window, cells).min(room);
        &starts[self.segments.len()][..count]
    }

    /// Finds where each segment would start in the next cases, and after those where the cases end.
    /// Returns how many cases there is room for.
    #[inline(always)]
    fn measure(&self, text: &[u8], mut at: usize, starts: &mut [[u32; LANES]]) -> usize {
        let room = text.len().saturating_sub(WINDOW);
        if let ([Segment { bytes, then: None, .. }], [starts, ends]) =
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

    /// Fills in the cells of a block, and returns how many of the first are right.
    #[inline(always)]
    fn lift(
        &self,
        kernels: Kernels,
        text: &[u8],
        starts: &[[u32; LANES]],
        columns: &mut [Column; WINDOW],
        cells: &mut [Column],
    ) -> usize {
        let (mut taken, mut wrong) = (0, [0; LANES]);
        for (segment, starts) in self.segments.iter().zip(starts) {
            let windows = segment.bytes.chunks(WINDOW).zip(segment.is_fixed.chunks(WINDOW));
            for (nth, (bytes, is_fixed)) in windows.enumerate() {
                kernels.transpose(&text[nth * WINDOW..], starts, &mut columns[..bytes.len()]);
                for ((byte, &is_fixed), found) in bytes.iter().zip(is_fixed).zip(&*columns) {
                    if is_fixed == 0 {
                        cells[taken] = *found;
                        taken += 1;
                    } else {
                        wrong = column(|lane| wrong[lane] | found[lane] ^ byte);
                    }
                }
            }
        }
        for board in cells.chunks_mut(self.board_len) {
            let flaws = recognise(board, &self.names);
            wrong = column(|lane| wrong[lane] | flaws[lane]);
        }
        first_nonzero(&wrong)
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
                // This tests `byte - first < count`, with both sides moved by 0x80, since
                // vectors compare signed bytes faster.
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
