//! `Grid`, a board as it is read from text. It may be too large or too thin to be a `Board`.

use super::parity::{self, Flaw};
use super::{Board, Size, ValueError};
use smallvec::SmallVec;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

/// An arrangement of tiles of any [`Size`], up to 1,000 by 1,000, as a judge's input may hold.
///
/// [`Grid::can_reach`] tells whether any grid can be solved, without a search. To find a solution,
/// first convert the grid to a [`Board`]. A grid prints as a board does, and is cheap to clone.
///
/// A problem with other rules than the sliding puzzle's has grids too. Their tiles may repeat, so
/// they are no `Board`s, and only the problem can solve them.
#[derive(Clone, Debug)]
pub struct Grid {
    size: Size,
    cells: GridCells,
}

/// The storage for a grid's cells. An input may hold millions of small grids, so those must not
/// allocate. A large grid must not be copied when it is cloned.
#[derive(Clone, Debug)]
enum GridCells {
    /// The cells of a grid of up to `MAX_INLINE` cells, padded with zeros.
    Inline([u32; MAX_INLINE]),
    /// The cells of a larger grid, shared between its clones.
    Shared(Arc<[u32]>),
    /// The cells of a large goal of the form 1, 2, ... and then the blank. `can_reach` needs only
    /// the size of such a goal, so the cells are listed only when a caller asks for them.
    UsualGoal(Arc<OnceLock<Vec<u32>>>),
    /// The cells of a *variant*, a puzzle other than the sliding one. They need be no permutation.
    Variant(Arc<[u32]>),
}

/// The maximum number of cells that a grid stores without allocating: enough for 4x4.
const MAX_INLINE: usize = 16;

impl Grid {
    /// The value of a cell of a goal in which any tile may end. It is written `?`.
    pub const ANY: u32 = u32::MAX - 2;

    /// Creates a grid of a variant, which is a puzzle other than the sliding one.
    pub(crate) fn of_variant(size: Size, cells: Vec<u32>) -> Self {
        Self { size, cells: GridCells::Variant(cells.into()) }
    }

    /// Whether this grid belongs to a puzzle other than the sliding one.
    pub(crate) fn is_variant(&self) -> bool {
        matches!(self.cells, GridCells::Variant(_))
    }

    /// Returns this grid as a variant's, spelt to go with `other`. Where tiles do not repeat, a
    /// board of N cells has either a blank or a tile N. The two mean the same, so the result has
    /// the one that `other` has.
    #[cfg(feature = "judge")]
    pub(crate) fn spelt_like(&self, other: &Self, repeats: bool) -> Self {
        let last = self.size.cells() as u32;
        let theirs = other.cells().iter().find(|&&tile| !repeats && (tile == 0 || tile == last));
        let respelt = |tile| *theirs.filter(|_| [0, last].contains(tile)).unwrap_or(tile);
        Self::of_variant(self.size, self.cells().iter().map(respelt).collect())
    }

    /// Creates a grid, and checks that it holds each tile once and one 0. The caller must supply
    /// exactly `size.cells()` cells.
    pub(crate) fn new(size: Size, cells: impl IntoIterator<Item = u32>) -> Result<Self, Flaw> {
        let grid = Self::from_permutation(size, cells);
        parity::check_permutation(grid.cells()).map(|()| grid)
    }

    /// Creates a grid without validating it. `cells` must be a permutation of `0..size.cells()`.
    pub(crate) fn from_permutation(size: Size, cells: impl IntoIterator<Item = u32>) -> Self {
        if size.cells() > MAX_INLINE {
            return Self { size, cells: GridCells::Shared(cells.into_iter().collect()) };
        }
        let mut inline = [0; MAX_INLINE];
        inline.iter_mut().zip(cells).for_each(|(cell, tile)| *cell = tile);
        Self { size, cells: GridCells::Inline(inline) }
    }

    /// Returns the usual goal: the tiles 1, 2, ... and then the blank.
    pub(super) fn usual_goal(size: Size) -> Self {
        match size.cells() {
            ..=MAX_INLINE => Self::from_permutation(size, usual_cells(size)),
            _ => Self { size, cells: GridCells::UsualGoal(Arc::default()) },
        }
    }

    /// The grid's numbers of rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells row by row, with 0 for the blank.
    pub fn cells(&self) -> &[u32] {
        match &self.cells {
            GridCells::Inline(cells) => &cells[..self.size.cells()],
            GridCells::Shared(cells) | GridCells::Variant(cells) => cells,
            GridCells::UsualGoal(cells) => cells.get_or_init(|| usual_cells(self.size).collect()),
        }
    }

    /// Converts the grid to a `Board`, which a solver takes. Returns `None` if the grid's size is
    /// not a valid [`Shape`](super::Shape), or if it is not of the sliding puzzle.
    pub fn board(&self) -> Option<Board> {
        let shape = self.size.shape().ok()?;
        let cells = match &self.cells {
            GridCells::Inline(cells) => {
                SmallVec::from_buf_and_len(cells.map(|tile| tile as u8), shape.cells())
            }
            GridCells::Variant(_) => return None,
            _ => self.cells().iter().map(|&tile| tile as u8).collect(),
        };
        Some(Board::from_cells(shape, cells))
    }

    /// Whether sliding leads from this board to `goal`. It takes time linear in the cells. It is
    /// false for grids that are not of the sliding puzzle.
    pub fn can_reach(&self, goal: &Self) -> bool {
        let size = self.size;
        match goal.cells {
            _ if goal.size != size || self.is_variant() || goal.is_variant() => false,
            GridCells::UsualGoal(_) if !size.is_thin() => {
                parity::parity(size, self.cells()) == parity::parity_of_usual_goal(size)
            }
            _ => parity::can_reach(size, self.cells(), goal.cells()),
        }
    }

    /// Finds the blank's cell, by scanning the grid.
    pub(crate) fn blank(&self) -> usize {
        self.cells().iter().position(|&tile| tile == 0).expect("a permutation holds 0")
    }

    /// Returns the grid after the blank makes these moves. An illegal move is an error that names
    /// it.
    ///
    /// ```
    /// use eight::{Grid, Move};
    ///
    /// let grid: Grid = "1 2/0 3".parse()?;
    /// assert_eq!(grid.apply([Move::Right])?.cells(), [1, 2, 3, 0]);
    /// let error = grid.apply([Move::Right, Move::Down]).unwrap_err();
    /// assert_eq!(error.to_string(), "move 2 (d) is illegal: the blank cannot go down");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// Panics if the grid has no blank, as a board of another puzzle may not.
    pub fn apply(&self, moves: impl IntoIterator<Item = super::Move>) -> Result<Self, ValueError> {
        let mut last = super::Move::Up;
        self.after(moves.into_iter().inspect(|&step| last = step)).map_err(|made| {
            let way = format!("{last:?}").to_lowercase();
            ValueError::new(format!(
                "move {} ({last}) is illegal: the blank cannot go {way}",
                made + 1
            ))
        })
    }

    /// Returns the grid that `moves` lead to. If a move would take the blank off the grid, the
    /// error is that move's index.
    pub(crate) fn after(
        &self,
        moves: impl IntoIterator<Item = super::Move>,
    ) -> Result<Self, usize> {
        let mut cells = self.cells().to_vec();
        let mut blank = self.blank();
        for (made, step) in moves.into_iter().enumerate() {
            let to = self.size.neighbour(blank, step).ok_or(made)?;
            cells.swap(std::mem::replace(&mut blank, to), to);
        }
        Ok(Self::from_permutation(self.size, cells))
    }

    /// Returns the grid after each of `tiles` slides into the blank. If one is not next to the
    /// blank, the error is its index.
    #[cfg(feature = "cli")]
    pub(crate) fn after_tiles(&self, tiles: &[usize]) -> Result<Self, usize> {
        let mut cells = self.cells().to_vec();
        let mut blank = self.blank();
        for (made, &tile) in tiles.iter().enumerate() {
            let mut around = super::Move::ALL.iter().flat_map(|&it| self.size.neighbour(blank, it));
            let to = around.find(|&cell| cells[cell] as usize == tile).ok_or(made)?;
            cells.swap(std::mem::replace(&mut blank, to), to);
        }
        Ok(Self::from_permutation(self.size, cells))
    }

    /// Returns a copy with the first two tiles swapped, which makes a solvable grid unsolvable.
    /// Returns `None` if there are fewer than two tiles.
    pub(crate) fn twin(&self) -> Option<Self> {
        let mut occupied = (0..self.size.cells()).filter(|&cell| self.cells()[cell] != 0);
        let mut cells = self.cells().to_vec();
        cells.swap(occupied.next()?, occupied.next()?);
        Some(Self::from_permutation(self.size, cells))
    }
}

/// Returns the cells of the usual goal: 1, 2, ... and then 0.
fn usual_cells(size: Size) -> impl Iterator<Item = u32> {
    (1..size.cells() as u32).chain([0])
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.cells() == other.cells()
    }
}

impl Eq for Grid {}

impl Hash for Grid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.size, self.cells()).hash(state);
    }
}

impl From<&Board> for Grid {
    fn from(board: &Board) -> Self {
        Self::from_permutation(board.shape().into(), board.cells().iter().map(|&tile| tile.into()))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |&tile: &u32| if tile == Self::ANY { "?".into() } else { tile.to_string() };
        match self.is_variant() {
            true => {
                write_cells(f, &Vec::from_iter(self.cells().iter().map(name)), self.size.cols())
            }
            false => write_cells(f, self.cells(), self.size.cols()),
        }
    }
}

/// Writes a board's cells on one line, separated by spaces. With `{:#}`, a `/` separates the rows.
pub(super) fn write_cells(
    f: &mut fmt::Formatter<'_>,
    cells: &[impl fmt::Display],
    cols: usize,
) -> fmt::Result {
    write!(f, "{}", cells[0])?;
    for (cell, tile) in cells.iter().enumerate().skip(1) {
        write!(f, "{}{tile}", if f.alternate() && cell.is_multiple_of(cols) { '/' } else { ' ' })?;
    }
    Ok(())
}
