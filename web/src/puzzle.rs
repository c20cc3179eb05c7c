//! The calls that need no search: parsing a board, playing moves, and testing solvability by
//! parity.

use crate::Result;
use eight::judge::{Case, GoalSource, Letters, Problem};
use eight::{Board, BoardError, Goal, Move, ParityProof, ParseBoardError, Shape};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A start board and its goal.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Puzzle {
    #[tsify(type = "number[][]")]
    pub start: Board,
    #[tsify(type = "number[][]")]
    pub goal: Board,
}

impl Puzzle {
    /// Converts a case to a puzzle. Returns `None` if its boards have more than 256 cells, and so
    /// are too large to solve.
    pub fn of(case: &Case) -> Option<Self> {
        Some(Self { start: case.start.board()?, goal: case.goal.board()? })
    }

    /// Parses one case, with the given shape and goal if there are any. Panics if `goal` is a board
    /// that does not have the given shape.
    fn read(text: &str, shape: Option<Shape>, goal: Option<GoalSource>) -> Parsed<Self> {
        let mut problem = Problem::builder();
        if let Some(shape) = shape {
            problem = problem.size(shape);
        }
        if let Some(goal) = goal {
            problem = problem.goal(goal);
        }
        let case = problem.build().expect("the goal fits").case(text)?;
        Ok(Self::of(&case).expect("this problem asks for solutions"))
    }
}

type Parsed<T> = std::result::Result<T, ParseBoardError>;

/// Words an error in a board for the page, with no advice to change a setting that the page lacks.
fn unreadable(error: ParseBoardError) -> JsError {
    let has_bad_tile = matches!(
        error.board_error(),
        Some(BoardError::Repeated { .. } | BoardError::NoSuchTile { .. })
    );
    let advice = if has_bad_tile {
        ""
    } else {
        "; write one board, with / between its rows, as in 1 2 3/4 0 5"
    };
    JsError::new(&format!("{error:#}{advice}"))
}

/// Returns the named goal (last, first or snail) that equals this board, if there is one.
fn named_goal(goal: &Board) -> Option<Goal> {
    Goal::ALL.iter().copied().find(|named| named.board(goal.shape()) == *goal)
}

/// Parses a puzzle. `board` is text in any form that the reader accepts, and `goal` is a goal's
/// name or another board.
#[wasm_bindgen]
pub fn read(board: &str, goal: &str) -> Result<Ts<Puzzle>> {
    let start: Board = board.parse().map_err(unreadable)?;
    let size = start.shape().into();
    let goal = GoalSource::read(goal, Some(size))
        .map_err(unreadable)?
        .grid(size)
        .and_then(|goal| goal.board());
    let goal =
        goal.ok_or_else(|| JsError::new("the goal must be a name, or a whole board with no ?"))?;
    Ok(Puzzle { start, goal }.into_ts()?)
}

/// Parses pasted text as a puzzle. The result keeps the size and the goal of `old`, unless the text
/// shows a different size or goal.
#[wasm_bindgen]
pub fn paste(text: &str, old: Ts<Puzzle>) -> Result<Ts<Puzzle>> {
    let old = old.to_rust()?.goal;
    let with = |text: &str, shape: Option<Shape>| {
        let goal = named_goal(&old).map(GoalSource::from).or(shape.map(|_| old.clone().into()));
        Puzzle::read(text, shape, goal).or_else(|_| Puzzle::read(text, shape, None))
    };
    let pasted = with(text, Some(old.shape())).or_else(|first_error| {
        // The text does not parse at the old size, so try it at any size. If that fails only on the
        // number of cells, the text probably shows no size. A first error that names a bad tile is
        // then the more useful one.
        with(text, None).map_err(|error| match (first_error.board_error(), error.board_error()) {
            (
                Some(BoardError::Repeated { .. } | BoardError::NoSuchTile { .. }),
                Some(BoardError::CellCount { .. }),
            ) => first_error,
            _ => error,
        })
    });
    // In a file, two lines of four may begin a 4x4 board. Pasted text is complete, so they are a
    // 2x4 board: each line is a whole row.
    let rows = Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty())).join("/");
    let pasted = pasted.or_else(|error| with(&rows, None).map_err(|_| error));
    Ok(pasted.map_err(unreadable)?.into_ts()?)
}

/// Returns a solved puzzle of a size such as `3x4`. It keeps the goal of `old` if that has a name
/// or the same size, and otherwise uses the goal `last`.
#[wasm_bindgen]
pub fn resize(size: &str, old: Ts<Puzzle>) -> Result<Ts<Puzzle>> {
    let (shape, old) = (size.parse()?, old.to_rust()?.goal);
    let goal = if old.shape() == shape {
        old
    } else {
        named_goal(&old).unwrap_or(Goal::Last).board(shape)
    };
    Ok(Puzzle { start: goal.clone(), goal }.into_ts()?)
}

#[wasm_bindgen(js_name = goalNames)]
pub fn goal_names() -> Vec<String> {
    Goal::ALL.iter().map(|goal| goal.name().into()).collect()
}

/// Returns the name of the puzzle's goal, or `undefined` if the goal has no name.
#[wasm_bindgen(js_name = goalName)]
pub fn goal_name(puzzle: Ts<Puzzle>) -> Result<Option<String>> {
    Ok(named_goal(&puzzle.to_rust()?.goal).map(|goal| goal.name().into()))
}

/// The result of playing moves on a puzzle.
#[derive(Serialize, Tsify)]
pub struct Played {
    /// The puzzle after the moves were played.
    puzzle: Puzzle,
    /// The tile that each move slid. The list stops before the first illegal move.
    tiles: Vec<u8>,
}

/// Plays moves from the puzzle's start, and stops before the first illegal one.
#[wasm_bindgen]
pub fn play(puzzle: Ts<Puzzle>, moves: &str) -> Result<Ts<Played>> {
    let mut puzzle = puzzle.to_rust()?;
    let tiles = Letters::Blank.read(moves)?.map_while(|step| puzzle.start.slide(step)).collect();
    Ok(Played { puzzle, tiles }.into_ts()?)
}

/// Returns the moves that slide `tile` one cell towards the blank, along with any tiles between
/// them. The result is empty if the tile is in neither the blank's row nor its column.
///
/// For example, pushing tile 1 in the row `1 2 0` takes the moves `ll`, and leaves `0 1 2`.
#[wasm_bindgen]
pub fn push(puzzle: Ts<Puzzle>, tile: u8) -> Result<String> {
    let start = puzzle.to_rust()?.start;
    let run = |step: Move| {
        let mut board = start.clone();
        let between = std::iter::from_fn(|| board.slide(step)).position(|slid| slid == tile)?;
        Some(step.to_string().repeat(between + 1))
    };
    Ok(Move::ALL.into_iter().find_map(run).unwrap_or_default())
}

/// Why a board cannot reach its goal, and what the user can change.
#[derive(Serialize, Tsify)]
pub struct Unsolvable {
    /// The proof by parity, as text for the user.
    proof: String,
    /// Two tiles whose exchange would make the board solvable.
    swap: [u8; 2],
    /// The named goals that the board can reach.
    goals: Vec<&'static str>,
}

/// Explains why the puzzle is unsolvable. Returns `undefined` if it is solvable.
#[wasm_bindgen]
pub fn unsolvable(puzzle: Ts<Puzzle>) -> Result<Option<Ts<Unsolvable>>> {
    let Puzzle { start, goal } = puzzle.to_rust()?;
    let Some(proof) = ParityProof::new(&start, &goal) else { return Ok(None) };
    let reached = Goal::ALL.iter().filter(|goal| start.can_reach(&goal.board(start.shape())));
    let goals = reached.map(|goal| goal.name()).collect();
    Ok(Some(Unsolvable { proof: proof.to_string(), swap: proof.swap, goals }.into_ts()?))
}
