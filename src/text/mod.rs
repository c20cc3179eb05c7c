//! Text in and out: bytes to lines, lines to words, words to cells, cells to cases, and answers by
//! template.

pub(crate) mod alphabet;
mod board;
mod cells;
mod columns;
mod error;
mod guess;
mod label;
mod lines;
mod names;
mod phrase;
mod reader;
mod rows;
mod suspect;
mod syntax;
#[cfg(all(test, feature = "judge"))]
mod tests;
mod title;
mod words;

pub(crate) use alphabet::Alphabet;
pub use board::ParseBoardError;
pub(crate) use board::{parse_case, parse_grid};
pub use columns::{Columns, ColumnsError};
pub use error::InputError;
pub(crate) use error::{Cause, Hint};
pub(crate) use lines::{End, Line, Lines};
pub use names::UnknownName;
pub(crate) use phrase::{brief, counted, excerpt, excerpt_around};
pub(crate) use reader::{Item, Reader, RestingState, Trial};
pub(crate) use syntax::Syntax;
pub use syntax::{Case, GoalSource, Header};
pub(crate) use words::MOST_CELLS_BY_DIGIT;

// Reading a board is always there. Reading files and writing answers come with the feature.
#[cfg(feature = "judge")]
mod answer;
#[cfg(feature = "judge")]
mod decode;
#[cfg(feature = "judge")]
mod format;
#[cfg(feature = "judge")]
mod notation;
#[cfg(feature = "judge")]
mod template;

#[cfg(feature = "judge")]
pub(crate) use {
    answer::{Answer, Style},
    decode::decoded,
    notation::{Notation, parse_runs, separates_moves},
    template::{List, Piece},
};
#[cfg(feature = "judge")]
pub use {
    format::Format, notation::Letters, notation::ParseMovesError, template::Template,
    template::TemplateError,
};
