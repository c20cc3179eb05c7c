//! The settings that make a problem a *variant*, a puzzle other than the sliding one, and the
//! checks that they have a meaning together.

use super::{ProblemBuilder, ProblemError};
use crate::puzzle::{Cost, Grid, MoveOrder, Size};
use crate::search::Question;
use crate::text::{
    Alphabet, BoardRules, Format, GoalSource, Letters, List, MoveNames, Notation, Piece,
    describe_flaw,
};
use crate::variant::{MoveKind, Moves, Rules};

/// The message for a setting that only the sliding puzzle's own searches can honour.
pub const ONLY_SLIDING: &str =
    "this is only for the sliding puzzle: one blank, different tiles, and one board as its goal";

impl ProblemBuilder {
    pub(super) fn all_moves(&self) -> Moves {
        let is_json = self.format == Format::Json;
        Moves {
            kind: self.move_kind.or(self.named_moves.is_empty().then_some(MoveKind::Slide)),
            named: self.named_moves.clone(),
            order: MoveOrder(self.order.0.map(|step| self.letters.translate(step))),
            letters: self.letters,
            // JSON is for programs, so its directions are always `u`, `d`, `l` and `r`.
            direction_names: if is_json { MoveNames::default() } else { self.move_names.clone() },
        }
    }

    /// Returns which boards the problem allows.
    pub(super) fn board_rules(&self) -> BoardRules {
        let moves = self.all_moves();
        let goal = match &self.goal {
            Some(GoalSource::Given(goal)) => Some(goal),
            _ => None,
        };
        // Parity answers a single row of the sliding puzzle, however long, if it is all that is
        // asked.
        let is_by_parity = self.format.question() == Question::YesOrNo
            && self.max_moves.is_none()
            && self.promises.distances == (0, usize::MAX);
        let is_thin = self.size.or(goal.map(Grid::size)).is_some_and(Size::is_thin);
        let is_variant = !moves.only_slide()
            || self.repeats
            || self.is_row
            || self.start.is_some()
            || self.goal == Some(GoalSource::Farthest)
            || goal.is_some_and(|goal| goal.cells().contains(&Grid::ANY))
            || (is_thin && !is_by_parity);
        let has_own_goals = self.goal == Some(GoalSource::PerCase)
            || self.header.is_some_and(|header| header.has_goal());
        BoardRules {
            is_variant,
            repeats: self.repeats,
            needs_no_blank: !moves.need_blank(),
            // A goal with `?` makes a case of another puzzle, in which every move costs 1.
            reads_any: is_variant || (has_own_goals && self.cost == Cost::Unit),
            is_row: self.is_row,
        }
    }

    /// Reads the start and the goal again, since the rules may have changed after they were set.
    pub(super) fn fit_boards(&mut self, alphabet: &Alphabet) -> Result<(), ProblemError> {
        let fitted = |key, board: &Grid| {
            let size = board.size();
            let grid = alphabet.boards.grid(size, board.cells().into());
            let grid = grid.map_err(|it| refusal(key, describe_flaw(it, size, alphabet).text))?;
            Ok(match alphabet.boards.is_variant {
                true => grid,
                false => Grid::from_permutation(size, grid.cells().iter().copied()),
            })
        };
        if let Some(GoalSource::Given(goal)) = &mut self.goal
            && (alphabet.boards.is_variant || goal.is_variant())
        {
            *goal = fitted("goal", goal)?;
        }
        self.start = self.start.as_ref().map(|start| fitted("start", start)).transpose()?;
        Ok(())
    }

    /// Returns the size that a variant's start or named moves imply, unless `size` is known.
    pub(super) fn variant_size(&self, size: Option<Size>) -> Option<Size> {
        let by_moves = self.all_moves().cells().and_then(|cells| {
            Size::square(cells).filter(|_| !self.is_row).or(Size::new(1, cells).ok())
        });
        size.or(self.start.as_ref().map(Grid::size)).or(by_moves)
    }

    /// Checks that a variant's settings have a meaning together. `size` is that of all its boards,
    /// if they have one.
    pub(super) fn check_variant(&self, size: Option<Size>) -> Result<(), ProblemError> {
        self.check_boards(size)?;
        self.check_names(size)?;
        self.check_answers()
    }

    fn check_boards(&self, size: Option<Size>) -> Result<(), ProblemError> {
        let header = self.header.unwrap_or_default();
        let max = Size::MAX_VARIANT_CELLS;
        if let Some(size) = size {
            if size.cells() > max {
                let why =
                    format!("{size} is too large: only the sliding puzzle has over {max} cells");
                return Err(refusal("size", why));
            } else if self.is_row && size.rows() > 1 {
                return Err(refusal("size", format!("a board is one row, but this one is {size}")));
            } else if let Some(start) = self.start.as_ref().filter(|it| it.size() != size) {
                let why = format!("the start is {}, but the size is {size}", start.size());
                return Err(refusal("start", why));
            } else if let Some(it) =
                self.named_moves.iter().find(|it| it.sources.len() != size.cells())
            {
                let (name, len, cells) = (&it.name, it.sources.len(), size.cells());
                let why = format!("{name} has {len} cells, but a {size} board has {cells}");
                return Err(refusal("move", why));
            }
        }
        let has_goal = self.goal.as_ref().is_some_and(|it| *it != GoalSource::PerCase);
        let start = self.start.as_ref();
        first_fault(&[
            (
                self.is_row && header.sides() > 0,
                "header",
                "a row shows its own length, so no header gives its size",
            ),
            (
                self.is_row && size.is_none() && header.has_goal(),
                "header",
                "one goal has one length, so give the size as 1xN",
            ),
            (
                start.is_some_and(|it| it.cells().contains(&Grid::ANY)),
                "start",
                "only a goal may hold ?",
            ),
            (
                start.is_some() && (has_goal || header.has_goal()),
                "start",
                "with a fixed goal too, the input would have nothing to give; pass the start as a case",
            ),
            (
                self.goal == Some(GoalSource::Farthest) && header.has_goal(),
                "goal",
                "the farthest board is a part of the answer, so no header can give it",
            ),
        ])
    }

    fn check_names(&self, size: Option<Size>) -> Result<(), ProblemError> {
        let moves = self.all_moves();
        let is_unseparated = self.format == Format::Json
            || self.format.has(
                |it| matches!(it, Piece::List(List::Moves(_) | List::Best, gap) if gap.is_empty()),
            );
        let has_capitals =
            self.format.has(|it| matches!(it, Piece::List(List::Moves(Notation::Capitals), _)));
        let has_own_names = self.move_names != MoveNames::default();
        // The moves' own names never clash. Those that a problem gives may, with any other.
        let may_clash = !moves.named.is_empty() || has_own_names;
        for has_one_blank in [true, false].into_iter().filter(|_| may_clash) {
            let rules = Rules::new(&moves, size.unwrap_or(Size::EIGHT), has_one_blank);
            let mut names = Vec::from_iter(rules.steps.into_iter().map(|step| step.name));
            // A slide has a step for each cell, and all have one name.
            let named = names.split_off(names.len() - moves.named.len());
            names.dedup();
            names.extend(named);
            if has_capitals {
                names.iter_mut().for_each(|name| *name = name.to_uppercase());
            }
            if let Some(why) = clash(&names, is_unseparated) {
                return Err(refusal(if has_own_names { "move-names" } else { "move" }, why));
            }
        }
        let has_no_directions = !moves.kind.is_some_and(MoveKind::has_directions);
        first_fault(&[
            (
                has_no_directions && self.order != MoveOrder::default(),
                "order",
                "these moves have no directions; ties go by the names of cells, and then by the order of the named moves",
            ),
            (
                has_no_directions && self.letters != Letters::default(),
                "letters",
                "these moves have no directions",
            ),
            (has_no_directions && has_own_names, "move-names", "these moves have no directions"),
            (
                has_own_names && has_capitals && moves.kind == Some(MoveKind::Multi),
                "format",
                "with names of your own for the directions, use {moves}",
            ),
        ])
    }

    fn check_answers(&self) -> Result<(), ProblemError> {
        let moves = self.all_moves();
        let format = &self.format;
        let is_farthest = self.goal == Some(GoalSource::Farthest);
        let has_words = format.has(|piece| {
            matches!(piece, Piece::List(List::Moves(it), _) if !matches!(it, Notation::Letters | Notation::Capitals))
        });
        let moves_one_tile =
            moves.need_blank() && moves.kind != Some(MoveKind::Multi) && moves.named.is_empty();
        let has_tiles = format.has(|piece| matches!(piece, Piece::List(List::Tiles, _)));
        first_fault(&[
            (self.quick, "quick", ONLY_SLIDING),
            (
                format.shows_counts(),
                "format",
                "only the sliding puzzle's algorithms count {expanded} and {generated}",
            ),
            (
                has_words && !moves.only_slide(),
                "format",
                "only slides are written as words or runs; use {moves}",
            ),
            (
                has_tiles && !moves_one_tile,
                "format",
                "{tiles} needs moves that each take one tile to the blank",
            ),
            (
                has_tiles && self.repeats,
                "format",
                "{tiles} would not say which of two equal tiles moves",
            ),
            (
                is_farthest && !format.question().needs_solution(),
                "format",
                "there is always a farthest board, so yes or no says nothing",
            ),
            (
                is_farthest && format.needs_best_moves(),
                "format",
                "{best} needs a goal, and several boards may be farthest",
            ),
            (
                is_farthest && self.max_moves.is_some(),
                "max-moves",
                "a limit on moves has no meaning for the farthest board",
            ),
            (
                is_farthest && self.promises.distances != (0, usize::MAX),
                "promise-distance",
                "a case that seeks the farthest board has no distance to promise",
            ),
        ])
    }
}

/// Says why a list of moves with these names could be read in two ways, if it could. With `A`, `AB`
/// and `BC` and no separator, the text `ABC` begins with both of the first two.
fn clash(names: &[String], is_unseparated: bool) -> Option<String> {
    if let Some(nth) = (0..names.len()).find(|&nth| names[..nth].contains(&names[nth])) {
        return Some(format!("two moves are called {}", names[nth]));
    }
    let may_follow =
        |rest: &str| names.iter().any(|it| it.starts_with(rest) || rest.starts_with(&**it));
    let mut pairs = names.iter().flat_map(|short| names.iter().map(move |long| (short, long)));
    let (short, long) = pairs.find(|&(short, long)| {
        is_unseparated && short != long && long.strip_prefix(&**short).is_some_and(may_follow)
    })?;
    Some(format!(
        "{short} and the move after it cannot be told from {long}; rename one, or give the moves a separator, as in {{moves: }}"
    ))
}

pub(super) fn refusal(key: &'static str, why: impl Into<String>) -> ProblemError {
    ProblemError::Meaningless { key, why: why.into() }
}

/// Returns the error for the first fault that is there. Each has the key to blame, and the reason.
pub(super) fn first_fault(faults: &[(bool, &'static str, &str)]) -> Result<(), ProblemError> {
    faults.iter().find(|fault| fault.0).map_or(Ok(()), |&(_, key, why)| Err(refusal(key, why)))
}
