//! Takes out what is not cases: comments, empty lines, titles, and text that is no text at all.

use super::Item;
use super::parser::Parser;
use crate::text::cells::{self, Word};
use crate::text::guess::{self, HashAs};
use crate::text::lines::{End, LONGEST_PART, Line};
use crate::text::{Alphabet, Header, Hint, InputError, excerpt};

const MOST_TITLE_LINES: usize = 20;
const BINARY: &str = "this is binary data, or UTF-16 with no byte order mark; save it as UTF-8";

#[derive(Default)]
pub struct LineFilter {
    /// They are reported once a board follows them.
    titles: Vec<InputError>,
    after_empty_line: bool,
    pub within_line: bool,
    skips_rest_of_line: bool,
}

impl LineFilter {
    pub fn line(&mut self, line: &Line, parser: &mut Parser) -> Result<(), InputError> {
        if line.text.contains('\0') {
            return Err(InputError::new(line.number, BINARY));
        }
        if !self.skips_rest_of_line {
            self.sift(line, parser)?;
        }
        self.within_line = line.end != End::Line;
        self.skips_rest_of_line &= self.within_line;
        Ok(())
    }

    fn sift(&mut self, line: &Line, parser: &mut Parser) -> Result<(), InputError> {
        let (alphabet, whole) = (parser.syntax.alphabet, cells::with_plain_digits(&line.text));
        let (text, has_comment) = alphabet.uncommented(&whole);
        if line.end == End::Nowhere && !has_comment {
            let cause =
                format!("{} runs for {LONGEST_PART} bytes with no separator", excerpt(text));
            return Err(InputError::new(line.number, cause));
        }
        self.skips_rest_of_line = has_comment;
        match has_comment.then(|| guess::hash_as_blank(&whole, parser.shape())) {
            Some(HashAs::Board) => {
                let fault = InputError::new(line.number, "this line reads as a board");
                return parser
                    .reject_line(fault.with_hint(Hint::HashMarksBlank { line: line.number }));
            }
            Some(HashAs::PerhapsRow) => {
                parser.queue.hint(Hint::HashMarksBlank { line: line.number })
            }
            Some(HashAs::Comment) | None => {}
        }

        let words = Alphabet::words(text);
        if words.is_empty() && !(self.within_line && parser.is_within_board()) {
            self.after_empty_line |= !has_comment;
            return Ok(());
        }
        if !parser.has_begun() {
            let may_be_title = line.end == End::Line && self.titles.len() < MOST_TITLE_LINES;
            if may_be_title && guess::is_title(text, &words, alphabet) {
                self.titles.push(InputError::new(line.number, excerpt(text.trim())));
                return Ok(());
            }
            parser.queue.items.extend(self.titles.drain(..).map(Item::Skipped));
            watch_for_header(&words, line.number, parser)?;
        }
        let after_empty_line = std::mem::take(&mut self.after_empty_line);
        let ends_line = line.end == End::Line || has_comment;
        self.skips_rest_of_line |=
            !parser.words(&words, line.number, after_empty_line, ends_line)?;
        Ok(())
    }

    pub fn finish(&self) -> Result<(), InputError> {
        let no_board = |title: &InputError| {
            InputError::new(title.line, format!("found {}, and no board after it", title.cause))
        };
        self.titles.first().map(no_board).map_or(Ok(()), Err)
    }
}

/// A number alone on the first line may be a header that no flag has announced.
fn watch_for_header(words: &[Word], line: u64, parser: &mut Parser) -> Result<(), InputError> {
    let numbers: Option<Vec<bool>> =
        words.iter().map(|word| guess::short_number(word.text)).collect();
    match (parser.syntax.header, numbers.as_deref()) {
        (Header::None, Some([false])) if parser.syntax.shape.is_none() => {
            return Err(InputError::new(line, format!("{} stands alone", words[0].text))
                .with_hint(Hint::HeaderIsCountOrSide));
        }
        (Header::None, Some(&[is_like_cells])) if !is_like_cells || words[0].text.len() <= 3 => {
            parser.queue.hint(Hint::HeaderIsCount { line });
        }
        (Header::None, Some([false, false])) => parser.queue.hint(Hint::HeaderIsSize { line }),
        _ => {}
    }
    Ok(())
}
