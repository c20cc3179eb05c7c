//! The flags that describe a problem: from flags to a problem, and back.

use super::advice;
use super::status::Usage;
use super::values::named;
use crate::judge::{Preset, Problem, ProblemBuilder, ProblemError};
use crate::puzzle::{Goal, MoveOrder, Shape};
use crate::text::{Alphabet, Format, GoalSource, Header, Letters, Template, excerpt, parse_board};
use strum::VariantArray;

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Problem")]
pub struct ProblemFlags {
    /// A judge's preset, from `eight judges`; other flags override it
    #[arg(long, value_name = "NAME", value_parser = preset)]
    judge: Option<&'static Preset>,
    /// Rows by columns, or the side of a square [default: from the input]
    #[arg(long, value_name = "RxC")]
    pub size: Option<Shape>,
    /// last, first, snail, a board, or input (each start is followed by its goal) [default: last]
    #[arg(long, value_name = "G", allow_hyphen_values = true)]
    pub goal: Option<String>,
    /// The numbers before the boards [default: none]
    #[arg(long, value_name = "H", value_parser = named::<Header>())]
    pub header: Option<Header>,
    /// One more mark for the blank, besides 0 x X b B * . - _
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true)]
    blank: Option<char>,
    /// moves, length, tiles, boards, json, or a template [default: moves]
    ///
    /// A template can hold {case}, {length}, {moves}, {MOVES}, {tiles}, {board}, {boards}, \n, \t, {{ and }}.
    #[arg(long, value_name = "F", allow_hyphen_values = true)]
    format: Option<Format>,
    /// The template for a case with no solution, or none within --max-moves [default: unsolvable]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    unsolvable: Option<Template>,
    /// The longest solution to report
    #[arg(long, value_name = "N")]
    max_moves: Option<usize>,
    /// Put an empty line between answers
    #[arg(long, overrides_with = "no_spaced")]
    spaced: bool,
    /// Put no empty line between answers
    #[arg(long)]
    no_spaced: bool,
    /// Of the shortest solutions, print the first in this letter order [default: udlr]
    #[arg(long)]
    order: Option<MoveOrder>,
    /// Whose move a letter names [default: blank]
    #[arg(long, value_name = "WHO", value_parser = named::<Letters>())]
    letters: Option<Letters>,
}

impl ProblemFlags {
    pub fn resolve(self) -> Result<Problem, Usage> {
        let base = self.judge.map_or_else(Problem::builder, Preset::builder);
        let (size, blank) = (self.size.or(base.size), self.blank.or(base.blank));
        let goal = self.goal.map(|text| goal(&text, size, Alphabet { blank })).transpose()?;
        let format = self.format.unwrap_or(base.format);
        let problem = ProblemBuilder {
            size,
            goal: goal.unwrap_or(base.goal),
            header: self.header.unwrap_or(base.header),
            blank,
            spaced: self.spaced || (base.spaced && !self.no_spaced && format != Format::Json),
            format,
            unsolvable: self.unsolvable.unwrap_or(base.unsolvable),
            max_moves: self.max_moves.or(base.max_moves),
            order: self.order.unwrap_or(base.order),
            letters: self.letters.unwrap_or(base.letters),
            rules: base.rules,
        };
        problem.build().map_err(|error| match error {
            ProblemError::GoalShape { goal, size } => {
                Usage(format!("--goal: it is {goal}, but --size or --judge says {size}"))
            }
            ProblemError::BlankIsTile { .. } | ProblemError::BlankIsSeparator(_) => {
                Usage(format!("--blank: {error}"))
            }
            ProblemError::UnsolvableShowsSolution => Usage(format!("--unsolvable: {error}")),
        })
    }
}

/// The flags that describe a problem, as words of a command: those that differ from the default.
pub fn flags(problem: &ProblemBuilder) -> Vec<String> {
    let values = |problem: &ProblemBuilder| {
        let ProblemBuilder {
            size,
            goal,
            header,
            blank,
            format,
            unsolvable,
            max_moves,
            spaced: _,
            order,
            letters,
            rules: _,
        } = problem;
        [
            ("--size", size.map(|size| size.to_string())),
            ("--header", Some(<&str>::from(header).into())),
            ("--goal", Some(goal_text(goal))),
            ("--order", Some(order.to_string())),
            ("--letters", Some(<&str>::from(letters).into())),
            ("--max-moves", max_moves.map(|most| most.to_string())),
            ("--blank", blank.map(String::from)),
            ("--format", Some(format.to_string())),
            ("--unsolvable", Some(unsolvable.to_string())),
        ]
    };
    let pairs = values(problem).into_iter().zip(values(&Problem::builder()));
    let changed = pairs.filter(|(own, default)| own != default).map(|(own, _)| own);
    let words = changed.flat_map(|(flag, value)| [flag.into()].into_iter().chain(value));
    words.chain(problem.spaced.then(|| "--spaced".into())).collect()
}

fn preset(name: &str) -> Result<&'static Preset, String> {
    Preset::named(name).map_err(|error| {
        let gap = if error.nearest().is_some() { " " } else { "; " };
        format!("{error}{gap}`eight judges` lists them")
    })
}

fn goal(text: &str, size: Option<Shape>, alphabet: Alphabet) -> Result<GoalSource, Usage> {
    let mut named = Goal::VARIANTS.iter().map(|&goal| goal.into()).chain([GoalSource::PerCase]);
    if let Some(goal) = named.find(|goal| text.eq_ignore_ascii_case(&goal_text(goal))) {
        return Ok(goal);
    }
    // A board of another size is left for the problem to refuse.
    let board = parse_board(text, size, alphabet).or_else(|error| {
        parse_board(text, None, alphabet)
            .ok()
            .filter(|board| Some(board.shape()) != size)
            .ok_or(error)
    });
    board.map(GoalSource::Given).map_err(|error| {
        let cause = match text.contains(|c: char| c.is_ascii_digit()) {
            true => error.0.worded(advice::for_hint),
            false => "a goal is last, first, snail, input or a board".into(),
        };
        Usage(format!("--goal {}: {cause}", excerpt(text)))
    })
}

fn goal_text(goal: &GoalSource) -> String {
    match goal {
        GoalSource::Named(goal) => <&str>::from(goal).into(),
        GoalSource::Given(board) if board.shape() == Shape::EIGHT => {
            board.to_string().replace(' ', "")
        }
        GoalSource::Given(board) => format!("{board:#}"),
        GoalSource::PerCase => "input".into(),
    }
}
