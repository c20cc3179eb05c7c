//! Boards from rows of cells: several on one line, or one across several.

use super::header::{Due, Given, counts_up, names_or_case};
use super::machine::{Extent, Machine, Phase, Sizing};
use super::output::Outcome;
use super::pairing::Slot;
use super::recovery::{UNSURE, Verdict, is_wide};
use crate::puzzle::Grid;
use crate::text::boards::{self, are_boards};
use crate::text::cells::{Cell, Starts, rectangle, run_lens};
use crate::text::lexer::{Lexed, Token};
use crate::text::lines::{End, Line, Unread, part_len};
use crate::text::{InputError, gaps};

/// On a line of many boards, a slip shows only in the boards after it. So of each part of a long
/// line, the cases that start in the last so many bytes are read again with the next part.
pub const MARGIN: usize = 1 << 10;

impl Machine<'_> {
    /// Takes the cells of a line, or those after one of its labels. Returns the input after what it
    /// took, or `None` if it must see more first.
    pub fn row<'t>(&mut self, row: Lexed, line: &Line<'t>) -> Outcome<Option<Unread<'t>>> {
        if self.is_skipped(&row, line)? {
            return Ok(Some(line.rest));
        }
        let row = self.header(row, line.number)?;
        if row.is_empty() {
            return Ok(Some(line.rest));
        } else if self.state.cells.is_empty() {
            self.settle_headings()?;
            self.out.ensure_room(line.number)?;
        }
        let (size, keep_going) = (self.state.likely_size(), self.out.keep_going);
        let state = &mut self.state;
        let (from, mut brackets) = (state.cells.len(), state.brackets);
        row.spell(size, &mut brackets, &mut state.cells);
        let has_gap =
            line.end == End::Line && gaps::fill(&row, &mut state.cells, from, size, brackets);
        let (count, is_after_break) = (state.cells.len(), !state.is_in_paragraph);
        let (first_line, starts_paragraph) = (line.number, is_after_break);
        let mut extent = Extent { first_line, starts_paragraph, has_break: false, has_gap };
        if let Phase::InBoard(before) = state.phase {
            let has_break = before.has_break || is_after_break;
            extent = Extent { has_break, has_gap: before.has_gap || has_gap, ..before };
        }
        let spans_lines = from > 0 && !line.from.is_within_line;

        if spans_lines && (count > size.cells() || (keep_going && is_after_break)) {
            // The row does not fit the board above it. That is rejected, and the row read again.
            state.cells.truncate(from);
            self.recent.push(line.number, row.text);
            self.end_board()?;
            self.state.is_in_paragraph = !is_after_break;
            return Ok(Some(line.from));
        } else if let Some(cut) = self.cut(&row, from, line) {
            self.state.cells.truncate(from);
            let rest = row.tokens.get(cut).map_or(line.rest, |token| line.from.after(token.start));
            return self.row(row.part(0..cut), &Line { end: End::Line, rest, ..*line });
        }
        // A grid's last cells may be the next one's first, after an empty line or in a list that goes
        // on. And past bad cases, a row too many would be a case of its own, and shift the numbers.
        let ends_grid = spans_lines && count == size.cells();
        let is_open = brackets.depth > 0 && brackets.closed == 0 && count - from != size.cols();
        let is_loose = is_open || extent.has_break;
        let may_grow = ends_grid && brackets.closed < 2 && !self.syntax.is_headed();
        let is_doubted = may_grow && (is_loose || (keep_going && extent.starts_paragraph));
        let Some(extra) = (if is_doubted { self.cells_after(line.from, is_open) } else { Some(0) })
        else {
            self.state.cells.truncate(from);
            return Ok(None);
        };

        let state = &mut self.state;
        (state.phase, state.brackets, state.is_in_paragraph) =
            (Phase::InBoard(extent), brackets, true);
        state.cells[from].starts = if spans_lines { Starts::Row } else { state.cells[from].starts };
        self.recent.push(line.number, row.text);
        self.trace.cells(&row, &state.cells[from..], size, has_gap);
        self.trace.looks_ahead |= is_doubted;
        self.trace.is_irregular |= is_doubted && !extent.starts_paragraph && !is_open;
        if is_loose && (1..size.cells()).contains(&extra) {
            let cause = if is_open {
                "this list goes on after its board"
            } else {
                "an empty line cuts this board short"
            };
            self.spoil(extent.first_line, cause.into())?;
        } else if extra == size.cols() {
            self.spoil(extent.first_line, "this board has a row too many".into())?;
        } else if ends_grid
            && extent.has_gap
            && rectangle(&self.state.cells, Starts::Line) != Some(size)
        {
            self.spoil(extent.first_line, "this board has an empty cell, and uneven rows".into())?;
        } else if !self.may_go_on(from, line) {
            self.end_boards(&row, from, line, extent)?;
        }
        Ok(Some(line.rest))
    }

    /// Whether a row names the columns, or belongs to a bad case.
    #[inline]
    fn is_skipped(&mut self, row: &Lexed, line: &Line) -> Outcome<bool> {
        let state = &mut self.state;
        let label = state.headings.label();
        let mut is_skipped = state.due == Due::Names && (label.is_none() || counts_up(row));
        if let Phase::Recovering(recovery) = &mut state.phase {
            let has_role = label.is_some_and(|label| label.role.is_start_or_goal());
            match recovery.next(row.cells(recovery.size).len(), !state.is_in_paragraph, self.syntax)
            {
                _ if has_role => state.phase = Phase::BetweenBoards,
                Verdict::Skip => is_skipped = true,
                Verdict::Unsure => return Err(InputError::new(line.number, UNSURE)),
                Verdict::Resume => self.resume()?,
            }
        }
        let state = &mut self.state;
        state.due = if state.due == Due::Names { Due::Board } else { state.due };
        if is_skipped {
            state.headings.waiting.clear();
            (state.is_in_paragraph, state.skips_line) = (true, line.end != End::Line);
            self.pass_brackets(row);
        }
        Ok(is_skipped)
    }

    /// Takes the numbers that are due before a board, and returns what is left of the row.
    #[inline]
    fn header<'t>(&mut self, mut row: Lexed<'t>, line: u64) -> Outcome<Lexed<'t>> {
        let state = &mut self.state;
        if state.due == Due::Size && state.pairing.is_within_case(state.headings.label(), &self.out)
        {
            state.due = Due::Board;
        }
        while let (true, Some(at)) =
            (state.due.is_number(), row.tokens.iter().position(Token::is_word))
        {
            let taken = state.due.take(&row.text_of(&row.tokens[at]), self.syntax.header);
            let (due, given) = taken.map_err(|cause| cause.at(line))?;
            (state.due, row) = (due, row.part(at + 1..row.tokens.len()));
            let admit = |size| self.syntax.admit(size, "the header").map_err(|it| it.at(line));
            match given {
                Given::Rows => {}
                Given::Count(count) => self.out.count = Some(count),
                Given::Size(size) => state.size = Sizing::Known(admit(size)?),
                Given::End if row.is_empty() => return self.finish(line).map(|()| row),
                Given::End => return Err(InputError::new(line, "cells follow a header of zeros")),
            }
        }
        Ok(row)
    }

    /// The token before which a part of a long line is cut, so that it ends with a whole case. There
    /// is none if the boards after that place are bad, since they may show a slip before it.
    #[inline]
    fn cut(&self, row: &Lexed, from: usize, line: &Line) -> Option<usize> {
        let (size, cells) = (self.state.likely_size(), &self.state.cells);
        let start_of = |at: usize| cells.get(at).map_or(usize::MAX, |cell| cell.span().start);
        let token_of = |at: usize| row.tokens.partition_point(|token| token.end <= start_of(at));
        let ends =
            (line.end != End::Line).then(|| (size.cells()..=cells.len()).step_by(size.cells()))?;
        let mut ends = ends.filter(|&end| end > from && token_of(end) > token_of(end - 1));
        let held = usize::from(self.syntax.has_goal_per_case() && self.state.pairing.holds_start());
        let max_start = part_len(line.from.is_within_line) - MARGIN;
        let is_early =
            |end: &usize| row.tokens.get(token_of(*end)).is_some_and(|it| it.start <= max_start);
        let ends_case =
            |end: &usize| (end / size.cells() + held) % self.syntax.boards_per_case() == 0;
        let end = ends.clone().filter(ends_case).filter(is_early).last().or(ends.next())?;
        let mut later = cells[end..].chunks_exact(size.cells());
        later.all(|board| are_boards(board, size)).then(|| token_of(end))
    }

    /// Whether the board goes on after a row, whose cells start at `from`. Past bad cases, only a
    /// plain grid or a list may span lines, so that no two cases can merge.
    #[inline]
    fn may_go_on(&self, from: usize, line: &Line) -> bool {
        let (size, cells, brackets) =
            (self.state.likely_size(), &self.state.cells, self.state.brackets);
        let is_in_list = line.end != End::Line || (brackets.depth > 0 && brackets.closed == 0);
        let has_one_a_line =
            || cells.len() == from + 1 && run_lens(cells, Starts::Line).next() == Some(1);
        let is_plain = || cells.len() - from == size.cols() || is_in_list || has_one_a_line();
        (cells.len() < size.cells() && !cells[from..].iter().any(Cell::is_text))
            && (!self.out.keep_going || is_plain())
    }

    /// Takes the boards that a row ends, and rejects what is left of its cells.
    fn end_boards(&mut self, row: &Lexed, from: usize, line: &Line, extent: Extent) -> Outcome {
        let (size, state) = (self.state.likely_size(), &mut self.state);
        let (len, was_in_lines) = (size.cells(), state.in_lines);
        state.in_lines = from == 0 && is_wide(state.cells.len(), size);
        // Where the line goes on, a whole number of boards here must not rule out a slip.
        let is_in_step = line.end != End::Line && state.cells.len() % len == 0;
        state.cells.pop_if(|_| is_in_step);
        gaps::align(&mut state.cells, size);
        let mut boards = std::mem::take(&mut self.boards);
        let mut result = boards::split(row, &state.cells, size, &mut boards);
        if let Sizing::Guessed(guess) = state.size {
            result = result.and(Err(guess.explain(None)));
            boards.clear();
        }
        state.cells.drain(..boards.len() * len);
        state.phase = Phase::BetweenBoards;
        self.add_boards(&mut boards, row, extent.first_line)?;
        self.boards = boards;
        let Err(cause) = result else { return Ok(()) };

        // Whole cases later on the line would be lost without a word.
        let left = &self.state.cells;
        let has_more =
            line.end != End::Line || are_boards(&left[left.len().saturating_sub(len)..], size);
        let tiles = left.iter().filter(|cell| !cell.is_text()).count();
        let loses_cases = has_more && tiles > len * self.syntax.boards_per_case() + len / 2;
        let is_whole = left.len() == len && tiles == len;
        self.state.in_lines |= was_in_lines;
        self.state.skips_line = line.end != End::Line;
        self.recent.push(line.number, row.text);
        self.spoil(if is_whole { extent.first_line } else { line.number }, cause)?;
        if loses_cases { Err(InputError::new(line.number, UNSURE)) } else { Ok(()) }
    }

    /// Hands on the boards that a row has ended, each with its label.
    #[inline]
    fn add_boards(&mut self, boards: &mut Vec<Grid>, row: &Lexed, line: u64) -> Outcome {
        let (syntax, has_begun) = (self.syntax, self.state.pairing.has_begun());
        let Some(size) = boards.first().map(Grid::size) else { return Ok(()) };
        if syntax.is_csv && !has_begun && !syntax.is_header_given && self.out.count.is_none() {
            let names =
                self.state.headings.label().map(|it| it.text.matches([',', ';', '\t']).count());
            if names < Some(2) && row.fields() + 1 >= size.cells() && counts_up(row) {
                return Err(names_or_case().at(line));
            }
        }
        self.state.sides.admit(size).map_err(|cause| cause.at(line))?;
        if syntax.has_goal_per_case() && boards.len() == 2 {
            self.state.pairing.release(&mut self.out)?;
        }
        let mut labels =
            self.state.headings.take_labels(boards.len(), has_begun, &self.out)?.into_iter();
        for (nth, board) in boards.drain(..).enumerate() {
            let label = labels.next();
            let starts_case = || !self.state.pairing.is_within_case(label.as_ref(), &self.out);
            if nth > 0 && syntax.is_headed() && starts_case() {
                return Err(InputError::new(line, "each case's size starts a new line"));
            }
            self.add(line, label, Slot::Sound(board))?;
        }
        Ok(())
    }
}
