//! Parses an answer in the form of `--format json`.

use super::claim::{Claim, Evidence, Reading};
use super::cursor::{Cursor, unrolled};
use super::lenient::runs_in_any_spelling;
use crate::puzzle::{Cost, Grid, Move};
use crate::text::{List, MoveNames, Notation, Piece};

/// The fields of a JSON answer that are checked. Any other field is ignored.
#[derive(serde::Deserialize)]
struct ClaimedJson {
    case: u64,
    board: Option<Vec<u32>>,
    /// A null stands for a cell in which any tile may end.
    goal: Option<Vec<Option<u32>>>,
    size: Option<[usize; 2]>,
    status: String,
    length: Option<usize>,
    moves: Option<String>,
    /// This is judged only if moves differ in cost. Otherwise it is a field of the program's own.
    cost: Option<serde_json::Value>,
}

/// Parses the cursor's first line as a JSON answer. `is_solvable` says whether the case is, if that
/// can be found out.
pub fn reading(cursor: Cursor, is_solvable: impl Fn() -> Option<bool>) -> Reading {
    // Require an object, since serde would also accept an array of the fields' values.
    let line = cursor
        .text
        .split_once('\n')
        .map(|(line, _)| line)
        .filter(|it| it.trim_start().starts_with('{'));
    let answer = line.and_then(|line| serde_json::from_str(line).ok());
    let claim = answer.and_then(|answer| claim(answer, cursor, is_solvable));
    Reading { len: line.filter(|_| claim.is_some()).map_or(0, |line| line.len() + 1), claim }
}

/// Converts a JSON answer to a claim. Returns `None` if it is malformed: it has another case's
/// number, its fields do not fit its status, or its moves cannot be parsed.
fn claim(
    answer: ClaimedJson,
    cursor: Cursor,
    is_solvable: impl Fn() -> Option<bool>,
) -> Option<Claim> {
    let case = cursor.case;
    let size = case.start.size();
    let goal =
        answer.goal.map(|goal| Vec::from_iter(goal.iter().map(|it| it.unwrap_or(Grid::ANY))));
    // Where the goal has open cells, an answer may give the board at which its solution ends.
    let end = goal.filter(|goal| goal != case.goal.cells());
    let may_end = |end: &Vec<u32>| end.len() == size.cells() && cursor.has_arrived(end, usize::MAX);
    let is_other_case = answer.board.is_some_and(|board| board != case.start.cells())
        || end.as_ref().is_some_and(|end| !may_end(end))
        || answer.size.is_some_and(|given| given != [size.rows(), size.cols()]);
    let claim = match (answer.status.as_str(), answer.length, answer.moves) {
        _ if answer.case != case.number => return None,
        ("unsolvable", None, None) if is_solvable() == Some(true) => {
            Claim::Untrue("it says that there is no solution, but the board is solvable")
        }
        ("too-long", None, None) if is_solvable() == Some(false) => {
            Claim::Untrue("the board is unsolvable")
        }
        ("unsolvable" | "too-long", None, None) => Claim::NoSolution,
        ("solved", Some(length), Some(moves)) => {
            let end =
                end.map(|end| end.iter().map(|&it| it.try_into().unwrap_or(u16::MAX)).collect());
            let evidence = [Evidence::Length(length), path(&moves, cursor)?];
            let cost = match answer.cost.filter(|_| cursor.style.cost != Cost::Unit) {
                Some(cost) => Some(Evidence::Cost(cost.as_u64()?.try_into().ok()?)),
                None => None,
            };
            Claim::Solution(
                evidence.into_iter().chain(end.map(Evidence::Goal)).chain(cost).collect(),
            )
        }
        _ => return None,
    };
    Some(if is_other_case {
        Claim::Untrue("its board, goal or size is not the case's")
    } else {
        claim
    })
}

/// Parses the field `moves`.
fn path(moves: &str, cursor: Cursor) -> Option<Evidence> {
    if let Some(rules) = cursor.rules {
        let mut cursor = cursor;
        cursor.text = moves;
        let list = &Piece::List(List::Moves(Notation::Letters), String::new());
        return cursor.variant_list(rules, list, None).filter(|_| cursor.rest().is_empty());
    }
    let written: Vec<Move> = match cursor.is_lenient {
        true => unrolled(&runs_in_any_spelling(moves, &MoveNames::default())?)?,
        false => moves.bytes().map(Move::from_letter).collect::<Option<_>>()?,
    };
    Some(Evidence::Moves(
        written.into_iter().map(|it| cursor.style.letters.translate(it)).collect(),
    ))
}
