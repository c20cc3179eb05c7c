//! Finds the blank of a drawn board, where it is a cell with nothing in it.
//!
//! It shows under or over a cell of the next row:
//!
//! ```text
//! | 1 | 2 | 3 |      | 1  2  3 |      1 | 2 | 3
//! | 4 |   | 6 |      | 4     6 |        | 5 | 6
//! ```

use super::token::{Next, Token};
use crate::puzzle::Size;
use crate::text::alphabet::{GAP, is_bar, is_separator};
use crate::text::{Alphabet, Line};
use std::ops::Range;

/// Fills rows that have bars as they come.
#[derive(Clone, Default)]
pub struct Gaps {
    /// The last row, if no other kind of line has come since.
    above: Option<String>,
    /// A first row, which waits for the one below it.
    held: Option<Line<'static>>,
}

/// A word of a row.
struct Place {
    /// The bars before it.
    field: usize,
    /// In characters.
    columns: Range<usize>,
}

impl Place {
    fn is_under(&self, other: &Self) -> bool {
        let (own, others) = (&self.columns, &other.columns);
        self.field == other.field && own.start < others.end && others.start < own.end
    }
}

impl Gaps {
    pub fn holds_row(&self) -> bool {
        self.held.is_some()
    }

    pub fn remembers_row(&self) -> bool {
        self.above.is_some()
    }

    pub fn take(&mut self, mut row: Line, alphabet: &Alphabet, next: Next) {
        if let Some(mut held) = self.held.take() {
            held.text = fill(&held.text, Some(&row.text), alphabet).map_or(held.text, Into::into);
            self.above = Some(held.text.to_string());
            next(Token::Line(held));
        }
        row.text = fill(&row.text, self.above.as_deref(), alphabet).map_or(row.text, Into::into);
        // A row that is unlike the last may be the first of another board.
        let form = |row: &str| (places(row).len(), row.matches(is_bar).count());
        let is_settled = has_blank(&row.text, alphabet)
            || self.above.as_ref().is_some_and(|above| form(above) == form(&row.text));
        if is_settled || !may_have_gap(&row.text) {
            self.above = Some(row.text.to_string());
            next(Token::Line(row));
        } else {
            self.held = Some(row.into_owned());
        }
    }

    pub fn flush(&mut self, next: Next) {
        self.above = None;
        self.held.take().into_iter().for_each(|row| next(Token::Line(row)));
    }
}

/// The rows of one frame, filled by the fullest of them.
pub fn filled(rows: Vec<String>, alphabet: &Alphabet) -> Vec<String> {
    let fullest = rows.iter().max_by_key(|row| places(row).len()).cloned().unwrap_or_default();
    let is_alike = |row: &str| fullest.len() <= 4 * row.len();
    let filled =
        |row: String| fill(&row, is_alike(&row).then_some(&fullest), alphabet).unwrap_or(row);
    rows.into_iter().map(filled).collect()
}

fn has_blank(row: &str, alphabet: &Alphabet) -> bool {
    let is_blank = |word: &str| {
        alphabet.is_mark(word, 0)
            || (!word.is_empty() && word.chars().all(|c| alphabet.tile(c) == Some(0)))
    };
    row.split(is_separator).any(is_blank)
}

/// Whether there is room for one, so that a board on one line is never held back.
fn may_have_gap(row: &str) -> bool {
    let row = row.trim_end();
    let has_empty_field =
        || row.split(is_bar).skip(1).filter(|it| it.trim().is_empty()).count() > 1;
    let is_short = || places(row).len() <= 2 && row.contains(' ') && row.chars().count() < 9;
    (row.contains("  ") || has_empty_field() || is_short())
        || row.trim_start().starts_with(is_bar) != row.ends_with(is_bar)
}

/// The row with a mark in its empty cell, if it has one.
fn fill(row: &str, neighbour: Option<&str>, alphabet: &Alphabet) -> Option<String> {
    let row = Some(alphabet.uncommented(row).0).filter(|row| !has_blank(row, alphabet))?;
    let (own, bars) = (places(row), row.matches(is_bar).count());
    if let Some(filled) = fill_whole_board(row, &own) {
        return Some(filled);
    }
    let neighbour = alphabet.uncommented(neighbour?).0;
    let others = Some(places(neighbour)).filter(|_| neighbour.matches(is_bar).count() == bars)?;
    match &others[..] {
        [packed] if bars == 2 && own.iter().all(|word| word.is_under(packed)) => {
            fill_packed(row, packed)
        }
        _ if has_a_word_a_field(&others) => Some(fill_field(
            row,
            lacking(&own, &others, |one, other| one.field == other.field)?.field,
        )),
        _ => fill_column(row, lacking(&own, &others, Place::is_under)?.columns.end - 1),
    }
}

/// The one word of the neighbour that has none in line with it.
fn lacking<'a>(
    own: &[Place],
    others: &'a [Place],
    in_line: fn(&Place, &Place) -> bool,
) -> Option<&'a Place> {
    let at = own.iter().zip(others).take_while(|(one, other)| in_line(one, other)).count();
    let rest_in_line = || own[at..].iter().zip(&others[at + 1..]).all(|(a, b)| in_line(a, b));
    (!own.is_empty() && own.len() + 1 == others.len() && rest_in_line()).then(|| &others[at])
}

/// For a board on one line, which has no row to be compared with.
fn fill_whole_board(row: &str, own: &[Place]) -> Option<String> {
    let lacks_one =
        own.len() >= 8 && Size::square(own.len() + 1).is_some() && has_a_word_a_field(own);
    let is_empty = |field: &usize| own.binary_search_by_key(field, |place| place.field).is_err();
    let mut empty = (1..row.matches(is_bar).count()).filter(|field| lacks_one && is_empty(field));
    empty.next().filter(|_| empty.next().is_none()).map(|field| fill_field(row, field))
}

fn fill_field(row: &str, field: usize) -> String {
    let (gap, mut fields) = (GAP.to_string(), Vec::from_iter(row.split(is_bar)));
    fields[field] = &gap;
    fields.join("|")
}

fn fill_column(row: &str, column: usize) -> Option<String> {
    let mut chars = Vec::from_iter(row.chars());
    let &[before, ' ', after] = chars.get(column.checked_sub(1)?..=column + 1)? else {
        return None;
    };
    chars[column] = GAP;
    (is_separator(before) && is_separator(after)).then(|| String::from_iter(chars))
}

/// For a row such as `|4 6|`, whose neighbour is one word.
fn fill_packed(row: &str, neighbour: &Place) -> Option<String> {
    let mut chars = Vec::from_iter(row.chars());
    let mut spaces = chars.get_mut(neighbour.columns.clone())?.iter_mut().filter(|c| **c == ' ');
    *spaces.next().filter(|_| spaces.next().is_none() && neighbour.columns.len() > 1)? = GAP;
    Some(String::from_iter(chars))
}

fn has_a_word_a_field(places: &[Place]) -> bool {
    places.windows(2).all(|pair| pair[0].field < pair[1].field)
}

fn places(row: &str) -> Vec<Place> {
    let (mut places, mut field) = (Vec::<Place>::new(), 0);
    for (at, c) in row.chars().enumerate() {
        match places.last_mut() {
            _ if is_separator(c) => field += usize::from(is_bar(c)),
            Some(last) if last.columns.end == at => last.columns.end += 1,
            _ => places.push(Place { field, columns: at..at + 1 }),
        }
    }
    places
}
