//! Text in and out: bytes to lines, lines to cells, cells to cases, and answers by template.

mod answer;
mod board;
mod cells;
mod decode;
mod error;
mod guess;
mod lines;
mod phrase;
mod reader;
mod rows;
mod syntax;
mod template;
#[cfg(test)]
mod tests;

pub(crate) use answer::{Format, Style};
pub use board::ParseBoardError;
pub(crate) use board::{parse_board, parse_case};
pub(crate) use cells::{Alphabet, MOST_CELLS_BY_DIGIT};
pub(crate) use decode::decoded;
pub use error::InputError;
pub(crate) use error::{Cause, Hint};
pub(crate) use lines::{End, Lines};
pub(crate) use phrase::{counted, excerpt};
pub(crate) use reader::{Item, Reader};
pub(crate) use syntax::{Case, GoalSource, Header, Syntax};
pub(crate) use template::{Piece, Template};
