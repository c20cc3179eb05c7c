//! Plays moves on many boards in one call, as the training of an agent needs.

use super::{SolveError, SolveErrorKind, Solver};
use crate::puzzle::{Board, Move, MoveSet, Shape};

/// The number of boards that a thread takes at a time. On 3x3 that is over 2 MB, so two threads
/// seldom wait for the system to clear the same huge page of new memory.
const BOARDS_PER_PART: usize = 1 << 18;

/// Bit `n` for each tile `n` below 16, and no bit for a higher one.
const TILE_BITS: [u32; 256] = {
    let mut bits = [0; 256];
    let mut tile = 0;
    while tile < 16 {
        bits[tile] = 1 << tile;
        tile += 1;
    }
    bits
};

impl Solver {
    /// Makes one move on each of many boards, and writes the new boards to `next`. An illegal move
    /// leaves its board as it was.
    ///
    /// `cells` holds boards of this shape one after another, each row by row with 0 for the blank.
    ///
    /// ```
    /// use eight::{Move, Solver};
    ///
    /// let (cells, mut next) = ([1, 2, 0, 3, /* and */ 1, 2, 0, 3], [0; 8]);
    /// Solver::new().step("2x2".parse()?, &cells, &[Move::Right, Move::Down], &mut next)?;
    /// assert_eq!(next, [1, 2, 3, 0, /* and */ 1, 2, 0, 3]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns [`SolveErrorKind::Board`] if some cells do not form a board. [`SolveError::index`]
    /// gives the first such board.
    ///
    /// # Panics
    ///
    /// Panics unless `cells` and `next` each hold one board for each move.
    pub fn step(
        &self,
        shape: Shape,
        cells: &[u8],
        moves: &[Move],
        next: &mut [u8],
    ) -> Result<(), SolveError> {
        assert!(
            cells.len() == moves.len() * shape.cells() && next.len() == cells.len(),
            "each move needs one board"
        );
        let targets = Vec::from_iter(
            (0..shape.cells())
                .map(|cell| Move::ALL.map(|step| shape.neighbour(cell, step).unwrap_or(cell))),
        );
        let step_part = |(nth, next): (usize, &mut [u8])| {
            let first = nth * BOARDS_PER_PART;
            let cells = &cells[first * shape.cells()..][..next.len()];
            let moves = &moves[first..];
            for_each_board(
                shape,
                cells,
                first,
                #[inline(always)]
                |at, board, blank| {
                    let next = &mut next[at * board.len()..][..board.len()];
                    let from = targets[blank][moves[at] as usize];
                    next.copy_from_slice(board);
                    // For an illegal move, both cells are the blank's, so nothing changes.
                    next[blank] = board[from];
                    next[from] = 0;
                },
            )
        };
        let parts = next.chunks_mut(BOARDS_PER_PART * shape.cells()).enumerate();
        self.scheduler().run(parts, &step_part, |result| result)
    }

    /// Returns the moves that keep the blank on the board, for each of many boards. The arguments
    /// and the errors are those of [`step`](Self::step).
    ///
    /// ```
    /// let legal = eight::Solver::new().legal_moves("2x2".parse()?, &[1, 2, 0, 3])?;
    /// assert_eq!(legal[0].to_string(), "ur");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn legal_moves(&self, shape: Shape, cells: &[u8]) -> Result<Vec<MoveSet>, SolveError> {
        let by_blank: Vec<MoveSet> = (0..shape.cells())
            .map(|cell| shape.neighbours(cell).map(|(step, _)| step).collect())
            .collect();
        let mut legal = vec![MoveSet::default(); cells.len().div_ceil(shape.cells())];
        let parts =
            cells.chunks(BOARDS_PER_PART * shape.cells()).zip(legal.chunks_mut(BOARDS_PER_PART));
        let fill = |(nth, (cells, legal)): (usize, (&[u8], &mut [MoveSet]))| {
            for_each_board(shape, cells, nth * BOARDS_PER_PART, |at, _, blank| {
                legal[at] = by_blank[blank]
            })
        };
        self.scheduler().run(parts.enumerate(), &fill, |result| result).map(|()| legal)
    }
}

/// Checks each board in `cells`, and calls `visit` with its index there, its cells and its blank's
/// cell. An error adds `first` to the index.
#[inline(always)]
fn for_each_board(
    shape: Shape,
    cells: &[u8],
    first: usize,
    mut visit: impl FnMut(usize, &[u8], usize),
) -> Result<(), SolveError> {
    // The usual sizes have a loop of their own, in which every length is a constant.
    let done = match shape.cells() {
        9 => while_valid::<9>(cells, &mut visit),
        16 => while_valid::<16>(cells, &mut visit),
        _ => 0,
    };
    for (at, board) in cells.chunks(shape.cells()).enumerate().skip(done) {
        let error = |error| SolveError::from(SolveErrorKind::Board(error)).at(first + at);
        visit(at, board, Board::new(shape, board).map_err(error)?.blank());
    }
    Ok(())
}

/// Visits boards of `N` cells, at most 16, up to the first that is not valid. Returns their number.
#[inline(always)]
fn while_valid<const N: usize>(cells: &[u8], visit: &mut impl FnMut(usize, &[u8], usize)) -> usize {
    const ONES: u128 = u128::MAX / 255;
    let (boards, _) = cells.as_chunks::<N>();
    for (at, board) in boards.iter().enumerate() {
        if board.iter().fold(0, |seen, &tile| seen | TILE_BITS[usize::from(tile)]) != (1 << N) - 1 {
            return at;
        }
        // Taking 1 from every byte sets the top bit of the zero, and of no tile before it. A search
        // for the zero would have a branch that the processor often mispredicts.
        let mut bytes = [0; 16];
        bytes[..N].copy_from_slice(board);
        let borrows = u128::from_le_bytes(bytes).wrapping_sub(ONES) & ONES << 7;
        visit(at, board, borrows.trailing_zeros() as usize / 8);
    }
    boards.len()
}
