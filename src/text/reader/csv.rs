//! The machine's steps through a table: its titles and names, and then a record at a time.

use super::header::{Due, counts_up, names_or_case};
use super::label::{Label, LabelKind};
use super::line::Content;
use super::machine::Machine;
use super::output::Outcome;
use super::prose::{is_missing, is_prose};
use super::record::{MAX_RECORD_LEN, Record};
use super::table::{DELIMITERS, Table, split};
use crate::puzzle::Size;
use crate::text::alphabet::as_text;
use crate::text::boards::zero_byte;
use crate::text::cells::{Cell, is_number};
use crate::text::lexer::{Kind, Lexed, Token};
use crate::text::lines::{Line, Supply, Unread};
use crate::text::{Cause, Columns, Hint, InputError, excerpt};
use std::sync::Arc;

impl Machine<'_> {
    /// Returns the input after the step, or `None` if it must see more first.
    pub fn table_step<'t>(
        &mut self,
        line: &Line<'t>,
        text: &Lexed,
        comment: Option<Token>,
    ) -> Outcome<Option<Unread<'t>>> {
        // `#1` and `#N/A` are fields.
        let comment = comment.map(|comment| &line.text[comment.span()]).filter(|_| text.is_empty());
        let is_comment = matches!(comment, Some([_] | [_, b' ' | b'#', ..]));
        let is_text =
            || matches!(self.context(*text).content(), Content::Prose | Content::Cells(_));
        let is_markup = comment.is_none() && !text.has(Kind::Number) && !is_text();
        let is_title = |title: &String| title.as_bytes() == line.text.trim_ascii();
        let due = if self.state.due == Due::Count { 1 } else { self.syntax.header.sides() };
        let is_header = self.state.due.is_number() && text.words().count() == due;
        let is_record = match (&self.state.table, &self.syntax.columns) {
            _ if is_header && !text.has(Kind::Word) => return self.row(*text, line),
            _ if is_markup => false,
            (None, Some(columns)) => self.find_table(columns, line, text, is_comment)?,
            _ => !is_comment && !self.state.headings.titles.iter().any(is_title),
        };
        if is_record {
            return self.table_record(line);
        } else if is_comment && self.out.cases == 0 {
            self.holds_commented_board(line.text, line.number);
        }
        self.state.skips_line = line.rest.is_within_line && !is_markup;
        Ok(Some(if line.text.is_empty() { line.rest.after_empty_lines() } else { line.rest }))
    }

    pub fn begin_table(&mut self, table: Table, header: &[u8]) {
        let header = String::from_utf8_lossy(header.trim_ascii());
        Arc::make_mut(&mut self.state.headings.titles).push(header.into());
        self.state.table = Some(table.into());
        self.state.due = if self.state.due == Due::Names { Due::Board } else { self.state.due };
    }

    /// Looks at a line above the first record. Returns true if it is that record.
    fn find_table(
        &mut self,
        columns: &Columns,
        line: &Line,
        text: &Lexed,
        is_comment: bool,
    ) -> Outcome<bool> {
        // NumPy writes the column names as a comment.
        let margin = line.text.iter().take_while(|it| line.text[0] == b'#' && b"# ".contains(it));
        let bare = &line.text[margin.count()..];
        let tables = DELIMITERS.map(|delimiter| Table::named(bare, delimiter));
        // The delimiter is the one that cuts the line best.
        let fit = |table: &&Table| {
            let record = Record::of_table(bare, split(bare, table.delimiter).0, table, self.syntax);
            let cells =
                record.choose().map(|it| record.with_line(&it.start, |it| it.cells(Size::EIGHT)));
            let has_cells =
                cells.as_ref().is_ok_and(|it| it.len() >= 4 && !it.iter().any(Cell::is_text));
            let is_cut = table.names.len() > 1;
            (is_cut && cells.is_ok(), has_cells, cells.is_ok(), is_cut)
        };
        let table = tables.iter().rev().max_by_key(fit).expect("there are several");
        let record = Record::of_table(bare, split(bare, table.delimiter).0, table, self.syntax);
        let chosen = record.choose().map(|choice| choice.start).unwrap_or_default();
        let is_named = columns.names().next().is_some();
        if is_named && !chosen.is_empty() {
            self.begin_table(table.clone(), line.text);
            return Ok(false);
        }

        let value = |at: usize| table.names.get(at).map_or("", |field| &field.text);
        let last =
            chosen.iter().fold(1, |last, &at| last.max(at)).min(table.names.len().max(1) - 1);
        let numbers = Vec::from_iter((0..=last).skip_while(|&at| !is_number(value(at))));
        let is_counting =
            record.with_line(&numbers, |it| it.words().count() == numbers.len() && counts_up(it));
        let above =
            self.state.headings.label().map(|it| Table::named(it.text.as_bytes(), table.delimiter));
        let has_names = above.as_ref().is_some_and(|it| it.names.len() == table.names.len());
        // A record holds tiles, begins with its index, or shows that its board is missing.
        let is_empty =
            chosen.iter().all(|&at| value(at).is_empty()) && value(0).ends_with(char::is_numeric);
        let is_record =
            is_number(value(0)) || is_empty || chosen.iter().any(|&at| is_missing(value(at)));
        let is_title = !is_record && text.has(Kind::Word) && is_prose(text, self.syntax.size);
        // pandas leaves the name of its index empty.
        let is_pandas = is_counting && (value(0), value(1)) == ("", "0");
        let is_due = self.state.due == Due::Names && !has_names && (is_counting || above.is_none());
        if is_comment {
            Ok(false)
        } else if is_title || is_pandas || is_due {
            let title = Label::new(LabelKind::Prose, line.text, line.number);
            self.state.headings.push(title, false).map(|()| false)
        } else if is_named {
            let cause = format!(
                "no line above the records has the names {}",
                excerpt(&columns.to_string())
            );
            Err(Cause::hinted(cause, Hint::ColumnsWereGiven).at(line.number))
        } else if is_counting
            && !has_names
            && !self.syntax.is_header_given
            && self.out.count.is_none()
        {
            Err(names_or_case().at(line.number))
        } else {
            let names = vec![Label::new(LabelKind::Inline, b"", 0); table.names.len()];
            self.begin_table(
                above.filter(|_| has_names).unwrap_or(Table { names, indent: 0, ..*table }),
                b"",
            );
            Ok(true)
        }
    }

    fn table_record<'t>(&mut self, line: &Line<'t>) -> Outcome<Option<Unread<'t>>> {
        let table = self.state.table.clone().expect("a record comes after its table is known");
        let (ahead, delimiter) = (line.from.ahead(MAX_RECORD_LEN), table.delimiter);
        let fault = |cause: &str| Err(InputError::new(line.number, cause));
        let (mut spans, len) = split(ahead.bytes, delimiter);
        let text = match (len, ahead.supply) {
            (Some(len), supply) if len < ahead.bytes.len() || supply == Supply::Ended => {
                &ahead.bytes[..len]
            }
            (_, Supply::Ended) => return fault("a quote opens here and is never closed"),
            (_, Supply::Limit) => return fault("this record is longer than 16 MB"),
            _ => return Ok(None),
        };
        let first = spans.first().cloned().unwrap_or_default();
        spans.drain(..usize::from(first.end < table.indent && is_number(&as_text(&text[first]))));
        let record = Record::of_table(text, spans, &table, self.syntax);

        // A record that has taken in the next one would lose its case.
        let is_open_ended =
            self.syntax.columns.iter().flat_map(|it| &it.0).any(|it| it.last.is_none());
        // Between spaces, a note of several words is several fields.
        let surplus =
            record.fields.get(table.names.len()).filter(|_| !is_open_ended && delimiter != b' ');
        let mut later_lines = text.split(|&byte| byte == b'\n').skip(1);
        let is_record = |line: &[u8]| line.contains(&delimiter) && self.holds_board(line);
        let is_list =
            delimiter == b',' && text.starts_with(b"[[") && text.windows(3).any(|it| it == b"],[");
        if text.len() > line.text.len() && later_lines.any(is_record) {
            return fault("a quote opens here and is not closed before the next record");
        } else if is_list
            || surplus.is_some_and(|field| self.holds_board(&text[field.span.start..]))
        {
            return fault("this line holds more than one record");
        }
        let has_marks = text.iter().any(|byte| b",[]|".contains(byte));
        self.trace.needs_spacing |= delimiter == b'\t' || (delimiter == b' ' && has_marks);
        self.trace.is_irregular |=
            table.indent > 0 || surplus.is_some() || text.len() > line.text.len();
        self.expect_record()?;
        let choice = if text.contains(&0) { Err(zero_byte()) } else { record.choose() };
        self.record(&record, choice, line.number)?;
        let end = line.from.after(text.len());
        Ok(Some(end.first_line().map_or(end, |line_end| line_end.rest)))
    }
}
