//! Answer templates, such as `Case {case}: {length}`.

use super::{Case, excerpt};
use crate::puzzle::{Board, Letters, Move};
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template(Vec<Piece>);

impl Template {
    pub fn pieces(&self) -> &[Piece] {
        &self.0
    }

    /// A template for cases that have no solution to show.
    pub fn without_solution(text: &str) -> Result<Self, String> {
        let template: Self = text.parse()?;
        if template.0.iter().any(Piece::needs_solution) {
            return Err(
                "there is no solution to show here: only {case} and {board} can be used".into()
            );
        }
        Ok(template)
    }
}

impl FromStr for Template {
    type Err = String;

    fn from_str(mut rest: &str) -> Result<Self, String> {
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

fn placeholder(text: &str) -> Result<(Piece, &str), String> {
    let (name, rest) = text
        .strip_prefix('{')
        .and_then(|text| text.split_once('}'))
        .ok_or("a brace has no partner; write {{ or }} for a plain one")?;
    let known = PLACEHOLDERS.into_iter().find(|&(known, _)| known == name);
    known.map(|(_, piece)| (piece, rest)).ok_or_else(|| {
        let names = PLACEHOLDERS.map(|(name, _)| format!("{{{name}}}")).join(", ");
        format!("{} is not a placeholder; there are {names}", excerpt(name))
    })
}
