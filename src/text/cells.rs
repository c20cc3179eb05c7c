//! Words from a line, and cells from words.

use super::{Cause, Hint, excerpt};
use crate::puzzle::{Board, Shape};
use std::borrow::Cow;

/// On boards up to this size every digit is a cell; on larger ones a run of digits is.
pub const MOST_CELLS_BY_DIGIT: usize = 10;

/// After a `#`, these stand where a cell should. As comments, they would hide their case.
const SPREADSHEET_ERRORS: [&str; 7] = ["DIV/0!", "N/A", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!"];

/// Which characters mean what.
#[derive(Clone, Copy, Debug, Default)]
pub struct Alphabet {
    /// One more blank mark.
    pub blank: Option<char>,
}

/// A run of characters between separators.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    /// A slash or an inner bracket comes before it.
    pub starts_row: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Starts {
    Nothing,
    Word,
    Row,
}

#[derive(Clone, Copy, Debug)]
pub struct Cell {
    /// 0 for the blank. `None` where a word is no cell at all.
    pub tile: Option<u16>,
    pub starts: Starts,
}

impl Alphabet {
    pub fn is_blank(self, c: char) -> bool {
        matches!(c, 'x' | 'X' | 'b' | 'B' | '*' | '.' | '-' | '_')
            || (Some(c) == self.blank && !c.is_ascii_digit())
    }

    pub fn is_cell(self, c: char) -> bool {
        c.is_ascii_digit() || self.is_blank(c)
    }

    pub fn is_separator(c: char) -> bool {
        let punctuation =
            matches!(c, ',' | ';' | '/' | '|' | '(' | ')' | '[' | ']' | '{' | '}' | '"' | '\'');
        // What word processors, web pages, joined files and DOS editors put in their place.
        let stand_in = || {
            matches!(
                c,
                '，' | '；' | '、' | '“' | '”' | '‘' | '’' | '\u{200b}' | '\u{feff}' | '\u{1a}'
            )
        };
        punctuation || c.is_whitespace() || stand_in()
    }

    /// The line up to its comment, and whether it has one.
    pub fn uncommented(self, line: &str) -> (&str, bool) {
        match line.split_once('#') {
            Some((_, after)) if SPREADSHEET_ERRORS.iter().any(|name| after.starts_with(name)) => {
                (line, false)
            }
            Some((before, _)) if self.blank != Some('#') => (before, true),
            _ => (line, false),
        }
    }

    pub fn words(line: &str) -> Vec<Word<'_>> {
        let (line, mut words) = (line.trim_ascii(), Vec::with_capacity(16));
        let (mut from, mut depth, mut closed, mut slash) = (0, 0usize, 0, false);
        // The brackets around a row are inside others, and close one at a time.
        let mut inner = false;
        for (at, c) in line.char_indices().chain([(line.len(), ' ')]) {
            if !Self::is_separator(c) {
                continue;
            }
            if from < at {
                words.push(Word {
                    text: &line[from..at],
                    starts_row: slash || (closed == 1 && inner),
                });
                (closed, slash) = (0, false);
            }
            from = at + c.len_utf8();
            match c {
                '/' => slash = true,
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' => {
                    depth = depth.saturating_sub(1);
                    (closed, inner) = (closed + 1, depth > 0);
                }
                _ => {}
            }
        }
        words
    }

    /// The first word that is not made of cells.
    pub fn first_text<'a>(self, words: &[Word<'a>]) -> Option<&'a str> {
        words.iter().map(|word| word.text).find(|text| !text.chars().all(|c| self.is_cell(c)))
    }

    /// The cells of some words, on a board with `size` of them.
    pub fn cells(self, words: &[Word], size: usize) -> Vec<Cell> {
        // Beside single digits, 10 can only be the blank of a 10-cell board written 1 to 10.
        let has_ten = size == 10 && words.iter().any(|word| word.text.len() == 1);
        let mut cells: Vec<Cell> = Vec::with_capacity(16);
        for word in words {
            let joins_digits = size > MOST_CELLS_BY_DIGIT || (has_ten && word.text == "10");
            let mut starts = if word.starts_row { Starts::Row } else { Starts::Word };
            let mut previous = ' ';
            for c in word.text.chars() {
                let digit = c.to_digit(10).map(|digit| digit as u16);
                let last = cells.last_mut().and_then(|cell| cell.tile.as_mut());
                match (digit, last) {
                    (Some(digit), Some(number)) if joins_digits && previous.is_ascii_digit() => {
                        *number = number.saturating_mul(10).saturating_add(digit);
                    }
                    _ if c == '_' && previous == '_' => {}
                    // A word of text counts as one cell, however long it is.
                    _ if !self.is_cell(c)
                        && starts == Starts::Nothing
                        && !self.is_cell(previous) => {}
                    _ => {
                        let marked = self.is_blank(c) || (!joins_digits && Some(c) == self.blank);
                        cells.push(Cell { tile: if marked { Some(0) } else { digit }, starts });
                    }
                }
                (starts, previous) = (Starts::Nothing, c);
            }
        }
        cells
    }
}

/// Chinese and Japanese input methods type full-width digits.
pub fn with_plain_digits(line: &str) -> Cow<'_, str> {
    let plain = |c: char| char::from_digit((c as u32).wrapping_sub('０' as u32), 10).unwrap_or(c);
    if line.is_ascii() { line.into() } else { line.chars().map(plain).collect() }
}

pub fn not_a_cell(word: &str) -> Cause {
    let cause = Cause::from(format!("{} is not a tile or a blank", excerpt(word)));
    if word.contains(char::REPLACEMENT_CHARACTER) {
        cause.with_hint(Hint::Plain("save the file as UTF-8"))
    } else if word.chars().count() == 1 {
        cause.with_hint(Hint::MarksBlank)
    } else {
        cause
    }
}

/// The board that some cells spell, or why they spell none.
pub fn board(cells: &[Cell], shape: Shape) -> Result<Board, Cause> {
    let has_blank = cells.iter().any(|cell| cell.tile == Some(0));
    let tile = |cell: &Cell| match cell.tile {
        Some(tile) if !has_blank && usize::from(tile) == shape.cells() => Ok(0),
        Some(tile) => u8::try_from(tile)
            .map_err(|_| format!("a {shape} board has no tile above {}", shape.cells() - 1)),
        None => Err("a board has only tiles and a blank".to_owned()),
    };
    let tiles: Vec<u8> = cells.iter().map(tile).collect::<Result<_, _>>()?;
    Ok(Board::new(shape, &tiles)?)
}

/// The size of each run of cells that begins with at least the given kind of start.
pub fn run_lens(cells: &[Cell], starts: Starts) -> impl Iterator<Item = usize> {
    cells.chunk_by(move |_, next| next.starts < starts).map(<[Cell]>::len)
}
