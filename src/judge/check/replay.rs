//! Plays an answer's path on the start board, whether it is written as moves, tiles or boards.

use super::claim::{Claim, Evidence};
use crate::puzzle::{Board, Move};
use crate::text::{Case, counted};

/// The result of playing a path up to its end, or up to its first illegal move.
pub struct Replay {
    /// The number of moves in the whole path, legal or not.
    pub len: usize,
    /// The moves before the first illegal one, or all of them if none is illegal.
    pub moves: Vec<Move>,
    /// The board after `moves`.
    pub end: Board,
    /// What is wrong with the first illegal move, or `None` if the whole path is legal.
    pub illegal: Option<String>,
}

impl Replay {
    /// Plays the path in `evidence` from `start`. Returns `None` if the evidence is not a path.
    pub fn of(evidence: &Evidence, start: &Board) -> Option<Self> {
        let same = |board: &Board, cells: &[u16]| {
            board.cells().iter().map(|&tile| u16::from(tile)).eq(cells.iter().copied())
        };
        Some(match evidence {
            Evidence::Length(_)
            | Evidence::Cost(_)
            | Evidence::Goal(_)
            | Evidence::Played(_)
            | Evidence::BestNames(_)
            | Evidence::Best(_)
            | Evidence::Expanded(_)
            | Evidence::Generated(_) => return None,
            Evidence::Moves(moves) => Self::follow(start, moves, |board, &step| {
                let leaves =
                    || format!("leaves the board: the blank cannot go {step:?}").to_lowercase();
                board.shape().neighbour(board.blank(), step).map(|_| step).ok_or_else(leaves)
            }),
            Evidence::Tiles(tiles) => Self::follow(start, tiles, |board, &tile| {
                board.move_of_tile(tile).ok_or_else(|| match tile {
                    usize::MAX => "has a leading zero, or is far too large".into(),
                    _ => format!("slides tile {tile}, which is not next to the blank"),
                })
            }),
            Evidence::Boards(boards) if !same(start, &boards[0]) => Self {
                len: boards.len() - 1,
                moves: Vec::new(),
                end: start.clone(),
                illegal: Some("the first board is not the start".into()),
            },
            Evidence::Boards(boards) => Self::follow(start, &boards[1..], |board, cells| {
                let leads_there =
                    |&step: &Move| board.after(step).is_some_and(|next| same(&next, cells));
                Move::ALL
                    .into_iter()
                    .find(leads_there)
                    .ok_or_else(|| format!("is not one slide from {board}"))
            }),
        })
    }

    /// Plays `steps` from `start`. `as_move` turns a step into a legal move on the current board,
    /// or says why it is not one.
    fn follow<T>(
        start: &Board,
        steps: &[T],
        as_move: impl Fn(&Board, &T) -> Result<Move, String>,
    ) -> Self {
        let mut end = start.clone();
        let mut moves = Vec::with_capacity(steps.len());
        let played = steps.iter().try_for_each(|step| {
            let step =
                as_move(&end, step).map_err(|cause| format!("move {} {cause}", moves.len() + 1))?;
            end.slide(step);
            moves.push(step);
            Ok(())
        });
        Self { len: steps.len(), moves, end, illegal: played.err() }
    }

    /// Returns the path's moves if they are legal and end at `goal`, or else the reason why not.
    pub fn solution(self, goal: &Board) -> Result<Vec<Move>, String> {
        match self.illegal {
            Some(cause) => Err(cause),
            None if self.end == *goal => Ok(self.moves),
            None => Err(format!(
                "after {} the path ends at {}, which is not the goal",
                counted(self.len, "move"),
                self.end
            )),
        }
    }
}

/// Returns the moves of the first path in a claim, for `Rejection::moves`. Listed moves are all
/// returned, legal or not. Tiles and boards give only the moves before the first illegal step.
pub fn path(claim: &Claim, case: &Case) -> Option<Vec<Move>> {
    let Claim::Solution(evidence) = claim else { return None };
    evidence.iter().find_map(|evidence| match evidence {
        Evidence::Moves(moves) => Some(moves.clone()),
        _ => Some(Replay::of(evidence, &case.start.board()?)?.moves),
    })
}
