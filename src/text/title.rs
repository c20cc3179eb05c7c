//! Whether some text may be skipped, or holds something of a board.

use super::alphabet::is_separator;
use super::words::{Word, words};
use super::{Alphabet, InputError, excerpt};

/// So many lines above the first case may be titles.
pub const MOST_TITLE_LINES: usize = 20;

/// Letters that a slip of the eye, or a scanner, puts for digits.
const LIKE_DIGITS: &str = "lIioOSZ";

/// Whether a line is a title, column names or prose.
pub fn is_title(line: &str, alphabet: &Alphabet) -> bool {
    let words: Vec<&str> = line.split(is_separator).filter(|word| !word.is_empty()).collect();
    let is_numbered_name =
        |word: &&str| (2..=4).contains(&word.len()) && word.starts_with(['x', 'X', 'b', 'B']);
    let is_text = |c: char| alphabet.is_text(c);
    if words.len() >= 4 && words.iter().all(is_numbered_name) && !alphabet.has_names() {
        return true;
    }
    // The e of `1.0e+00` is no text, and nor is NumPy's `array` or a word that marks the blank.
    let plain = |word: Word| {
        if alphabet.is_mark(&word.plain(), 0) { "0".into() } else { word.plain().into() }
    };
    let plain =
        || self::words(line, alphabet).into_iter().map(plain).collect::<Vec<String>>().join(" ");
    // Where tiles have names, a digit is text too, but a line of numbers may be a header.
    let is_word = |c: char| is_text(c) && !c.is_ascii_digit();
    let is_prose = |line: &str| line.contains(is_word) && !line.split(is_text).any(holds_tiles);
    is_prose(line) && is_prose(&plain()) && !is_damaged(&words, alphabet)
}

/// Whether some words with text in them are more like a board, or a row, with slips.
fn is_damaged(words: &[&str], alphabet: &Alphabet) -> bool {
    let chars: Vec<char> = words.concat().chars().collect();
    let is_name = |c: char| alphabet.names().iter().any(|name| name.eq_ignore_ascii_case(&c));
    let is_tile = |&c: &char| c.is_ascii_digit() || alphabet.names().contains(&c);
    let tiles: Vec<char> = chars.iter().copied().filter(is_tile).take(20).collect();
    let text: Vec<char> = chars.iter().copied().filter(|&c| alphabet.is_text(c)).collect();
    let is_spaced = words.len() == chars.len();

    let one_slip = text.len() == 1 && tiles.len() >= 2;
    let misread_digits = !tiles.is_empty() && text.iter().all(|&c| LIKE_DIGITS.contains(c));
    let among_cells =
        is_spaced && (text.len() * 2 < chars.len() || (chars.len() > 2 && !tiles.is_empty()));
    // A name such as `luogu1379` has fewer tiles than a damaged 3x3, and all in one place.
    let scattered = chars.chunk_by(|one, next| is_tile(one) == is_tile(next)).count() >= 4;
    let like_3x3 = (8..=10).contains(&chars.len())
        && (words.len() == 1 || words.iter().all(|word| word.chars().count() >= 3))
        && repeats(&tiles) <= 1
        && (tiles.len() >= 5 || (scattered && tiles.len() >= 3));
    let mostly_tiles = tiles.len() > 2 * text.len() && repeats(&tiles) <= 1 && tiles.len() >= 6;
    // Such as `1:2:3` and `1 & 2 & 3`.
    let strangely_parted = !text.iter().any(|c| c.is_alphabetic())
        && holds_tiles(&words.join(" ").replace(|c| alphabet.is_text(c) || c == '-', " "))
        && repeats(&tiles) <= tiles.len() / 4;
    let in_other_case =
        chars.len() == alphabet.names().len() + 1 && text.iter().all(|&c| is_name(c));
    strangely_parted
        || in_other_case
        || one_slip
        || misread_digits
        || among_cells
        || like_3x3
        || mostly_tiles
}

/// Whether a stretch without text has numbers like a board's or a row's, rather than a date's.
pub fn holds_tiles(stretch: &str) -> bool {
    let digits: Vec<u8> = stretch.bytes().filter(u8::is_ascii_digit).take(20).collect();
    let numbers = stretch.split(|c: char| !c.is_ascii_digit() && !"-.:".contains(c));
    let numbers: Vec<&str> =
        numbers.filter(|number| number.contains(|c: char| c.is_ascii_digit())).collect();
    let is_row = |three: &[&str]| {
        three.iter().all(|number| number.trim_end_matches('.').parse::<u8>().is_ok())
            && repeats(three) == 0
    };
    numbers.windows(3).any(is_row)
        || (digits.len() >= 6 && repeats(&digits) <= 1)
        || (digits.len() >= 16 && repeats(&digits[..8]) <= 1)
}

/// How many items are the same as an earlier one.
pub fn repeats<T: PartialEq>(items: &[T]) -> usize {
    (0..items.len()).filter(|&at| items[..at].contains(&items[at])).count()
}

pub fn skipped(line: u64, title: &str) -> InputError {
    InputError::new(line, format!("skipped the title {}", excerpt(title.trim())))
}

pub fn no_board_after(line: u64, title: &str) -> InputError {
    InputError::new(line, format!("found {}, and no board after it", excerpt(title.trim())))
}
