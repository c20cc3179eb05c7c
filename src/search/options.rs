//! The caller's choices for a search: the algorithm, the move order, the bound, and tracing.

use super::{Heuristic, Weight};
use crate::puzzle::{Cost, MoveOrder};
use std::num::NonZeroUsize;

/// How to find a solution. Each algorithm holds just the settings that it uses.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest way to the shortest solution that comes first in the
    /// [move order](Options::order). It uses a full table (the best moves of every board) where
    /// the shape has one, and otherwise IDA* on all the solver's threads, with the best available
    /// heuristic.
    #[default]
    Auto,
    /// `Auto` with a chosen heuristic, which is used only for shapes that have no full table. Other
    /// crates can make this variant only through `Auto.with_heuristic`.
    #[doc(hidden)]
    #[non_exhaustive]
    AutoWith { heuristic: Heuristic },
    /// Breadth-first search. Of the shortest solutions, it finds the one that sorts first in the
    /// [move order](Options::order), `udlr` by default. It stores every board that it reaches.
    Bfs,
    /// Uniform-cost search, which is Dijkstra's algorithm. It finds a solution of the least
    /// [cost](Options::cost). If every move costs 1, it expands what [`Bfs`](Self::Bfs) does.
    Ucs,
    /// Breadth-first search from both ends. It finds a shortest solution.
    Bibfs,
    /// Depth-first search. Its solutions often have many thousands of moves. It expands no board
    /// twice, unless [`Options::max_moves`] bounds its depth.
    Dfs,
    /// Iterative deepening. It finds the same shortest solution as [`Bfs`](Self::Bfs), but stores
    /// only the current path.
    Iddfs,
    /// Breadth-first search that keeps, at each depth, only the boards that tie for the lowest
    /// estimate. It may drop every path to the goal, and then gives up.
    LayerBest {
        /// The heuristic whose estimate decides which boards are kept.
        heuristic: Heuristic,
    },
    /// Greedy best-first search. It expands few boards, and its solutions are long.
    Greedy {
        /// The heuristic that guides the search.
        heuristic: Heuristic,
    },
    /// A*. It finds a shortest solution if the weight is at most 1, and stores every board.
    AStar {
        /// The heuristic that guides the search. No board is expanded twice, so a custom heuristic
        /// must be consistent to give a shortest solution.
        heuristic: Heuristic,
        /// The factor on the heuristic's estimate.
        weight: Weight,
    },
    /// IDA* on one thread. If the weight is at most 1, it finds the same shortest solution as
    /// [`Bfs`](Self::Bfs). It stores only the current path.
    IdaStar {
        /// The heuristic that guides the search. A custom heuristic must be admissible to give a
        /// shortest solution.
        heuristic: Heuristic,
        /// The factor on the heuristic's estimate.
        weight: Weight,
    },
    /// Solves a row at a time, as a person does. It is quick on any shape, and its solutions are
    /// far from the shortest.
    Rows,
    /// Beam search. It finds a short solution on any shape and goal, and reports a lower bound in
    /// [`at_least`](crate::Report::at_least). At a [limit](crate::Limits), or when it is cancelled,
    /// it returns the best solution that it has. So it gives up only if that solution is longer
    /// than [`Options::max_moves`].
    ///
    /// ```
    /// use eight::{Algorithm, Goal, Options, RandomBoards, Solver};
    /// use std::num::NonZero;
    ///
    /// let (solver, goal) = (Solver::new(), Goal::Last.board("8x8".parse()?));
    /// let start = RandomBoards::builder(&goal, 1).build(&solver)?.next().unwrap()?;
    ///
    /// let options = Options::new().algorithm(Algorithm::Beam { width: NonZero::new(1000) });
    /// let report = solver.search(&start, &goal, &options)?;
    /// let (length, at_least) = (report.moves().unwrap().len(), report.at_least.unwrap());
    /// assert!(at_least < length && length < 2 * at_least && !report.is_shortest());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Beam {
        /// Roughly how many boards the beam keeps at each depth. The same width and limits give the
        /// same solution on any number of threads.
        ///
        /// With `None` and a [time limit](crate::Limits::time), the search improves its solution on
        /// every thread until the time is up or the solution is proven shortest. With `None` and no
        /// time limit, it picks a width at which a random board of the shape takes about a second.
        width: Option<NonZeroUsize>,
    },
    /// A plain beam search that a custom heuristic guides. Unlike `Beam`, it may give up. Other
    /// crates can make this variant only through `Beam.with_heuristic`.
    #[doc(hidden)]
    #[non_exhaustive]
    BeamWith { heuristic: Heuristic, width: Option<NonZeroUsize> },
}

impl Algorithm {
    /// Returns this algorithm with the given heuristic, or `None` if it takes no heuristic.
    /// [`Auto`](Self::Auto) uses the heuristic only for shapes that have no full table of best
    /// moves.
    ///
    /// [`Beam`](Self::Beam) has a score of its own, and takes only a custom heuristic. It is then
    /// one plain beam search, which keeps the boards with the lowest estimates at each depth. Its
    /// default width is 1,000, and it gives up at a limit or a dead end.
    pub fn with_heuristic(&self, heuristic: Heuristic) -> Option<Self> {
        match *self {
            Self::Auto | Self::AutoWith { .. } => Some(Self::AutoWith { heuristic }),
            Self::LayerBest { .. } => Some(Self::LayerBest { heuristic }),
            Self::Greedy { .. } => Some(Self::Greedy { heuristic }),
            Self::AStar { weight, .. } => Some(Self::AStar { heuristic, weight }),
            Self::IdaStar { weight, .. } => Some(Self::IdaStar { heuristic, weight }),
            Self::Beam { width } | Self::BeamWith { width, .. } => {
                matches!(heuristic, Heuristic::Custom(_))
                    .then_some(Self::BeamWith { heuristic, width })
            }
            _ => None,
        }
    }

    /// Returns this algorithm with the given weight, or `None` if it takes no weight.
    pub fn with_weight(&self, weight: Weight) -> Option<Self> {
        match self.clone() {
            Self::AStar { heuristic, .. } => Some(Self::AStar { heuristic, weight }),
            Self::IdaStar { heuristic, .. } => Some(Self::IdaStar { heuristic, weight }),
            _ => None,
        }
    }

    /// Returns this algorithm with the given width, or `None` if it is not a beam search.
    pub fn with_width(&self, width: NonZeroUsize) -> Option<Self> {
        let width = Some(width);
        match self.clone() {
            Self::Beam { .. } => Some(Self::Beam { width }),
            Self::BeamWith { heuristic, .. } => Some(Self::BeamWith { heuristic, width }),
            _ => None,
        }
    }

    /// Whether this algorithm follows [`Options::goal_test`].
    pub fn takes_goal_test(&self) -> bool {
        matches!(self, Self::Bfs | Self::Dfs)
    }

    /// Returns the heuristic that was chosen for this algorithm, if any.
    pub fn heuristic(&self) -> Option<&Heuristic> {
        match self {
            Self::AutoWith { heuristic }
            | Self::LayerBest { heuristic }
            | Self::Greedy { heuristic }
            | Self::AStar { heuristic, .. }
            | Self::IdaStar { heuristic, .. }
            | Self::BeamWith { heuristic, .. } => Some(heuristic),
            Self::Auto
            | Self::Bfs
            | Self::Ucs
            | Self::Bibfs
            | Self::Dfs
            | Self::Iddfs
            | Self::Rows
            | Self::Beam { .. } => None,
        }
    }

    pub(crate) fn has_custom_heuristic(&self) -> bool {
        matches!(self.heuristic(), Some(Heuristic::Custom(_)))
    }

    /// Whether this algorithm looks at [`Options::cost`]. The others count moves.
    pub(crate) fn weighs_costs(&self) -> bool {
        self.uses_full_tables()
            || matches!(self, Self::Ucs | Self::AStar { .. } | Self::IdaStar { .. })
    }

    /// Whether this algorithm answers from a full table (the best moves of every board) when the
    /// shape has one, instead of searching.
    pub(crate) fn uses_full_tables(&self) -> bool {
        matches!(self, Self::Auto | Self::AutoWith { .. })
    }

    /// Whether this algorithm stores so many boards that it may fill the memory limit.
    #[cfg(any(test, feature = "judge"))]
    pub(crate) fn stores_boards(&self) -> bool {
        !self.uses_full_tables() && !matches!(self, Self::Iddfs | Self::IdaStar { .. } | Self::Rows)
    }
}

/// When [`Algorithm::Bfs`] and [`Algorithm::Dfs`] test whether a board is the goal. Textbooks
/// differ on this. It changes the counts of work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GoalTest {
    /// When the board leaves the frontier, to be expanded.
    #[default]
    Expansion,
    /// As soon as the board is generated from its parent.
    Generation,
}

/// The options of [`Solver::search`](crate::Solver::search): which solution is wanted, and how to
/// find it.
///
/// The default is the shortest solution that sorts first when the moves are ordered `udlr` (up,
/// down, left, right), found in the fastest way.
///
/// ```
/// use eight::{Algorithm, Heuristic, Options, Weight};
///
/// let heuristic = Heuristic::LinearConflict;
/// let options = Options::new()
///     .algorithm(Algorithm::AStar { heuristic, weight: Weight::new(1.5)? })
///     .order("dlru".parse()?)
///     .max_moves(40);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) algorithm: Algorithm,
    pub(crate) order: MoveOrder,
    pub(crate) max_moves: Option<usize>,
    pub(crate) cost: Cost,
    pub(crate) goal_test: GoalTest,
    pub(crate) traces: bool,
}

impl Options {
    /// Returns the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the algorithm that finds the solution.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Sets the order in which moves are tried, which breaks ties between shortest solutions. With
    /// `udlr`, for example, a solution that begins `dr` wins over one that begins `rd`.
    pub fn order(self, order: MoveOrder) -> Self {
        Self { order, ..self }
    }

    /// Sets the length of the longest solution to look for, or `None` for any length.
    ///
    /// An algorithm that rules out every solution that short reports
    /// [`TooLong`](crate::Outcome::TooLong). An algorithm that cannot, such as `Greedy`, gives up
    /// instead, even if [`at_least`](crate::Report::at_least) is above the bound.
    pub fn max_moves(self, max: impl Into<Option<usize>>) -> Self {
        Self { max_moves: max.into(), ..self }
    }

    /// Sets what a move costs. A *shortest* solution is then one of the least total cost.
    ///
    /// `Auto`, `Ucs`, `AStar` and `IdaStar` find such a solution, and give up if it has more than
    /// [`max_moves`](Self::max_moves) moves. The heuristics that add up a figure for each tile
    /// multiply it by the tile's cost.
    ///
    /// ```
    /// use eight::{Board, Cost, Goal, Options, Solver};
    ///
    /// let start: Board = "867254301".parse()?;
    /// let options = Options::new().cost(Cost::Tile);
    /// let report = Solver::new().search(&start, &Goal::Last.board(start.shape()), &options)?;
    /// assert_eq!(Cost::Tile.of_path(&start, report.moves().unwrap()), 136);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cost(self, cost: Cost) -> Self {
        Self { cost, ..self }
    }

    /// Sets when `Bfs` and `Dfs` test for the goal. Other algorithms ignore it.
    pub fn goal_test(self, goal_test: GoalTest) -> Self {
        Self { goal_test, ..self }
    }

    /// Sets whether the solver's [listener](crate::SolverBuilder::listener) gets
    /// [an event](crate::Event::Expanding) for each expanded board.
    ///
    /// A traced search stays on one thread. So a long search by [`Auto`](Algorithm::Auto) has
    /// slightly different counts when it is traced.
    ///
    /// ```
    /// use eight::{Algorithm, Event, Goal, Options, Shape, Solver};
    ///
    /// let solver = Solver::builder().listener(|event| {
    ///     if let Event::Expanding { board, g, .. } = event {
    ///         println!("{board} after {g} moves");
    ///     }
    /// });
    /// let options = Options::new().algorithm(Algorithm::Bfs).trace(true);
    /// solver.build().search(&"123405786".parse()?, &Goal::Last.board(Shape::EIGHT), &options)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn trace(self, traces: bool) -> Self {
        Self { traces, ..self }
    }

    /// Whether every solution that these options find is guaranteed to be a shortest one, which is
    /// one of the least cost.
    pub(crate) fn proves_shortest(&self) -> bool {
        use Algorithm::*;
        match &self.algorithm {
            algorithm if algorithm.has_custom_heuristic() => false,
            Auto | AutoWith { .. } | Ucs => true,
            Bfs | Bibfs | Iddfs => self.cost == Cost::Unit,
            AStar { weight, .. } | IdaStar { weight, .. } => *weight <= Weight::ONE,
            Dfs | LayerBest { .. } | Greedy { .. } | Rows | Beam { .. } | BeamWith { .. } => false,
        }
    }
}
