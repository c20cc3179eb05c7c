//! Answer templates, such as `Case {case}: {length}`.

use super::{Case, Letters, excerpt};
use crate::puzzle::{Board, Move};
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Text(String),
    Case,
    Board,
    Length,
    Moves { capitals: bool },
    Tiles,
    Boards,
}

const PLACEHOLDERS: [(&str, Piece); 7] = [
    ("case", Piece::Case),
    ("length", Piece::Length),
    ("moves", Piece::Moves { capitals: false }),
    ("MOVES", Piece::Moves { capitals: true }),
    ("tiles", Piece::Tiles),
    ("board", Piece::Board),
    ("boards", Piece::Boards),
];

const ESCAPES: [(&str, char); 4] = [("\\n", '\n'), ("\\t", '\t'), ("{{", '{'), ("}}", '}')];

impl Piece {
    pub const BOARD_END: &str = "======";

    pub fn needs_solution(&self) -> bool {
        !matches!(self, Self::Text(_) | Self::Case | Self::Board)
    }

    pub fn write(&self, out: &mut Vec<u8>, case: &Case, moves: &[Move], letters: Letters) {
        match self {
            Self::Text(text) => out.extend(text.as_bytes()),
            Self::Case => write_numbers(out, [case.number]),
            Self::Board => write_numbers(out, case.start.cells().iter().copied()),
            Self::Length => write_numbers(out, [moves.len()]),
            Self::Moves { capitals } => {
                out.extend(moves.iter().map(|&step| Self::letter(step, letters, *capitals)))
            }
            Self::Tiles => {
                let mut board = case.start.clone();
                write_numbers(out, moves.iter().filter_map(|&step| board.slide(step)));
            }
            Self::Boards => {
                case.start.along(moves).for_each(|board| Self::write_framed(out, &board));
                out.pop();
            }
        }
    }

    pub fn letter(step: Move, letters: Letters, capitals: bool) -> u8 {
        let letter = letters.translate(step).letter();
        if capitals { letter.to_ascii_uppercase() } else { letter }
    }

    pub fn spelt(moves: &[Move], letters: Letters) -> String {
        moves.iter().map(|&step| char::from(Self::letter(step, letters, false))).collect()
    }

    /// One board of `{boards}`, with its last line end.
    fn write_framed(out: &mut Vec<u8>, board: &Board) {
        for row in board.cells().chunks(board.shape().cols()) {
            write_numbers(out, row.iter().copied());
            out.push(b'\n');
        }
        out.extend(Self::BOARD_END.as_bytes());
        out.push(b'\n');
    }
}

fn write_numbers<N: itoa::Integer>(out: &mut Vec<u8>, numbers: impl IntoIterator<Item = N>) {
    for (nth, number) in numbers.into_iter().enumerate() {
        out.extend((nth > 0).then_some(b' '));
        out.extend(itoa::Buffer::new().format(number).as_bytes());
    }
}

/// The text of an answer, such as `Case {case}: {length}`. It prints as it parses.
///
/// It can hold `{case}`, `{board}`, `{length}`, `{moves}`, `{MOVES}`, `{tiles}` and `{boards}`, and
/// `\n`, `\t`, `{{` and `}}` for a line end, a tab and the braces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template(Vec<Piece>);

/// Why some text is not a [`Template`] or a [`Format`](super::Format).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TemplateError {
    /// A brace is not closed, or not opened.
    #[error("a brace has no partner; write {{{{ or }}}} for a plain one")]
    LoneBrace,
    /// This is between braces, and is no placeholder's name.
    #[error("{} is not a placeholder; there are {}", excerpt(.0), PLACEHOLDERS.map(|(name, _)| format!("{{{name}}}")).join(", "))]
    UnknownPlaceholder(String),
    /// The text is no format's name, and would be the same answer to every case.
    #[error(
        "a format is moves, length, tiles, boards, json, or a template with a placeholder such as {{length}}"
    )]
    NoPlaceholder,
}

impl Template {
    pub(crate) fn of(piece: Piece) -> Self {
        Self(vec![piece])
    }

    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.0
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for piece in &self.0 {
            if let Piece::Text(text) = piece {
                let escape =
                    |text: String, &(spelling, c): &(&str, char)| text.replace(c, spelling);
                f.write_str(&ESCAPES.iter().fold(text.clone(), escape))?;
            } else if let Some((name, _)) = PLACEHOLDERS.iter().find(|(_, known)| known == piece) {
                write!(f, "{{{name}}}")?;
            }
        }
        Ok(())
    }
}

impl FromStr for Template {
    type Err = TemplateError;

    fn from_str(mut rest: &str) -> Result<Self, TemplateError> {
        let mut pieces = Vec::new();
        while let Some(first) = rest.chars().next() {
            let escape = ESCAPES.into_iter().find(|(spelling, _)| rest.starts_with(spelling));
            if escape.is_none() && matches!(first, '{' | '}') {
                let (piece, after) = placeholder(rest)?;
                pieces.push(piece);
                rest = after;
                continue;
            }
            let (len, meaning) = escape
                .map_or((first.len_utf8(), first), |(spelling, meaning)| (spelling.len(), meaning));
            match pieces.last_mut() {
                Some(Piece::Text(text)) => text.push(meaning),
                _ => pieces.push(Piece::Text(meaning.into())),
            }
            rest = &rest[len..];
        }
        Ok(Self(pieces))
    }
}

fn placeholder(text: &str) -> Result<(Piece, &str), TemplateError> {
    let (name, rest) = text
        .strip_prefix('{')
        .and_then(|text| text.split_once('}'))
        .ok_or(TemplateError::LoneBrace)?;
    let known = PLACEHOLDERS.into_iter().find(|&(known, _)| known == name);
    known
        .map(|(_, piece)| (piece, rest))
        .ok_or_else(|| TemplateError::UnknownPlaceholder(name.into()))
}
