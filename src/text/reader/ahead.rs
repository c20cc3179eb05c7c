//! The two looks ahead: to the end of the first board, and to the end of a grid's paragraph.
//!
//! Neither changes the state until it has seen enough, so a step that must wait is simply run again.

use super::label::Role;
use super::line::{Content, Segment};
use super::machine::{Machine, Sizing};
use super::output::Outcome;
use crate::puzzle::Size;
use crate::text::cells::Starts;
use crate::text::infer::{FirstBoard, Guess};
use crate::text::lexer::{Kind, Lexed, with_lexed};
use crate::text::lines::{End, MAX_LINE_LEN, Supply, Unread};

impl Machine<'_> {
    /// Shows a visitor each row after the first line, and each empty line as `None`, until it returns
    /// false or another kind of line comes. The error says why the input ran out first.
    fn rows_after(
        &self,
        from: Unread,
        mut visit: impl FnMut(Option<&Lexed>) -> bool,
    ) -> Result<(), Supply> {
        let is_row =
            |it: &Segment| it.label.is_empty() || Role::of(&it.label.as_text()) == Role::Row;
        let mut ahead = from.ahead(MAX_LINE_LEN);
        loop {
            let line = ahead.first_line().ok_or(ahead.stop())?;
            ahead = (line.end == End::Line).then_some(line.rest).ok_or(Supply::Limit)?;
            let goes_on = |text: Lexed| match self.context(text).content() {
                Content::Break => line.text.contains(&b'#') || visit(None),
                Content::Filler => !text.is_empty() || visit(Some(&text)),
                Content::Cells(all) => {
                    all.len() == 1 && is_row(&all[0]) && visit(Some(&all[0].cells))
                }
                _ => false,
            };
            if line.number > from.line && !with_lexed(line.text, &self.syntax.alphabet, goes_on) {
                return Ok(());
            }
        }
    }

    /// Takes the size from the board that starts with this row. Returns false to wait for input.
    pub fn infer_size(&mut self, from: Unread, row: &Lexed, is_whole: bool) -> Outcome<bool> {
        let mut board = FirstBoard::new(self.state.brackets);
        board.add(row, Starts::Line);
        let is_whole = is_whole || board.is_over();
        let visit = |row: Option<&Lexed>| {
            row.inspect(|row| board.add(row, Starts::Line));
            !board.is_over() && (row.is_some() || !board.may_be_over())
        };
        let size = match if is_whole { Ok(()) } else { self.rows_after(from, visit) } {
            Err(Supply::More) => return Ok(false),
            Err(Supply::Paused) if !board.may_be_over() => return Ok(false),
            Err(Supply::Limit) if !board.may_be_over() => board.size_by_width(),
            _ => board.size(),
        };
        self.set_size(size, from.line).map(|()| true)
    }

    pub fn set_size(&mut self, size: Result<Size, Guess>, line: u64) -> Outcome {
        let admit = |size| self.syntax.admit(size, "this board").map_err(|cause| cause.at(line));
        self.state.size = size
            .map_or_else(|guess| Ok(Sizing::Guessed(guess)), |it| admit(it).map(Sizing::Known))?;
        Ok(())
    }

    /// How many cells follow the first line in its paragraph or list, up to a board's worth. It is `None`
    /// until enough input has come.
    pub fn cells_after(&self, from: Unread, is_list: bool) -> Option<usize> {
        let (size, mut count) = (self.state.likely_size(), 0);
        let visit = |row: Option<&Lexed>| {
            count += row.map_or(0, |row| row.cells(size).len());
            row.map_or(is_list, |row| !(is_list && row.has(Kind::Close))) && count < size.cells()
        };
        match self.rows_after(from, visit) {
            Err(Supply::More) => None,
            Err(Supply::Paused) if count > 0 => None,
            Err(Supply::Limit) => Some(0),
            _ => Some(count),
        }
    }
}
