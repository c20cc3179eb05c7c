//! Solves a case as far as a format needs, and writes its answer.

use super::cells::Cells;
use super::rules::{Rules, Step, StepId};
use super::session::Session;
use super::space::ANY;
use crate::search::{Cutoff, Question};
use crate::solver::{SolveError, SolveErrorKind};
use crate::text::{Format, List, Notation, Piece, Style, Template, write_list, write_number};
use std::borrow::Cow;

/// Writes the answers of one problem.
pub struct Answerer<'a> {
    pub session: Session<'a>,
    pub(super) style: &'a Style,
    pub(super) max_moves: Option<usize>,
    /// Whether an answer needs the moves of its solution, and not only their number.
    wants_path: bool,
    wants_best: bool,
}

/// What a template can show of a solution.
pub struct Shown<'a> {
    pub rules: &'a Rules,
    pub length: usize,
    pub path: &'a [StepId],
    /// Every move that starts a shortest solution.
    pub best: &'a [StepId],
    /// The list of moves as it is to be written, if that is known. `path` is then not needed for
    /// it.
    pub moves_text: Option<&'a [u8]>,
}

/// One answer in the `json` format, with the fields of the sliding puzzle's.
#[derive(serde::Serialize)]
struct JsonAnswer<'a> {
    case: u64,
    board: &'a [u8],
    /// The goal, with null where any tile may end. If the case seeks the farthest board, it is
    /// that.
    goal: Vec<Option<u8>>,
    status: &'static str,
    length: Option<usize>,
    moves: Option<String>,
    shortest: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<[usize; 2]>,
}

impl Step {
    /// Returns the move's name in a notation. Only the blank's directions have words.
    pub fn spelt<'a>(&'a self, style: &'a Style, notation: Notation) -> Cow<'a, str> {
        match (self.direction, notation) {
            (_, Notation::Letters) => self.name.as_str().into(),
            (Some(direction), _) => style.move_name(notation, direction).into(),
            (None, Notation::Capitals | Notation::Runs) => self.name.to_uppercase().into(),
            (None, _) => self.name.as_str().into(),
        }
    }
}

impl<'a> Answerer<'a> {
    pub fn new(session: Session<'a>, style: &'a Style, max_moves: Option<usize>) -> Self {
        let wants_path = style.format.question() == Question::Path || style.format.shows_goal();
        Self { session, style, max_moves, wants_path, wants_best: style.format.needs_best_moves() }
    }

    /// Appends the answer to a case, and its line end. If the search gives up, the answer says so,
    /// and the result has the reason and a lower bound on the distance.
    #[inline]
    pub fn write(
        &mut self,
        out: &mut Vec<u8>,
        number: u64,
        case: Cells,
    ) -> Result<Option<(Cutoff, usize)>, SolveError> {
        let written = match &self.style.format {
            Format::Template(template) => self.write_by_template(out, template, number, case),
            Format::Json => self.write_json(out, number, case, None),
        };
        let mut gave_up = None;
        if let Err(error) = written {
            match (error.kind(), &self.style.format) {
                (&SolveErrorKind::GaveUp { cutoff, at_least, .. }, format)
                    if cutoff != Cutoff::Cancelled =>
                {
                    gave_up = Some((cutoff, at_least));
                    match format {
                        Format::Template(_) => out.extend(b"gave up"),
                        Format::Json => self.write_json(out, number, case, Some(at_least))?,
                    }
                }
                _ => return Err(error),
            }
        }
        out.push(b'\n');
        Ok(gave_up)
    }

    #[inline]
    fn write_by_template(
        &mut self,
        out: &mut Vec<u8>,
        solved: &Template,
        number: u64,
        case: Cells,
    ) -> Result<(), SolveError> {
        let length = self.session.solve(case, self.max_moves, self.wants_path)?;
        let mut best = Vec::new();
        if let Some(length) = length.filter(|_| self.wants_best) {
            let path = std::mem::take(&mut self.session.path);
            best = self.session.best_moves(case, length)?;
            self.session.path = path;
        }
        let rules = &self.session.rules(case);
        let shown = Shown {
            rules,
            length: length.unwrap_or(0),
            path: &self.session.path,
            best: &best,
            moves_text: None,
        };
        let template = if length.is_some() { solved } else { &self.style.unsolvable };
        shown.fill(out, self.style, template, number, case.start);
        Ok(())
    }

    /// Solves a case and writes it as JSON. With `at_least`, the search has given up already.
    fn write_json(
        &mut self,
        out: &mut Vec<u8>,
        number: u64,
        case: Cells,
        at_least: Option<usize>,
    ) -> Result<(), SolveError> {
        // Only a search with no limit on moves tells `too-long` from `unsolvable`.
        let distance =
            if at_least.is_none() { self.session.solve(case, None, true)? } else { None };
        let length = distance.filter(|&it| self.max_moves.is_none_or(|max| it <= max));
        let rules = self.session.variant.rules(case.size, case.start);
        let path = &self.session.path;
        let is_found = self.session.variant.seeks_farthest && length.is_some();
        let goal = if is_found { rules.end(case.start, path) } else { case.goal.into() };
        let (rows, cols) = (case.size.rows(), case.size.cols());
        let answer = JsonAnswer {
            case: number,
            board: case.start,
            goal: goal.into_iter().map(|tile| Some(tile).filter(|&it| it != ANY)).collect(),
            status: match (at_least, distance, length) {
                (Some(_), ..) => "gave-up",
                (_, None, _) => "unsolvable",
                (_, _, None) => "too-long",
                _ => "solved",
            },
            length,
            moves: length.map(|_| path.iter().map(|&id| rules.step(id).name.as_str()).collect()),
            shortest: length.is_some(),
            at_least,
            size: (rows != cols).then_some([rows, cols]),
        };
        serde_json::to_writer(out, &answer).expect("numbers and names always serialise");
        Ok(())
    }
}

impl Shown<'_> {
    /// Writes a template, with each placeholder replaced by its value.
    #[inline(always)]
    pub fn fill(
        &self,
        out: &mut Vec<u8>,
        style: &Style,
        template: &Template,
        number: u64,
        start: &[u8],
    ) {
        let Self { rules, path, .. } = *self;
        let cols = rules.size.cols();
        for piece in template.pieces() {
            match piece {
                Piece::Text(text) => out.extend(text.as_bytes()),
                Piece::Case => write_number(out, number),
                Piece::Length | Piece::Cost => write_number(out, self.length),
                // Only the sliding puzzle's algorithms count their work.
                Piece::Expanded | Piece::Generated => out.push(b'0'),
                Piece::Boards(between) => {
                    style.write_boards(out, rules.along(start, path), cols, between.as_deref())
                }
                Piece::GoalGrid => style.write_grid(out, &rules.end(start, path), cols),
                Piece::List(List::Goal, gap) => {
                    style.write_tiles(out, &rules.end(start, path), gap)
                }
                Piece::List(List::Board, gap) => style.write_tiles(out, start, gap),
                Piece::List(List::Tiles, gap) => {
                    let steps = rules.along(start, path).zip(path);
                    let tiles = steps.filter_map(|(board, &id)| rules.step(id).tile(&board));
                    style.write_tiles(out, &Vec::from_iter(tiles), gap);
                }
                Piece::List(List::Best, gap) => {
                    self.write_moves(out, style, self.best, Notation::Letters, gap)
                }
                Piece::List(List::Moves(notation), gap) => match self.moves_text {
                    Some(text) => out.extend_from_slice(text),
                    None => self.write_moves(out, style, path, *notation, gap),
                },
            }
        }
    }

    #[inline]
    fn write_moves(
        &self,
        out: &mut Vec<u8>,
        style: &Style,
        path: &[StepId],
        notation: Notation,
        gap: &str,
    ) {
        let direction = |id| self.rules.step(id).direction;
        let runs = path.chunk_by(|&one, &next| {
            notation == Notation::Runs
                && direction(one).is_some()
                && direction(one) == direction(next)
        });
        write_list(out, runs, gap, |out, run| {
            self.rules.step(run[0]).spelt(style, notation).bytes().for_each(|byte| out.push(byte));
            if run.len() > 1 {
                write_number(out, run.len());
            }
        });
    }
}
