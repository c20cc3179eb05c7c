//! Writes the answer to one case, from a template or as JSON. The faster writers in
//! `kernel/stencil/`, which write many answers at once, are tested against this plain one.

use super::{
    Alphabet, Case, Format, Letters, List, MAX_CELLS_BY_DIGIT, MoveNames, Notation, Piece, Template,
};
use crate::puzzle::{Cost, Move, Size};
use crate::search::{Cutoff, Effort, Outcome, Report};

/// The settings that say how answers are written.
#[derive(Clone, Debug)]
pub struct Style {
    /// The format of the answer to a solvable case. If it is JSON, it also covers unsolvable and
    /// invalid cases.
    pub format: Format,
    /// The answer to a case with no solution, unless the format is JSON.
    pub unsolvable: Template,
    /// Whether an empty line separates the answers.
    pub spaced: bool,
    /// What a move adds to `{cost}`.
    pub cost: Cost,
    pub letters: Letters,
    pub move_names: MoveNames,
    /// Whether the name of some move has a digit, so that a number next to it could not be told
    /// from it.
    pub moves_have_digits: bool,
    pub alphabet: Alphabet,
}

/// What the solver found for one case.
pub enum Answer {
    /// Whether the case has a solution. This is enough for a format such as `YES`.
    Solvable(bool),
    /// The solver's report, and every move that starts a shortest solution. Those moves are only
    /// filled in if the format has `{best}`.
    Report(Report, Vec<Move>),
}

impl Answer {
    /// If the search gave up, returns why, and the lower bound that it had proved on the number of
    /// moves (0 if none).
    pub fn cutoff(&self) -> Option<(Cutoff, usize)> {
        match self {
            Self::Report(Report { outcome: Outcome::GaveUp(cutoff), at_least, .. }, _) => {
                Some((*cutoff, at_least.unwrap_or(0)))
            }
            _ => None,
        }
    }
}

/// The values that a template's placeholders can show about a solution.
#[derive(Default)]
struct Shown<'a> {
    moves: &'a [Move],
    /// Every move that starts a shortest solution, for `{best}`.
    best: &'a [Move],
    effort: Effort,
}

/// One answer in the `json` format. The fields are written in this order.
#[derive(Default, serde::Serialize)]
struct JsonAnswer<'a> {
    case: u64,
    board: Option<&'a [u32]>,
    goal: Option<&'a [u32]>,
    status: &'static str,
    length: Option<usize>,
    moves: Option<String>,
    /// The total cost of the moves, if they do not all cost 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<usize>,
    shortest: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    expanded: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    generated: Option<u64>,
    /// A proven lower bound on the number of moves, if the search gave up or its solution may not
    /// be shortest.
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<usize>,
    /// The rows and columns, if the board is not square.
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<[usize; 2]>,
}

impl Style {
    /// Whether a checker can split an answer into its placeholders again. It cannot with
    /// `{length}{case}`, where `123` is ambiguous. `size` is the size of the boards, if it is
    /// known.
    pub fn can_be_read_back(&self, size: Option<Size>) -> bool {
        let Format::Template(template) = &self.format else { return true };
        let is_small = size.is_some_and(|size| size.cells() <= MAX_CELLS_BY_DIGIT);
        template.can_be_read_back(is_small || self.alphabet.has_names(), self.moves_have_digits)
    }

    /// Returns how a move of the blank is written in this notation.
    pub fn move_name(&self, notation: Notation, step: Move) -> &str {
        self.move_names.name(notation, self.letters.translate(step))
    }

    /// Returns moves of the blank as `{moves}` writes them.
    pub fn spell(&self, moves: &[Move]) -> String {
        moves.iter().map(|&step| self.move_name(Notation::Letters, step)).collect()
    }

    /// Parses tiles, by their numbers or names, with any separators between them. On a board of up
    /// to 10 cells, and with names, they need none. Returns `None` if the text holds anything else.
    pub fn parse_tiles(&self, text: &str, size: Size) -> Option<Vec<usize>> {
        let alphabet = &self.alphabet;
        let text = super::alphabet::narrowed(text);
        let words = text.split(|c| self.separates_tiles(c)).filter(|word| !word.is_empty());
        if alphabet.has_names() || size.cells() <= MAX_CELLS_BY_DIGIT {
            words
                .flat_map(str::chars)
                .map(|c| Some(alphabet.tile(c).filter(|&tile| tile > 0)? as usize))
                .collect()
        } else {
            words.map(|word| word.parse().ok()).collect()
        }
    }

    /// Whether a character may stand between the tiles of a path, as in `5, 6` or `5 -> 6`.
    pub fn separates_tiles(&self, c: char) -> bool {
        super::notation::separates_steps(c) && !self.alphabet.names().contains(&c)
    }

    /// Returns the text that goes between two answers: an empty line if `spaced`, or else nothing.
    pub fn gap(&self) -> &'static str {
        if self.spaced { "\n" } else { "" }
    }

    /// Writes one answer and its line end.
    pub fn write(&self, out: &mut Vec<u8>, case: &Case, answer: &Answer) {
        let nothing = Shown::default();
        match (&self.format, answer) {
            (Format::Json, Answer::Report(report, _)) => self.json(case, report).write(out),
            (Format::Template(yes), Answer::Solvable(true)) => self.fill(out, yes, case, &nothing),
            (Format::Template(template), Answer::Report(report, best)) => match &report.outcome {
                Outcome::Solved { moves, .. } => {
                    let effort = report.effort.unwrap_or_default();
                    self.fill(out, template, case, &Shown { moves, best, effort });
                }
                Outcome::GaveUp(_) => out.extend(b"gave up"),
                _ => self.fill(out, &self.unsolvable, case, &nothing),
            },
            (_, Answer::Solvable(_)) => self.fill(out, &self.unsolvable, case, &nothing),
        }
        out.push(b'\n');
    }

    /// Writes the answer for a case that could not be read, and its line end. `case` is its number.
    pub fn write_invalid(&self, out: &mut Vec<u8>, case: u64) {
        match self.format {
            Format::Json => {
                JsonAnswer { case, status: "invalid", ..JsonAnswer::default() }.write(out)
            }
            Format::Template(_) => out.extend(b"invalid"),
        }
        out.push(b'\n');
    }

    /// Writes a template, with each placeholder replaced by its value for this case and solution.
    fn fill(&self, out: &mut Vec<u8>, template: &Template, case: &Case, solution: &Shown) {
        let Shown { moves, best, effort } = *solution;
        for piece in template.pieces() {
            match piece {
                Piece::Text(text) => out.extend(text.as_bytes()),
                Piece::Case => write_number(out, case.number),
                Piece::Length => write_number(out, moves.len()),
                Piece::Cost => write_number(out, self.cost.of_path(&case.start_board(), moves)),
                Piece::Expanded => write_number(out, effort.expanded),
                Piece::Generated => write_number(out, effort.generated),
                Piece::Boards(between) => {
                    let boards =
                        case.start_board().along(moves).map(|board| board.cells().to_vec());
                    self.write_boards(out, boards, case.start.size().cols(), between.as_deref())
                }
                Piece::GoalGrid => self.write_grid(out, case.goal.cells(), case.goal.size().cols()),
                Piece::List(List::Goal, separator) => {
                    self.write_tiles(out, case.goal.cells(), separator)
                }
                Piece::List(List::Board, separator) => {
                    self.write_tiles(out, case.start.cells(), separator)
                }
                Piece::List(List::Tiles, separator) => {
                    let mut board = case.start_board();
                    let tiles = moves.iter().filter_map(|&step| board.slide(step));
                    write_list(out, tiles, separator, |out, tile| {
                        self.alphabet.write(out, tile.into())
                    });
                }
                Piece::List(List::Best, separator) => {
                    self.write_moves(out, best, Notation::Letters, separator)
                }
                Piece::List(List::Moves(notation), separator) => {
                    self.write_moves(out, moves, *notation, separator)
                }
            }
        }
    }

    /// Writes the names or numbers of `tiles`, with `separator` between them.
    pub fn write_tiles(&self, out: &mut Vec<u8>, tiles: &[impl Copy + Into<u32>], separator: &str) {
        write_list(out, tiles, separator, |out, &tile| self.alphabet.write(out, tile.into()));
    }

    /// Writes moves of the blank in a notation, with `separator` between the moves or runs.
    fn write_moves(&self, out: &mut Vec<u8>, moves: &[Move], notation: Notation, separator: &str) {
        let name = |step| self.move_name(notation, step).as_bytes();
        if separator.is_empty() && notation != Notation::Runs && self.move_names.are_bytes(notation)
        {
            return out.extend(moves.iter().map(|&step| name(step)[0]));
        }
        let runs = moves.chunk_by(|one, next| notation == Notation::Runs && one == next);
        write_list(out, runs, separator, |out, run| {
            out.extend(name(run[0]));
            if run.len() > 1 {
                write_number(out, run.len());
            }
        });
    }

    /// Writes the boards of `{boards}`, which have `cols` columns. They have the text `between`
    /// them, or else each has the line `======` after it.
    pub fn write_boards(
        &self,
        out: &mut Vec<u8>,
        boards: impl Iterator<Item = Vec<u8>>,
        cols: usize,
        between: Option<&str>,
    ) {
        write_list(out, boards, between.unwrap_or("\n"), |out, board| {
            self.write_grid(out, &board, cols);
            if between.is_none() {
                out.push(b'\n');
                out.extend(Piece::BOARD_END.as_bytes());
            }
        });
    }

    /// Writes a board with a line for each row, and no line end after the last.
    pub fn write_grid(&self, out: &mut Vec<u8>, cells: &[impl Copy + Into<u32>], cols: usize) {
        write_list(out, cells.chunks(cols), "\n", |out, row| self.write_tiles(out, row, " "));
    }

    fn json<'a>(&self, case: &'a Case, report: &Report) -> JsonAnswer<'a> {
        let is_unproven =
            matches!(report.outcome, Outcome::Solved { shortest: false, .. } | Outcome::GaveUp(_));
        let (rows, cols) = (case.start.size().rows(), case.start.size().cols());
        JsonAnswer {
            case: case.number,
            board: Some(case.start.cells()),
            goal: Some(case.goal.cells()),
            status: report.outcome.status(),
            length: report.moves().map(<[_]>::len),
            moves: report.moves().map(|moves| self.letters.spell(moves)),
            cost: (report.moves().filter(|_| self.cost != Cost::Unit))
                .map(|moves| self.cost.of_path(&case.start_board(), moves)),
            shortest: report.is_shortest(),
            expanded: report.effort.map(|effort| effort.expanded),
            generated: report.effort.map(|effort| effort.generated),
            at_least: report.at_least.filter(|_| is_unproven),
            size: (rows != cols).then_some([rows, cols]),
        }
    }
}

#[inline]
pub fn write_number(out: &mut Vec<u8>, number: impl itoa::Integer) {
    out.extend(itoa::Buffer::new().format(number).as_bytes());
}

/// Writes each item by calling `write`, with `separator` between the items.
#[inline]
pub fn write_list<T>(
    out: &mut Vec<u8>,
    items: impl IntoIterator<Item = T>,
    separator: &str,
    write: impl Fn(&mut Vec<u8>, T),
) {
    for (nth, item) in items.into_iter().enumerate() {
        if nth > 0 {
            separator.bytes().for_each(|byte| out.push(byte));
        }
        write(out, item);
    }
}

impl JsonAnswer<'_> {
    fn write(&self, out: &mut Vec<u8>) {
        serde_json::to_writer(out, self).expect("numbers and letters always serialise");
    }
}
