//! The calls that may need a search. The page runs the slow ones in a worker.

use crate::Result;
use crate::puzzle::Puzzle;
use crate::solver::solver;
use eight::judge::Letters;
use eight::{Algorithm, Heuristic, Limits, Options, Outcome, RandomBoards, Report, SolveErrorKind};
use serde::Serialize;
use std::num::NonZero;
use std::time::Duration;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

const SECOND: Duration = Duration::from_secs(1);
/// The maximum number of cells on which `short` tries an exact search first. Up to this size, a
/// shortest solution is nearly always found quickly.
const MAX_CELLS_FOR_SHORTEST: usize = 16;
/// The number of boards that beam search keeps at each depth when the page compares algorithms.
const TRIAL_BEAM_WIDTH: NonZero<usize> = NonZero::new(100).unwrap();
/// The maximum number of moves that `read_moves` accepts. A limit is needed because a short text,
/// such as `u999999999`, can stand for a huge number of moves.
const MAX_MOVES: usize = 100_000;

/// The result of a search, as the page receives it.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Answer {
    /// The solution, if one was found.
    moves: Option<String>,
    /// A proven lower bound on the length of any solution.
    at_least: usize,
    /// The number of boards that the search expanded.
    expanded: u64,
    /// Why the search gave up, if it did.
    gave_up: Option<String>,
}

fn search(puzzle: &Puzzle, algorithm: Algorithm, limits: Limits) -> Result<Report> {
    Ok(solver(limits).search(&puzzle.start, &puzzle.goal, &Options::new().algorithm(algorithm))?)
}

fn answer(report: &Report) -> Result<Ts<Answer>> {
    let answer = Answer {
        moves: report.moves().map(String::from_iter),
        at_least: report.at_least.unwrap_or(0),
        expanded: report.effort.unwrap_or_default().expanded,
        gave_up: match report.outcome {
            Outcome::GaveUp(cutoff) => Some(cutoff.to_string()),
            _ => None,
        },
    };
    Ok(answer.into_ts()?)
}

/// Answers without searching. Returns a shortest solution if a table has one, and otherwise only a
/// lower bound.
#[wasm_bindgen(js_name = lookUp)]
pub fn look_up(puzzle: Ts<Puzzle>) -> Result<Ts<Answer>> {
    answer(&search(&puzzle.to_rust()?, Algorithm::Auto, Limits::new().nodes(0))?)
}

/// Returns the best solution that can be found in a few seconds. A small board gets two seconds of
/// exact search. If that fails, or the board is larger, it gets one second of beam search.
#[wasm_bindgen]
pub fn short(puzzle: Ts<Puzzle>) -> Result<Ts<Answer>> {
    let puzzle = puzzle.to_rust()?;
    let mut proven = None;
    if puzzle.start.cells().len() <= MAX_CELLS_FOR_SHORTEST {
        let exact = search(&puzzle, Algorithm::Auto, Limits::new().time(2 * SECOND))?;
        if exact.is_shortest() {
            return answer(&exact);
        }
        proven = exact.at_least;
    }
    let mut report = search(&puzzle, Algorithm::Beam { width: None }, Limits::new().time(SECOND))?;
    report.at_least = report.at_least.max(proven);
    answer(&report)
}

/// Returns a shortest solution, however long the search takes.
#[wasm_bindgen]
pub fn shortest(puzzle: Ts<Puzzle>) -> Result<Ts<Answer>> {
    answer(&search(&puzzle.to_rust()?, Algorithm::Auto, Limits::new().nodes(u64::MAX))?)
}

/// Returns the names of the algorithms that the page compares: all of them except `auto`.
#[wasm_bindgen]
pub fn algorithms() -> Vec<String> {
    let classic = Algorithm::ALL.iter().filter(|it| !matches!(it, Algorithm::Auto));
    classic.map(|algorithm| algorithm.name().into()).collect()
}

#[wasm_bindgen]
pub fn heuristics() -> Vec<String> {
    Heuristic::ALL.iter().map(|heuristic| heuristic.name().into()).collect()
}

/// Runs one algorithm for up to a second, for the page's comparison. `heuristic` is used only if
/// the algorithm takes one.
#[wasm_bindgen]
pub fn trial(puzzle: Ts<Puzzle>, algorithm: &str, heuristic: &str) -> Result<Ts<Answer>> {
    let plain: Algorithm = algorithm.parse()?;
    let tuned = plain.with_heuristic(heuristic.parse()?).or(plain.with_width(TRIAL_BEAM_WIDTH));
    let Puzzle { start, goal } = puzzle.to_rust()?;
    let options = Options::new().algorithm(tuned.unwrap_or(plain));
    match solver(Limits::new().time(SECOND)).search(&start, &goal, &options) {
        // The page cannot build the tables of larger boards. That must not stop the other trials.
        Err(error) if matches!(error.kind(), SolveErrorKind::NoPatterns(_)) => {
            let gave_up = Some("the page has patterns only for up to 16 cells".into());
            Ok(Answer { moves: None, at_least: 0, expanded: 0, gave_up }.into_ts()?)
        }
        report => answer(&report?),
    }
}

/// Returns a puzzle with the same goal and a random solvable start. If `distance` is given, the
/// start is exactly that many moves from the goal.
#[wasm_bindgen]
pub fn shuffle(puzzle: Ts<Puzzle>, distance: Option<usize>, seed: u32) -> Result<Ts<Puzzle>> {
    let goal = puzzle.to_rust()?.goal;
    let mut wanted = RandomBoards::builder(&goal, seed.into());
    if let Some(moves) = distance {
        wanted = wanted.distance(moves..=moves);
    }
    let start = wanted.build(&solver(Limits::new()))?.next().expect("boards may repeat")?;
    Ok(Puzzle { start, goal }.into_ts()?)
}

/// Parses moves written as letters, words or runs, and returns them as the blank's letters `udlr`.
/// If `are_the_tiles` is true, the text says which way the tiles slide, so each move is inverted.
#[wasm_bindgen(js_name = readMoves)]
pub fn read_moves(text: &str, are_the_tiles: bool) -> Result<String> {
    let letters = if are_the_tiles { Letters::Tile } else { Letters::Blank };
    let moves = Vec::from_iter(letters.read(text)?.take(MAX_MOVES + 1));
    match moves.len() {
        ..=MAX_MOVES => Ok(String::from_iter(moves)),
        _ => Err(JsError::new(&format!("the page follows at most {MAX_MOVES} moves"))),
    }
}

/// Finds the first of `moves` that is illegal or leaves every shortest solution. The search gives
/// up after three seconds.
#[wasm_bindgen(js_name = firstDetour)]
pub fn first_detour(puzzle: Ts<Puzzle>, moves: &str) -> Result<Ts<Detour>> {
    let Puzzle { start, goal } = puzzle.to_rust()?;
    let moves = Letters::Blank.read(moves)?;
    let found =
        solver(Limits::new().time(3 * SECOND)).first_detour(&start, &goal, &Vec::from_iter(moves));
    Ok(Detour { is_known: found.is_ok(), index: found.unwrap_or(None) }.into_ts()?)
}

/// The result of looking for the first move that is not on a shortest solution.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Detour {
    /// False if the search gave up before it could tell.
    is_known: bool,
    /// The index of the first move that is not on a shortest solution, if one was found.
    index: Option<usize>,
}
