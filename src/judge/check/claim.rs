//! What an answer says, and the ways to read it.

use super::cursor::Cursor;
use super::{Checker, json};
use crate::judge::Spacing;
use crate::puzzle::Move;
use crate::text::{Case, Format, Piece};

/// Something that an answer says about its solution.
#[derive(Clone, Debug)]
pub enum Evidence {
    Length(usize),
    Moves(Vec<Move>),
    Tiles(Vec<usize>),
    Boards(Vec<Vec<usize>>),
    Best(Vec<Move>),
}

#[derive(Clone, Debug)]
pub enum Claim {
    NoSolution,
    Solution(Vec<Evidence>),
    /// It contradicts the case itself, in this way.
    Untrue(&'static str),
}

/// One way to read the start of some text as an answer.
pub struct Reading {
    /// `None` if the text does not fit.
    pub claim: Option<Claim>,
    /// The length of the answer, or of the part that fits.
    pub len: usize,
}

impl<'a> Checker<'a> {
    /// What follows a path may look like more of it, as in `{tiles} {length}`. So a solution is first
    /// read as ending where its path reaches the goal, and then as going on for as long as it can.
    pub(super) fn readings(self, text: &'a str, case: &'a Case) -> impl Iterator<Item = Reading> {
        let style = &self.problem.style;
        let is_free = self.problem.rules.spacing == Spacing::Free;
        let mut ways = Vec::new();
        if let Format::Template(solved) = &style.format {
            let has_path = solved.pieces().iter().any(Piece::shows_path);
            let cursor = Cursor::new(text, case, style, is_free);
            ways.push((&style.unsolvable, cursor));
            for cursor in [cursor].into_iter().chain(self.is_lenient.then(|| cursor.lenient())) {
                ways.extend(has_path.then(|| (solved, cursor.stopping_at_goal())));
                ways.push((solved, cursor));
            }
        }
        let by_template = ways.into_iter().enumerate().map(|(nth, (template, mut cursor))| {
            let claim =
                |evidence| if nth == 0 { Claim::NoSolution } else { Claim::Solution(evidence) };
            Reading { claim: cursor.answer(template).map(claim), len: cursor.position() }
        });
        let by_json = (style.format == Format::Json)
            .then(|| json::reading(text, case, style.letters, self.is_lenient));
        by_template.chain(by_json)
    }
}
