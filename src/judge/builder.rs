//! `ProblemBuilder`, which collects the settings of a problem and checks that they fit together.

use super::Problem;
use super::check::Filter;
use super::promises::{Promises, Subtask};
use super::rules::{Accept, Rules, RunLimits, System};
use super::variant::{first_fault, refusal};
use crate::puzzle::{Cost, Grid, MoveOrder, Size, ValueError};
use crate::search::{Algorithm, GoalTest, Heuristic, Options, Question};
use crate::solver::Route;
use crate::text::alphabet::{is_separator, narrowed};
use crate::text::{
    Alphabet, Columns, Format, GoalSource, Header, Letters, MoveNames, Style, Syntax, Template,
};
use crate::variant::{MoveKind, NamedMove, Variant};

/// The settings of a [`Problem`]. Each means the same as the `eight` flag of that name: `max_moves`
/// is `--max-moves`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ProblemBuilder {
    pub(crate) title: Option<String>,
    pub(crate) source: Option<String>,
    pub(crate) size: Option<Size>,
    /// Whether each board is one row, of any length.
    pub(crate) is_row: bool,
    pub(crate) move_kind: Option<MoveKind>,
    pub(crate) named_moves: Vec<NamedMove>,
    pub(crate) repeats: bool,
    pub(crate) start: Option<Grid>,
    pub(crate) goal: Option<GoalSource>,
    pub(crate) header: Option<Header>,
    pub(crate) blank: Option<String>,
    pub(crate) tiles: String,
    pub(crate) columns: Option<Columns>,
    pub(crate) format: Format,
    pub(crate) unsolvable: Option<Template>,
    pub(crate) cost: Cost,
    pub(crate) max_moves: Option<usize>,
    pub(crate) spaced: bool,
    pub(crate) order: MoveOrder,
    pub(crate) letters: Letters,
    pub(crate) move_names: MoveNames,
    pub(crate) quick: bool,
    pub(crate) promises: Promises,
    /// Tiles that every board of a test has, each exactly as often as it is listed.
    pub(crate) promised_tiles: Vec<u32>,
    pub(crate) rules: Rules,
    pub(crate) filter: Filter,
    pub(crate) algorithm: Option<Algorithm>,
    pub(crate) heuristic: Option<Heuristic>,
    pub(crate) goal_test: GoalTest,
    pub(crate) input_file: Option<String>,
    pub(crate) output_file: Option<String>,
    pub(crate) limits: RunLimits,
    pub(crate) subtasks: Vec<Subtask>,
    /// The seed of the problem's tests. A package records it, so that it can be made again.
    pub(crate) seed: Option<u64>,
    /// The judging system that the problem's package is for.
    pub(crate) system: Option<System>,
}

/// Why a builder's settings do not make a valid [`Problem`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// The goal is a board whose size differs from the problem's.
    #[error("the goal is {goal}, but the size is {size}")]
    GoalShape {
        /// The goal's size.
        goal: Size,
        /// The problem's size.
        size: Size,
    },
    /// The size cannot be searched, and the problem asks for more than yes or no.
    #[error("{0}, unless the format asks only yes or no, with no limit on moves")]
    Unsearchable(#[source] ValueError),
    /// The blank's mark is a tile's number or name.
    #[error("{mark} cannot mark the blank: it is a tile on a {size} board")]
    #[non_exhaustive]
    BlankIsTile {
        /// The mark that was given for the blank.
        mark: String,
        /// The problem's size.
        size: Size,
    },
    /// The given mark for the blank is empty, or contains a character that separates cells.
    #[error("{0:?} cannot mark the blank: it separates cells")]
    BlankIsSeparator(String),
    /// This character cannot name a tile, because it separates cells or names an earlier tile.
    #[error("{0:?} cannot name a tile: it separates cells, or is there twice")]
    BadTileName(char),
    /// A board of this size has more tiles than there are names.
    #[error("a {0} board has {tiles} tiles, and each needs a name", tiles = .0.cells() - 1)]
    TooFewTileNames(Size),
    /// The template for unsolvable cases has a placeholder that needs a solution.
    #[error("an unsolvable case has no solution to show: only {{case}} and {{board}} can be used")]
    UnsolvableShowsSolution,
    /// No board keeps both the problem's promises and those of this subtask, counted from 1.
    #[error("subtask {0} promises sides or distances that the problem does not allow")]
    EmptySubtask(usize),
    /// A setting has no meaning with the problem's moves, tiles or goal.
    #[error("{why}")]
    #[non_exhaustive]
    Meaningless {
        /// The setting's key in a problem file.
        key: &'static str,
        /// The reason, for a person to read.
        why: String,
    },
}

impl ProblemError {
    /// Returns the key of the setting that is at fault, such as `goal`.
    pub(crate) fn key(&self) -> &'static str {
        match self {
            Self::GoalShape { .. } => "goal",
            Self::Unsearchable(_) => "size",
            Self::BlankIsTile { .. } | Self::BlankIsSeparator(_) => "blank",
            Self::BadTileName(_) | Self::TooFewTileNames(_) => "tiles",
            Self::UnsolvableShowsSolution => "unsolvable",
            Self::EmptySubtask(_) => "judge",
            Self::Meaningless { key, .. } => key,
        }
    }
}

impl ProblemBuilder {
    /// Sets the [`Shape`](crate::Shape) or [`Size`] of every board. By default, it is inferred from
    /// the input.
    pub fn size(self, size: impl Into<Size>) -> Self {
        Self { size: Some(size.into()), is_row: false, ..self }
    }

    /// Sets the goal: a [`Goal`](crate::Goal), a [`Board`](crate::Board), or
    /// [`GoalSource::PerCase`]. By default, a case has the goal that the input labels as such, or
    /// else [`Goal::Last`](crate::Goal::Last).
    pub fn goal(self, goal: impl Into<GoalSource>) -> Self {
        Self { goal: Some(goal.into()), ..self }
    }

    /// Sets the header that comes before the boards. By default, there is none.
    pub fn header(self, header: Header) -> Self {
        Self { header: Some(header), ..self }
    }

    /// Sets one more mark for the blank, besides `0 x X b B * . - _`. It is a character or a word.
    pub fn blank(self, mark: impl Into<String>) -> Self {
        Self { blank: Some(mark.into()), ..self }
    }

    /// Sets the characters that name tiles 1, 2, 3 and so on. By default, tiles are numbers.
    pub fn tiles(self, names: impl Into<String>) -> Self {
        Self { tiles: names.into(), ..self }
    }

    /// Sets which fields of a record, such as a CSV row, hold the case. By default, a line holds
    /// nothing but the case.
    pub fn columns(self, columns: Columns) -> Self {
        Self { columns: Some(columns), ..self }
    }

    /// Sets how a solution is written. The default is its moves as letters, such as `rd`.
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Sets what is written for a case that has no solution, or none within `max_moves`. The
    /// default is `unsolvable`.
    pub fn unsolvable(self, unsolvable: Template) -> Self {
        Self { unsolvable: Some(unsolvable), ..self }
    }

    /// Sets what a move costs. A shortest solution is then one of the least total cost.
    pub fn cost(self, cost: Cost) -> Self {
        Self { cost, ..self }
    }

    /// Sets the maximum length of a solution, or `None` for no limit. A case that needs more moves
    /// is answered as unsolvable.
    pub fn max_moves(self, max: impl Into<Option<usize>>) -> Self {
        Self { max_moves: max.into(), ..self }
    }

    /// Sets whether an empty line comes between answers.
    pub fn spaced(self, spaced: bool) -> Self {
        Self { spaced, ..self }
    }

    /// Sets the move order that breaks ties between shortest solutions. With `dlru`, `dr` is chosen
    /// over `rd`. The order applies to the letters as they are written in an answer.
    pub fn order(self, order: MoveOrder) -> Self {
        Self { order, ..self }
    }

    /// Sets whether a letter in an answer names the blank's move or the tile's. When the blank goes
    /// up (`u`), a tile goes down (`d`). The default is the blank's.
    pub fn letters(self, letters: Letters) -> Self {
        Self { letters, ..self }
    }

    /// Sets what `{moves}` calls up, down, left and right.
    pub fn move_names(self, move_names: MoveNames) -> Self {
        Self { move_names, ..self }
    }

    /// Sets whether a short solution is enough, in place of a shortest one. Cases are then answered
    /// by [`Beam`](crate::Algorithm::Beam). All the cases of an input share the solver's time
    /// limit, or one second if it has none. To check such answers, set [`accept`](Self::accept) to
    /// `Accept::Any`.
    pub fn quick(self, quick: bool) -> Self {
        Self { quick, ..self }
    }

    /// Sets which solutions [`Problem::check`] accepts. The default is any shortest one.
    pub fn accept(self, accept: Accept) -> Self {
        Self { rules: Rules { accept, ..self.rules }, ..self }
    }

    /// Returns the problem that one of this problem's subtasks poses.
    pub(crate) fn narrowed(&self, subtask: &Subtask) -> Self {
        Self { promises: self.promises.and(subtask.promises), subtasks: Vec::new(), ..self.clone() }
    }

    /// Drops the settings that are about the sizes in a header, for a header that gives none.
    fn forget_sides(&mut self) {
        self.promises.sides = Promises::NONE.sides;
        self.promises.has_odd_side = false;
        for Subtask { promises, .. } in &mut self.subtasks {
            promises.sides = Promises::NO_MORE.sides;
            promises.has_odd_side = false;
        }
    }

    pub(super) fn alphabet(&self) -> Alphabet {
        let mut alphabet = Alphabet::new(self.blank.as_deref(), &self.tiles);
        alphabet.boards = self.board_rules();
        alphabet
    }

    /// Refuses the settings that have no meaning unless every move costs 1.
    fn check_cost(&self, is_variant: bool) -> Result<(), ProblemError> {
        first_fault(&[
            (
                is_variant,
                "cost",
                "this is only for the sliding puzzle, with sides of 2 or more and one board as its goal",
            ),
            (self.quick, "quick", "a quick solution has few moves, whatever they cost"),
            (
                self.max_moves.is_some() || self.rules.longest_accepted.is_some(),
                "cost",
                "a cheapest solution need not have the fewest moves, so it takes no limit on them",
            ),
            (self.format.needs_best_moves(), "format", "{best} counts every move as 1"),
        ])
    }

    /// Checks that the settings fit together, and returns the problem.
    pub fn build(mut self) -> Result<Problem, ProblemError> {
        // A file's algorithm has no use once a flag has taken the counts out of its format.
        if !self.checks_counts() {
            self.algorithm = None;
            self.heuristic = None;
            self.goal_test = GoalTest::default();
        } else if self.goal_test != GoalTest::default()
            && !self.algorithm.as_ref().is_some_and(Algorithm::takes_goal_test)
        {
            return Err(refusal("goal-test", "this is for the algorithms bfs and dfs"));
        }
        let alphabet = self.alphabet();
        let is_variant = alphabet.boards.is_variant;
        let has_sides = self.header.unwrap_or_default().sides() > 0;
        if !has_sides && !self.is_row {
            self.forget_sides();
        }
        self.rules.ends_with_zeros &= has_sides || is_variant;
        if !self.repeats && !self.promised_tiles.is_empty() {
            return Err(refusal("promise-tiles", "this is for boards whose tiles may repeat"));
        }
        if self.cost != Cost::Unit {
            self.check_cost(is_variant)?;
        }
        self.fit_boards(&alphabet)?;
        let moves = self.all_moves();
        let settings = self.clone();
        let Self { goal, header, columns, format, unsolvable, spaced, letters, rules, .. } = self;
        let is_header_given = header.is_some();
        let header = header.unwrap_or_default();
        // A goal in the header is the input's own, so no case has another after its start.
        // With a fixed start, the input gives nothing but goals.
        let has_no_pairs = header.has_goal() || self.start.is_some();
        let goal = goal.filter(|goal| !(has_no_pairs && *goal == GoalSource::PerCase));
        let unsolvable =
            unsolvable.unwrap_or_else(|| "unsolvable".parse().expect("it has no braces"));

        // Tile names can imply a size: three names and the blank make a 2x2 board.
        let named =
            Size::square(alphabet.names().len() + 1).filter(|_| !self.repeats && !self.is_row);
        let size = match (&goal, self.size) {
            (Some(GoalSource::Given(goal)), Some(size)) if goal.size() != size => {
                return Err(ProblemError::GoalShape { goal: goal.size(), size });
            }
            (Some(GoalSource::Given(goal)), _) => Some(goal.size()),
            (_, size) => size,
        };
        let size =
            settings.variant_size(size).or(named.filter(|_| alphabet.has_names() && !has_sides));
        if is_variant {
            settings.check_variant(size)?;
        }
        check_alphabet(&alphabet, self.blank.as_deref(), size)?;
        if unsolvable.needs_solution() {
            return Err(ProblemError::UnsolvableShowsSolution);
        }
        let is_empty = |subtask: &Subtask| {
            let Promises { sides, distances, .. } = self.promises.and(subtask.promises);
            sides.0 > sides.1 || distances.0 > distances.1
        };
        if let Some(nth) = self.subtasks.iter().position(is_empty) {
            return Err(ProblemError::EmptySubtask(nth + 1));
        }
        let options = Options::new()
            .order(moves.order)
            .max_moves(self.max_moves)
            .cost(self.cost)
            .goal_test(self.goal_test);
        let promises_distance = self.promises.distances != Promises::NONE.distances;
        // A promised distance, a limit on moves and `{best}` each need a case's exact distance,
        // even if the judge accepts any solution. `AnyPath` never finds that distance, so it cannot
        // be the question then.
        let needs_distance =
            promises_distance || self.max_moves.is_some() || format.needs_best_moves();
        let question = match format.question() {
            Question::Path if self.quick && rules.accept == Accept::Any && !needs_distance => {
                Question::AnyPath
            }
            question => question,
        };
        let is_by_parity = <Route>::choose(question, &options, || None) == Route::Parity;
        let takes_any_size = is_by_parity && !promises_distance && !is_variant;
        if let Some(size) = size.filter(|_| !takes_any_size && !is_variant) {
            size.shape().map_err(ProblemError::Unsearchable)?;
        }
        let algorithm = self.algorithm.map(|algorithm| {
            self.heuristic.and_then(|it| algorithm.with_heuristic(it)).unwrap_or(algorithm)
        });
        let moves_have_digits = moves.may_have_digits(self.repeats);
        let move_names = moves.direction_names.clone();
        let variant = Variant::new(moves, goal == Some(GoalSource::Farthest)).into();
        Ok(Problem {
            style: Style {
                format,
                unsolvable,
                spaced,
                cost: self.cost,
                letters,
                move_names,
                moves_have_digits,
                alphabet: alphabet.clone(),
            },
            syntax: Syntax {
                size,
                takes_any_size,
                goals: goal,
                start: self.start,
                ends_at_zero: rules.ends_with_zeros && !has_sides,
                header,
                is_header_given,
                is_csv: false,
                alphabet,
                columns,
            },
            variant,
            question,
            options,
            is_quick: self.quick,
            algorithm,
            promises: self.promises,
            rules,
            settings,
        })
    }
}

/// Checks that the tile names and the blank's mark are unambiguous, and that every tile has a name.
/// If no size is known, the mark is checked against 3x3.
fn check_alphabet(
    alphabet: &Alphabet,
    blank: Option<&str>,
    size: Option<Size>,
) -> Result<(), ProblemError> {
    let names = alphabet.names();
    let separates_cells = |c: char| c.is_control() || is_separator(c);
    let is_bad = |&nth: &usize| separates_cells(names[nth]) || names[..nth].contains(&names[nth]);
    if let Some(nth) = (0..names.len()).find(is_bad) {
        return Err(ProblemError::BadTileName(names[nth]));
    }
    if let Some(size) = size.filter(|&size| !alphabet.can_write(size)) {
        return Err(ProblemError::TooFewTileNames(size));
    }
    let (Some(mark), size) = (blank, size.unwrap_or(Size::EIGHT)) else { return Ok(()) };
    if alphabet.is_tile(&narrowed(mark), size.cells()) {
        Err(ProblemError::BlankIsTile { mark: mark.into(), size })
    } else if mark.is_empty() || narrowed(mark).contains(separates_cells) {
        Err(ProblemError::BlankIsSeparator(mark.into()))
    } else {
        Ok(())
    }
}
