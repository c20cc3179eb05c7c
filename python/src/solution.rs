//! The Python class `Solution`, which `solve` returns.

use crate::error::invalid;
use eight::{Board, Move};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// The maximum number of moves that `repr` prints before it cuts them off with "...".
const MAX_MOVES_SHOWN: usize = 80;

/// The moves that solve a board. A notebook displays a solution as an animation.
///
/// Two solutions are equal if they have the same start and the same moves, however they were found.
#[pyclass(frozen, module = "eight")]
pub struct Solution {
    pub start: Board,
    pub moves: Vec<Move>,
    /// The total cost of the moves. It is their number, unless they cost their tiles.
    #[pyo3(get)]
    pub cost: usize,
    /// Whether the search has proven that no solution is shorter. With `cost="tile"`, this means
    /// that none is cheaper.
    #[pyo3(get)]
    pub shortest: bool,
    /// A proven lower bound: no solution has fewer moves than this.
    #[pyo3(get)]
    pub at_least: usize,
    /// The number of boards whose successors the search generated; 0 if no search was needed.
    #[pyo3(get)]
    pub expanded: u64,
    /// The number of successor boards that the search generated.
    #[pyo3(get)]
    pub generated: u64,
    /// The most boards that waited at once to be expanded.
    #[pyo3(get)]
    pub peak_frontier: usize,
}

#[pymethods]
impl Solution {
    /// Rebuilds a solution from the values of `__getnewargs__`. This constructor exists for
    /// `pickle`. `more` is the cost and the peak frontier, which a saved pickle may lack.
    #[new]
    #[pyo3(signature = (start, moves, shortest, at_least, expanded, generated, more = None))]
    fn new(
        start: &str,
        moves: &str,
        shortest: bool,
        at_least: usize,
        expanded: u64,
        generated: u64,
        more: Option<(usize, usize)>,
    ) -> PyResult<Self> {
        let start = start.parse().map_err(invalid)?;
        let moves: Vec<_> =
            moves.chars().map(Move::try_from).collect::<Result<_, _>>().map_err(invalid)?;
        let (cost, peak_frontier) = more.unwrap_or((moves.len(), 0));
        Ok(Self { start, moves, cost, shortest, at_least, expanded, generated, peak_frontier })
    }

    fn __getnewargs__(&self) -> (String, String, bool, usize, u64, u64, (usize, usize)) {
        let Self { shortest, at_least, expanded, generated, .. } = *self;
        let more = (self.cost, self.peak_frontier);
        (format!("{:#}", self.start), self.moves(), shortest, at_least, expanded, generated, more)
    }

    /// Return the moves, what is proven and the counts of work, as a row for a table.
    fn to_dict<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let names = "moves length cost shortest at_least expanded generated peak_frontier";
        let dict = PyDict::new(this.py());
        names.split(' ').try_for_each(|name| dict.set_item(name, this.getattr(name)?))?;
        Ok(dict)
    }

    /// The blank's moves, as the letters u, d, l and r.
    #[getter]
    fn moves(&self) -> String {
        self.moves.iter().collect()
    }

    /// The number of moves.
    #[getter]
    fn length(&self) -> usize {
        self.moves.len()
    }

    /// The start, and then the board after each move, as flat tuples.
    #[getter]
    fn boards<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let mut board = self.start.clone();
        let after = self.moves.iter().map(|&step| {
            board.slide(step);
            PyTuple::new(py, board.cells())
        });
        [PyTuple::new(py, self.start.cells())].into_iter().chain(after).collect()
    }

    /// The board's size, as (rows, columns).
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.start.shape().rows(), self.start.shape().cols())
    }

    fn __eq__(&self, other: &Self) -> bool {
        (&self.start, &self.moves) == (&other.start, &other.moves)
    }

    fn __hash__(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one((&self.start, &self.moves))
    }

    fn __repr__(&self) -> String {
        let Self { at_least, expanded, .. } = self;
        let moves = self.moves();
        let length = self.length();
        let cut = if length > MAX_MOVES_SHOWN { "..." } else { "" };
        let shortest =
            if self.shortest { "True".into() } else { format!("False, at_least={at_least}") };
        format!(
            "Solution(moves='{moves:.MAX_MOVES_SHOWN$}{cut}', length={length}, shortest={shortest}, expanded={expanded})"
        )
    }

    fn _repr_svg_(&self) -> String {
        eight::animation(&self.start, &self.moves)
    }
}
