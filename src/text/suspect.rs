//! What may be the matter with a line that does not read.

use super::cells::{Cell, are_boards, cells};
use super::guess::{FirstLines, Guess};
use super::title::repeats;
use super::words::{Word, is_number, words};
use super::{Alphabet, Hint, InputError};
use crate::puzzle::Size;

/// A record has at most this many fields before its board, for the board to be found.
const MOST_LEADING_FIELDS: usize = 8;

pub fn hint(line: &str, words: &[Word], size: Size, alphabet: &Alphabet) -> Option<Hint> {
    let count = size.cells();
    let any = |test: &dyn Fn(&str) -> bool| words.iter().any(|word| test(word.text));
    let negative = |word: &Word| {
        let number: i32 = word.plain().trim_end_matches('.').parse().ok()?;
        (number < 0 && words.len() > 1 && !alphabet.is_mark(&number.to_string(), count))
            .then_some(number)
    };
    let is_fraction = |word: &&Word| {
        word.plain()
            .split_once('.')
            .is_some_and(|(whole, part)| is_number(whole) && is_number(part))
    };
    let is_rounded = |text: &str| text.contains("E+") && text.len() < 13;
    let lacks_zero = |word: &Word| {
        word.plain().bytes().all(|byte| matches!(byte, b'1'..=b'8'))
            && word.plain().len() + 1 == count
    };
    let len: usize = words.iter().map(|word| word.text.len()).sum();
    let is_row_or_board =
        len == size.cols() || len == count || (len >= 9 && Size::square(len).is_some());
    let plain = |text| Some(Hint::Plain(text));

    if line.split_once("//").is_some_and(|(_, after)| after.contains(char::is_alphabetic)) {
        plain("a comment starts with #")
    } else if let Some(number) = words.iter().find_map(negative) {
        Some(Hint::BlankIs(number))
    } else if let Some(hint) = other_columns(line, words, size, alphabet) {
        Some(hint)
    } else if is_row_or_board && has_letters_for_tiles(words, alphabet) {
        Some(Hint::LettersAreTiles)
    } else if any(&|text| text == "...") {
        plain("a part of the board is left out")
    } else if words.len() > 2 && words.iter().any(|word| is_fraction(&word)) {
        plain("tiles are whole numbers")
    } else if words.len() == 1 && any(&is_rounded) {
        plain("a spreadsheet may have rounded the board; save it as text")
    } else if matches!(words, [word] if lacks_zero(word)) {
        plain("a spreadsheet may have dropped a leading 0")
    } else if count < 10
        && any(&|text| text.len() == 1)
        && any(&|text| text.len() == 2 && text.starts_with('1'))
    {
        Some(Hint::SizeIsLarger)
    } else {
        None
    }
}

/// Whether the line is a board with other words before or after it.
fn other_columns(line: &str, words: &[Word], size: Size, alphabet: &Alphabet) -> Option<Hint> {
    // A cell takes a byte at least, so these are too few for more than a board.
    if words.iter().map(|word| word.text.len()).sum::<usize>() <= size.cells() {
        return None;
    }
    let board_from = |first: usize| {
        let mut found: Vec<Cell> = Vec::new();
        let taken = words[first..].iter().position(|&word| {
            found.extend(cells(&[word], size.cells(), alphabet));
            found.len() >= size.cells()
        })?;
        (found.len() == size.cells() && are_boards(&found, size)).then_some((first, first + taken))
    };
    let mut places = (0..words.len().min(MOST_LEADING_FIELDS)).filter_map(board_from);
    let (first, last) = places.next()?;
    let others = words.len() - (last - first + 1);
    // With one kind of separator, the words are the fields.
    let has = |marks: &[char]| line.contains(marks);
    let is_simple = !has(&['"', '[', '(', '/'])
        && (!has(&[',', ';', '\t']) || line.split([',', ';', '\t']).count() == words.len());
    match others {
        0 => None,
        // These are more likely a second board.
        _ if others + 1 >= size.cells() => None,
        _ if has(&['=']) || cells(words, size.cells(), alphabet).len() == 2 * size.cells() => None,
        _ if is_simple && places.next().is_none() => Some(Hint::ColumnsAre(first + 1, last + 1)),
        _ => Some(Hint::HasOtherColumns),
    }
}

/// Whether single letters stand among the cells, or a word is letters and digits, all different.
pub fn has_letters_for_tiles(words: &[Word], alphabet: &Alphabet) -> bool {
    let plain: Vec<_> = words.iter().take(64).map(|word| word.plain()).collect();
    let chars: Vec<char> = plain.iter().flat_map(|text| text.chars()).take(64).collect();
    let is_packed = |word: &Word| word.text.len() == words[0].text.len();
    let is_one_case =
        !chars.iter().any(char::is_ascii_lowercase) || !chars.iter().any(char::is_ascii_uppercase);
    !alphabet.has_names()
        && chars.iter().any(|&c| c.is_ascii_alphabetic() && !alphabet.is_cell(c))
        && (words.iter().all(is_packed) && is_one_case && repeats(&chars) == 0)
}

/// What a first line holds, if it could be a header.
pub enum Numbers {
    One,
    /// Three different digits.
    OneOrPackedRow,
    Two,
    NoHeader,
}

pub fn header(words: &[Word]) -> Numbers {
    let kind = |word: &Word| match (word.text.len(), || repeats(word.text.as_bytes())) {
        (len, _) if len >= 9 || !is_number(word.text) => Numbers::NoHeader,
        // It is more like a packed board that has lost a cell.
        (7.., repeats) if repeats() <= 2 => Numbers::NoHeader,
        (3, repeats) if repeats() == 0 => Numbers::OneOrPackedRow,
        _ => Numbers::One,
    };
    match words {
        [word] => kind(word),
        [rows, cols] if matches!((kind(rows), kind(cols)), (Numbers::One, Numbers::One)) => {
            Numbers::Two
        }
        _ => Numbers::NoHeader,
    }
}

/// A note for a first line whose fields count up, as pandas names columns. It is also a board.
pub fn numbered_columns<'a>(
    fields: impl Iterator<Item = &'a str>,
    line: u64,
) -> Option<InputError> {
    let numbers: Vec<u32> = fields.map(|field| field.parse().ok()).collect::<Option<_>>()?;
    let counts_up = numbers.len() >= 9
        && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    let note = "this is read as a board; if it names the columns, put \"# \" before it";
    counts_up.then(|| InputError::new(line, note))
}

/// How a line reads if the `#` that starts its comment is really a blank.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HashAs {
    Comment,
    PerhapsRow,
    Board,
}

pub fn hash_as_blank(line: &str, known: Option<Size>, alphabet: &Alphabet) -> HashAs {
    let alphabet = &Alphabet::new(Some("#"), &String::from_iter(alphabet.names()));
    let Some(hash) = line.find('#') else { return HashAs::Comment };
    let reading = |text: &str| {
        let guessed = || match FirstLines::guess_line(text, alphabet) {
            Guess::Size(size, _) => size,
            Guess::Unclear { .. } => Size::EIGHT,
        };
        let size = known.unwrap_or_else(guessed);
        let cells = cells(&words(text, alphabet), size.cells(), alphabet);
        if size.cells() > 1 && are_boards(&cells, size) {
            HashAs::Board
        } else if cells.len() == size.cols() && !cells.iter().any(|cell| cell.is_text()) {
            HashAs::PerhapsRow
        } else {
            HashAs::Comment
        }
    };
    let before_next_hash = line[hash + 1..].find('#').map(|next| &line[..hash + 1 + next]);
    Some(reading(line))
        .filter(|&whole| whole != HashAs::Comment)
        .or(before_next_hash.map(reading))
        .unwrap_or(HashAs::Comment)
}
