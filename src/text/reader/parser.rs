//! Cases from lines: titles, headers, sizes, goals, and what follows a fault.

use super::Item;
use super::preamble::Preamble;
use super::recovery::{self, Recovery, Verdict};
use crate::puzzle::{Board, Shape};
use crate::text::cells::{self, Word};
use crate::text::guess::{self, HashAs};
use crate::text::lines::{End, LONGEST_PART, Line};
use crate::text::rows::{Gatherer, Row};
use crate::text::{Alphabet, Case, Fault, Header, Syntax, counted, excerpt};
use std::collections::VecDeque;

const MOST_TITLE_LINES: usize = 20;
const MOST_HINTS: usize = 3;
const HASH_HINT: &str = "# starts a comment; if it is the blank, pass --blank '#'";
const HEADER_HINT: &str =
    "if it is the number of cases pass --header count, and if it is a side pass --header side";

pub struct Parser {
    syntax: Syntax,
    keep_going: bool,
    pub items: VecDeque<Item>,
    pub stopped: bool,
    /// The cases so far, bad ones included.
    pub cases: u64,
    preamble: Preamble,
    gatherer: Gatherer,
    recovery: Option<Recovery>,
    /// The shape in force, and the goal that its cases share.
    setting: Option<(Shape, Option<Board>)>,
    /// A start that waits for its goal, and its line.
    start: Option<(Board, u64)>,
    titles: Vec<Fault>,
    /// Advice for a fault in the current case.
    hints: Vec<String>,
    has_begun: bool,
    in_lines: bool,
    after_empty_line: bool,
    within_line: bool,
    skips_rest_of_line: bool,
}

impl Parser {
    pub fn new(syntax: Syntax, keep_going: bool) -> Self {
        Self {
            preamble: Preamble::new(syntax.header, syntax.shape),
            gatherer: Gatherer::new(keep_going),
            syntax,
            keep_going,
            items: VecDeque::new(),
            stopped: false,
            cases: 0,
            recovery: None,
            setting: None,
            start: None,
            titles: Vec::new(),
            hints: Vec::new(),
            has_begun: false,
            in_lines: false,
            after_empty_line: false,
            within_line: false,
            skips_rest_of_line: false,
        }
    }

    pub fn at_rest(&self, shape: Shape) -> Option<u64> {
        let is_between_cases = self.items.is_empty()
            && self.gatherer.is_empty()
            && self.start.is_none()
            && self.recovery.is_none();
        let is_steady =
            self.cases > 0 && self.shape() == Some(shape) && !self.syntax.header.gives_shape();
        (is_between_cases && is_steady && !self.within_line && !self.stopped)
            .then(|| self.preamble.count.map_or(u64::MAX, |count| count.saturating_sub(self.cases)))
    }

    fn shape(&self) -> Option<Shape> {
        self.setting.as_ref().map(|&(shape, _)| shape).or(self.syntax.shape)
    }

    pub fn line(&mut self, line: &Line) {
        if let Err(fault) = self.try_line(line) {
            self.stop(fault);
        }
        self.within_line = line.end != End::Line;
        self.skips_rest_of_line &= self.within_line;
    }

    fn try_line(&mut self, line: &Line) -> Result<(), Fault> {
        let fault = |cause: String| Fault::new(line.number, cause);
        if line.text.contains('\0') {
            return Err(fault(
                "this is binary data, or UTF-16 with no byte order mark; save it as UTF-8".into(),
            ));
        }
        if self.skips_rest_of_line {
            return Ok(());
        }
        let alphabet = self.syntax.alphabet;
        let whole = cells::with_plain_digits(&line.text);
        let (text, has_comment) = alphabet.uncommented(&whole);
        if line.end == End::Nowhere && !has_comment {
            return Err(fault(format!(
                "{} runs for {LONGEST_PART} bytes with no separator",
                excerpt(text)
            )));
        }
        self.skips_rest_of_line = has_comment;
        if has_comment && self.recovery.as_ref().is_none_or(|_| self.in_lines) {
            match guess::hash_as_blank(&whole, self.shape()) {
                HashAs::Board => return self.refuse_hash(line.number),
                HashAs::PerhapsRow if self.hints.len() < MOST_HINTS => {
                    self.hints.push(format!("on line {}, {HASH_HINT}", line.number))
                }
                _ => {}
            }
        }

        let words = Alphabet::words(text);
        if words.is_empty() && (!self.within_line || self.gatherer.is_empty()) {
            self.after_empty_line |= !has_comment;
            return Ok(());
        }
        if !self.has_begun && !self.begin(line, text, &words)? {
            return Ok(());
        }
        self.words(&words, line.number, line.end == End::Line || has_comment)
    }

    fn refuse_hash(&mut self, line: u64) -> Result<(), Fault> {
        let fault = Fault::new(line, format!("this line reads as a board, but {HASH_HINT}"));
        if !self.gatherer.is_empty()
            || self.start.is_some()
            || self.syntax.goals.boards_per_case() > 1
            || self.preamble.is_due()
        {
            return Err(fault);
        }
        self.recovery = None;
        self.invalid(fault)
    }

    /// Looks at a line above or at the first case. Returns false if it is skipped.
    fn begin(&mut self, line: &Line, text: &str, words: &[Word]) -> Result<bool, Fault> {
        let may_be_title = line.end == End::Line && self.titles.len() < MOST_TITLE_LINES;
        if may_be_title && guess::is_title(text, words, self.syntax.alphabet) {
            self.titles.push(Fault::new(line.number, excerpt(text.trim())));
            return Ok(false);
        }

        if self.syntax.header == Header::None && guess::is_lone_number(words) {
            let lone = format!("{} stands alone", words[0].text);
            if self.syntax.shape.is_none() {
                return Err(Fault::new(line.number, lone).with_hint(HEADER_HINT));
            }
            self.hints.push(format!("{lone} on line {}: {HEADER_HINT}", line.number));
        } else if let ([word], Header::None) = (words, self.syntax.header)
            && word.text.bytes().all(|byte| byte.is_ascii_digit())
            && word.text.len() < 9
        {
            self.hints.push(format!(
                "if line {} is the number of cases, pass --header count",
                line.number
            ));
        }
        Ok(true)
    }

    fn words(&mut self, words: &[Word], line: u64, ends_line: bool) -> Result<(), Fault> {
        let after_empty_line = std::mem::take(&mut self.after_empty_line);
        let alphabet = self.syntax.alphabet;
        let row = |words: &[Word], shape: Shape| alphabet.cells(words, shape.cells());
        let text = alphabet.first_text(words);
        let mut read = self.shape().map(|shape| {
            (shape, Row { cells: row(words, shape), line, text, after_empty_line, ends_line })
        });

        if let Some((shape, row)) = &read
            && !self.reaches_a_case(row, *shape)?
        {
            self.skips_rest_of_line = true;
            return Ok(());
        }
        let rest = self.preamble.take(words).map_err(|cause| Fault::new(line, cause))?;
        if rest.is_empty() && !self.within_line {
            self.has_begun |= self.syntax.header.gives_shape();
            return Ok(());
        }
        let shape = self.settle_shape(rest);
        let row = match read.take() {
            Some((known, row)) if known == shape && rest.len() == words.len() => row,
            _ => Row { cells: row(rest, shape), line, text, after_empty_line, ends_line },
        };
        self.has_begun = true;
        self.items.extend(self.titles.drain(..).map(Item::Skipped));
        if self.hints.len() < MOST_HINTS {
            self.hints.extend(guess::spreadsheet_hint(rest, shape).map(Into::into));
        }
        self.row(&row, shape)
    }

    /// Ends a case that this row cannot belong to. Returns false while a bad case is skipped.
    fn reaches_a_case(&mut self, row: &Row, shape: Shape) -> Result<bool, Fault> {
        if let Some(fault) = self.gatherer.cut_short(Some(row), shape) {
            self.spoil(fault, shape, false)?;
        } else if let Some((_, line)) = self
            .start
            .as_ref()
            .filter(|_| row.cells.len() == 2 * shape.cells() && !self.within_line)
        {
            self.spoil(Fault::new(*line, "this start has no goal"), shape, true)?;
        }
        match self.recovery.as_mut().map(|recovery| recovery.next(row)) {
            Some(Verdict::Skip) => return Ok(false),
            Some(Verdict::Unsure) => return Err(unsure(row.line)),
            Some(Verdict::Resume) => self.recovery = None,
            None => {}
        }
        Ok(true)
    }

    fn settle_shape(&mut self, words: &[Word]) -> Shape {
        let shape = self.preamble.shape.or(self.shape()).unwrap_or_else(|| {
            let shape = guess::shape(words, self.syntax.alphabet);
            self.hints.push(format!("if the boards are not {shape}, pass --size"));
            shape
        });
        if self.setting.as_ref().is_none_or(|&(old, _)| old != shape) {
            self.setting = Some((shape, self.syntax.goals.shared(shape)));
        }
        shape
    }

    fn row(&mut self, row: &Row, shape: Shape) -> Result<(), Fault> {
        if self.gatherer.is_empty() {
            self.refuse_extra_case(row.line)?;
        }
        let mut boards = Vec::new();
        let taken = self.gatherer.take(row, shape, &mut boards);
        let is_wide = recovery::is_wide(row.cells.len(), shape);
        if !boards.is_empty() {
            self.in_lines = is_wide;
        }
        for board in boards {
            self.board(board, row.line)?;
        }
        let Err(fault) = taken else { return Ok(()) };
        let rest = self.spoil(fault, shape, is_wide)?;
        // Whole cases later on the line would be lost without a word.
        let case_len = shape.cells() * self.syntax.goals.boards_per_case();
        let last_board = &row.cells[row.cells.len().saturating_sub(shape.cells())..];
        let loses_cases = !row.ends_line
            || (rest > case_len + shape.cells() / 2 && cells::board(last_board, shape).is_ok());
        if loses_cases { Err(unsure(row.line)) } else { Ok(()) }
    }

    fn refuse_extra_case(&self, line: u64) -> Result<(), Fault> {
        match self.preamble.count {
            Some(count) if self.cases >= count => Err(Fault::new(
                line,
                format!("the count promised {}, but there is more", counted(count, "case")),
            )),
            _ if self.preamble.is_due() => {
                Err(Fault::new(line, "each case's size starts a new line"))
            }
            _ => Ok(()),
        }
    }

    fn board(&mut self, board: Board, line: u64) -> Result<(), Fault> {
        self.refuse_extra_case(line)?;
        let shared = self.setting.as_ref().and_then(|(_, goal)| goal.clone());
        let (start, goal) = match (shared, self.start.take()) {
            (Some(goal), _) => (board, goal),
            (None, Some((start, _))) => (start, board),
            (None, None) => {
                self.start = Some((board, line));
                return Ok(());
            }
        };
        let number = self.end_case();
        self.items.push_back(Item::Case(Case { number, start, goal }));
        Ok(())
    }

    fn end_case(&mut self) -> u64 {
        self.hints.clear();
        self.preamble.shape = None;
        self.cases += 1;
        self.cases
    }

    /// Gives up the current case, and says how many cells it had.
    fn spoil(&mut self, fault: Fault, shape: Shape, is_wide: bool) -> Result<usize, Fault> {
        let pending = self.gatherer.clear();
        let seen = pending + self.start.take().map_or(0, |_| shape.cells());
        self.in_lines |= is_wide;
        self.invalid(fault)?;
        self.recovery =
            Some(Recovery::new(shape, self.syntax.goals.boards_per_case(), seen, self.in_lines));
        Ok(seen)
    }

    fn invalid(&mut self, fault: Fault) -> Result<(), Fault> {
        let fault = self.hints.iter().fold(fault, |fault, hint| fault.with_hint(hint));
        if !self.keep_going {
            return Err(fault);
        }
        let number = self.end_case();
        self.items.push_back(Item::Invalid(number, fault));
        Ok(())
    }

    pub fn finish(&mut self, last_line: u64) {
        if let Err(fault) = self.try_finish(last_line) {
            self.stop(fault);
        }
        self.stopped = true;
    }

    fn try_finish(&mut self, last_line: u64) -> Result<(), Fault> {
        if let Some(fault) = self.shape().and_then(|shape| self.gatherer.cut_short(None, shape)) {
            self.invalid(fault)?;
        } else if let Some((_, line)) = self.start.take() {
            self.invalid(Fault::new(line, "this start has no goal"))?;
        } else if self.preamble.has_begun() {
            self.invalid(Fault::new(
                last_line,
                "the input ends where a board should follow its size",
            ))?;
        } else if let Some(hint) = self.hints.first().filter(|_| self.cases == 0) {
            return Err(Fault::new(last_line, format!("found no board; {hint}")));
        }
        match (self.preamble.count, self.titles.first()) {
            (Some(count), _) if self.cases < count => Err(Fault::new(
                last_line,
                format!(
                    "the count promised {}, but the input ends after {}",
                    counted(count, "case"),
                    self.cases
                ),
            )),
            (None, Some(title)) => {
                Err(Fault::new(title.line, format!("found {}, and no board after it", title.cause)))
            }
            _ => Ok(()),
        }
    }

    fn stop(&mut self, fault: Fault) {
        self.items.push_back(Item::Fatal(fault));
        self.stopped = true;
    }
}

fn unsure(line: u64) -> Fault {
    Fault::new(
        line,
        "cannot tell where the next case starts; put cases one a line, or an empty line between them",
    )
}
