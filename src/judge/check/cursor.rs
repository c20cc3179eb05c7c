//! Parses an answer by the template that it should follow.
//!
//! The cursor matches the template's pieces from left to right. Fixed text must be there, and each
//! placeholder about the solution yields `Evidence`. This is case 3, with the template
//! `Case {case}: {length}\n{moves}` and the text `"Case 3: 2\nrd\n"`:
//!
//! ```text
//! piece      "Case "  {case}  ": "  {length}   "\n"  {moves}               line end
//! matches    "Case "  "3"     ": "  "2"        "\n"  "rd"                  "\n"
//! position   5        6       8     9          10    12                    13
//! evidence                          Length(2)        Moves([Right, Down])
//! ```
//!
//! If a piece does not match, parsing stops, and the position shows how much of the text fitted.
//! Whether the evidence is true is for `objection.rs` to decide.

use super::claim::Evidence;
use crate::puzzle::{Board, Cost, Grid, Move};
use crate::text::{Case, List, Notation, Piece, Style};
use crate::variant::Rules;

/// The maximum number of moves in an answer, once runs such as `D2` are expanded. It equals
/// `MAX_ANSWER_LEN`, the most moves that an answer could spell as single letters.
const MAX_MOVES: usize = 16 << 20;
/// The value at which a run's count is capped, so that it fits in a byte. No board has a side this
/// long, so the capped run leaves the board at the same move as the full run.
pub const MAX_RUN_LEN: usize = 255;
/// The maximum number of tiles in a list, and of bytes of moves that a lenient cursor parses. It is
/// lower than `MAX_MOVES` because such items take more memory than letters do.
pub const MAX_LARGE_ITEMS: usize = 2 << 20;
const SPACES: [char; 2] = [' ', '\t'];

/// A move as it is written, and the number of times that it repeats: `D2` is `(Down, 2)`.
pub type MoveRun = (Move, u8);

/// A position in the text of an answer, with the settings for parsing it. It is `Copy`, so looking
/// ahead is done on a copy.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    /// The output from the start of the answer. Trailing spaces have been removed from its lines.
    pub text: &'a str,
    /// The offset in `text` of the next byte to parse.
    pub at: usize,
    pub case: &'a Case,
    pub style: &'a Style,
    /// The moves of the case, if it is of a puzzle other than the sliding one.
    pub rules: Option<&'a Rules>,
    is_spacing_free: bool,
    /// Whether a path ends as soon as it reaches the goal, even if more items seem to follow.
    pub stops_at_goal: bool,
    /// The fewest moves after which a path has reached the goal. Every board matches the goal of a
    /// case that seeks the farthest one, so only this tells where its path ends.
    pub min_moves: usize,
    /// Whether a path may be in any spelling, and not only in the one that the template asks for.
    /// `lenient.rs` or `shown_boards.rs` then parses it.
    pub is_lenient: bool,
    /// Whether the judge gives one case in each input, so that no other answer can follow.
    pub is_only_case: bool,
    /// The offset just after a line end that matched a `\r` of the template. If the template goes
    /// on with `\n`, that belongs to the same line end and consumes nothing.
    after_return: Option<usize>,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, case: &'a Case, style: &'a Style, is_spacing_free: bool) -> Self {
        Self {
            text,
            at: 0,
            case,
            style,
            rules: None,
            is_spacing_free,
            stops_at_goal: false,
            min_moves: 0,
            is_lenient: false,
            is_only_case: false,
            after_return: None,
        }
    }

    /// Returns a cursor that ends a path as soon as it reaches the goal.
    pub fn stopping_at_goal(self) -> Self {
        Self { stops_at_goal: true, ..self }
    }

    /// Returns a cursor that accepts a path in any spelling, such as `right, down` where the
    /// template asks for `rd`.
    pub fn lenient(self) -> Self {
        Self { is_lenient: true, ..self }
    }

    pub fn position(&self) -> usize {
        self.at
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Consumes characters while `is_skipped` holds, and returns them.
    pub fn skip(&mut self, is_skipped: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let skipped = &rest[..rest.len() - rest.trim_start_matches(is_skipped).len()];
        self.at += skipped.len();
        skipped
    }

    /// Parses a whole answer and its line end. Returns what it says about the solution, such as its
    /// length and moves, or `None` if the text does not fit the template.
    pub fn answer(&mut self, pieces: &[Piece]) -> Option<Vec<Evidence>> {
        let mut evidence = Vec::new();
        for (nth, piece) in pieces.iter().enumerate() {
            let next = pieces.get(nth + 1);
            if let Some(found) = self.rules.and_then(|rules| self.variant_list(rules, piece, next))
            {
                evidence.push(found);
                continue;
            }
            match piece {
                Piece::Text(text) => self.literal(text)?,
                Piece::Case => self.literal(&self.case.number.to_string())?,
                Piece::Cost if self.style.cost != Cost::Unit => {
                    evidence.push(Evidence::Cost(self.number()?))
                }
                Piece::Length | Piece::Cost => evidence.push(Evidence::Length(self.number()?)),
                Piece::Expanded => evidence.push(Evidence::Expanded(self.number()?)),
                Piece::Generated => evidence.push(Evidence::Generated(self.number()?)),
                Piece::GoalGrid => evidence.push(Evidence::Goal(self.cells(" ", "\n")?)),
                Piece::List(List::Goal, separator) => {
                    evidence.push(Evidence::Goal(self.cells(separator, separator)?))
                }
                Piece::Boards(between) => evidence.push(Evidence::Boards(match self.is_lenient {
                    true => self.lenient_boards(next.is_none())?,
                    false => self.boards(between.as_deref())?,
                })),
                Piece::List(List::Board, separator) => {
                    let mut board = Vec::new();
                    self.style.write_tiles(&mut board, self.case.start.cells(), separator);
                    self.literal(&String::from_utf8_lossy(&board))?
                }
                Piece::List(List::Best, separator) => {
                    let best = self.list(separator, |cursor| cursor.run(Notation::Letters));
                    evidence.push(Evidence::Best(self.moves(&best)?))
                }
                Piece::List(List::Tiles, separator) => {
                    evidence.push(Evidence::Tiles(match self.is_lenient {
                        true => self.lenient_tiles(separator, next)?,
                        false => self.tiles(separator),
                    }))
                }
                Piece::List(List::Moves(notation), separator) => {
                    let runs = match self.is_lenient {
                        true => self.lenient_runs(separator, next)?,
                        false => self.path(separator, |cursor| cursor.run(*notation), Self::play),
                    };
                    evidence.push(Evidence::Moves(self.moves(&runs)?))
                }
            }
        }
        self.line_end().map(|()| evidence)
    }

    /// Consumes fixed text of the template, or returns `None` if it is not there.
    ///
    /// A space may be absent at the end of a line, since trailing spaces have been removed. If
    /// `is_spacing_free`, a space matches any run of spaces and tabs, and a line end matches any
    /// run of those and of line ends.
    pub fn literal(&mut self, text: &str) -> Option<()> {
        for expected in text.chars() {
            let is_space = SPACES.contains(&expected);
            if self.after_return.take() == Some(self.at) && expected == '\n' {
                continue;
            } else if expected == '\r' {
                self.literal("\n")?;
                self.after_return = Some(self.at);
            } else if self.is_spacing_free && (is_space || expected == '\n') {
                self.skip(|c| SPACES.contains(&c) || c == expected);
                let before = self.text[..self.at].bytes().next_back();
                let is_separated = before.is_none_or(|byte| b" \t\n".contains(&byte));
                (is_separated || self.rest().starts_with('\n')).then_some(())?;
            } else if self.rest().starts_with(expected) {
                self.at += expected.len_utf8();
            } else if !(is_space && self.rest().starts_with('\n')) {
                return None;
            }
        }
        Some(())
    }

    /// Consumes the line end that closes an answer, or returns `None` if it is not there.
    pub fn line_end(&mut self) -> Option<()> {
        if self.after_return == Some(self.at) {
            return Some(());
        } else if self.rest().starts_with('\n') {
            self.at += 1;
            return Some(());
        }
        // With free spacing, an empty last line of the answer may have been skipped or left out.
        let begins_line = self.text[..self.at].trim_end_matches(SPACES).ends_with('\n');
        (self.is_spacing_free && begins_line).then_some(())
    }

    /// Parses a decimal number, or returns `None` if there is no digit. A number that overflows or
    /// has a leading zero gives `usize::MAX`, which is never right. A judge compares text, so `07`
    /// is not `7`.
    pub fn number(&mut self) -> Option<usize> {
        let digits = self.skip(|c| c.is_ascii_digit());
        let is_padded = digits.len() > 1 && digits.starts_with('0');
        (!digits.is_empty())
            .then(|| digits.parse().ok().filter(|_| !is_padded).unwrap_or(usize::MAX))
    }

    /// Parses as many items as possible, with `separator` between them. The count is capped, to
    /// bound the memory that an answer can take.
    pub fn list<T>(
        &mut self,
        separator: &str,
        mut item: impl FnMut(&mut Self) -> Option<T>,
    ) -> Vec<T> {
        let max_len =
            if size_of::<T>() > size_of::<MoveRun>() { MAX_LARGE_ITEMS } else { MAX_MOVES };
        let mut items = Vec::new();
        loop {
            let mut ahead = *self;
            let separated = ahead.literal(if items.is_empty() { "" } else { separator });
            let next = separated.filter(|()| items.len() < max_len).and_then(|()| item(&mut ahead));
            let Some(next) = next else { return items };
            items.push(next);
            *self = ahead;
        }
    }

    /// Parses a list whose items are the steps of a path. If `stops_at_goal` is set, `play` applies
    /// each item to a board, and the list ends when that board is the goal.
    fn path<T>(
        &mut self,
        separator: &str,
        mut item: impl FnMut(&mut Self) -> Option<T>,
        play: impl Fn(&Self, &mut Board, &T),
    ) -> Vec<T> {
        if !self.stops_at_goal {
            return self.list(separator, item);
        }
        let (mut board, goal) = self.case.boards();
        self.list(separator, |cursor| {
            item(cursor).filter(|_| board != goal).inspect(|item| play(cursor, &mut board, item))
        })
    }

    /// Applies a repeated move, such as `D2`, to a board. It stops at the board's edge.
    pub fn play(&self, board: &mut Board, &(written, times): &MoveRun) {
        (0..times).try_for_each(|_| board.slide(self.style.letters.translate(written)).map(drop));
    }

    /// Expands runs such as `D2` into single moves of the blank, reversing each if the answer's
    /// letters name the tile's moves. Returns `None` if there are more than `MAX_MOVES`.
    fn moves(&self, runs: &[MoveRun]) -> Option<Vec<Move>> {
        Some(unrolled(runs)?.into_iter().map(|step| self.style.letters.translate(step)).collect())
    }

    /// Parses one move in this notation. In `Notation::Runs`, a count may follow it.
    fn run(&mut self, notation: Notation) -> Option<MoveRun> {
        let name = |written| self.style.move_names.name(notation, written);
        let written = Move::ALL.into_iter().find(|&it| self.rest().starts_with(name(it)))?;
        self.at += name(written).len();
        let times = (notation == Notation::Runs).then(|| self.number()).flatten().unwrap_or(1);
        (times > 0).then_some((written, times.min(MAX_RUN_LEN) as u8))
    }

    /// Parses one tile, by its name or number. If the separator is empty, a number is one digit.
    pub fn tile(&mut self, separator: &str) -> Option<usize> {
        let alphabet = &self.style.alphabet;
        let has_mark = alphabet.boards.repeats && self.rest().starts_with(&alphabet.name(0));
        if !alphabet.has_names() && !separator.is_empty() && !has_mark {
            return self.number();
        }
        let highest = match alphabet.names().len() as u32 {
            _ if !alphabet.boards.repeats => {
                self.case.start.cells().iter().copied().max().unwrap_or(0)
            }
            0 => 9,
            names => names,
        };
        let names = (0..=highest).map(|it| self.style.alphabet.name(it));
        let (tile, name) = names.enumerate().find(|(_, name)| self.rest().starts_with(name))?;
        self.at += name.len();
        Some(tile)
    }

    /// Parses a path that is written as the tiles that slide.
    fn tiles(&mut self, separator: &str) -> Vec<usize> {
        self.path(separator, |cursor| cursor.tile(separator), Self::slide)
    }

    /// Slides a tile on a board, if it is next to the blank.
    pub fn slide(&self, board: &mut Board, &tile: &usize) {
        board.move_of_tile(tile).map(|step| board.slide(step));
    }

    /// Parses a path that is written as boards, for `{boards}`. They have the text `between` them,
    /// or else `Piece::BOARD_END` after each. Returns `None` if there is no board. The boards may
    /// hold up to twice `MAX_LARGE_ITEMS` cells in all.
    fn boards(&mut self, between: Option<&str>) -> Option<Vec<Vec<u16>>> {
        let mut room = 0..2 * MAX_LARGE_ITEMS / self.case.start.cells().len();
        let mut is_over = false;
        let boards = self.list(between.unwrap_or("\n"), |cursor| {
            let moves = room.next().filter(|_| !is_over)?;
            let board = cursor.cells(" ", "\n")?;
            if between.is_none() {
                cursor.literal("\n").and_then(|()| cursor.literal(Piece::BOARD_END))?;
            }
            is_over = cursor.stops_at_goal && cursor.has_arrived(&board, moves);
            Some(board)
        });
        (!boards.is_empty()).then_some(boards)
    }

    /// Whether a path that leads to `board` in so many moves has reached the case's goal.
    pub fn has_arrived(&self, board: &[impl Copy + Into<u32>], moves: usize) -> bool {
        let mut cells = board.iter().zip(self.case.goal.cells());
        moves >= self.min_moves
            && cells.all(|(&tile, &wanted)| wanted == tile.into() || wanted == Grid::ANY)
    }

    /// Parses the cells of one board, with `in_row` between those of a row, and `between_rows`
    /// between the rows.
    fn cells(&mut self, in_row: &str, between_rows: &str) -> Option<Vec<u16>> {
        let size = self.case.start.size();
        let mut cells = Vec::with_capacity(size.cells());
        for cell in 0..size.cells() {
            if cell > 0 {
                self.literal(if cell % size.cols() == 0 { between_rows } else { in_row })?;
            }
            cells.push(self.tile(in_row)?.try_into().unwrap_or(u16::MAX));
        }
        Some(cells)
    }
}

/// Expands runs into single moves, so that `D2` becomes `D`, `D`. Returns `None` if there would be
/// more than `MAX_MOVES`.
pub fn unrolled(runs: &[MoveRun]) -> Option<Vec<Move>> {
    let moves = runs.iter().flat_map(|&(step, times)| std::iter::repeat_n(step, times.into()));
    (runs.iter().map(|run| usize::from(run.1)).sum::<usize>() <= MAX_MOVES).then(|| moves.collect())
}
