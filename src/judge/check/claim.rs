//! The parsed form of an answer: what it claims about its case, before the claim is tested.

use super::played::Played;
use crate::puzzle::Move;

/// One thing that an answer says about its solution. Each comes from a placeholder of the template,
/// or from a field of JSON.
#[derive(Clone, Debug)]
pub enum Evidence {
    /// The stated number of moves. It is `usize::MAX` if the number overflows or has a leading
    /// zero.
    Length(usize),
    /// The stated total cost, in a problem whose moves do not all cost 1. Like a length, it is
    /// `usize::MAX` if the number overflows or has a leading zero.
    Cost(usize),
    /// The blank's moves, in order.
    Moves(Vec<Move>),
    /// The tile that each move slides, in order.
    Tiles(Vec<usize>),
    /// The cells of each board along the path, beginning with the start. There is at least one
    /// board. An answer may list millions of cells, so they are kept small: a number too large for
    /// a `u16` is stored as `u16::MAX`, which is no tile.
    Boards(Vec<Vec<u16>>),
    /// The moves that are said to begin a shortest solution, from `{best}`.
    Best(Vec<Move>),
    /// The cells of the board at which the solution is said to end.
    Goal(Vec<u16>),
    /// The moves or the tiles of a puzzle other than the sliding one. They are played as they are
    /// parsed.
    Played(Played),
    /// What `Best` is for a puzzle other than the sliding one: the names of the moves.
    BestNames(Vec<String>),
    /// The number of boards that the program's search is said to have expanded.
    Expanded(usize),
    /// The number of boards that the program's search is said to have generated.
    Generated(usize),
}

/// What an answer says about its case.
#[derive(Clone, Debug)]
pub enum Claim {
    /// The case has no solution, or none within the limit on moves.
    NoSolution,
    /// The case has a solution. The evidence is empty if the answer is a bare yes.
    Solution(Vec<Evidence>),
    /// Parsing has already shown the answer to be false, and the string says why. This happens only
    /// with JSON, as when the answer's `board` is not the case's.
    Untrue(&'static str),
}

/// The result of one way of parsing the start of some text as an answer.
pub struct Reading {
    /// What the answer claims, or `None` if the text does not fit the format.
    pub claim: Option<Claim>,
    /// The length of the answer in bytes. If the text does not fit, it is the length of the part
    /// that does.
    pub len: usize,
}
