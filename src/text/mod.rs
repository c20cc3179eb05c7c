//! Reads boards and cases from text, and writes answers as text. `docs/input.md` has the rules for
//! input.
//!
//! Input passes through these stages:
//!
//! ```text
//! line     Start: 12x/453
//! tokens   word, colon, cells, row mark, number
//! cells    1 2 0 4 5 3, with a new row at the 4
//! board    a 2x3 grid
//! case     that board as the start, with its goal
//! ```
//!
//! | Files | Job |
//! |---|---|
//! | `lines` | Decodes a stream of bytes and splits it into lines |
//! | `alphabet`, `lexer` | Say what each character means, and split a line into tokens |
//! | `cells`, `gaps` | Turn tokens into cells, and find a blank written as an empty field |
//! | `infer`, `boards` | Infer the size from the first board, and group cells into boards |
//! | `variant`, `variant_case` | Make the boards and the cases of puzzles other than the sliding one |
//! | `prose` | Tells text that is safe to skip from a damaged board |
//! | `syntax`, `reader` | Say what an input should hold, and read a whole input into cases |
//! | `finder` | Finds the boards in a program's output, among other text |
//! | `board`, `goal`, `names`, `columns` | Parse one value, such as a flag's, from a string |
//! | `format`, `template`, `notation`, `answer` | Describe and write answers |
//! | `error`, `input_error`, `phrase` | Hold errors and hints, and build parts of messages |

pub(crate) mod alphabet;
mod board;
mod boards;
mod cells;
mod error;
mod gaps;
mod infer;
mod lexer;
pub(crate) mod names;
mod phrase;
mod prose;
#[cfg(all(test, feature = "judge"))]
mod tests;
mod variant;

pub(crate) use alphabet::Alphabet;
pub use board::ParseBoardError;
use cells::{Brackets, Cell, Starts};
pub(crate) use error::{Cause, Hint};
use lexer::{Lexed, Token, TokenKind};
#[cfg(feature = "cli")]
pub(crate) use phrase::brief;
pub(crate) use phrase::{counted, excerpt};

// Parsing one board needs no feature. Reading whole inputs and writing answers need `judge`.
#[cfg(feature = "judge")]
mod answer;
#[cfg(feature = "judge")]
mod columns;
#[cfg(feature = "judge")]
mod finder;
#[cfg(feature = "judge")]
mod format;
#[cfg(feature = "judge")]
mod goal;
#[cfg(feature = "judge")]
mod input_error;
#[cfg(feature = "judge")]
pub(crate) mod lines;
#[cfg(feature = "judge")]
mod notation;
#[cfg(feature = "judge")]
mod reader;
#[cfg(feature = "judge")]
mod syntax;
#[cfg(feature = "judge")]
mod template;
#[cfg(feature = "judge")]
mod variant_case;

#[cfg(feature = "judge")]
pub(crate) use {
    answer::{Answer, Style, write_list, write_number},
    boards::{describe_flaw, wrong_count},
    cells::MAX_CELLS_BY_DIGIT,
    finder::BoardFinder,
    goal::{board_text, parse_board},
    lines::{End, Line, Supply, Unread},
    notation::{Notation, separates_steps},
    phrase::excerpt_around,
    reader::{
        Example, Item, LONG_LINE_MARGIN, MAX_EXAMPLE_LEN, Reader, State, WildcardRule, parse_case,
    },
    syntax::Syntax,
    template::{List, Piece},
    variant::{BoardRules, MAX_REPEATED_TILE},
};
#[cfg(feature = "judge")]
pub use {
    columns::Columns,
    format::Format,
    input_error::InputError,
    notation::{Letters, MoveNames},
    syntax::{Case, GoalSource, Header},
    template::Template,
};
