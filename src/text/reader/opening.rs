//! Holds back the first lines of an input that has no size, until they show it.

use super::parser::Parser;
use super::token::Token;
use crate::text::cells::cells;
use crate::text::guess::{FirstLines, Guess};
use crate::text::words::words;
use crate::text::{End, InputError, Line};

/// Any spelling of a board that can be searched fits in this much text.
const LONGEST: usize = 16 << 10;
/// The brackets before the first cell matter only up to this depth.
const DEEPEST: usize = 8;

#[derive(Clone, Default)]
pub struct Opening {
    /// From the first line with a cell.
    held: Vec<Token<'static>>,
    /// Their text after any brackets that are open, and where their first line ends in it.
    text: String,
    first_line_end: usize,
}

impl Opening {
    pub fn take(&mut self, token: Token, parser: &mut Parser) {
        if !parser.needs_size() {
            return parser.take(token);
        }
        let has_cells =
            |line: &Line| words(&line.text, &parser.syntax.alphabet).len() > parser.numbers_due();
        match token {
            Token::Line(line) if self.held.is_empty() && !has_cells(&line) => {
                self.text.extend(line.text.matches('[').take(DEEPEST - self.text.len()));
                parser.take(Token::Line(line));
            }
            Token::Line(line) => {
                let is_full = line.end != End::Line || self.text.len() > LONGEST;
                let is_cut = is_full && !line.text.trim().is_empty();
                self.hold(line, Token::Line);
                // A look at lines 2, 4, 8 and so on keeps the looking linear.
                let is_due = self.held.len() > 1 && self.held.len().is_power_of_two();
                if is_full || (is_due && self.look(parser, false, |it| it.is_past_first_board())) {
                    self.release(parser, is_cut);
                }
            }
            Token::Framed(line) if self.held.is_empty() => {
                self.hold(line, Token::Framed);
                self.release(parser, false);
            }
            _ if self.held.is_empty() => parser.take(token),
            Token::Hint(_) | Token::Note(_) => parser.take(token),
            Token::Pause if !self.look(parser, false, has_enough) => {}
            _ => {
                self.release(parser, false);
                self.take(token, parser);
            }
        }
    }

    fn hold(&mut self, line: Line, token: fn(Line<'static>) -> Token<'static>) {
        self.text += &line.text;
        if self.held.is_empty() {
            self.first_line_end = self.text.len();
        }
        self.text.push('\n');
        self.held.push(token(line.into_owned()));
    }

    fn look<T>(&self, parser: &Parser, is_cut: bool, see: impl FnOnce(&FirstLines) -> T) -> T {
        let (alphabet, count) = (&parser.syntax.alphabet, parser.numbers_due());
        let all = words(&self.text, alphabet);
        let first_line = words(&self.text[..self.first_line_end], alphabet).len();
        let brackets = |kinds: [char; 3]| self.text.matches(kinds).count();
        see(&FirstLines {
            words: all.get(count..).unwrap_or_default(),
            first_line: first_line.min(all.len()).saturating_sub(count),
            has_open_bracket: brackets(['(', '[', '{']) > brackets([')', ']', '}']),
            is_cut,
            alphabet,
        })
    }

    /// Settles the size, or refuses the first board, and hands on what was held.
    fn release(&mut self, parser: &mut Parser, is_cut: bool) {
        let guess = self.look(parser, is_cut, |lines| lines.guess());
        let mut held = std::mem::take(self).held.into_iter();
        match guess {
            Guess::Size(size, hint) => {
                parser.size = Some(size);
                parser.queue().hint(hint);
            }
            Guess::Unclear { cause, is_one_line } => {
                let Some(Token::Line(line) | Token::Framed(line)) = held.next() else { return };
                let fault = InputError::new(line.number, cause);
                parser.take(if is_one_line { Token::Bad(fault) } else { Token::Fatal(fault) });
            }
        }
        held.for_each(|token| self.take(token, parser));
    }
}

/// Whether to answer without waiting for lines that could show the first board to be larger.
fn has_enough(lines: &FirstLines) -> bool {
    match lines.guess() {
        _ if lines.is_past_first_board() => true,
        Guess::Size(size, _) => {
            cells(lines.words, size.cells(), lines.alphabet).len() >= size.cells()
        }
        Guess::Unclear { is_one_line, .. } => is_one_line,
    }
}
