//! Cuts text into tokens. The lexer has no state and rewrites nothing: a token is a kind and a span.
//!
//! `Goal: [1, x]` is a word, a colon, an opening bracket, a number, a comma, a blank and a closing
//! bracket. Spaces, quotes and what NumPy prints around a list only part tokens, and make none.

use super::Alphabet;
use super::alphabet::{as_text, is_bar, is_separator, narrow};
use std::borrow::Cow;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// ASCII digits.
    Number,
    /// Any other word that spells cells: `x`, `23415x768`, `7.0`, `1-2-3`.
    Cells,
    /// A word that spells none.
    Word,
    /// A comma or a semicolon.
    Comma,
    Tab,
    /// An upright line of a drawing.
    Bar,
    /// A slash, which marks where a row ends.
    RowMark,
    Open,
    Close,
    Colon,
    Equals,
    /// From `#` to the end of the line.
    Comment,
    LineEnd,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub start: usize,
    pub end: usize,
}

impl Token {
    pub fn span(self) -> Range<usize> {
        self.start..self.end
    }

    /// Whether it is a word of any kind, rather than punctuation.
    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Cells | Kind::Word)
    }

    /// Whether it has no place among cells.
    pub fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Colon | Kind::Equals | Kind::Comment)
    }
}

/// A line or a field, with its tokens.
#[derive(Clone, Copy)]
pub struct Lexed<'a> {
    pub text: &'a [u8],
    pub tokens: &'a [Token],
    pub alphabet: &'a Alphabet,
}

impl<'a> Lexed<'a> {
    /// From its first token to its last.
    pub fn span(&self) -> Range<usize> {
        self.tokens.first().map_or(0, |it| it.start)..self.tokens.last().map_or(0, |it| it.end)
    }

    pub fn bytes(&self) -> &'a [u8] {
        self.text.get(self.span()).unwrap_or_default()
    }

    pub fn as_text(&self) -> Cow<'a, str> {
        as_text(self.bytes())
    }

    pub fn text_of(&self, token: &Token) -> Cow<'a, str> {
        as_text(&self.text[token.span()])
    }

    pub fn part(&self, tokens: Range<usize>) -> Self {
        Self { tokens: &self.tokens[tokens], ..*self }
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.tokens.iter().any(|token| token.kind == kind)
    }

    /// Whether it has nothing but punctuation.
    pub fn is_empty(&self) -> bool {
        !self.tokens.iter().any(|token| token.is_word() || token.is_text())
    }

    pub fn words(&self) -> impl Iterator<Item = &'a Token> + Clone + use<'a> {
        self.tokens.iter().filter(|token| token.is_word())
    }

    /// How many of the parts between its commas, semicolons, tabs and bars have a word.
    pub fn fields(&self) -> usize {
        let fields = self.tokens.split(|it| matches!(it.kind, Kind::Comma | Kind::Tab | Kind::Bar));
        fields.filter(|field| field.iter().any(Token::is_word)).count()
    }
}

pub const DASHES: [char; 3] = ['-', '–', '—'];

/// After a `#`, these stand where a cell should. As comments, they would hide their case.
const SPREADSHEET_ERRORS: [&str; 7] = ["DIV/0!", "N/A", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!"];

/// What NumPy, JAX and PyTorch print before a bracket.
const ARRAY_CALLS: [&str; 6] = ["array", "matrix", "tensor", "int", "uint", "float"];
const MAX_DTYPE_LEN: usize = 32;

/// Calls a function with some text and its tokens, less any comments.
pub fn with_lexed<T>(text: &[u8], alphabet: &Alphabet, visit: impl FnOnce(Lexed) -> T) -> T {
    let mut tokens = Vec::new();
    lex(text, 0..text.len(), alphabet, &mut tokens);
    tokens.retain(|token| token.kind != Kind::Comment);
    visit(Lexed { text, tokens: &tokens, alphabet })
}

/// Appends the tokens of one span of the text.
pub fn lex(text: &[u8], span: Range<usize>, alphabet: &Alphabet, tokens: &mut Vec<Token>) {
    let text = &text[..span.end];
    let mut at = span.start + margin_len(&text[span], alphabet);
    while let Some(&byte) = text.get(at) {
        // Nearly all input is spaces and numbers.
        let digits = text[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let (kind, len) = match text.get(at + digits) {
            _ if byte == b' ' => (None, 1),
            None | Some(b' ' | b',' | b']') if digits > 0 => (Some(Kind::Number), digits),
            _ => next_token(&text[at..], tokens.last(), alphabet),
        };
        tokens.extend(kind.map(|kind| Token { kind, start: at, end: at + len }));
        at += len;
    }
}

/// The length of a Markdown quote's `>`, or of the `- ` before a list in YAML.
fn margin_len(text: &[u8], alphabet: &Alphabet) -> usize {
    match text.trim_ascii_start() {
        [b'>', rest @ ..] if !alphabet.declares('>') => text.len() - rest.len(),
        [b'-', rest @ ..] if rest.trim_ascii_start().starts_with(b"[") => text.len() - rest.len(),
        _ => 0,
    }
}

/// The kind and length of the token that the text starts with. `None` is spacing.
fn next_token(text: &[u8], last: Option<&Token>, alphabet: &Alphabet) -> (Option<Kind>, usize) {
    let (first, len) = first_char(text);
    let kind = match first {
        ',' | ';' | '、' => Kind::Comma,
        '\t' => Kind::Tab,
        '/' => Kind::RowMark,
        '(' | '[' | '{' => Kind::Open,
        ')' | ']' | '}' => Kind::Close,
        '\n' | '\r' => Kind::LineEnd,
        _ if is_bar(first) => Kind::Bar,
        _ if is_separator(first) => return (None, len),
        ':' if !alphabet.declares(':') => Kind::Colon,
        '=' if !alphabet.declares('=') => Kind::Equals,
        '#' if starts_comment(&text[len..], last, alphabet) => {
            let len = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
            // Binary data is no comment.
            return (Some(if text[..len].contains(&0) { Kind::Word } else { Kind::Comment }), len);
        }
        _ => return word(text, len, alphabet),
    };
    (Some(kind), len)
}

/// Whether a `#` before this text starts a comment. The one in `Case #2` or `Case #A:` does not.
fn starts_comment(after: &[u8], last: Option<&Token>, alphabet: &Alphabet) -> bool {
    let follows_word = last.is_some_and(|token| token.kind == Kind::Word);
    let name_len = after.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let is_name =
        after.first().is_some_and(u8::is_ascii_digit) || after.get(name_len) == Some(&b':');
    let is_number_sign = follows_word && is_name;
    let is_error = SPREADSHEET_ERRORS.iter().any(|name| after.starts_with(name.as_bytes()));
    !is_number_sign && !is_error && !alphabet.declares('#')
}

/// The word that the text starts with, of which `len` bytes have been seen.
fn word(text: &[u8], mut len: usize, alphabet: &Alphabet) -> (Option<Kind>, usize) {
    while len < text.len() {
        let (c, char_len) = first_char(&text[len..]);
        let is_punctuation = matches!(c, ':' | '=' | '#') && !alphabet.declares(c);
        if !c.is_ascii_alphanumeric() && (is_punctuation || is_separator(c)) {
            break;
        }
        len += char_len;
    }
    let (word, after) = text.split_at(len);
    let is_digit = |c: char| c.is_ascii_digit();
    let plain = as_text(word);
    // The name of a call may have a module and a number of bits, as `np.int64` has.
    let name = || plain.rsplit('.').next().unwrap_or_default().trim_end_matches(is_digit);
    let dtype_len = || after.iter().take(MAX_DTYPE_LEN).position(|&byte| byte == b')');
    let is_cell = |c: char| alphabet.is_cell(c) || is_digit(c) || DASHES.contains(&c);
    if word.iter().all(u8::is_ascii_digit) {
        (Some(Kind::Number), len)
    } else if plain.chars().all(is_cell)
        || alphabet.is_mark(&plain, 0)
        || scientific(&plain).is_some()
    {
        (Some(Kind::Cells), len)
    } else if after.starts_with(b"(") && ARRAY_CALLS.contains(&&*name().to_lowercase()) {
        (None, len)
    } else if let Some(rest) =
        (word == b"dtype" && after.starts_with(b"=")).then(dtype_len).flatten()
    {
        (None, len + rest)
    } else {
        (Some(Kind::Word), len)
    }
}

/// The value of a whole number such as `1.5e+01`.
pub fn scientific(word: &str) -> Option<i64> {
    let has_exponent = word.contains(['e', 'E']) && word.contains(['.', '+']);
    let value: f64 = has_exponent.then(|| word.parse().ok()).flatten()?;
    (value.fract() == 0.0 && value.abs() < 1e15).then_some(value as i64)
}

/// The first character, narrowed, and its length. A byte that is not UTF-8 is U+FFFD.
fn first_char(text: &[u8]) -> (char, usize) {
    if text[0].is_ascii() {
        return (text[0].into(), 1);
    }
    let valid = text[..text.len().min(4)].utf8_chunks().next().map_or("", |chunk| chunk.valid());
    valid.chars().next().map_or((char::REPLACEMENT_CHARACTER, 1), |c| (narrow(c), c.len_utf8()))
}
