//! Writes what became of a case.

use super::{Case, Letters, Piece, Template, TemplateError};
use crate::search::{Outcome, Report};
use std::fmt;
use std::str::FromStr;

/// How answers are written. It parses from `moves`, `length`, `tiles`, `boards`, `json` or a
/// [`Template`], and prints as it parses.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Each solution fills this template.
    Template(Template),
    /// Each case is a line of JSON, whatever became of it.
    Json,
}

/// The templates that have a name.
const NAMED: [(&str, &str); 4] = [
    ("moves", "{moves}"),
    ("length", "{length}"),
    ("tiles", "{tiles}"),
    ("boards", r"{length}\n{boards}"),
];

impl Default for Format {
    fn default() -> Self {
        Self::Template(Template::of(Piece::Moves { capitals: false }))
    }
}

impl FromStr for Format {
    type Err = TemplateError;

    fn from_str(text: &str) -> Result<Self, TemplateError> {
        if text == "json" {
            return Ok(Self::Json);
        }
        let template: Template =
            NAMED.iter().find(|named| named.0 == text).map_or(text, |named| named.1).parse()?;
        if template.pieces().iter().all(|piece| matches!(piece, Piece::Text(_))) {
            return Err(TemplateError::NoPlaceholder);
        }
        Ok(Self::Template(template))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Template(template) = self else { return f.write_str("json") };
        let text = template.to_string();
        f.write_str(NAMED.iter().find(|named| named.1 == text).map_or(&text, |named| named.0))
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
