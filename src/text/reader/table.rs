//! Records from a table with other columns: CSV, a Markdown table, or fields between spaces.

use super::json::LONGEST_RECORD;
use super::markup::{is_fence, is_rule};
use super::splitter::Splitter;
use super::token::{Next, Record, Token};
use crate::puzzle::Size;
use crate::text::alphabet::{GAP, is_separator, narrowed};
use crate::text::cells::{Cell, cells};
use crate::text::columns::{Column, Span};
use crate::text::suspect;
use crate::text::title::{self, MOST_TITLE_LINES, holds_tiles, is_title};
use crate::text::words::{Word, is_number, words};
use crate::text::{
    Alphabet, Cause, Columns, End, Hint, InputError, Line, Syntax, counted, excerpt,
};

/// In the order in which they are tried.
const DELIMITERS: [u8; 5] = *b"\t;|, ";
/// What programs write where a value is missing.
const MISSING: [&str; 8] = ["n/a", "na", "nan", "null", "none", "#n/a", "#value!", "#ref!"];

#[derive(Clone)]
pub struct Table {
    columns: Columns,
    alphabet: Alphabet,
    awaits_count: bool,
    /// How many numbers give a size before each record.
    sides: usize,
    /// Known from the column names, or from the first record.
    splitter: Option<Splitter>,
    names: Vec<String>,
    /// The spaces before the names. pandas and R print an index there, which has no name.
    indent: usize,
    /// How many fields the names or the first record have.
    width: usize,
    /// The lines above the first record.
    titles: Vec<(u64, String)>,
    /// A line that came in parts, so far.
    parts: String,
    /// The first line of a record whose quotes are still open.
    open_since: Option<u64>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Uncut,
    HasFields,
    IsOneBoard,
    HasColumns,
    HasCells,
}

impl Table {
    pub fn new(columns: Columns, syntax: &Syntax) -> Self {
        Self {
            columns,
            alphabet: syntax.alphabet.clone(),
            awaits_count: syntax.header.has_count(),
            sides: syntax.header.sides(),
            splitter: None,
            names: Vec::new(),
            indent: 0,
            width: 0,
            titles: Vec::new(),
            parts: String::new(),
            open_since: None,
        }
    }

    pub fn is_at_rest(&self) -> bool {
        self.parts.is_empty() && self.open_since.is_none()
    }

    pub fn take(&mut self, token: Token, next: Next) {
        match (token, self.open_since) {
            (Token::Line(line), _) => {
                self.parts += &line.text;
                let held = self.parts.len() + self.splitter.as_ref().map_or(0, |it| it.written);
                if held > LONGEST_RECORD {
                    let line = self.open_since.unwrap_or(line.number);
                    next(Token::Fatal(InputError::new(line, "this record is longer than 16 MB")));
                } else if line.end == End::Line {
                    let text = std::mem::take(&mut self.parts);
                    self.line(text.trim_start_matches('\u{feff}'), line.number, next);
                }
            }
            (Token::End(_), Some(line)) => {
                next(Token::Fatal(InputError::new(line, "a quote opens here and is never closed")))
            }
            (Token::End(_), None) if self.splitter.is_none() && !self.titles.is_empty() => {
                next(Token::Fatal(self.no_columns()))
            }
            (token @ (Token::Record(_) | Token::BadRecord(_)), _) => {
                self.titles.clear();
                next(token);
            }
            (token, _) => next(token),
        }
    }

    fn line(&mut self, text: &str, number: u64, next: Next) {
        if self.open_since.is_none() {
            // `#1` and `#N/A` are fields.
            let after_hash =
                text.trim_start().strip_prefix('#').filter(|_| !self.alphabet.declares('#'));
            let is_comment =
                after_hash.is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '#']));
            let is_repeat = || self.splitter.is_some() && self.titles.iter().any(|it| it.1 == text);
            if text.chars().all(is_separator) || is_repeat() || self.is_markup(text) {
                return;
            } else if self.is_count_or_size(text) {
                self.awaits_count = false;
                return next(Token::Line(Line::new(text, number)));
            } else if (self.splitter.is_none() && !self.begin(text, number, is_comment, next))
                || is_comment
            {
                return;
            }
        }
        let (Some(splitter), line) = (&mut self.splitter, self.open_since.take().unwrap_or(number))
        else {
            return;
        };
        let Some(mut fields) = splitter.split(text) else { return self.open_since = Some(line) };
        let delimiter = char::from(splitter.delimiter);
        let left_of_names = text.get(..self.indent).filter(|_| delimiter == ' ');
        if left_of_names
            .and_then(|left| left.trim_start().split_once(' '))
            .is_some_and(|it| is_number(it.0))
        {
            fields.remove(0);
        }
        if let Some(cause) = self.swallowed(&fields, delimiter) {
            return next(Token::Fatal(InputError::new(line, cause)));
        }
        next(match self.chosen(&fields) {
            Ok(chosen) if chosen.len() > 1 && chosen.contains(&"") && delimiter != '|' => {
                let cause =
                    "one of the case's fields is empty; if that is the blank, write it as 0";
                Token::BadRecord(InputError::new(line, cause))
            }
            Ok(chosen) => Token::Record(record(&chosen, line)),
            Err(cause) => Token::BadRecord(InputError::new(line, cause)),
        });
    }

    /// Why a record seems to have taken in the next one, whose case would then be lost.
    fn swallowed(&self, fields: &[String], delimiter: char) -> Option<&'static str> {
        let holds_record = |field: &String| {
            let is_record = |line: &str| line.contains(delimiter) && holds_tiles(line);
            field.contains(char::is_alphabetic) && field.lines().skip(1).any(is_record)
        };
        let is_open_ended = self.columns.0.iter().any(|span| span.last.is_none());
        let surplus = fields.get(self.width..).filter(|_| !is_open_ended).unwrap_or_default();
        let is_list = |field: &String| {
            field.starts_with("[[") && fields.iter().skip(1).any(|it| it.starts_with('['))
        };
        if fields.iter().any(holds_record) {
            Some("a quote opens here and is not closed before the next record")
        } else if holds_tiles(&surplus.join(" "))
            || (delimiter == ',' && fields.first().is_some_and(is_list))
        {
            Some("this line holds more than one record")
        } else {
            None
        }
    }

    fn is_count_or_size(&self, text: &str) -> bool {
        let (due, most_digits) = if self.awaits_count { (1, 20) } else { (self.sides, 4) };
        let is_part = |word: &Word| is_number(word.text) && word.text.len() <= most_digits;
        let are_parts = |words: Vec<Word>| words.len() == due && words.iter().all(is_part);
        due > 0 && are_parts(words(text, &self.alphabet))
    }

    fn is_markup(&self, text: &str) -> bool {
        is_rule(text, &self.alphabet) || is_fence(text, &self.alphabet)
    }

    /// Looks at a line above the first record. Returns true if it is that record.
    fn begin(&mut self, text: &str, number: u64, is_comment: bool, next: Next) -> bool {
        // NumPy writes the column names as a comment.
        let bare =
            text.strip_prefix('#').map_or(text, |names| names.trim_start_matches(['#', ' ']));
        let readings = |text| {
            DELIMITERS.map(|delimiter| (delimiter, Splitter::new(delimiter).split_all(text)))
        };
        let is_named = self.columns.names().next().is_some();
        let mentions = |name: &str| text.to_lowercase().contains(&name.to_lowercase());
        if is_comment && !self.columns.names().any(mentions) {
            return false;
        }
        let has_names = |(_, names): &(u8, Vec<String>)| {
            self.columns.names().all(|name| find(names, name).is_some())
        };
        let headers = readings(bare).into_iter().filter(|reading| is_named && has_names(reading));
        if let Some((delimiter, names)) = headers.min_by_key(|(_, names)| names.len() == 1) {
            self.splitter = Some(Splitter::new(delimiter));
            self.indent = text.len() - text.trim_start_matches(' ').len();
            // Between spaces, a note of several words is several fields.
            (self.width, self.names) =
                (if delimiter == b' ' { usize::MAX } else { names.len() }, names);
            self.report_titles(next);
            self.titles.push((number, text.into()));
            return false;
        } else if is_comment {
            return false;
        }

        let best = readings(text).into_iter().rev().max_by_key(|(_, fields)| self.fit(fields));
        let (delimiter, fields) = best.expect("there are several");
        let is_title = self.titles.len() < MOST_TITLE_LINES && self.is_header(text, &fields);
        if is_title || is_named {
            self.titles.push((number, text.into()));
            if !is_title {
                next(Token::Fatal(self.no_columns()));
            }
            return false;
        }
        self.splitter = Some(Splitter::new(delimiter));
        self.width = if delimiter == b' ' { usize::MAX } else { fields.len() };
        self.report_titles(next);
        let chosen =
            self.chosen(&fields).ok().filter(|_| self.titles.is_empty() && delimiter == b',');
        let note = chosen.and_then(|chosen| suspect::numbered_columns(chosen.into_iter(), number));
        note.into_iter().for_each(|note| next(Token::Note(note)));
        true
    }

    /// How well a line has been cut: the delimiter is the one that does it best.
    fn fit(&self, fields: &[String]) -> Fit {
        let chosen = self.chosen(fields).map(|chosen| chosen.join(" "));
        let are_cells = |text: &String| {
            let found = cells(&words(text, &self.alphabet), Size::EIGHT.cells(), &self.alphabet);
            found.len() >= 4 && !found.iter().any(Cell::is_text)
        };
        match (fields.len() > 1, &chosen) {
            (true, Ok(text)) if are_cells(text) => Fit::HasCells,
            (true, Ok(_)) => Fit::HasColumns,
            (false, Ok(text)) if are_cells(text) => Fit::IsOneBoard,
            (true, Err(_)) => Fit::HasFields,
            (false, _) => Fit::Uncut,
        }
    }

    /// A record holds tiles, begins with its index, or shows that its board is missing.
    fn is_header(&self, text: &str, fields: &[String]) -> bool {
        let is_name = |field: &&str| field.ends_with(|c: char| c.is_ascii_digit());
        let is_missing = |field: &&str| MISSING.contains(&field.to_lowercase().as_str());
        let (first, chosen) =
            (fields.first().map_or("", String::as_str), self.chosen(fields).unwrap_or_default());
        // pandas names its columns `,0,1,2,...`.
        let is_counting = || fields[1..].iter().zip(0..).all(|(name, nth)| name.parse() == Ok(nth));
        let has_index =
            is_number(first) || (is_name(&first) && !first.contains(' ') && chosen == [""]);
        (first.is_empty() && fields.len() > 4 && is_counting())
            || (!has_index
                && !chosen.iter().any(is_missing)
                && is_title(&narrowed(text), &self.alphabet))
    }

    fn report_titles(&self, next: Next) {
        self.titles.iter().for_each(|(line, text)| next(Token::Note(title::skipped(*line, text))));
    }

    fn no_columns(&self) -> InputError {
        let (line, text) = &self.titles[0];
        let names = excerpt(&self.columns.to_string());
        match self.columns.names().next() {
            Some(_) => {
                InputError::new(*line, format!("no line above the records has the names {names}"))
            }
            None => title::no_board_after(*line, text),
        }
        .with_hint(Hint::ColumnsWereGiven)
    }

    fn chosen<'a>(&self, fields: &'a [String]) -> Result<Vec<&'a str>, Cause> {
        let place = |column: &Column| match column {
            Column::Position(at) => Some(at - 1),
            Column::Name(name) => find(&self.names, name),
        };
        let mut chosen = Vec::new();
        for Span { first, last } in &self.columns.0 {
            let end =
                last.as_ref().map_or(fields.iter().rposition(|field| !field.is_empty()), place);
            let found = place(first).zip(end).and_then(|(first, last)| fields.get(first..=last));
            let found = found.filter(|found| !found.is_empty()).ok_or_else(|| {
                let (count, column) =
                    (counted(fields.len(), "field"), last.as_ref().unwrap_or(first));
                let cause = format!(
                    "this record has {count}, and so no column {}",
                    excerpt(&column.to_string())
                );
                Cause::from(cause).with_hint(Hint::ColumnsWereGiven)
            })?;
            chosen.extend(found.iter().map(String::as_str));
        }
        Ok(chosen)
    }
}

/// In a drawn table, an empty cell is the blank.
fn record(fields: &[&str], line: u64) -> Record {
    let (gap, is_one_field) = (GAP.to_string(), fields.len() == 1);
    let cell = |&field: &&str| match field {
        "" if !is_one_field => gap.clone(),
        field => narrowed(field).into(),
    };
    let cells = fields.iter().map(cell).collect::<Vec<_>>().join(" ");
    Record { line, cells, is_one_field, goal: None, size: None, are_numbers: false }
}

/// Where a column's name is: as it is spelt, or else in any case.
fn find(names: &[String], wanted: &str) -> Option<usize> {
    let is_like = |name: &String| name.to_lowercase() == wanted.to_lowercase();
    names.iter().position(|name| name == wanted).or_else(|| names.iter().position(is_like))
}
