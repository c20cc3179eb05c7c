//! Cases from rows: gathers their boards, and after a fault finds where the next case starts.

use super::doubt::Doubted;
use super::pairing::Pairing;
use super::queue::CaseQueue;
use super::recovery::{self, Recovery, Verdict};
use crate::puzzle::{Grid, Size};
use crate::text::cells::Cell;
use crate::text::rows::{Gatherer, Row};
use crate::text::words::Word;
use crate::text::{Hint, InputError, Syntax, cells};

pub const SIZE_STARTS_A_LINE: &str = "each case's size starts a new line";
const UNSURE: &str =
    "cannot tell where the next case starts; put cases one a line, or an empty line between them";

#[derive(Clone)]
pub struct Assembler {
    pub queue: CaseQueue,
    syntax: Syntax,
    pub keep_going: bool,
    gatherer: Gatherer,
    /// Empty between rows, and kept for its memory.
    boards: Vec<Grid>,
    doubted: Option<Doubted>,
    recovery: Option<Recovery>,
    /// The last board was a line, not a grid.
    pub in_lines: bool,
}

impl Assembler {
    pub fn new(syntax: Syntax, keep_going: bool) -> Self {
        Self {
            queue: CaseQueue::new(syntax.clone(), keep_going),
            keep_going,
            gatherer: Gatherer::new(syntax.alphabet.clone(), keep_going),
            boards: Vec::new(),
            doubted: None,
            recovery: None,
            in_lines: false,
            syntax,
        }
    }

    pub fn is_within_board(&self) -> bool {
        !self.gatherer.is_empty()
    }

    pub fn is_at_rest(&self) -> bool {
        self.holds_no_cells() && self.queue.pairing.is_at_rest()
    }

    pub fn holds_no_cells(&self) -> bool {
        self.doubted.is_none()
            && self.recovery.is_none()
            && self.queue.items.is_empty()
            && !self.is_within_board()
    }

    /// Gives up the cells after the last case of a line that goes on, if `may` says so.
    pub fn drop_pending(&mut self, may: impl FnOnce(&[Cell]) -> bool) -> bool {
        let is_plain =
            self.doubted.is_none() && self.recovery.is_none() && self.queue.pairing.is_at_rest();
        is_plain && may(self.gatherer.pending()) && self.gatherer.clear() > 0
    }

    /// Ends what a row cannot belong to, before any header is read from it. Returns false if the
    /// row is a part of a bad case.
    pub fn before_row(
        &mut self,
        row: &Row,
        words: &[Word],
        size: Size,
    ) -> Result<bool, InputError> {
        if self.spoils_doubted(row, words)? {
            return Ok(false);
        }
        let is_whole_pair = self.syntax.has_goal_per_case() && row.cells.len() == 2 * size.cells();
        if let Some(fault) = self.gatherer.cut_short(Some(row), size) {
            self.spoil(fault, size)?;
        } else if is_whole_pair && !self.is_within_board() {
            self.confirm()?;
            self.queue.tell(Pairing::end_start)?;
        }
        match self.recovery.as_mut().map(|recovery| recovery.next(row)) {
            Some(Verdict::Skip) => return Ok(false),
            Some(Verdict::Unsure) => return Err(InputError::new(row.line, UNSURE)),
            Some(Verdict::Resume) | None => self.recovery = None,
        }
        if self.doubted.is_none() {
            self.queue.tell(Pairing::expect_board)?;
        }
        Ok(true)
    }

    /// Takes a row, after `before_row`. `suspect` says what may be the matter with it.
    pub fn take(
        &mut self,
        row: &Row,
        size: Size,
        suspect: impl Fn() -> Option<Hint>,
    ) -> Result<(), InputError> {
        self.queue.ensure_room(row.line)?;
        let (mut boards, cases) = (std::mem::take(&mut self.boards), self.queue.cases);
        let taken = self.gatherer.take(row, size, &mut boards);
        let is_wide = recovery::is_wide(row.cells.len(), size);
        for board in boards.drain(..) {
            self.expect_board()?;
            if self.syntax.is_headed() && self.queue.cases > cases {
                return Err(InputError::new(row.line, SIZE_STARTS_A_LINE));
            }
            self.in_lines = is_wide;
            self.queue.pairing.may_name_column &= is_wide;
            self.add(board, row)?;
        }
        self.boards = boards;
        let is_odd = self.is_within_board() && row.cells.len() != size.cols() && row.ends_line;
        if let Some(hint) = (taken.is_err() || is_odd).then(suspect).flatten() {
            self.expect_board()?;
            self.queue.hint(hint);
        }
        let Err(fault) = taken else { return Ok(()) };
        if row.text.is_some() {
            self.queue.trust_size();
        }
        self.in_lines |= is_wide;
        let spoilt = self.spoil(fault, size)?;

        // Whole cases later on the line would be lost without a word.
        let case_len = size.cells() * self.syntax.boards_per_case();
        let last_board = &row.cells[row.cells.len().saturating_sub(size.cells())..];
        let holds_more =
            spoilt > case_len + size.cells() / 2 && cells::are_boards(last_board, size);
        if holds_more || !row.ends_line { Err(InputError::new(row.line, UNSURE)) } else { Ok(()) }
    }

    /// At an empty line, which may be the input's last.
    pub fn end_paragraph(&mut self, ends_input: bool) -> Result<(), InputError> {
        let is_judged = |doubted: &&Doubted| self.keep_going || doubted.extent.has_empty_line;
        let doubted = self.doubted.as_ref().filter(is_judged);
        match doubted.and_then(|it| it.with_leftover(self.gatherer.pending(), ends_input)) {
            Some(fault) => self.spoil_doubted(fault),
            None => self.confirm(),
        }
    }

    /// Where no board can go on.
    pub fn end_board(&mut self, size: Size) -> Result<(), InputError> {
        self.end_paragraph(false)?;
        let fault = self.gatherer.cut_short(None, size);
        fault.map_or(Ok(()), |fault| self.spoil(fault, size).map(drop))
    }

    /// Where a board is sure to begin, whatever came before.
    pub fn resume(&mut self) {
        self.recovery = None;
    }

    /// Queues the cases that waited only to see the next lines.
    pub fn release(&mut self) -> Result<(), InputError> {
        self.confirm()?;
        self.queue.tell(Pairing::pause)
    }

    /// Queues the cases that waited to see whether another board, good or bad, would come.
    pub fn expect_board(&mut self) -> Result<(), InputError> {
        self.confirm()?;
        self.queue.tell(Pairing::expect_board)
    }

    fn is_size_unproven(&self) -> bool {
        self.queue.cases == 0 && self.syntax.size.is_none() && !self.syntax.is_headed()
    }

    fn is_last_of_case(&self) -> bool {
        self.queue.pairing.has_start() || !self.syntax.has_goal_per_case()
    }

    fn add(&mut self, board: Grid, row: &Row) -> Result<(), InputError> {
        let (extent, is_guess) = (self.gatherer.extent, self.is_size_unproven());
        // A row too many would otherwise be a bad case of its own, and shift the numbers.
        let may_grow = self.keep_going && (extent.after_empty_line || self.syntax.is_headed());
        if extent.first_line < row.line && (is_guess || may_grow || extent.has_empty_line) {
            self.doubted = Some(Doubted::new(board, extent, row, is_guess));
            return Ok(());
        }
        self.queue.add(board, row.line)
    }

    fn confirm(&mut self) -> Result<(), InputError> {
        self.doubted.take().map_or(Ok(()), |it| self.queue.add(it.board, it.extent.first_line))
    }

    /// Sees what the first row after a doubted board says of it.
    fn spoils_doubted(&mut self, row: &Row, words: &[Word]) -> Result<bool, InputError> {
        let Some(doubted) = self.doubted.as_ref().filter(|_| !self.is_within_board()) else {
            return Ok(false);
        };
        if let Some(fault) = doubted.if_taller(words, &self.syntax.alphabet) {
            self.doubted = None;
            return Err(fault);
        } else if !self.syntax.is_headed() {
            return Ok(false);
        }
        let is_no_size = self.is_last_of_case() && words.len() != self.syntax.header.sides();
        match doubted.if_repeated(&row.cells).filter(|_| is_no_size) {
            Some(fault) => self.spoil_doubted(fault).map(|()| true),
            None => self.confirm().map(|()| false),
        }
    }

    /// The rows after the doubted board were its own, so its end is known.
    fn spoil_doubted(&mut self, fault: InputError) -> Result<(), InputError> {
        let Some(size) = self.doubted.take().map(|it| it.board.size()) else { return Ok(()) };
        let ends_case = self.is_last_of_case();
        self.spoil(fault, size)?;
        let awaiting_goal = |recovery| Recovery { seen: size.cells(), ..recovery };
        self.recovery = self.recovery.take().filter(|_| !ends_case).map(awaiting_goal);
        Ok(())
    }

    /// Rejects the current case, begins to look for the next, and says how many cells it had.
    fn spoil(&mut self, fault: InputError, size: Size) -> Result<usize, InputError> {
        self.expect_board()?;
        let had_start = self.queue.pairing.has_start();
        let seen = self.gatherer.clear() + usize::from(had_start) * size.cells();
        self.recovery = Some(Recovery {
            size,
            seen,
            is_pair: self.syntax.has_goal_per_case(),
            had_start,
            is_headed: self.syntax.is_headed(),
            in_lines: self.in_lines,
            doubts_size: self.is_size_unproven() && size != Size::EIGHT,
        });
        self.queue.reject(fault).map(|()| seen)
    }
}
