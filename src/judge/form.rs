//! Writes cases as a judge gives them.

use super::Problem;
use super::rules::Form;
use crate::puzzle::{Board, Packed, Pair};
use crate::text::{Header, MOST_CELLS_BY_DIGIT};

/// The text of a case in which every cell is one byte, ready to take any board's cells.
pub struct CaseTemplate {
    pub model: Vec<u8>,
    offsets: Vec<usize>,
    marks: [u8; 16],
}

impl CaseTemplate {
    #[inline]
    pub fn fill(&self, case: &mut [u8], board: Packed) {
        for (cell, &offset) in self.offsets.iter().enumerate() {
            case[offset] = self.marks[usize::from(board.tile(cell))];
        }
    }
}

impl Problem {
    /// It is `None` where some cells take several bytes, or each case has a goal.
    pub(super) fn case_template(&self) -> Option<CaseTemplate> {
        let (board, mut model) = (Board::standard(self.shape(), 0), Vec::new());
        let (cells, alphabet) = (board.shape().cells(), self.syntax.alphabet);
        self.write_case(&mut model, &(board.clone(), board));
        // Any header comes before the cells.
        let is_cell = |&at: &usize| alphabet.is_cell(model[at].into());
        let mut offsets: Vec<usize> = (0..model.len()).rev().filter(is_cell).take(cells).collect();
        offsets.reverse();
        let marks = std::array::from_fn(|tile| offsets.get(tile).map_or(0, |&at| model[at]));
        (cells <= MOST_CELLS_BY_DIGIT && !self.has_goal_per_case() && model.is_ascii())
            .then_some(CaseTemplate { model, offsets, marks })
    }

    /// A whole input file.
    pub(crate) fn input(&self, cases: &[Pair]) -> Vec<u8> {
        let mut text = self.opening(cases.len() as u64);
        cases.iter().for_each(|case| self.write_case(&mut text, case));
        text
    }

    /// What comes before the first of so many cases.
    pub(super) fn opening(&self, cases: u64) -> Vec<u8> {
        if self.syntax.header == Header::Count { format!("{cases}\n").into() } else { Vec::new() }
    }

    pub(super) fn write_case(&self, out: &mut Vec<u8>, (start, goal): &Pair) {
        out.extend(self.rules.empty_line_before_case.then_some(b'\n'));
        let (rows, cols) = (start.shape().rows(), start.shape().cols());
        match self.syntax.header {
            Header::Side => out.extend(format!("{rows}\n").bytes()),
            Header::Size => out.extend(format!("{rows} {cols}\n").bytes()),
            Header::None | Header::Count => {}
        }
        self.write_board(out, start);
        if self.has_goal_per_case() {
            self.write_board(out, goal);
        }
    }

    fn write_board(&self, out: &mut Vec<u8>, board: &Board) {
        let is_small = board.shape().cells() <= MOST_CELLS_BY_DIGIT;
        let chosen = self.syntax.alphabet.blank.filter(|mark| is_small || !mark.is_ascii_digit());
        let blank = chosen.or(self.rules.blank).unwrap_or(if is_small { 'x' } else { '0' });
        let packed = if is_small { "" } else { " " };
        let [open, between_cells, between_rows, close] = match self.rules.form {
            Form::Line => ["", " ", " ", "\n"],
            Form::Packed => ["", packed, packed, "\n"],
            Form::Grid => ["", " ", "\n", "\n"],
            Form::PackedGrid => ["", packed, "\n", "\n"],
            Form::Nested => ["[[", ",", "],[", "]]\n"],
        };
        for (row, cells) in board.cells().chunks(board.shape().cols()).enumerate() {
            let mut before = if row == 0 { open } else { between_rows };
            for &tile in cells {
                out.extend(std::mem::replace(&mut before, between_cells).bytes());
                match tile {
                    0 => out.extend(blank.encode_utf8(&mut [0; 4]).bytes()),
                    _ => out.extend(itoa::Buffer::new().format(tile).bytes()),
                }
            }
        }
        out.extend(close.bytes());
    }
}
