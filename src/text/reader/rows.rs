//! Boards from rows of cells: several on one line, or one across several.

use super::header::{Due, Given, counts_up, names_or_case};
use super::machine::{Extent, Sizing};
use super::recovery::{UNSURE, Verdict, is_wide};
use super::{Item, Machine, Outcome, Phase, State, Step, pairing::Slot};
use crate::puzzle::{Grid, Size};
use crate::text::boards::{self, are_boards};
use crate::text::cells::{rectangle, run_lens};
use crate::text::{Cell, End, InputError, Lexed, Line, Starts, Token};
use crate::text::{excerpt, gaps, lines::part_len};

/// On a line of many boards, a slip shows only in the boards after it. So of each part of a long
/// line, the cases that start in the last so many bytes are read again with the next part.
pub const MARGIN: usize = 1 << 10;

impl Machine<'_> {
    /// Takes the cells of a line, or those after one of its labels.
    pub fn row<'t>(&mut self, row: Lexed, line: &Line<'t>) -> Step<'t> {
        if self.is_skipped(&row, line)? {
            return Ok(line.rest);
        }
        let row = self.header(row, line.number)?;
        if row.is_empty() {
            return Ok(line.rest);
        } else if self.state.cells.is_empty() {
            self.settle_headings()?;
            self.out.ensure_room(line.number)?;
        }
        let (size, keep_going) = (self.state.likely_size(), self.out.keep_going);
        let state = &mut self.state;
        let (from, mut brackets) = (state.cells.len(), state.brackets);
        row.spell(size, &mut brackets, &mut state.cells);
        let (ends_line, in_list) = (line.end == End::Line, brackets.depth > 0);
        let has_gap = ends_line && gaps::fill(&row, &mut state.cells, from, size, in_list);
        let (count, follows_break) = (state.cells.len(), !state.is_in_paragraph);
        let mut extent = match state.phase {
            Phase::InBoard(it) => Extent { has_break: it.has_break || follows_break, ..it },
            _ => Extent { first_line: line.number, follows_break, ..Extent::default() },
        };
        extent.has_gap |= has_gap;
        let spans_lines = from > 0 && !line.from.is_within_line;

        if spans_lines && (count > size.cells() || (keep_going && follows_break)) {
            // The row does not fit the board above it. That is rejected, and the row read again.
            state.cells.truncate(from);
            self.recent.push(line.number, row.text);
            self.end_board()?;
            self.state.is_in_paragraph = !follows_break;
            return Ok(line.from);
        } else if let Some(cut) = (!ends_line).then(|| self.cut(&row, from, line)).flatten() {
            self.state.cells.truncate(from);
            let rest = row.tokens.get(cut).map_or(line.rest, |token| line.from.after(token.start));
            return self.row(row.part(0..cut), &Line { end: End::Line, rest, ..*line });
        }
        // Look for extra cells if the grid has an empty line or an open list. With `keep_going`, look
        // in any case, since an extra row would count as a case and shift the later numbers.
        let ends_grid = spans_lines && count == size.cells();
        let is_open = in_list && brackets.closed == 0 && count - from != size.cols();
        let is_loose = is_open || extent.has_break;
        let may_grow = ends_grid && brackets.closed < 2 && !self.syntax.is_headed();
        let looks_ahead = may_grow && (is_loose || (keep_going && extent.follows_break));
        let extra = looks_ahead.then(|| self.cells_after(line.from, is_open, is_loose));
        let extra = extra.unwrap_or(Ok(0)).inspect_err(|_| self.state.cells.truncate(from))?;

        let state = &mut self.state;
        state.phase = Phase::InBoard(extent);
        (state.brackets, state.is_in_paragraph) = (brackets, true);
        state.cells[from].starts = if spans_lines { Starts::Row } else { state.cells[from].starts };
        self.recent.push(line.number, row.text);
        self.trace.cells(&row, &state.cells[from..], size, has_gap);
        self.trace.looks_ahead |= looks_ahead;
        self.trace.is_irregular |= looks_ahead && !extent.follows_break && !is_open;
        let is_uneven = || rectangle(&self.state.cells, Starts::Line) != Some(size);
        let cause = match (1..size.cells()).contains(&extra) {
            true if is_open => "this list goes on after its board",
            true if extent.has_break => "an empty line cuts this board short",
            _ if extra == size.cols() => "this board has a row too many",
            _ if ends_grid && extent.has_gap && is_uneven() => "this board's rows are uneven",
            _ if self.may_go_on(from, line) => return Ok(line.rest),
            _ => return Ok(self.end_boards(&row, from, line, extent).map(|()| line.rest)?),
        };
        self.abandon(extent.first_line, cause.into())?;
        Ok(line.rest)
    }

    /// Whether a row names the columns, or belongs to a bad case.
    #[inline]
    fn is_skipped(&mut self, row: &Lexed, line: &Line) -> Outcome<bool> {
        let state = &mut self.state;
        let label = state.headings.label();
        let are_names = || label.is_none() || (counts_up(row) && !state.headings.has_names());
        let mut is_skipped = state.due == Due::Names && are_names();
        if is_skipped {
            self.out.note(line.number, format!("skipped the names {}", excerpt(&row.as_text())));
        }
        if let Phase::Recovering(recovery) = &mut state.phase {
            let has_role = label.is_some_and(|label| label.role.is_start_or_goal());
            let (cells, size) = (row.cells(recovery.size).len(), recovery.size);
            // Two bad boards of unlike sizes, one under the other, may be a single larger one.
            let differs = matches!(state.size, Sizing::Guessed(it) if it.size != size);
            match recovery.next(cells, !state.is_in_paragraph, self.syntax) {
                _ if has_role => state.phase = Phase::BetweenBoards,
                Verdict::Skip => is_skipped = true,
                Verdict::Resume if !(differs && state.is_in_paragraph) => self.resume()?,
                _ => return Err(InputError::new(line.number, UNSURE)),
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
        let (state, syntax) = (&mut self.state, self.syntax);
        let is_within_case = || state.pairing.is_within_case(state.headings.label(), &self.out);
        state.due = if state.due == Due::Size && is_within_case() { Due::Board } else { state.due };
        while state.due.is_number() && row.tokens.iter().any(Token::is_word) {
            let (word, rest) = row.split_first_word();
            row = rest;
            match state.due.read(&word, syntax.header).map_err(|cause| cause.at(line))? {
                Given::Rows(rows) => state.due = Due::Cols(rows),
                Given::Count(count) => {
                    (self.out.count, state.due) = (Some(count), Due::before_case(syntax.header));
                }
                Given::Size(0, 0) if row.is_empty() => {
                    state.due = Due::Size;
                    return self.finish(line).map(|()| row);
                }
                Given::Size(0, 0) => Err(InputError::new(line, "cells follow a header of zeros"))?,
                Given::Size(rows, cols) => {
                    let fault = |why| format!("{why}, but the header says {rows}x{cols}").into();
                    let size = Size::new(rows, cols).map_err(fault);
                    let size = size.and_then(|size| syntax.admit(size, "the header"));
                    state.size = Sizing::Known(size.map_err(|cause| cause.at(line))?);
                    state.due = Due::Board;
                    self.trace.sets_size = !self.trace.has_text && self.trace.parts == 0;
                }
            }
        }
        Ok(row)
    }

    /// The token before which a part of a long line is cut, so that it ends with a whole case.
    /// There is none if the boards after that place are bad, since they may show a slip before it.
    fn cut(&self, row: &Lexed, from: usize, line: &Line) -> Option<usize> {
        let (size, cells) = (self.state.likely_size(), &self.state.cells);
        let start_of = |at: usize| cells.get(at).map_or(usize::MAX, |cell| cell.span().start);
        let token_of = |at: usize| row.tokens.partition_point(|token| token.end <= start_of(at));
        let ends = (size.cells()..=cells.len()).step_by(size.cells());
        let mut ends = ends.filter(|&end| end > from && token_of(end) > token_of(end - 1));
        let held = usize::from(self.syntax.has_goal_per_case() && self.state.pairing.holds_start());
        let max_start = part_len(line.from.is_within_line) - MARGIN;
        let is_early =
            |end: &usize| row.tokens.get(token_of(*end)).is_some_and(|it| it.start <= max_start);
        let per_case = self.syntax.boards_per_case();
        let ends_case = |end: &usize| (end / size.cells() + held).is_multiple_of(per_case);
        let end = ends.clone().filter(ends_case).filter(is_early).last().or(ends.next())?;
        let mut later = cells[end..].chunks_exact(size.cells());
        later.all(|board| are_boards(board, size)).then(|| token_of(end))
    }

    /// Whether the board goes on after a row, whose cells start at `from`. With `keep_going`, only a
    /// plain grid or a list may span lines, so that no two cases can merge.
    #[inline]
    fn may_go_on(&self, from: usize, line: &Line) -> bool {
        let (size, State { cells, brackets, .. }) = (self.state.likely_size(), &self.state);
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
        let mut fault = boards::split(row, &state.cells, size, &mut boards);
        if let Sizing::Guessed(guess) = state.size {
            fault = fault.or(Some(guess.explain(None)));
            boards.clear();
        }
        state.cells.drain(..boards.len() * len);
        state.phase = Phase::BetweenBoards;
        self.add_boards(&mut boards, row, extent.first_line)?;
        self.boards = boards;
        let Some(cause) = fault else { return Ok(()) };

        // Whole cases later on the line would be lost without a word.
        let left = &self.state.cells;
        let last = &left[left.len().saturating_sub(len)..];
        let has_more = line.end != End::Line || are_boards(last, size);
        let tiles = left.iter().filter(|cell| !cell.is_text()).count();
        let loses_cases = has_more && tiles > len * self.syntax.boards_per_case() + len / 2;
        let is_whole = left.len() == len && tiles == len;
        self.state.in_lines |= was_in_lines;
        self.state.skips_line = line.end != End::Line;
        self.recent.push(line.number, row.text);
        self.abandon(if is_whole { extent.first_line } else { line.number }, cause)?;
        if loses_cases { Err(InputError::new(line.number, UNSURE)) } else { Ok(()) }
    }

    /// Hands on the boards that a row has ended, each with its label.
    #[inline]
    fn add_boards(&mut self, boards: &mut Vec<Grid>, row: &Lexed, line: u64) -> Outcome {
        let (syntax, has_begun) = (self.syntax, self.state.pairing.has_begun());
        let Some(size) = boards.first().map(Grid::size) else { return Ok(()) };
        let is_first = !has_begun && !syntax.is_header_given && self.out.count.is_none();
        let is_first = is_first && !self.state.headings.has_names();
        let may_be_names = is_first && row.fields() + 1 >= size.cells() && counts_up(row);
        if may_be_names && syntax.is_csv {
            return Err(names_or_case().at(line));
        } else if may_be_names && row.bytes().starts_with(b"0,") {
            self.out.items.push_back(Item::Note(names_or_case().at(line)));
        }
        self.state.sides.admit(size).map_err(|cause| cause.at(line))?;
        if syntax.has_goal_per_case() && boards.len() == 2 {
            self.state.pairing.release(&mut self.out)?;
        }
        let mut labels = self.state.headings.take(boards.len(), !has_begun, &self.out)?.into_iter();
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
