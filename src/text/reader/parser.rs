//! Takes the headers from lines, and hands the rest on as rows of a known size.

use super::Item;
use super::assembler::{Assembler, SIZE_STARTS_A_LINE};
use super::preamble::Preamble;
use super::queue::CaseQueue;
use super::record;
use super::token::{Labelled, Token};
use crate::puzzle::Size;
use crate::text::rows::Row;
use crate::text::suspect::Numbers;
use crate::text::title::no_board_after;
use crate::text::words::{Word, words};
use crate::text::{End, Header, Hint, InputError, Line, Syntax, counted, label, suspect};

#[derive(Clone)]
pub struct Parser {
    pub syntax: Syntax,
    /// That of the last board, or the next one's if it is known.
    pub size: Option<Size>,
    pub has_stopped: bool,
    preamble: Preamble,
    pub assembler: Assembler,
    /// The last label, until a board follows it.
    label: Option<Labelled>,
    pub has_read_words: bool,
    pub after_empty_line: bool,
    skips_rest_of_line: bool,
}

impl Parser {
    pub fn new(syntax: Syntax, keep_going: bool) -> Self {
        Self {
            size: syntax.size,
            has_stopped: false,
            preamble: Preamble::new(syntax.header),
            assembler: Assembler::new(syntax.clone(), keep_going),
            label: None,
            has_read_words: false,
            after_empty_line: true,
            skips_rest_of_line: false,
            syntax,
        }
    }

    pub fn queue(&mut self) -> &mut CaseQueue {
        &mut self.assembler.queue
    }

    fn cases(&self) -> u64 {
        self.assembler.queue.cases
    }

    /// Whether only a guess can give the size.
    pub fn needs_size(&self) -> bool {
        self.size.is_none() && !self.syntax.is_headed() && !self.has_stopped
    }

    /// How many words come before the first cell of an input that needs its size guessed.
    pub fn numbers_due(&self) -> usize {
        self.preamble.awaits_count().into()
    }

    pub fn is_between_cases(&self) -> bool {
        let has_begun_case = self.label.is_some() || self.preamble.has_begun(self.cases());
        self.cases() > 0 && !has_begun_case && !self.has_stopped && self.assembler.holds_no_cells()
    }

    pub fn promised(&self) -> Option<u64> {
        self.preamble.count
    }

    /// How many more there may be.
    pub fn cases_left(&self) -> u64 {
        self.preamble.count.map_or(u64::MAX, |count| count.saturating_sub(self.cases()))
    }

    pub fn lift_count(&mut self) {
        self.preamble.count = self.preamble.count.and(Some(u64::MAX));
        self.assembler.queue.count = self.preamble.count;
    }

    pub fn take(&mut self, token: Token) {
        if !self.has_stopped
            && let Err(fault) = self.read(token)
        {
            let fault = self.assembler.release().err().unwrap_or(fault);
            self.queue().items.push_back(Item::Fatal(fault));
            self.has_stopped = true;
        }
    }

    fn read(&mut self, token: Token) -> Result<(), InputError> {
        match token {
            Token::Line(line) => self.line(&line, false)?,
            Token::Framed(line) => {
                self.end_board()?;
                self.line(&line, true)?;
            }
            Token::Record(record) => {
                self.expect_record()?;
                let (given, queue) = (self.preamble.size(self.cases()), &mut self.assembler.queue);
                record::read(&record, given, &mut self.size, &self.syntax, queue)?;
            }
            Token::BadRecord(fault) => {
                self.expect_record()?;
                self.queue().reject(fault)?;
            }
            Token::Label(label) => self.label(label)?,
            Token::Note(note) => self.queue().items.push_back(Item::Note(note)),
            Token::Hint(hint) => self.queue().hint(hint),
            Token::Bad(fault) => self.reject_line(fault)?,
            Token::Fatal(fault) => return Err(fault),
            Token::Pause if self.assembler.is_within_board() => {}
            Token::Pause => self.assembler.release()?,
            Token::End(last_line) => self.finish(last_line)?,
        }
        Ok(())
    }

    fn label(&mut self, label: Labelled) -> Result<(), InputError> {
        self.end_board()?;
        if let Some(last) =
            self.label.take().filter(|last| label::are_alike(&last.text, &label.text))
        {
            self.assembler.expect_board()?;
            self.queue().reject(no_board_after(last.line, &last.text))?;
        }
        if let [role] = label.roles[..] {
            self.assembler.resume();
            let is_first = !self.has_read_words && self.label.is_none();
            self.queue().pairing.may_name_column = is_first && !label.text.contains([' ', ':']);
            self.queue().label(role, label.line)?;
        }
        self.label = Some(label);
        Ok(())
    }

    /// A caption such as `start,goal` pairs only boards that are framed.
    fn note_unpaired(&mut self, line: u64) {
        if !self.syntax.has_goal_per_case() {
            let note = InputError::new(line, "each board from here is read as a case");
            self.queue().items.push_back(Item::Note(note.with_hint(Hint::GoalsAreInInput)));
        }
        self.queue().hint(Hint::Plain("grids side by side are read only in frames"));
    }

    fn end_paragraph(&mut self) -> Result<(), InputError> {
        self.after_empty_line = true;
        self.assembler.end_paragraph(false)
    }

    fn end_board(&mut self) -> Result<(), InputError> {
        self.after_empty_line = true;
        self.size.map_or(Ok(()), |size| self.assembler.end_board(size))
    }

    fn expect_record(&mut self) -> Result<(), InputError> {
        self.end_board()?;
        self.assembler.resume();
        self.label = None;
        self.assembler.expect_board()
    }

    /// Counts a line as one bad case, if it can be no part of another.
    fn reject_line(&mut self, fault: InputError) -> Result<(), InputError> {
        self.assembler.expect_board()?;
        let is_within_case = self.assembler.is_within_board() || self.syntax.has_goal_per_case();
        if is_within_case || self.syntax.is_headed() || self.preamble.awaits_count() {
            return Err(fault);
        }
        self.expect_record()?;
        self.queue().reject(fault)
    }

    /// Takes a line, or a part of a long one.
    fn line(&mut self, line: &Line, is_closed: bool) -> Result<(), InputError> {
        self.skips_rest_of_line &= line.is_continued;
        let mut words = words(&line.text, &self.syntax.alphabet);
        if self.skips_rest_of_line {
            return Ok(());
        } else if words.is_empty() && !(line.is_continued && self.assembler.is_within_board()) {
            // The bracket that opens a row of a nested list does not part it from the last row.
            let only_opens = line.text.contains('[') && !line.text.contains(']');
            return if only_opens { Ok(()) } else { self.end_paragraph() };
        }
        if !self.preamble.awaits_count() && !std::mem::replace(&mut self.has_read_words, true) {
            self.watch_for_header(&words, line.number)?;
        }
        if let ([word], Some(size)) = (&words[..], self.size.filter(|size| size.cols() == 2)) {
            words = word.as_row_of_two(size.cells(), &self.syntax.alphabet);
        }
        if self.label.take().is_some_and(|label| label.roles.len() > 1) {
            self.note_unpaired(line.number);
        }
        self.skips_rest_of_line = !self.words(&words, line, is_closed)?;
        let text = line.text.trim_ascii_end();
        let before_last = text.strip_suffix(',').unwrap_or(text).trim_ascii_end().strip_suffix(']');
        let ends_list = before_last.is_some_and(|text| text.trim_ascii_end().ends_with(']'));
        if ends_list && line.end == End::Line { self.end_paragraph() } else { Ok(()) }
    }

    /// Returns false if the words belong to a bad case.
    fn words(&mut self, words: &[Word], line: &Line, is_closed: bool) -> Result<bool, InputError> {
        let (after_empty_line, number) = (std::mem::take(&mut self.after_empty_line), line.number);
        let (alphabet, ends_line) = (&self.syntax.alphabet, line.end == End::Line);
        let read = |words, size| Row {
            after_empty_line,
            ends_line,
            is_closed,
            ..Row::new(words, number, size, alphabet)
        };
        // A header is read as a row too only where it might belong to the case before it.
        let is_new_case = self.preamble.is_due(self.cases()) && self.assembler.is_at_rest();
        let as_before = self.size.filter(|_| !is_new_case).map(|size| (size, read(words, size)));
        if let Some((size, row)) = &as_before
            && !self.assembler.before_row(row, words, *size)?
        {
            return Ok(false);
        }

        let (cases, at_line) = (self.cases(), |cause| InputError::new(number, cause));
        let rest = self.preamble.take(words, cases, &self.syntax).map_err(at_line)?;
        self.assembler.queue.count = self.preamble.count;
        if self.preamble.has_ended {
            return self.finish(number).map(|()| true);
        } else if rest.is_empty() && !words.is_empty() {
            return Ok(true);
        }
        let size = self.preamble.size(cases).or(self.size).unwrap_or(Size::EIGHT);
        self.size = Some(self.syntax.admit(size, "this board").map_err(at_line)?);
        let unchanged =
            as_before.filter(|&(before, _)| before == size && rest.len() == words.len());
        let row = unchanged.map_or_else(|| read(rest, size), |(_, row)| row);
        let suspect = || match self.syntax.is_headed() && row.cells.len() > size.cells() {
            true => Some(Hint::Plain(SIZE_STARTS_A_LINE)),
            false => suspect::hint(&line.text, rest, size, alphabet),
        };
        self.assembler.take(&row, size, suspect)?;
        Ok(true)
    }

    /// A number alone on the first line may be a header that nothing has announced.
    fn watch_for_header(&mut self, words: &[Word], line: u64) -> Result<(), InputError> {
        let has_two_cols = self.syntax.size.is_some_and(|size| size.cols() == 2);
        let header = match (self.syntax.header, suspect::header(words)) {
            (Header::None, Numbers::One) if self.syntax.size.is_none() => {
                let fault = InputError::new(line, format!("{} stands alone", words[0].text));
                return Err(fault.with_hint(Hint::StandsAlone));
            }
            (Header::None, Numbers::One | Numbers::OneOrPackedRow) => Header::Count,
            (Header::None, Numbers::Two) if !has_two_cols => Header::Size,
            (Header::Count, Numbers::One) => Header::CountAndSide,
            (Header::Count, Numbers::Two) if !has_two_cols => Header::CountAndSize,
            _ => return Ok(()),
        };
        self.queue().hint(Hint::HeaderIs(header, line));
        Ok(())
    }

    fn finish(&mut self, last_line: u64) -> Result<(), InputError> {
        let at_end = |cause: String| InputError::new(last_line, cause);
        self.assembler.end_paragraph(true)?;
        self.end_board()?;
        self.queue().finish()?;
        if let Some(label) = self.label.take() {
            return Err(no_board_after(label.line, &label.text));
        } else if self.preamble.has_begun(self.cases()) {
            let cause = "the input ends where a board should follow its size";
            self.queue().reject(at_end(cause.into()))?;
        }
        self.has_stopped = true;
        match (self.preamble.count, self.cases(), self.queue().first_hint()) {
            (Some(count), cases, _) if cases < count => Err(at_end(format!(
                "the count promised {}, but the input ends after {cases}",
                counted(count, "case")
            ))),
            (None, 0, Some(hint)) => Err(at_end("found no board".into()).with_hint(hint)),
            _ => Ok(()),
        }
    }
}
