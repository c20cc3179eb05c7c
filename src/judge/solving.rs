//! A problem's calls on single cases, for any puzzle.

use super::Problem;
use crate::puzzle::{Cost, Grid, Pair, Size};

use crate::solver::labels::{AnswerSlot, Answers, Errors, Labels};
use crate::solver::{SolveError, SolveErrorKind, Solver};
use crate::text::{Case, Notation, ParseBoardError, describe_flaw, wrong_count};
use crate::variant::{OwnedCells, Session, grid_of};

/// The number of cases that one thread of `Problem::distances` takes at a time.
const CASES_PER_PART: usize = 4096;

/// A shortest solution of one case of a [`Problem`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The name of each move, as `{moves}` writes it.
    pub moves: Vec<String>,
    /// The start, and then the board after each move.
    pub boards: Vec<Grid>,
}

impl Problem {
    /// Returns the first shortest solution of a case, by the problem's moves and in its order.
    /// Returns `None` if there is no solution, or none within the problem's limit on moves.
    ///
    /// The problem keeps the tables that it builds, so keep it for later cases.
    ///
    /// ```
    /// use eight::{Solver, judge::ProblemBuilder};
    ///
    /// let problem = ProblemBuilder::from_toml("moves = 'swap'")?.build()?;
    /// let case = problem.case("2 1 3/4 5 9/7 8 6")?;
    /// let solution = problem.solve(&Solver::new(), &case)?.expect("it is solvable");
    /// assert_eq!(solution.moves, ["1112", "2333"]);
    /// assert_eq!(problem.distance(&Solver::new(), &case)?, Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The search gave up, a table cannot be used, or the boards are too large to be searched.
    ///
    /// # Panics
    ///
    /// May panic if the case comes from a problem with other rules.
    pub fn solve(&self, solver: &Solver, case: &Case) -> Result<Option<Solution>, SolveError> {
        if case.start.is_variant() {
            let owned = OwnedCells::new(&case.start, &case.goal);
            let mut session = Session::new(&self.variant, solver);
            let length = session.solve(owned.cells(), self.options.max_moves, true)?;
            let rules = session.rules(owned.cells());
            let grid = |cells: Vec<u8>| grid_of(rules.size, &cells);
            return Ok(length.map(|_| Solution {
                moves: session.path.iter().map(|&id| rules.step(id).name.clone()).collect(),
                boards: rules.along(&owned.start, &session.path).map(grid).collect(),
            }));
        }
        let (start, goal) = sliding_boards(&case.start, &case.goal)?;
        let report = solver.search(&start, &goal, &self.options)?.finished()?;
        Ok(report.moves().map(|moves| Solution {
            moves: moves
                .iter()
                .map(|&it| self.style.move_name(Notation::Letters, it).into())
                .collect(),
            boards: start.along(moves).map(|board| Grid::from(&board)).collect(),
        }))
    }

    /// Returns the length of the solution that [`solve`](Self::solve) gives, or its total cost if
    /// the problem's moves do not all cost 1. It fails and panics in the same ways.
    pub fn distance(&self, solver: &Solver, case: &Case) -> Result<Option<usize>, SolveError> {
        self.distance_in(&mut Session::new(&self.variant, solver), case)
    }

    fn distance_in(&self, session: &mut Session, case: &Case) -> Result<Option<usize>, SolveError> {
        if self.options.cost == Cost::Unit {
            return distance_within(session, &case.start, &case.goal, self.options.max_moves);
        }
        let (start, goal) = sliding_boards(&case.start, &case.goal)?;
        let report = session.solver.search(&start, &goal, &self.options)?.finished()?;
        Ok(report.moves().map(|moves| self.options.cost.of_path(&start, moves)))
    }

    /// Returns the [`distance`](Self::distance) of each case. Cases that a table answers share the
    /// solver's threads.
    ///
    /// # Errors
    ///
    /// The error is that of the first case that fails, and has that case's
    /// [index](SolveError::index).
    pub fn distances(
        &self,
        solver: &Solver,
        cases: &[Case],
    ) -> Result<Vec<Option<usize>>, SolveError> {
        let (distances, result) = self.find_distances(solver, cases, false);
        result.map(|()| distances)
    }

    /// Finds distances as [`distances`](Self::distances) does, and treats errors as
    /// [`Solver::label_distances`] does.
    pub fn label_distances(&self, solver: &Solver, cases: &[Case]) -> Labels<usize> {
        Labels::by(solver, |keeps_going| self.find_distances(solver, cases, keeps_going))
    }

    fn find_distances<A: AnswerSlot<usize>>(
        &self,
        solver: &Solver,
        cases: &[Case],
        keeps_going: bool,
    ) -> Answers<A> {
        let answer_part = |(nth, (cases, answers)): (usize, (&[Case], &mut [A]))| {
            let session = &mut Session::new(&self.variant, solver);
            let mut errors = Errors::new(keeps_going);
            let indices = nth * CASES_PER_PART..;
            let result =
                cases.iter().zip(answers).zip(indices).try_for_each(|((case, answer), index)| {
                    let found = match solver.limits().is_cancelled() {
                        true => Err(SolveError::cancelled()),
                        false => self.distance_in(session, case),
                    };
                    errors
                        .check(found.map(|it| *answer = it.into()).map_err(|error| error.at(index)))
                });
            errors.end(result)
        };
        // A variant's long search may fill the memory, so such searches take turns. The first case
        // stands for all.
        let is_quick = |case: &Case| {
            Session::new(&self.variant, solver)
                .is_quick(OwnedCells::new(&case.start, &case.goal).cells())
        };
        let is_slow = cases.first().is_some_and(|case| case.start.is_variant() && !is_quick(case));
        let scheduler =
            if is_slow { crate::scheduler::Scheduler::alone() } else { solver.scheduler() };
        let mut answers = vec![A::default(); cases.len()];
        let parts = cases.chunks(CASES_PER_PART).zip(answers.chunks_mut(CASES_PER_PART));
        let mut errors = Errors::new(keeps_going);
        let result = scheduler.run(parts.enumerate(), &answer_part, |result| errors.check(result));
        (answers, errors.end(result))
    }

    /// Makes a case from numbers, as [`case`](Self::case) does from text. They are the tiles of its
    /// board row by row, with 0 for a blank. If each case has its own goal, that follows, and may
    /// hold [`Grid::ANY`]. Without a `size`, the boards have the problem's, or else are a square or
    /// a row.
    ///
    /// # Errors
    ///
    /// The numbers are not a case of this size, or the problem has another size.
    pub fn case_from_cells(
        &self,
        size: Option<Size>,
        cells: &[u32],
    ) -> Result<Case, ParseBoardError> {
        let syntax = &self.syntax;
        let rules = syntax.alphabet.boards;
        let len = cells.len() / syntax.boards_per_case();
        let square = || Size::square(len).filter(|_| !rules.is_row);
        let row = || Size::new(1, len).ok().filter(|_| rules.is_variant);
        let size = size.or(syntax.size).or_else(square).or_else(row).unwrap_or(Size::EIGHT);
        syntax.check_size(size, "the board").map_err(ParseBoardError)?;
        if rules.is_row && size.rows() > 1 {
            return Err(ParseBoardError(
                format!("a board is one row, but this one is {size}").into(),
            ));
        }
        let names = syntax.alphabet.names().len() as u32;
        let highest = if rules.repeats && names > 0 { names } else { u32::MAX };
        let grid = |cells: &[u32]| match rules.is_variant || cells.contains(&Grid::ANY) {
            _ if cells.len() != size.cells() => {
                Err(ParseBoardError(wrong_count(cells.len(), size)))
            }
            _ if cells.iter().any(|&tile| tile != Grid::ANY && tile > highest) => {
                Err(ParseBoardError(
                    format!("the tiles have {highest} names, so none is higher").into(),
                ))
            }
            true => (rules.grid(size, cells.into()))
                .map_err(|flaw| ParseBoardError(describe_flaw(flaw, size, &syntax.alphabet))),
            false => Grid::from_cells(size, cells),
        };
        let (board, goal) = cells.split_at(len);
        let board = grid(board)?;
        let goal = syntax.has_goal_per_case().then(|| grid(goal)).transpose()?;
        let (start, goal) = match goal {
            goal if board.is_variant() || goal.as_ref().is_some_and(Grid::is_variant) => {
                syntax.variant_case(board, goal).map_err(ParseBoardError)?
            }
            goal => (board, goal.or_else(|| syntax.goal(size)).expect("it has one or the other")),
        };
        Ok(Case { number: 1, start, goal })
    }

    /// Whether each case gives its own goal after its start, as with `--goal input`.
    pub fn has_goal_per_case(&self) -> bool {
        self.syntax.has_goal_per_case()
    }

    /// Returns the distance from `start` to `goal`, whatever the problem's limit on moves.
    pub(crate) fn distance_between(
        &self,
        solver: &Solver,
        start: &Grid,
        goal: &Grid,
    ) -> Result<Option<usize>, SolveError> {
        distance_within(&mut Session::new(&self.variant, solver), start, goal, None)
    }

    /// Whether `start` can reach `goal`. A variant needs its table or a search to tell.
    pub(crate) fn is_solvable(
        &self,
        solver: &Solver,
        start: &Grid,
        goal: &Grid,
    ) -> Result<bool, SolveError> {
        if !start.is_variant() {
            return Ok(start.can_reach(goal));
        }
        Ok(self.distance_between(solver, start, goal)?.is_some())
    }
}

/// Returns the distance of a case of any puzzle, or `None` if it is not within `max_moves`.
fn distance_within(
    session: &mut Session,
    start: &Grid,
    goal: &Grid,
    max_moves: Option<usize>,
) -> Result<Option<usize>, SolveError> {
    if start.is_variant() {
        return session.solve(OwnedCells::new(start, goal).cells(), max_moves, false);
    }
    let (start, goal) = sliding_boards(start, goal)?;
    let moves =
        session.solver.shortest_within(&start, &goal, max_moves, &mut session.solver.budget()?)?;
    Ok(moves.map(|moves| moves.len()))
}

fn sliding_boards(start: &Grid, goal: &Grid) -> Result<Pair, SolveError> {
    start.board().zip(goal.board()).ok_or_else(|| SolveErrorKind::Unsearchable(start.size()).into())
}
