//! Plays moves on many boards in one call, as the training of an agent needs.

use super::{SolveError, SolveErrorKind, Solver};
use crate::puzzle::{Board, Move, MoveSet, Shape};

/// The number of boards that a thread takes at a time.
const BOARDS_PER_PART: usize = 1 << 15;

/// Bit `n` for each tile `n` below 32, and no bit for a higher one.
const TILE_BITS: [u32; 256] = {
    let mut bits = [0; 256];
    let mut tile = 0;
    while tile < 32 {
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
            next.copy_from_slice(cells);
            for_each_blank(shape, cells, first, |at, blank| {
                let from = at * shape.cells() + targets[blank][moves[first + at] as usize];
                // For an illegal move, both cells are the blank's, so nothing changes.
                next[at * shape.cells() + blank] = cells[from];
                next[from] = 0;
            })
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
            for_each_blank(shape, cells, nth * BOARDS_PER_PART, |at, blank| {
                legal[at] = by_blank[blank]
            })
        };
        self.scheduler().run(parts.enumerate(), &fill, |result| result).map(|()| legal)
    }
}

/// Checks each board in `cells`, and calls `visit` with its index there and its blank's cell. An
/// error adds `first` to the index.
#[inline(always)]
fn for_each_blank(
    shape: Shape,
    cells: &[u8],
    first: usize,
    mut visit: impl FnMut(usize, usize),
) -> Result<(), SolveError> {
    for (at, board) in cells.chunks(shape.cells()).enumerate() {
        // With a constant length, the loop in `quick_blank` is unrolled.
        let blank = match board.len() {
            len if len != shape.cells() => None,
            9 => quick_blank(&board[..9]),
            16 => quick_blank(&board[..16]),
            ..32 => quick_blank(board),
            _ => None,
        };
        let checked = || Board::new(shape, board).map(|board| board.blank());
        match blank.map_or_else(checked, Ok) {
            Ok(blank) => visit(at, blank),
            Err(error) => return Err(SolveError::from(SolveErrorKind::Board(error)).at(first + at)),
        }
    }
    Ok(())
}

/// Returns the blank's cell on a board of fewer than 32 cells, or `None` if it is not a valid board.
/// It has no branch that depends on the tiles, since the processor would often mispredict that.
#[inline(always)]
fn quick_blank(board: &[u8]) -> Option<usize> {
    let mut seen = 0;
    let mut blanks = 0;
    for (cell, &tile) in board.iter().enumerate() {
        let bit = TILE_BITS[usize::from(tile)];
        seen |= bit;
        blanks |= (bit & 1) << cell;
    }
    (seen == (1 << board.len()) - 1).then_some(blanks.trailing_zeros() as usize)
}
