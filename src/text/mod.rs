//! Text in and out: bytes to lines, lines to cells, cells to cases, and answers by template.

mod board;
mod cells;
mod error;
mod guess;
mod lines;
mod phrase;
mod reader;
mod rows;
mod syntax;
#[cfg(all(test, feature = "judge"))]
mod tests;

pub use board::ParseBoardError;
pub(crate) use board::{parse_board, parse_case};
pub(crate) use cells::{Alphabet, MOST_CELLS_BY_DIGIT};
pub use error::InputError;
pub(crate) use error::{Cause, Hint};
pub(crate) use lines::{End, Lines};
pub(crate) use phrase::{counted, excerpt};
pub(crate) use reader::{Item, Reader};
pub(crate) use syntax::Syntax;
pub use syntax::{Case, GoalSource, Header};

// Reading a board is always there. Reading files and writing answers come with the feature.
#[cfg(feature = "judge")]
mod answer;
#[cfg(feature = "judge")]
mod decode;
#[cfg(feature = "judge")]
mod letters;
#[cfg(feature = "judge")]
mod template;

#[cfg(feature = "judge")]
pub use {answer::Format, letters::Letters, template::Template, template::TemplateError};
#[cfg(feature = "judge")]
pub(crate) use {answer::Style, decode::decoded, template::Piece};
