//! Frames of box characters, which may stand side by side.

use super::label::Role;
use super::line::Content;
use super::machine::{Machine, Phase};
use super::output::Outcome;
use crate::text::cells::Starts;
use crate::text::infer::FirstBoard;
use crate::text::lexer::{Kind, Lexed, with_lexed};
use crate::text::lines::{Line, MAX_LINE_LEN, Supply, Unread};

impl Machine<'_> {
    /// Takes so many frames, from their top edge to their bottom one. Where they are no plain frames
    /// of cells, it takes only the edge, and their rows are then read as any others.
    pub fn frames<'t>(&mut self, top: &Line<'t>, count: usize) -> Outcome<Option<Unread<'t>>> {
        let alphabet = &self.syntax.alphabet;
        let (seen, mut rows) = (top.from.ahead(MAX_LINE_LEN), Vec::new());
        let mut ahead = seen;
        loop {
            let Some(line) = ahead.first_line() else {
                return Ok(
                    matches!(ahead.stop(), Supply::Ended | Supply::Limit).then_some(top.rest)
                );
            };
            ahead = line.rest;
            let is_last =
                with_lexed(line.text, alphabet, |row| match self.context(row).content() {
                    Content::Cells(_) => {
                        part(&row, 0, count).map(|_| rows.push(line)).map(|()| false)
                    }
                    Content::Bottoms => Some(true),
                    Content::Filler | Content::Break => Some(false),
                    _ => (line.number == top.number).then_some(false),
                });
            match is_last {
                Some(true) => break,
                Some(false) => {}
                None => return Ok(Some(top.rest)),
            }
        }
        if self.state.phase == Phase::Moves {
            self.state.phase = Phase::Explanation;
        } else if !rows.is_empty() {
            self.end_board()?;
            self.settle_headings()?;
            let (has_begun, headings) = (self.state.has_begun(), &mut self.state.headings);
            let labels =
                if count > 1 { headings.take_labels(count, has_begun, &self.out)? } else { vec![] };
            self.trace.is_irregular |= count > 1;
            for nth in 0..count {
                self.state.headings.waiting.extend(labels.get(nth).cloned());
                self.frame(top, &rows, nth, count)?;
            }
        }
        Ok(Some(top.from.after(seen.bytes.len() - ahead.bytes.len())))
    }

    /// Takes one of so many frames, which have these rows.
    fn frame(&mut self, top: &Line, rows: &[Line], nth: usize, count: usize) -> Outcome {
        let alphabet = &self.syntax.alphabet;
        self.resume()?;
        let is_goal = self.state.headings.label().is_some_and(|label| label.role == Role::Goal);
        if self.needs_size() {
            let mut board = FirstBoard::new(self.state.brackets);
            let mut add = |row: Lexed| part(&row, nth, count).map(|it| board.add(&it, Starts::Row));
            rows.iter().for_each(|line| _ = with_lexed(line.text, alphabet, &mut add));
            self.set_size(board.size(), top.number)?;
        }
        for line in rows {
            // The frame ends the board, so there is nothing to look ahead for.
            let line = Line { from: Unread::of_text(line.text), ..*line };
            self.trace.offset = line.text.as_ptr().addr() - top.text.as_ptr().addr();
            if !matches!(self.state.phase, Phase::Recovering(_)) {
                let take = |row: Lexed| part(&row, nth, count).map(|row| self.row(row, &line));
                with_lexed(line.text, alphabet, take).transpose()?;
            }
        }
        self.end_board()?;
        if is_goal && self.state.phase == Phase::BetweenBoards {
            self.state.phase = Phase::Explanation;
        }
        Ok(())
    }
}

/// A row's part in one of so many frames, if all have as many bars and no word is outside them.
fn part<'a>(row: &Lexed<'a>, nth: usize, count: usize) -> Option<Lexed<'a>> {
    let bars = Vec::from_iter((0..row.tokens.len()).filter(|&at| row.tokens[at].kind == Kind::Bar));
    let parts =
        bars.chunks((bars.len() / count).max(2)).map(|it| row.part(it[0]..it[it.len() - 1] + 1));
    let words: usize = parts.clone().map(|part| part.words().count()).sum();
    parts.clone().nth(nth).filter(|_| parts.len() == count && words == row.words().count())
}
