//! What a line says about itself: its shape, and whether it may be skipped.

use super::Hint;
use super::cells::{self, Alphabet, Cell, MOST_CELLS_BY_DIGIT, Starts, Word};
use crate::puzzle::Shape;

/// The shape that the first line with cells implies.
pub fn shape(words: &[Word], alphabet: Alphabet) -> Shape {
    let marked = |most_cells: usize| {
        let cells = alphabet.cells(words, most_cells);
        let by_digit = most_cells <= MOST_CELLS_BY_DIGIT;
        marked_shape(&cells).filter(|shape| by_digit == (shape.cells() <= MOST_CELLS_BY_DIGIT))
    };
    let (small, large) = (marked(MOST_CELLS_BY_DIGIT), marked(Shape::MOST_CELLS));
    let reads_well = |&shape: &Shape| whole_boards(&alphabet.cells(words, shape.cells()), shape);
    // Four packed 3x3 boards with a slip among them are not a row of a 4x4.
    let one_cell_each = words.iter().all(|word| word.text.len() <= 4);
    let side = match words.len() {
        4 | 16 if one_cell_each => 4,
        5 | 25 if one_cell_each => 5,
        _ => 3,
    };
    let sound = [Some(Shape::EIGHT), small, large].into_iter().flatten().find(reads_well);
    sound.or(large).or(small).or(Shape::new(side, side).ok()).unwrap_or(Shape::EIGHT)
}

fn whole_boards(cells: &[Cell], shape: Shape) -> bool {
    !cells.is_empty() && cells.chunks(shape.cells()).all(|board| cells::board(board, shape).is_ok())
}

fn marked_shape(cells: &[Cell]) -> Option<Shape> {
    let rows: Vec<usize> = cells::run_lens(cells, Starts::Row).collect();
    let cols = *rows.first()?;
    // Nothing marks where one board ends and the next begins, so those two rows run together.
    let count = rows.iter().position(|&len| len == 2 * cols).map_or(rows.len(), |last| last + 1);
    Shape::new(count, cols).ok()
}

/// For a number too short to be a 3x3 board, says whether it looks like a row, or like a board
/// that has lost a cell.
pub fn short_number(word: &str) -> Option<bool> {
    let digits = word.as_bytes();
    let looks_like_cells = || matches!((digits.len(), repeats(digits)), (3, 0) | (7.., ..=2));
    (digits.len() < 9 && digits.iter().all(u8::is_ascii_digit)).then(looks_like_cells)
}

/// What may be the matter with a line, should it not read.
pub fn hint(words: &[Word], shape: Shape) -> Option<Hint> {
    let has_word = |test: fn(&str) -> bool| words.iter().any(|word| test(word.text));
    let is_number = |word: &Word| word.text.bytes().all(|byte| matches!(byte, b'1'..=b'8'));
    if words.iter().filter(|word| word.text.len() > 2 && word.text.ends_with(".0")).count() > 1 {
        Some(Hint::Plain("write tiles as whole numbers, since . is a blank"))
    } else if matches!(words, [word] if is_number(word) && word.text.len() + 1 == shape.cells()) {
        Some(Hint::Plain("a spreadsheet may have dropped a leading 0"))
    } else if shape.cells() < 10
        && has_word(|text| text.len() == 1)
        && has_word(|text| text.len() == 2 && text.starts_with('1'))
    {
        Some(Hint::ShapeIsLarger)
    } else {
        None
    }
}

fn repeats<T: PartialEq>(items: &[T]) -> usize {
    (0..items.len()).filter(|&at| items[..at].contains(&items[at])).count()
}

/// Whether a line above the first case is a title or column names, and holds nothing of a board.
pub fn is_title(line: &str, words: &[Word], alphabet: Alphabet) -> bool {
    let underline =
        matches!(words, [word] if word.text.len() >= 3 && word.text.bytes().all(|c| c == b'-'));
    let numbered_names = words.len() >= 4
        && words.iter().all(|word| {
            word.text.len() > 1
                && word.text.starts_with(['x', 'X', 'b', 'B'])
                && word.text.len() <= 4
        });
    let is_text = |c: char| !alphabet.is_cell(c) && !Alphabet::is_separator(c);
    let text_len = line.chars().filter(|&c| is_text(c)).count();
    let one_slip = text_len == 1 && line.bytes().filter(u8::is_ascii_digit).count() >= 2;
    let slips_among_cells = words.iter().all(|word| word.text.chars().count() == 1)
        && words.iter().filter(|word| word.text.starts_with(is_text)).count() * 2 < words.len();
    underline
        || numbered_names
        || (text_len > 0
            && !one_slip
            && !slips_among_cells
            && !line.split(is_text).any(holds_tiles))
}

/// Whether a stretch without text has numbers like a board's or a row's, rather than a date's.
fn holds_tiles(stretch: &str) -> bool {
    let digits: Vec<u8> = stretch.bytes().filter(u8::is_ascii_digit).take(20).collect();
    let numbers = stretch.split(|c: char| !c.is_ascii_digit() && !"-.:".contains(c));
    let numbers: Vec<&str> =
        numbers.filter(|number| number.contains(|c: char| c.is_ascii_digit())).collect();
    let is_row = |three: &[&str]| {
        three.iter().all(|number| number.parse::<u8>().is_ok()) && repeats(three) == 0
    };
    numbers.windows(3).any(is_row)
        || (digits.len() >= 6 && repeats(&digits) <= 1)
        || (digits.len() >= 16 && repeats(&digits[..8]) <= 1)
}

/// How a line reads if the `#` that starts its comment is really a blank.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HashAs {
    Comment,
    PerhapsRow,
    Board,
}

pub fn hash_as_blank(line: &str, known: Option<Shape>) -> HashAs {
    let alphabet = Alphabet { blank: Some('#') };
    let Some(hash) = line.find('#') else { return HashAs::Comment };
    let reading = |text: &str| {
        let words = Alphabet::words(text);
        let shape = known.unwrap_or_else(|| shape(&words, alphabet));
        let cells = alphabet.cells(&words, shape.cells());
        if whole_boards(&cells, shape) {
            HashAs::Board
        } else if cells.len() == shape.cols() && cells.iter().all(|cell| cell.tile.is_some()) {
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
