//! Reads an answer by the template that it should follow.

use crate::puzzle::Move;
use crate::text::{Case, Format, Letters, Piece, Style, Template};

/// Something that an answer says about its solution.
#[derive(Clone, Debug)]
pub enum Evidence {
    Length(usize),
    Moves(Vec<Move>),
    Tiles(Vec<usize>),
    Boards(Vec<Vec<usize>>),
}

#[derive(Clone, Debug)]
pub enum Claim {
    NoSolution,
    Solution(Vec<Evidence>),
}

/// Each way to read the start of `text` as an answer, with its length. There are two only where
/// the templates overlap.
pub fn readings(text: &str, case: &Case, style: &Style) -> Vec<(Claim, usize)> {
    let Format::Template(solved) = &style.format else {
        return json(text, case, style.letters).into_iter().collect();
    };
    let read = |template| {
        let mut cursor = Cursor { rest: text };
        cursor
            .answer(template, case, style.letters)
            .map(|evidence| (evidence, text.len() - cursor.rest.len()))
    };
    let none = read(&style.unsolvable).map(|(_, len)| (Claim::NoSolution, len));
    none.into_iter()
        .chain(read(solved).map(|(evidence, len)| (Claim::Solution(evidence), len)))
        .collect()
}

/// The length of `expected` at the start of `text`, whose lines have lost their trailing space.
pub fn literally(text: &str, expected: &str) -> Option<usize> {
    let mut cursor = Cursor { rest: text };
    cursor.literal(expected).map(|()| text.len() - cursor.rest.len())
}

fn json(text: &str, case: &Case, letters: Letters) -> Option<(Claim, usize)> {
    #[derive(serde::Deserialize)]
    struct Answer {
        case: u64,
        status: String,
        length: Option<usize>,
        moves: Option<String>,
    }
    let (line, _) = text.split_once('\n')?;
    let answer =
        serde_json::from_str(line).ok().filter(|answer: &Answer| answer.case == case.number)?;
    let claim = match answer.status.as_str() {
        "unsolvable" | "too-long" => Claim::NoSolution,
        "solved" => {
            let moves = answer
                .moves?
                .bytes()
                .map(|letter| Some(letters.translate(Move::from_letter(letter)?)))
                .collect::<Option<_>>()?;
            Claim::Solution(vec![Evidence::Length(answer.length?), Evidence::Moves(moves)])
        }
        _ => return None,
    };
    Some((claim, line.len() + 1))
}

struct Cursor<'a> {
    rest: &'a str,
}

impl Cursor<'_> {
    fn answer(
        &mut self,
        template: &Template,
        case: &Case,
        letters: Letters,
    ) -> Option<Vec<Evidence>> {
        let mut evidence = Vec::new();
        for piece in template.pieces() {
            match *piece {
                Piece::Text(ref text) => self.literal(text)?,
                Piece::Case => self.literal(&case.number.to_string())?,
                Piece::Board => self.literal(&case.start.to_string())?,
                Piece::Length => evidence.push(Evidence::Length(self.number()?)),
                Piece::Moves { capitals } => {
                    evidence.push(Evidence::Moves(self.moves(letters, capitals)))
                }
                Piece::Tiles => evidence.push(Evidence::Tiles(self.numbers())),
                Piece::Boards => evidence.push(Evidence::Boards(self.boards(case)?)),
            }
        }
        self.literal("\n").map(|()| evidence)
    }

    fn literal(&mut self, text: &str) -> Option<()> {
        for expected in text.chars() {
            let was_trailing = matches!(expected, ' ' | '\t') && self.rest.starts_with('\n');
            self.rest = if was_trailing { self.rest } else { self.rest.strip_prefix(expected)? };
        }
        Some(())
    }

    fn number(&mut self) -> Option<usize> {
        let (digits, rest) =
            self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        self.rest = rest;
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX))
    }

    fn numbers(&mut self) -> Vec<usize> {
        let mut numbers = Vec::from_iter(self.number());
        while let Some(rest) = self
            .rest
            .strip_prefix(' ')
            .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        {
            self.rest = rest;
            numbers.extend(self.number());
        }
        numbers
    }

    fn moves(&mut self, letters: Letters, capitals: bool) -> Vec<Move> {
        let named = |letter| {
            Move::ALL.into_iter().find(|&step| Piece::letter(step, letters, capitals) == letter)
        };
        let moves: Vec<Move> = self.rest.bytes().map_while(named).collect();
        self.rest = &self.rest[moves.len()..];
        moves
    }

    fn boards(&mut self, case: &Case) -> Option<Vec<Vec<usize>>> {
        let mut boards = vec![self.board(case)?];
        loop {
            let mut ahead = Cursor { rest: self.rest };
            let Some(board) = ahead.literal("\n").and_then(|()| ahead.board(case)) else {
                return Some(boards);
            };
            boards.push(board);
            self.rest = ahead.rest;
        }
    }

    fn board(&mut self, case: &Case) -> Option<Vec<usize>> {
        let (shape, mut cells) = (case.start.shape(), Vec::new());
        for _ in 0..shape.rows() {
            cells.extend(Some(self.numbers()).filter(|row| row.len() == shape.cols())?);
            self.literal("\n")?;
        }
        self.literal(Piece::BOARD_END).map(|()| cells)
    }
}
