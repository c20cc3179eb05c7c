//! Cases from lines of words: their headers and shapes, and what follows a fault.

use super::preamble::Preamble;
use super::queue::CaseQueue;
use super::recovery::{self, Recovery, Verdict};
use crate::puzzle::{Board, Shape};
use crate::text::cells::{self, Word};
use crate::text::rows::{Gatherer, Row};
use crate::text::{GoalSource, Hint, InputError, Syntax, counted, guess};

const UNSURE: &str =
    "cannot tell where the next case starts; put cases one a line, or an empty line between them";

pub struct Parser {
    pub syntax: Syntax,
    pub queue: CaseQueue,
    preamble: Preamble,
    gatherer: Gatherer,
    recovery: Option<Recovery>,
    /// The shape in force, and the goal that its cases share.
    setting: Option<(Shape, Option<Board>)>,
    /// The last board was a line, not a grid.
    in_lines: bool,
}

impl Parser {
    pub fn new(syntax: Syntax, keep_going: bool) -> Self {
        let queue = CaseQueue::new(keep_going);
        let (preamble, gatherer) =
            (Preamble::new(syntax.header, syntax.shape), Gatherer::new(keep_going));
        Self { syntax, queue, preamble, gatherer, recovery: None, setting: None, in_lines: false }
    }

    pub fn shape(&self) -> Option<Shape> {
        self.setting.as_ref().map(|&(shape, _)| shape).or(self.syntax.shape)
    }

    /// Whether anything of the first case has been read.
    pub fn has_begun(&self) -> bool {
        self.setting.is_some() || self.preamble.has_begun()
    }

    pub fn is_within_board(&self) -> bool {
        !self.gatherer.is_empty()
    }

    fn is_within_case(&self) -> bool {
        self.is_within_board() || self.queue.start.is_some() || self.preamble.has_begun()
    }

    /// Between two cases of one fixed shape, says how many more there may be.
    pub fn at_rest(&self, shape: Shape) -> Option<u64> {
        let is_steady = self.queue.cases > 0
            && self.shape() == Some(shape)
            && !self.syntax.header.gives_shape();
        (is_steady
            && !self.is_within_case()
            && self.recovery.is_none()
            && self.queue.items.is_empty())
        .then(|| {
            self.preamble.count.map_or(u64::MAX, |count| count.saturating_sub(self.queue.cases))
        })
    }

    /// Takes a line, or a part of a long one. Returns false if it belongs to a bad case.
    pub fn words(
        &mut self,
        words: &[Word],
        line: u64,
        after_empty_line: bool,
        ends_line: bool,
    ) -> Result<bool, InputError> {
        let (alphabet, text) = (self.syntax.alphabet, self.syntax.alphabet.first_text(words));
        let read = |words, shape: Shape| Row {
            cells: alphabet.cells(words, shape.cells()),
            line,
            text,
            after_empty_line,
            ends_line,
        };
        let as_before = self.shape().map(|shape| (shape, read(words, shape)));
        if let Some((shape, row)) = &as_before
            && !self.reaches_a_case(row, *shape)?
        {
            return Ok(false);
        }

        let rest = self.preamble.take(words).map_err(|cause| InputError::new(line, cause))?;
        if rest.is_empty() && !words.is_empty() {
            return Ok(true);
        }
        let shape = self.settle_shape(rest);
        if let Some(hint) = guess::hint(rest, shape) {
            self.queue.hint(hint);
        }
        let unchanged =
            as_before.filter(|&(before, _)| before == shape && rest.len() == words.len());
        self.row(&unchanged.map_or_else(|| read(rest, shape), |(_, row)| row), shape).map(|()| true)
    }

    /// Counts a line as one bad case, if it can be no part of another.
    pub fn reject_line(&mut self, fault: InputError) -> Result<(), InputError> {
        if self.is_within_case()
            || self.syntax.goals == GoalSource::PerCase
            || self.preamble.is_due()
        {
            return Err(fault);
        }
        self.refuse_extra_case(fault.line)?;
        self.recovery = None;
        self.queue.reject(fault)
    }

    /// Ends a case that this row cannot belong to. Returns false while a bad case is skipped.
    fn reaches_a_case(&mut self, row: &Row, shape: Shape) -> Result<bool, InputError> {
        let is_whole_pair = row.cells.len() == 2 * shape.cells() && !self.is_within_board();
        if let Some(fault) = self.gatherer.cut_short(Some(row), shape) {
            self.spoil(fault, shape, false)?;
        } else if is_whole_pair && let Some(fault) = self.queue.start_without_goal() {
            self.spoil(fault, shape, true)?;
        }
        match self.recovery.as_mut().map(|recovery| recovery.next(row)) {
            Some(Verdict::Skip) => return Ok(false),
            Some(Verdict::Unsure) => return Err(InputError::new(row.line, UNSURE)),
            Some(Verdict::Resume) | None => self.recovery = None,
        }
        Ok(true)
    }

    fn settle_shape(&mut self, words: &[Word]) -> Shape {
        let shape = self.preamble.shape.or(self.shape()).unwrap_or_else(|| {
            let shape = guess::shape(words, self.syntax.alphabet);
            self.queue.hint(Hint::ShapeWasGuessed(shape));
            shape
        });
        if self.setting.as_ref().is_none_or(|&(old, _)| old != shape) {
            self.setting = Some((shape, self.syntax.goals.shared(shape)));
        }
        shape
    }

    fn row(&mut self, row: &Row, shape: Shape) -> Result<(), InputError> {
        self.refuse_extra_case(row.line)?;
        let (mut boards, is_wide) = (Vec::new(), recovery::is_wide(row.cells.len(), shape));
        let taken = self.gatherer.take(row, shape, &mut boards);
        for board in boards {
            self.refuse_extra_case(row.line)?;
            self.in_lines = is_wide;
            let shared_goal = self.setting.as_ref().and_then(|(_, goal)| goal.as_ref());
            if self.queue.add(board, row.line, shared_goal) {
                self.preamble.shape = None;
            }
        }
        let Err(fault) = taken else { return Ok(()) };
        let spoilt = self.spoil(fault, shape, is_wide)?;

        // Whole cases later on the line would be lost without a word.
        let case_len = shape.cells() * self.syntax.goals.boards_per_case();
        let last_board = &row.cells[row.cells.len().saturating_sub(shape.cells())..];
        let holds_more =
            spoilt > case_len + shape.cells() / 2 && cells::board(last_board, shape).is_ok();
        if holds_more || !row.ends_line { Err(InputError::new(row.line, UNSURE)) } else { Ok(()) }
    }

    fn refuse_extra_case(&self, line: u64) -> Result<(), InputError> {
        let cause = match self.preamble.count {
            Some(count) if self.queue.cases >= count => {
                format!("the count promised {}, but there is more", counted(count, "case"))
            }
            _ if self.preamble.is_due() => "each case's size starts a new line".into(),
            _ => return Ok(()),
        };
        Err(InputError::new(line, cause))
    }

    /// Gives up the current case, and says how many cells it had.
    fn spoil(
        &mut self,
        fault: InputError,
        shape: Shape,
        is_wide: bool,
    ) -> Result<usize, InputError> {
        let had_start = self.queue.start.is_some();
        let seen = self.gatherer.clear() + usize::from(had_start) * shape.cells();
        let is_headed = self.syntax.header.gives_shape();
        let doubts_shape = self.queue.cases == 0
            && self.syntax.shape.is_none()
            && !is_headed
            && shape != Shape::EIGHT;
        self.queue.reject(fault)?;
        (self.preamble.shape, self.in_lines) = (None, self.in_lines || is_wide);
        let (is_pair, in_lines) = (self.syntax.goals == GoalSource::PerCase, self.in_lines);
        self.recovery =
            Some(Recovery { shape, seen, is_pair, had_start, is_headed, in_lines, doubts_shape });
        Ok(seen)
    }

    pub fn finish(&mut self, last_line: u64) -> Result<(), InputError> {
        let at_end = |cause: String| InputError::new(last_line, cause);
        let half_board = self.shape().and_then(|shape| self.gatherer.cut_short(None, shape));
        let lone_size = || {
            self.preamble
                .has_begun()
                .then(|| at_end("the input ends where a board should follow its size".into()))
        };
        if let Some(fault) =
            half_board.or_else(|| self.queue.start_without_goal()).or_else(lone_size)
        {
            self.queue.reject(fault)?;
        }
        match (self.preamble.count, self.queue.cases, self.queue.first_hint()) {
            (Some(count), cases, _) if cases < count => Err(at_end(format!(
                "the count promised {}, but the input ends after {cases}",
                counted(count, "case")
            ))),
            (None, 0, Some(hint)) => Err(at_end("found no board".into()).with_hint(hint)),
            _ => Ok(()),
        }
    }
}
