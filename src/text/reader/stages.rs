//! The reader's stages, joined in their order.

use super::token::Token;
use super::{drawing, filter, lists, opening, parser};
#[cfg(feature = "judge")]
use super::{json, table};
use crate::text::{InputError, Line, Syntax};

const BINARY: &str = "this is binary data, or UTF-16 with no byte order mark; save it as UTF-8";

#[derive(Clone)]
pub struct Stages {
    #[cfg(feature = "judge")]
    pub records: (json::Json, Option<table::Table>),
    pub drawing: drawing::Drawing,
    pub filter: filter::Filter,
    pub lists: lists::Lists,
    opening: opening::Opening,
    pub parser: parser::Parser,
}

impl Stages {
    pub fn new(syntax: Syntax, keep_going: bool) -> Self {
        Self {
            #[cfg(feature = "judge")]
            records: (
                json::Json::new(syntax.columns.clone()),
                syntax.columns.clone().map(|columns| table::Table::new(columns, &syntax)),
            ),
            drawing: drawing::Drawing::new(syntax.alphabet.clone()),
            filter: filter::Filter::new(&syntax),
            lists: lists::Lists::default(),
            opening: opening::Opening::default(),
            parser: parser::Parser::new(syntax, keep_going),
        }
    }

    pub fn take_line(&mut self, line: Line) {
        // Most lines are bare cells, which every stage would hand on as they are.
        if line.is_whole()
            && is_bare(&line.text)
            && self.are_at_rest()
            && !self.drawing.remembers_line()
        {
            self.opening.take(Token::Line(line), &mut self.parser)
        } else if line.text.contains('\0') {
            self.take(Token::Fatal(InputError::new(line.number, BINARY)))
        } else {
            self.take(Token::Line(line))
        }
    }

    pub fn take(&mut self, token: Token) {
        let Self { drawing, filter, lists, opening, parser, .. } = self;
        let size = parser.size;
        let to_opening = &mut |token: Token| opening.take(token, parser);
        let to_lists = &mut |token: Token| lists.take(token, to_opening);
        let to_filter = &mut |token: Token| filter.take(token, size, to_lists);
        let to_drawing = &mut |token: Token| drawing.take(token, to_filter);
        #[cfg(not(feature = "judge"))]
        to_drawing(token);
        #[cfg(feature = "judge")]
        match &mut self.records {
            (json, Some(table)) => json.take(token, &mut |token| table.take(token, to_drawing)),
            (json, None) => json.take(token, to_drawing),
        }
    }

    /// Whether no stage holds anything, or would read a plain line as anything else.
    fn are_at_rest(&self) -> bool {
        #[cfg(feature = "judge")]
        if self.records.1.is_some() {
            return false;
        }
        self.hold_no_text()
    }

    pub fn hold_no_text(&self) -> bool {
        #[cfg(feature = "judge")]
        if !self.records.0.is_at_rest() || !self.records.1.iter().all(table::Table::is_at_rest) {
            return false;
        }
        self.drawing.is_at_rest() && self.filter.has_begun && self.lists.is_at_rest()
    }
}

/// Whether a line has only digits, `x` and the commonest separators, and no list that is open or empty.
fn is_bare(line: &str) -> bool {
    let is_bare = |byte: u8| {
        byte.is_ascii_digit() | matches!(byte, b' ' | b'\t' | b',' | b'x' | b'X' | b'[' | b']')
    };
    // With no early exit, this compiles to vector instructions.
    line.bytes().fold(true, |all, byte| all & is_bare(byte))
        && (!line.as_bytes().contains(&b'[') || (line.ends_with(']') && !line.contains(" ]")))
}
