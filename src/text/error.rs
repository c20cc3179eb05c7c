//! Describes what is wrong with some text, with hints about what the user may have meant.

use crate::puzzle::{BoardError, Size};
use std::fmt;

/// What is wrong with some text. `InputError` adds the line number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    /// The message, without its hints.
    pub text: String,
    /// The error in a form that callers can match on, if the text was read as cells that are not a
    /// valid board.
    pub board: Option<BoardError>,
    /// The hints to print after the message, in order and without duplicates.
    pub hints: Vec<Hint>,
}

/// A guess at what the user meant, printed after an error message.
///
/// Most hints point to a setting of the problem, such as its size. `Display` describes the setting
/// in plain words, for library users. `cli/advice.rs` names the command's flag instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "judge"), allow(dead_code, reason = "most hints are about whole inputs"))]
pub enum Hint {
    /// Advice that involves no setting, such as "save the file as UTF-8".
    Plain(&'static str),
    /// The board lacks only this tile, as `1 2 3 4 6 7 8 0` lacks 5. A 0 means the blank.
    MissingTile(u32),
    /// The error assumes this size, which was only guessed from a damaged first board.
    SizeWasGuessed(Size),
    /// The size in the input contradicts the size setting (`--size`), so that setting may be wrong.
    SizeWasGiven,
    /// The input does not show its size, as with `1 2 3 4 5 0`, so the user must give it.
    SizeIsNeeded,
    /// The line has a tile such as the 12 of `3 12 7`, but the size only has tiles of one digit.
    SizeIsLarger,
    /// The text looks like a board of this size. For example, two lines of three cells suggest 2x3.
    SizeIs(Size),
    /// The size, such as 20x20, cannot be searched. The user can still ask whether the board is
    /// solvable.
    ParityTakesAnySize,
    /// An unknown word such as `?` or `null` stands among the cells, and may be the blank.
    MayMarkBlank,
    /// This negative number stands among the cells, as in `1 2 -1`, and may be the blank.
    BlankIs(i32),
    /// A `#` on this line was read as a comment, but may be the blank, as in `4 # 6`.
    HashMarksBlank { line: u64 },
    /// The tiles seem to be letters, as in `ABCDEFGH0`, but no tile names were set (`--tiles`).
    LettersAreTiles,
    /// The line may be a table row with extra fields, such as an id, but it is unclear which fields
    /// hold the board.
    HasOtherColumns,
    /// The line seems to be a table row with its board in these fields: the first and the last,
    /// counted from 1. In `7,1,2,3,4,5,6,7,8,0` they are 2 and 10.
    ColumnsAre(usize, usize),
    /// The columns that the user chose are missing or hold no board, so that choice may be wrong.
    ColumnsWereGiven,
    /// The input gives a case a goal that contradicts the goal setting (`--goal`), so that setting
    /// may be wrong.
    GoalWasGiven,
    /// A goal such as `snale` is neither a known name nor a board, so the hint lists the choices.
    ListsGoals,
    /// A pipe or terminal went quiet after a start, so it was answered, and then its goal arrived.
    /// With `--goal input`, the reader would have waited for the goal.
    GoalsAreInInput,
    /// Two boards with unknown labels, such as `Vorher:` and `Nachher:`, may be a start and its
    /// goal, or two cases.
    GoalOrCases,
    /// A first row such as `0,1,2,3,4,5,6,7,8` may be the names of the columns, or a case.
    NamesOrCase,
    /// The header setting (`--header`) calls for a number where the input has something else, so
    /// that setting may be wrong.
    HeaderMayBeWrong,
    /// The first line is one number, such as `3`. It may be the number of cases, a side, or a cell.
    LoneNumber,
    /// The input may have this kind of header, judging by the line with this number. For example,
    /// `3 3` above a board suggests `Header::Size`.
    #[cfg(feature = "judge")]
    HeaderIs(super::Header, u64),
}

impl Cause {
    /// Makes a cause from a message and one hint.
    pub fn hinted(text: impl Into<Self>, hint: Hint) -> Self {
        text.into().with_hint(hint)
    }

    /// Adds a hint, unless it is `None` or the cause already has it.
    pub fn with_hint(mut self, hint: impl Into<Option<Hint>>) -> Self {
        self.hints.extend(hint.into().filter(|hint| !self.hints.contains(hint)));
        self
    }

    /// Returns the message followed by its hints, with semicolons between. `words` gives the text
    /// of each hint, so that the command can name its flags in them.
    #[cfg(feature = "cli")]
    pub fn worded(&self, words: impl Fn(Hint) -> String) -> String {
        self.hints.iter().fold(self.text.clone(), |text, &hint| text + "; " + &words(hint))
    }
}

impl From<String> for Cause {
    fn from(text: String) -> Self {
        Self { text, board: None, hints: Vec::new() }
    }
}

impl From<&str> for Cause {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

/// With `{:#}`, the hints about settings are left out, for a front end that has no such settings.
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = f.alternate();
        f.write_str(&self.text)?;
        let mut hints = self.hints.iter().filter(|hint| !(is_plain && hint.is_about_a_setting()));
        hints.try_for_each(|hint| write!(f, "; {hint}"))
    }
}

impl Hint {
    /// Whether the hint asks the user to change a setting of the problem, and not the text.
    fn is_about_a_setting(self) -> bool {
        use Hint::*;
        matches!(
            self,
            SizeWasGiven
                | SizeIsNeeded
                | SizeIs(_)
                | ColumnsWereGiven
                | GoalWasGiven
                | GoalOrCases
                | NamesOrCase
                | HeaderMayBeWrong
                | LoneNumber
                | ColumnsAre(..)
                | LettersAreTiles
        )
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(text) => f.write_str(text),
            Self::MissingTile(0) => f.write_str("the blank is left out; write it as 0"),
            Self::MissingTile(tile) => write!(f, "tile {tile} is missing"),
            Self::SizeWasGuessed(size) => write!(
                f,
                "the size was taken to be {size}; for another size, put / between the rows"
            ),
            Self::SizeWasGiven => f.write_str("is the problem's size right?"),
            Self::SizeIsLarger => f.write_str("tiles past 9 need a larger board"),
            Self::SizeIsNeeded => f.write_str("the size must be given"),
            Self::SizeIs(size) => write!(f, "is the size {size}?"),
            Self::ParityTakesAnySize => {
                f.write_str("a board of this size can only be tested for whether it is solvable")
            }
            Self::MayMarkBlank | Self::BlankIs(_) => f.write_str("the blank can be written 0"),
            Self::HashMarksBlank { line } => {
                write!(f, "on line {line}, # starts a comment and is not the blank")
            }
            Self::LettersAreTiles => f.write_str("tiles are numbers, unless they are given names"),
            Self::HasOtherColumns => f.write_str("it may be a record with other fields"),
            Self::ColumnsAre(first, last) => write!(f, "fields {first} to {last} hold a board"),
            Self::ColumnsWereGiven => f.write_str("are the problem's columns right?"),
            Self::GoalWasGiven => f.write_str("is the problem's goal right?"),
            Self::ListsGoals => f.write_str("a goal is last, first, snail or a board"),
            Self::GoalsAreInInput => f.write_str("is each start followed by its goal?"),
            Self::GoalOrCases => f.write_str("set the problem's goal to choose between them"),
            Self::NamesOrCase => f.write_str("set the problem's header to choose between them"),
            Self::HeaderMayBeWrong => f.write_str("is the problem's header right?"),
            Self::LoneNumber => f.write_str("it may be the number of cases, a side, or a cell"),
            #[cfg(feature = "judge")]
            Self::HeaderIs(header, line) => write!(f, "line {line} may be {}", header.last_part()),
        }
    }
}
