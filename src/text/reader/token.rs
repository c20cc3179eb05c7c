//! What each stage of the reader hands to the next.

use crate::puzzle::Size;
use crate::text::label::Role;
use crate::text::{Hint, InputError, Line};

#[derive(Clone)]
pub enum Token<'a> {
    Line(Line<'a>),
    /// The rows inside a frame, as one line with `/` between them.
    Framed(Line<'static>),
    Record(Record),
    Label(Labelled),
    /// Something to tell the user, such as that a title was skipped.
    Note(InputError),
    /// Advice, in case the next case turns out bad.
    Hint(Hint),
    /// A line that is a bad board.
    Bad(InputError),
    /// A record that is one bad case, goal and all.
    BadRecord(InputError),
    /// A fault that ends the input.
    Fatal(InputError),
    /// Nothing more has arrived. Someone may be waiting for an answer before they write more.
    Pause,
    /// The end of the input, after this line.
    End(u64),
}

/// The next stage.
pub type Next<'n> = &'n mut dyn FnMut(Token);

/// A label, which says that a board comes next.
#[derive(Clone)]
pub struct Labelled {
    pub line: u64,
    pub text: String,
    pub roles: Vec<Role>,
}

/// The fields of a CSV record or a JSON object that hold its case.
#[derive(Clone)]
pub struct Record {
    pub line: u64,
    pub cells: String,
    /// They are from one field, which may be a list of any number of boards.
    pub is_one_field: bool,
    pub goal: Option<String>,
    pub size: Option<Size>,
    /// They are JSON's numbers, whatever names the tiles have.
    pub are_numbers: bool,
}

impl Token<'_> {
    pub fn empty_line(number: u64) -> Self {
        Self::Line(Line::new("", number))
    }
}
