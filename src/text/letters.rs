use crate::puzzle::Move;

/// Whose move a letter names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Letters {
    /// `u` means that the blank goes up.
    #[default]
    Blank,
    /// `u` means that a tile slides up.
    Tile,
}

impl Letters {
    /// Turns the blank's move into the move as it is written, and back.
    pub(crate) fn translate(self, step: Move) -> Move {
        match self {
            Self::Blank => step,
            Self::Tile => step.opposite(),
        }
    }
}
