//! Measures how well an agent plays: which boards it solves, and how many moves it wastes.

use crate::puzzle::{Board, Move};
use crate::solver::{Label, SolveError, Solver};

/// The default limit on the boards that are expanded to find one distance, on more than 16 cells.
/// It is about a tenth of a second. Most such boards are far too hard for any limit.
const MAX_NODES_ON_LARGE_SHAPES: u64 = 2_000_000;

/// How well an agent did on one board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// Whether the board ended at the goal.
    pub solved: bool,
    /// The number of moves that were made.
    pub length: usize,
    /// How many more moves that is than a shortest solution has. It is `None` if the board was not
    /// solved, or if the search for its distance gave up.
    pub excess: Option<usize>,
}

/// Many boards that an agent plays at once, a move at a time. Playing one board is an *episode*.
///
/// ```
/// use eight::{Episodes, Goal, Move, Solver};
///
/// let (solver, goal) = (Solver::new(), Goal::Last.board("2x2".parse()?));
/// let mut episodes = Episodes::new(&solver, &[1, 2, 0, 3, /* and */ 1, 0, 3, 2], &goal)?;
/// for _ in 0..10 {
///     // This agent always moves right.
///     let moves = vec![Move::Right; episodes.unsolved().len() / 4];
///     episodes.step(&moves);
/// }
/// let scores = episodes.scores(&solver)?;
/// assert_eq!((scores[0].solved, scores[0].length, scores[0].excess), (true, 1, Some(0)));
/// assert_eq!((scores[1].solved, scores[1].length, scores[1].excess), (false, 10, None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Episodes {
    /// The solver whose threads make the moves. `scores` takes another, which may have limits.
    solver: Solver,
    goal: Board,
    starts: Vec<u8>,
    scores: Vec<Score>,
    /// The boards that are still being played, one after another.
    boards: Vec<u8>,
    /// For each of those, its index among the starts.
    indices: Vec<usize>,
}

impl Episodes {
    /// Begins an episode for each board in `cells`, which has the same form as for
    /// [`Solver::distances`].
    ///
    /// # Errors
    ///
    /// Returns [`SolveErrorKind::Board`](crate::SolveErrorKind::Board) if some cells do not form a
    /// board.
    pub fn new(solver: &Solver, cells: &[u8], goal: &Board) -> Result<Self, SolveError> {
        // Listing the legal moves checks every board.
        let count = solver.legal_moves(goal.shape(), cells)?.len();
        let mut episodes = Self {
            solver: solver.clone(),
            goal: goal.clone(),
            starts: cells.into(),
            scores: vec![Score::default(); count],
            boards: Vec::new(),
            indices: (0..count).collect(),
        };
        episodes.keep_unsolved(cells);
        Ok(episodes)
    }

    /// The boards that have not reached the goal, as they stand now, one after another.
    pub fn unsolved(&self) -> &[u8] {
        &self.boards
    }

    /// For each of those boards, its index among the starts.
    pub fn unsolved_indices(&self) -> &[usize] {
        &self.indices
    }

    /// Makes a move on each [`unsolved`](Self::unsolved) board. An illegal move leaves its board as
    /// it was, and counts as a move. Panics unless there is one move for each board.
    pub fn step(&mut self, moves: &[Move]) {
        let mut next = vec![0; self.boards.len()];
        let stepped = self.solver.step(self.goal.shape(), &self.boards, moves, &mut next);
        stepped.expect("moves keep the boards valid");
        self.indices.iter().for_each(|&index| self.scores[index].length += 1);
        self.keep_unsolved(&next);
    }

    /// Plays a whole path on each of the starts, in place of any moves so far. A path is judged as
    /// an answer is: it solves its board only if every move is legal, and the last ends at the
    /// goal. A path longer than `max_moves` counts as unsolved.
    pub fn follow<P: IntoIterator<Item = Move>>(
        &mut self,
        paths: impl IntoIterator<Item = P>,
        max_moves: usize,
    ) {
        let starts = self.starts.chunks(self.goal.cells().len());
        for ((start, score), path) in starts.zip(&mut self.scores).zip(paths) {
            let mut board = Board::from_permutation(self.goal.shape(), start.iter().copied());
            let mut length = 0;
            let is_legal = path.into_iter().all(|step| {
                let is_made = length < max_moves && board.slide(step).is_some();
                length += usize::from(is_made);
                is_made
            });
            *score = Score { solved: is_legal && board == self.goal, length, excess: None };
        }
        self.boards.clear();
        self.indices.clear();
    }

    /// Returns the score of each board. `solver` finds the distances of the solved ones, within its
    /// limits. If it has none, a board of more than 16 cells gets only a brief search.
    ///
    /// # Errors
    ///
    /// Fails if the solver is cancelled, or a table that it needs cannot be used.
    pub fn scores(&self, solver: &Solver) -> Result<Vec<Score>, SolveError> {
        if solver.limits().is_cancelled() {
            return Err(SolveError::cancelled());
        }
        let cells = self.goal.cells().len();
        let mut limits = solver.limits().clone();
        if cells > 16 && !limits.has_node_or_time_limit() {
            limits = limits.nodes(MAX_NODES_ON_LARGE_SHAPES);
        }
        let solver = solver.with_limits(limits);
        let solved = self.starts.chunks(cells).zip(&self.scores).filter(|(_, score)| score.solved);
        let solved = Vec::from_iter(solved.flat_map(|(start, _)| start).copied());
        let found = solver.label_distances(&solved, &self.goal);
        if let Some(error) = found.error.filter(|_| !found.tried_all) {
            return Err(error);
        }
        let mut scores = self.scores.clone();
        for (score, label) in scores.iter_mut().filter(|score| score.solved).zip(found.labels) {
            if let Label::Solvable(distance) = label {
                score.excess = score.length.checked_sub(distance.into());
            }
        }
        Ok(scores)
    }

    /// Takes the new state of each board in play. Those at the goal are solved, and leave play.
    fn keep_unsolved(&mut self, boards: &[u8]) {
        let mut boards = boards.chunks(self.goal.cells().len());
        self.boards.clear();
        self.indices.retain(|&index| {
            let board = boards.next().expect("each index has a board");
            self.scores[index].solved = board == self.goal.cells();
            if !self.scores[index].solved {
                self.boards.extend(board);
            }
            !self.scores[index].solved
        });
    }
}
