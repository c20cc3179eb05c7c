//! Writes what became of a case.

use super::{Case, Piece, Template};
use crate::puzzle::Letters;
use crate::search::{Outcome, Report};
use std::str::FromStr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Format {
    Template(Template),
    Json,
}

impl FromStr for Format {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let template: Template = match text {
            "json" => return Ok(Self::Json),
            "moves" => "{moves}",
            "length" => "{length}",
            "tiles" => "{tiles}",
            "boards" => "{length}\n{boards}",
            custom => custom,
        }
        .parse()?;
        if template.pieces().iter().all(|piece| matches!(piece, Piece::Text(_))) {
            return Err("a format is moves, length, tiles, boards, json, or a template with a placeholder such as {length}".into());
        }
        Ok(Self::Template(template))
    }
}

#[derive(Clone, Debug)]
pub struct Style {
    pub format: Format,
    pub unsolvable: Template,
    pub spaced: bool,
    pub letters: Letters,
}

#[derive(Default, serde::Serialize)]
struct Json<'a> {
    case: u64,
    board: Option<&'a [u8]>,
    goal: Option<&'a [u8]>,
    status: &'static str,
    length: Option<usize>,
    moves: Option<String>,
    shortest: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    expanded: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    generated: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<usize>,
}

impl Style {
    /// What comes before every answer but the first.
    pub fn gap(&self) -> &'static str {
        if self.spaced { "\n" } else { "" }
    }

    /// Writes one answer and its line end.
    pub fn write(&self, out: &mut Vec<u8>, case: &Case, report: &Report) {
        let mut fill = |template: &Template, moves| {
            template.pieces().iter().for_each(|piece| piece.write(out, case, moves, self.letters));
        };
        match (&self.format, &report.outcome) {
            (Format::Json, _) => self.json(case, report).write(out),
            (Format::Template(template), Outcome::Solved { moves, .. }) => fill(template, moves),
            (_, Outcome::Unsolvable | Outcome::TooLong) => fill(&self.unsolvable, &[]),
            (_, Outcome::GaveUp(_)) => out.extend(b"gave up"),
        }
        out.push(b'\n');
    }

    pub fn write_invalid(&self, out: &mut Vec<u8>, case: u64) {
        match self.format {
            Format::Json => Json { case, status: "invalid", ..Json::default() }.write(out),
            Format::Template(_) => out.extend(b"invalid"),
        }
        out.push(b'\n');
    }

    fn json<'a>(&self, case: &'a Case, report: &Report) -> Json<'a> {
        let is_open =
            matches!(report.outcome, Outcome::Solved { shortest: false, .. } | Outcome::GaveUp(_));
        Json {
            case: case.number,
            board: Some(case.start.cells()),
            goal: Some(case.goal.cells()),
            status: report.outcome.status(),
            length: report.moves().map(<[_]>::len),
            moves: report.moves().map(|moves| Piece::spelt(moves, self.letters)),
            shortest: report.is_shortest(),
            expanded: report.effort.map(|effort| effort.expanded),
            generated: report.effort.map(|effort| effort.generated),
            at_least: report.at_least.filter(|_| is_open),
        }
    }
}

impl Json<'_> {
    fn write(&self, out: &mut Vec<u8>) {
        serde_json::to_writer(out, self).expect("numbers and letters always serialise");
    }
}
