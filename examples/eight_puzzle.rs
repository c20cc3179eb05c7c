//! The whole idea on a page: a solution to HDU 1043 that uses nothing from the engine.
//!
//! Every query has the same goal, and every move can be undone. So instead of searching from each
//! query, search once from the goal, breadth first, and note for every board which moves lead one
//! step nearer. A query is then a walk along those notes.
//!
//!     echo '2 3 4 1 5 x 7 6 8' | cargo run --example eight_puzzle
//!
//! The table built here is the one in `data/3x3.table`, entry for entry.

use std::collections::VecDeque;
use std::io::{self, Read, Write};

/// Row by row, with 0 for the blank.
type Board = [u8; 9];

const GOAL: Board = [1, 2, 3, 4, 5, 6, 7, 8, 0];

/// The blank's moves, numbered 0 to 3. Move `step ^ 1` undoes move `step`.
const LETTERS: [char; 4] = ['u', 'd', 'l', 'r'];

/// Half of the 8! ways to arrange the tiles can reach the goal, wherever the blank is.
const SOLVABLE_PER_BLANK: usize = 40_320 / 2;

fn blank(board: &Board) -> usize {
    board.iter().position(|&cell| cell == 0).expect("a board has a blank")
}

/// The board after a move, unless the blank would leave it.
fn slide(board: &Board, step: usize) -> Option<Board> {
    let from = blank(board);
    let (row, column) = (from / 3, from % 3);
    let to = match LETTERS[step] {
        'u' if row > 0 => from - 3,
        'd' if row < 2 => from + 3,
        'l' if column > 0 => from - 1,
        'r' if column < 2 => from + 1,
        _ => return None,
    };
    let mut next = *board;
    next.swap(from, to);
    Some(next)
}

/// For each tile in reading order, the number of smaller tiles after it: its inversions.
fn inversions(board: &Board) -> Vec<usize> {
    let tiles: Vec<u8> = board.iter().copied().filter(|&cell| cell != 0).collect();
    (0..8).map(|at| tiles[at + 1..].iter().filter(|&&later| later < tiles[at]).count()).collect()
}

/// A sideways move leaves the tiles in their order, and a vertical one takes a tile past two
/// others. So the number of inversions stays even or stays odd, and the goal has none.
fn is_solvable(board: &Board) -> bool {
    inversions(board).iter().sum::<usize>().is_multiple_of(2)
}

/// The Cantor rank: how many arrangements of the tiles come before this one in a dictionary.
///
/// Each smaller tile that could have stood first begins 7! arrangements, each that could have stood
/// second 6!, and so on. For `2 3 4 1 5 7 6 8` that is 1·7! + 1·6! + 1·5! + 1·2! = 5882.
fn rank(board: &Board) -> usize {
    const FACTORIALS: [usize; 8] = [5040, 720, 120, 24, 6, 2, 1, 1];
    inversions(board).iter().zip(FACTORIALS).map(|(smaller, factorial)| smaller * factorial).sum()
}

/// Numbers the solvable boards from 0 to 181,439, with no gaps and no collisions.
///
/// Ranks 2r and 2r + 1 differ by a swap of the last two tiles, so just one of them is solvable,
/// and half the rank is enough.
fn index(board: &Board) -> usize {
    blank(board) * SOLVABLE_PER_BLANK + rank(board) / 2
}

/// The reverse breadth-first search. Bit `step` of a board's entry says that this move leads one
/// step nearer the goal.
pub fn build_table() -> Vec<u8> {
    let mut table = vec![0; 9 * SOLVABLE_PER_BLANK];
    let mut distances: Vec<Option<u8>> = vec![None; table.len()];
    distances[index(&GOAL)] = Some(0);

    // The queue holds nearer boards first, so a board is first seen at its true distance.
    let mut queue = VecDeque::from([(GOAL, 0)]);
    while let Some((board, distance)) = queue.pop_front() {
        for step in 0..4 {
            let Some(next) = slide(&board, step) else { continue };
            let at = index(&next);
            if distances[at].is_none() {
                distances[at] = Some(distance + 1);
                queue.push_back((next, distance + 1));
            }
            // If this move led away from the goal, the way back leads towards it.
            if distances[at] == Some(distance + 1) {
                table[at] |= 1 << (step ^ 1);
            }
        }
    }
    table
}

/// The first shortest solution in the order `udlr`: take the first good move, until the goal.
fn walk(table: &[u8], mut board: Board) -> Option<String> {
    if !is_solvable(&board) {
        return None;
    }
    let mut moves = String::new();
    while board != GOAL {
        let step = table[index(&board)].trailing_zeros() as usize;
        board = slide(&board, step).expect("the table holds only legal moves");
        moves.push(LETTERS[step]);
    }
    Some(moves)
}

/// Nine characters: the digits 1 to 8 and an `x`, in any order.
fn parse(marks: &[char]) -> Option<Board> {
    let cell = |&mark: &char| "x12345678".find(mark).map(|cell| cell as u8);
    let board: Board = marks.iter().map(cell).collect::<Option<Vec<u8>>>()?.try_into().ok()?;
    GOAL.iter().all(|cell| board.contains(cell)).then_some(board)
}

/// Answers every case of the input, one a line.
pub fn answer(input: &str, output: &mut impl Write) -> io::Result<()> {
    let table = build_table();
    let marks: Vec<char> = input.chars().filter(|mark| !mark.is_whitespace()).collect();
    for case in marks.chunks(9) {
        let board = parse(case).ok_or_else(|| io::Error::other("a case is 1 to 8 and an x"))?;
        writeln!(output, "{}", walk(&table, board).as_deref().unwrap_or("unsolvable"))?;
    }
    output.flush()
}

fn main() -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    answer(&input, &mut io::BufWriter::new(io::stdout().lock()))
}
