use std::{fmt, str::FromStr};

/// A step of the blank. It prints as `u`, `d`, `l` or `r`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// To the row above.
    Up,
    /// To the row below.
    Down,
    /// To the column on the left.
    Left,
    /// To the column on the right.
    Right,
}

impl Move {
    /// Every move, in the order `udlr`.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The move that undoes this one, which is also the way that the tile slides.
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub(crate) fn letter(self) -> u8 {
        b"udlr"[self as usize]
    }

    pub(crate) fn from_letter(letter: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|step| step.letter() == letter)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(self.letter()).fmt(f)
    }
}

/// Some of the four moves: bit 0 is up, then down, left and right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MoveSet(pub u8);

impl MoveSet {
    pub fn only(step: Move) -> Self {
        Self(1 << step as u8)
    }

    pub fn contains(self, step: Move) -> bool {
        self.0 & Self::only(step).0 != 0
    }
}

/// The order in which moves are tried, and so which shortest solution comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveOrder(pub [Move; 4]);

impl MoveOrder {
    pub fn first(self, moves: MoveSet) -> Option<Move> {
        self.0.into_iter().find(|&step| moves.contains(step))
    }
}

impl Default for MoveOrder {
    fn default() -> Self {
        Self(Move::ALL)
    }
}

impl FromStr for MoveOrder {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let letters = text.to_ascii_lowercase().into_bytes();
        let moves: Option<Vec<Move>> = letters.into_iter().map(Move::from_letter).collect();
        moves
            .and_then(|moves| <[Move; 4]>::try_from(moves).ok())
            .filter(|moves| Move::ALL.iter().all(|step| moves.contains(step)))
            .map(Self)
            .ok_or("an order has each of u, d, l and r once, such as dlru")
    }
}

/// Whose move a letter names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Letters {
    #[default]
    Blank,
    Tile,
}

impl Letters {
    /// Turns the blank's move into the move as it is written, and back.
    pub fn translate(self, step: Move) -> Move {
        match self {
            Self::Blank => step,
            Self::Tile => step.opposite(),
        }
    }
}
