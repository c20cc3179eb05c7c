//! Guesses what was meant by text that failed to parse, and adds that advice to the error.
//!
//! This code runs only after a failure, and affects only the message. So unlike the rest of the
//! reader, it may guess.

use super::{Label, State, header::counts_up, machine::Sizing};
use crate::puzzle::Size;
use crate::text::prose::{holds_tiles, is_like_header, repeats, with_hash_as_blank};
use crate::text::{Alphabet, Cause, Cell, Header, Hint, InputError, Lexed, Syntax, TokenKind};
use crate::text::{MAX_CELLS_BY_DIGIT, boards::are_boards, cells::is_number};
use std::ops::Range;

/// The number of words at the start of a line that are tried as the start of a board. This allows
/// for fields such as an id before the board.
const MAX_LEADING_FIELDS: usize = 8;
/// The maximum number of bytes of recent lines that are kept for diagnosis.
const MAX_RECENT_BYTES: usize = 1 << 12;
/// The number of bad cases after which a bad board outside a record gets only its cause, and no
/// advice. By then the advice repeats itself, and finding it takes a quarter of the time.
pub const MAX_DIAGNOSES: u64 = 1000;

/// The first lines since the last board, kept to diagnose the next board if it fails.
#[derive(Default)]
pub struct RecentLines {
    /// The bytes of the lines, one after another.
    text: Vec<u8>,
    /// Each line's number, and its span in `text`.
    lines: Vec<(u64, Range<usize>)>,
    /// The line of the first comment that holds tiles. The error names it if the input has no board
    /// outside its comments.
    pub commented_board: Option<u64>,
}

impl RecentLines {
    /// Keeps a copy of a line, if it fits within `MAX_RECENT_BYTES`.
    #[inline]
    pub fn push(&mut self, number: u64, line: &[u8]) {
        if self.text.len() + line.len() <= MAX_RECENT_BYTES {
            self.lines.push((number, self.text.len()..self.text.len() + line.len()));
            self.text.extend(line);
        }
    }

    /// Forgets the lines, but not `commented_board`.
    pub fn clear(&mut self) {
        self.text.clear();
        self.lines.clear();
    }
}

/// Adds advice to the error for a bad board, such as "this line may be a header". It looks for
/// common slips in the lines read since the last good board, and uses the earliest line that has
/// one.
pub fn explain(cause: Cause, recent: &RecentLines, state: &State, syntax: &Syntax) -> Cause {
    let size = state.likely_size();
    let alphabet = &syntax.alphabet;
    let mut is_first = !state.pairing.has_begun();
    let mut tokens = Vec::new();
    let hint = recent.lines.iter().find_map(|(number, span)| {
        let text = &recent.text[span.clone()];
        let has_hash = text.contains(&b'#') && !alphabet.declares('#');
        let with_hash = || with_hash_as_blank(text, size, alphabet).len();
        // In `4 # 5`, reading `#` as the blank gives a whole row, so that was probably meant.
        if has_hash && [size.cols(), size.cells()].contains(&with_hash()) {
            return Some(Hint::HashMarksBlank { line: *number });
        }
        let line = Lexed::new(text, alphabet, &mut tokens);
        let is_first = !line.is_empty() && std::mem::take(&mut is_first);
        is_first
            .then(|| header_hint(&line, *number, syntax))
            .flatten()
            .or_else(|| line_hint(&line, size))
    });
    // If the size was only guessed, a wrong size may be the real problem, so let the guess word the
    // error. But trust a hint that `#` is the blank, or that there is a header.
    let is_sure = matches!(hint, Some(Hint::HashMarksBlank { .. } | Hint::HeaderIs(..)));
    match &state.size {
        Sizing::Guessed(guess) if !is_sure => guess.explain(Some(cause.with_hint(hint))),
        _ => cause.with_hint(hint),
    }
}

/// Adds advice to the cause of a bad board in a record. `fields` are the fields that should have
/// held the board.
pub fn explain_field(cause: Cause, fields: &Lexed, size: Option<Size>, syntax: &Syntax) -> Cause {
    let given = syntax.columns.as_ref().map(|_| Hint::ColumnsWereGiven);
    cause.with_hint(match line_hint(fields, size.unwrap_or(Size::EIGHT)) {
        // These hints suggest a value for `--columns`. The board's fields have already been chosen,
        // so that advice would mislead.
        Some(Hint::ColumnsAre(..) | Hint::HasOtherColumns) => given,
        hint => hint,
    })
}

/// Adds advice to the error for an input that has prose but no board. The prose may be a board with
/// letters for tiles, or `--columns` may have matched nothing.
pub fn no_board(fault: InputError, prose: &[Label], syntax: &Syntax) -> InputError {
    let words = Vec::from_iter(prose.iter().flat_map(|line| line.text.split_whitespace()));
    let size = Size::square(words.concat().len()).unwrap_or(Size::EIGHT);
    let has_letters = has_letters_for_tiles(&words, size, &syntax.alphabet);
    let hint = syntax.columns.as_ref().map(|_| Hint::ColumnsWereGiven);
    fault.cause.with_hint(hint.or(has_letters.then_some(Hint::LettersAreTiles))).at(fault.line)
}

/// Returns a hint if the first line of the first board looks like a header that was not declared.
/// `number` is the line's number.
///
/// ```text
/// 2          a count of cases or, after a count, a side
/// 3 3        rows and columns, unless boards have two columns
/// 0,1,2,3    column names from pandas
/// ```
fn header_hint(line: &Lexed, number: u64, syntax: &Syntax) -> Option<Hint> {
    let words = Vec::from_iter(line.words().take(3).map(|word| line.text_of(word)));
    let numbers = Vec::from_iter(words.iter().flat_map(|word| word.split('x')));
    // `1234x578` is a board that has lost a tile, since no side is that long.
    let is_side = |word: &&str| word.parse().is_ok_and(|side: usize| side <= Size::MAX_SIDE);
    let may_be_size = numbers.iter().all(is_side) && syntax.size.is_none_or(|it| it.cols() != 2);
    let is_short = |word: &&str| is_like_header(word) || (word.len() == 3 && is_number(word));
    let counts_from_zero = line.fields() > 1 && counts_up(line) && words[0] == "0";
    let may_be_names = counts_from_zero && !syntax.is_header_given;
    let header = match (syntax.header, numbers.len(), numbers.iter().all(is_short)) {
        (Header::None, ..) if may_be_names && (syntax.is_csv || numbers.len() > 2) => {
            return Some(Hint::NamesOrCase);
        }
        (Header::None, 1, true) => Header::Count,
        (Header::Count, 1, true) => Header::CountAndSide,
        (Header::None, 2, true) if may_be_size => Header::Size,
        (Header::Count, 2, true) if may_be_size => Header::CountAndSize,
        _ => return None,
    };
    Some(Hint::HeaderIs(header, number))
}

/// Guesses what is wrong with one line or field. The guesses are tried in this order:
///
/// ```text
/// 1 2 3 // top         a comment in another syntax
/// 7 -1 8               a negative number for the blank
/// a = [1, 2, 3]        a name that may mark a start or a goal
/// 7,123456708,easy     other fields around the board
/// 123456789a0cdebf     letters for tiles
/// 1 2 3    1 2 3       two grids side by side
/// 1 2 ... 8            an abbreviated board
/// 1.0 2.0 3.5          a fraction
/// 1.23457E+08          a board that a spreadsheet rounded
/// 12345678             a board whose leading 0 a spreadsheet dropped
/// 123450786            a packed board, at a size whose tiles need spaces
/// 8 3 12 4             a tile of a larger board
/// ```
fn line_hint(line: &Lexed, size: Size) -> Option<Hint> {
    let count = size.cells();
    let text = line.as_text();
    let words = Vec::from_iter(line.words().map(|word| line.text_of(word)));
    let any = |test: fn(&str) -> bool| words.iter().any(|word| test(word));
    let negative = |word: &str| {
        let number = word.starts_with('-').then(|| word.parse::<f64>().ok())?;
        let number = number.filter(|it| *it < 0.0 && it.fract() == 0.0)? as i32;
        (words.len() > 1 && !line.alphabet.is_mark(&number.to_string(), count)).then_some(number)
    };
    let is_fraction = |word: &str| {
        let parts = word.split_once('.');
        parts.is_some_and(|(whole, part)| is_number(whole) && is_number(part.trim_end_matches('0')))
    };
    let lacks_zero =
        |word: &str| word.bytes().all(|it| matches!(it, b'1'..=b'8')) && word.len() + 1 == count;
    let is_packed = |word: &str| word.len() >= 9 && word.split('x').all(is_number);
    let is_board_of = |size| are_boards(&line.cells(size), size, line.alphabet);
    let plain = |text| Some(Hint::Plain(text));

    if text.split_once("//").is_some_and(|(_, after)| after.contains(char::is_alphabetic)) {
        plain("a comment starts with #")
    } else if let Some(number) = words.iter().find_map(|word| negative(word)) {
        Some(Hint::BlankIs(number))
    } else if line.has(TokenKind::Equals) && holds_tiles(line, Some(size)) {
        Some(Hint::GoalOrCases)
    } else if count < 10 && words.len() > 9 && Size::square(words.len()).is_some_and(is_board_of) {
        // A whole larger board may begin like a small one, but the rest is not other fields.
        Some(Hint::SizeIsLarger)
    } else if let Some(hint) = other_columns(line, size) {
        Some(hint)
    } else if has_letters_for_tiles(&words, size, line.alphabet) {
        Some(Hint::LettersAreTiles)
    } else if words.len() != count && is_two_grids_wide(line) {
        plain("grids side by side are read only in frames; put one under the other")
    } else if any(|word| word == "...") {
        plain("a part of the board is left out")
    } else if words.len() > 2 && any(is_fraction) {
        plain("tiles are whole numbers")
    } else if words.len() == 1 && any(|word| word.contains("E+") && word.len() < 13) {
        plain("a spreadsheet may have rounded the board; save it as text")
    } else if matches!(&words[..], [word] if lacks_zero(word)) {
        plain("a spreadsheet may have dropped a leading 0")
    } else if count > MAX_CELLS_BY_DIGIT && matches!(&words[..], [word] if is_packed(word)) {
        plain("at this size each run of digits is one cell, so check the size or add spaces")
    } else {
        let has_10_to_19 = any(|it| it.len() == 2 && it.starts_with('1'));
        (count < 10 && has_10_to_19 && any(|it| it.len() == 1)).then_some(Hint::SizeIsLarger)
    }
}

/// Returns whether a line looks like rows of two grids side by side, as `1 2 3    1 2 3` does. The
/// gap in its middle must be wider than every other gap. A tab or a bar counts as five spaces.
fn is_two_grids_wide(line: &Lexed) -> bool {
    let words = Vec::from_iter(line.words());
    let gap = |after: usize| {
        let between = &line.text[words[after].end..words[after + 1].start];
        between.len() + 4 * between.iter().filter(|byte| b"\t|".contains(byte)).count()
    };
    let half = words.len() / 2;
    (6..=10).contains(&words.len())
        && words.len() % 2 == 0
        && (0..words.len() - 1).all(|after| after == half - 1 || gap(after) < gap(half - 1))
}

/// Returns a hint to pass `--columns` if the line is a board with other words before or after it,
/// as `7,123456708,easy` is. The hint gives the board's columns if they are unambiguous.
fn other_columns(line: &Lexed, size: Size) -> Option<Hint> {
    let len = size.cells();
    let words = Vec::from_iter(line.words().copied());
    // Each cell takes at least one byte, so a line this short cannot hold more than a board.
    if words.iter().map(|word| word.span().len()).sum::<usize>() <= len {
        return None;
    }
    let cells = Lexed { tokens: &words, ..*line }.cells(size);
    let is_edge = |at: &usize| cells.get(*at).is_none_or(Cell::starts_word);
    let starts = Vec::from_iter((0..=cells.len()).filter(is_edge));
    let board_from = |first: usize| {
        let end = starts.binary_search(&(starts[first] + len)).ok()?;
        are_boards(&cells[starts[first]..starts[end]], size, line.alphabet)
            .then_some((first + 1, end))
    };
    let mut places = (0..starts.len().min(MAX_LEADING_FIELDS)).filter_map(board_from);
    let (first, last) = places.next()?;
    let others = starts.len() - 1 - (last + 1 - first);
    // Word positions are column positions only if the line has one kind of separator, and no
    // quotes, brackets or slashes.
    let has = |marks: &[u8]| line.text.iter().any(|byte| marks.contains(byte));
    let fields = line.text.split(|byte| b",;\t".contains(byte)).count();
    let is_simple = !has(b"\"[(/") && (fields == 1 || fields == words.len());
    match others {
        0 => None,
        // The other words are more likely a second board, or a name before `=`.
        _ if others + 1 >= len || cells.len() == 2 * len || has(b"=") => None,
        _ if is_simple && places.next().is_none() => Some(Hint::ColumnsAre(first, last)),
        _ => Some(Hint::HasOtherColumns),
    }
}

/// Returns whether some words look like a row or a board with letters for tiles, as `A B C` and
/// `123456789a0cdebf` do. The words must be equally long and have no repeated character, and their
/// letters must be all upper case or all lower case.
fn has_letters_for_tiles(words: &[impl AsRef<str>], size: Size, alphabet: &Alphabet) -> bool {
    let chars: Vec<char> = words.iter().flat_map(|word| word.as_ref().chars()).take(64).collect();
    let is_row_or_board = [size.cols(), size.cells()].contains(&chars.len())
        || (chars.len() >= 9 && Size::square(chars.len()).is_some());
    let is_one_case =
        !chars.iter().any(char::is_ascii_lowercase) || !chars.iter().any(char::is_ascii_uppercase);
    (is_row_or_board && !alphabet.has_names())
        && chars.iter().any(|&c| c.is_ascii_alphabetic() && !alphabet.is_cell(c))
        && words.iter().all(|word| word.as_ref().len() == words[0].as_ref().len())
        && (is_one_case && repeats(&chars) == 0)
}
