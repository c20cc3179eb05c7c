//! Moves, sets of moves, and the order that decides between equally short solutions.

use super::ValueError;
use std::fmt;
use std::str::FromStr;

/// One step of the blank. It prints as `u`, `d`, `l` or `r`, which is also its name with serde. An
/// iterator of moves can be collected into a `String`.
///
/// ```
/// use eight::Move;
///
/// let moves: Vec<Move> = "uR".chars().map(Move::try_from).collect::<Result<_, _>>()?;
/// assert_eq!(moves, [Move::Up, Move::Left.opposite()]);
/// assert_eq!(String::from_iter(moves), "ur");
/// assert!(Move::try_from('x').is_err());
/// # Ok::<(), eight::ValueError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Move {
    /// The blank moves to the row above.
    #[serde(rename = "u")]
    Up,
    /// The blank moves to the row below.
    #[serde(rename = "d")]
    Down,
    /// The blank moves to the column on its left.
    #[serde(rename = "l")]
    Left,
    /// The blank moves to the column on its right.
    #[serde(rename = "r")]
    Right,
}

impl Move {
    /// Every move, in the order `udlr`.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// Returns the move that undoes this one. That is also the direction in which the tile slides.
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub(crate) fn letter(self) -> u8 {
        b"udlr"[self as usize]
    }

    /// Parses one of the lower-case ASCII letters `u`, `d`, `l` and `r`.
    pub(crate) fn from_letter(letter: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|step| step.letter() == letter)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(self.letter()).fmt(f)
    }
}

impl TryFrom<char> for Move {
    type Error = ValueError;

    /// Parses `u`, `d`, `l` or `r`, in upper or lower case.
    fn try_from(found: char) -> Result<Self, ValueError> {
        let letter = u8::try_from(found.to_ascii_lowercase()).ok();
        letter.and_then(Self::from_letter).ok_or_else(|| {
            ValueError::new(format!("{found:?} is not a move; the moves are u, d, l and r"))
        })
    }
}

impl From<Move> for char {
    fn from(step: Move) -> Self {
        step.letter().into()
    }
}

impl FromIterator<Move> for String {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        moves.into_iter().map(char::from).collect()
    }
}

impl<'a> FromIterator<&'a Move> for String {
    fn from_iter<I: IntoIterator<Item = &'a Move>>(moves: I) -> Self {
        moves.into_iter().copied().collect()
    }
}

/// A subset of the four moves. It prints as their letters, in the order `udlr`.
///
/// ```
/// use eight::{Move, MoveSet};
///
/// let moves: MoveSet = [Move::Right, Move::Up].into_iter().collect();
/// assert!(moves.contains(Move::Up) && !moves.contains(Move::Left));
/// assert_eq!((moves.len(), moves.to_string()), (2, "ur".to_owned()));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct MoveSet(
    /// One bit for each move: bits 0 to 3 are up, down, left and right.
    pub(crate) u8,
);

impl MoveSet {
    /// Returns the set that holds just `step`.
    pub(crate) fn only(step: Move) -> Self {
        Self(1 << step as u8)
    }

    /// Whether the set holds `step`.
    pub fn contains(self, step: Move) -> bool {
        self.0 & Self::only(step).0 != 0
    }

    /// Returns whether the set holds each of the moves `udlr`.
    ///
    /// ```
    /// use eight::{Move, MoveSet};
    ///
    /// let moves = MoveSet::from_iter([Move::Up, Move::Left]);
    /// assert_eq!(moves.flags(), [true, false, true, false]);
    /// ```
    #[inline]
    pub fn flags(self) -> [bool; 4] {
        // The product holds four copies of the bits, 7 places apart, so bit n of one copy lands at
        // the bottom of byte n. Over many sets, this is twice as fast as four tests.
        (u32::from(self.0) * 0x0020_4081).to_le_bytes().map(|byte| byte & 1 == 1)
    }

    /// The number of moves in the set.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no move.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Iterates over the moves in the set, in the order `udlr`.
    pub fn iter(self) -> impl Iterator<Item = Move> + Clone {
        Move::ALL.into_iter().filter(move |&step| self.contains(step))
    }
}

impl FromIterator<Move> for MoveSet {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().fold(0, |bits, step| bits | Self::only(step).0))
    }
}

impl fmt::Debug for MoveSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl fmt::Display for MoveSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().collect::<String>())
    }
}

/// The order in which moves are tried. When a board has several shortest solutions, this order
/// decides which one comes first: under `udlr`, `dr` comes before `rd`.
///
/// The default is `udlr`.
///
/// ```
/// use eight::{Move::*, MoveOrder};
///
/// assert_eq!("dlru".parse(), MoveOrder::new([Down, Left, Right, Up]));
/// assert!("uudl".parse::<MoveOrder>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveOrder(pub(crate) [Move; 4]);

const NOT_AN_ORDER: &str = "an order has each of u, d, l and r once, such as dlru";

impl MoveOrder {
    /// Creates an order from its moves, first to last. Fails unless each move appears once.
    pub fn new(moves: [Move; 4]) -> Result<Self, ValueError> {
        (MoveSet::from_iter(moves).len() == 4)
            .then_some(Self(moves))
            .ok_or(ValueError::new(NOT_AN_ORDER))
    }

    /// The four moves, first to last.
    pub fn moves(self) -> [Move; 4] {
        self.0
    }

    /// Iterates over the members of `moves`, in this order.
    pub(crate) fn sorted(self, moves: MoveSet) -> impl Iterator<Item = Move> {
        self.0.into_iter().filter(move |&step| moves.contains(step))
    }

    /// Returns the member of `moves` that comes first in this order, or `None` if the set is empty.
    pub(crate) fn first(self, moves: MoveSet) -> Option<Move> {
        self.sorted(moves).next()
    }
}

impl Default for MoveOrder {
    fn default() -> Self {
        Self(Move::ALL)
    }
}

impl fmt::Display for MoveOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_iter(self.0))
    }
}

impl FromStr for MoveOrder {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let moves: Option<Vec<Move>> = text.chars().map(|letter| letter.try_into().ok()).collect();
        Self::new(
            moves.and_then(|moves| moves.try_into().ok()).ok_or(ValueError::new(NOT_AN_ORDER))?,
        )
    }
}
