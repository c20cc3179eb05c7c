//! The flags that describe a problem: from flags to a problem, and back.

use super::status::Usage;
use super::values::named;
use super::{advice, terminal};
use crate::judge::{Accept, Preset, Problem, ProblemBuilder, ProblemError};
use crate::puzzle::{Goal, MoveOrder, Size};
use crate::text::{
    Alphabet, Columns, Format, GoalSource, Header, Letters, Syntax, Template, excerpt, parse_case,
};

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Problem")]
pub struct ProblemFlags {
    /// A judge's preset, from `eight judges`; other flags override it
    #[arg(long, value_name = "NAME", value_parser = preset)]
    pub judge: Option<&'static Preset>,
    /// Rows by columns, or the side of a square [default: from the input]
    #[arg(long, value_name = "RxC")]
    pub size: Option<Size>,
    /// last, first, snail, a board, or input (each start is followed by its goal) [default: last]
    #[arg(long, value_name = "G", allow_hyphen_values = true)]
    pub goal: Option<String>,
    /// What comes before the boards: numbers, or the names of columns [default: none]
    #[arg(long, value_name = "H", value_parser = named::<Header>())]
    pub header: Option<Header>,
    /// One more mark for the blank, such as '#' or -1, besides 0 x X b B * . - _
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    pub blank: Option<String>,
    /// The characters that name tiles 1, 2, 3 and so on, such as ABC [default: numbers]
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    pub tiles: Option<String>,
    /// moves, length, tiles, boards, json, a template, or a constant such as YES [default: moves]
    ///
    /// A template can hold {case}, {length}, {boards}, {expanded} and {generated}; the lists {moves}, {MOVES}, {words}, {Words}, {WORDS}, {runs}, {best}, {tiles} and {board}, each with any separator after a colon, as in {moves:, }; and \n, \t, {{ and }}. One that shows nothing of the solution is answered by parity, for sides up to 1000.
    #[arg(long, value_name = "F", allow_hyphen_values = true)]
    pub format: Option<Format>,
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
    /// Any solution will do: answer by beam, with one --time-limit for all the cases of an input (1 second by default)
    #[arg(long)]
    quick: bool,
}

/// For the commands that read cases from files.
#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Problem")]
pub struct ColumnsFlag {
    /// The fields of a record that hold the case: positions (2, 2..17), or CSV or JSON names (start,goal)
    #[arg(long, value_name = "C")]
    columns: Option<Columns>,
}

impl ColumnsFlag {
    pub fn apply(self, problem: &mut ProblemBuilder) {
        problem.columns = self.columns;
    }
}

impl ProblemFlags {
    pub fn resolve(self) -> Result<Problem, Usage> {
        build(self.builder()?)
    }

    /// For a command that takes more flags, which it adds before it calls [`build`].
    pub fn builder(self) -> Result<ProblemBuilder, Usage> {
        let base = self.judge.map_or_else(Problem::builder, Preset::builder);
        let (size, tiles) = (self.size.or(base.size), self.tiles.unwrap_or(base.tiles));
        // A preset's mark gives way to a tile of that name.
        let blank = self.blank.or(base.blank.filter(|mark| !tiles.contains(mark)));
        let alphabet = Alphabet::new(blank.as_deref(), &tiles);
        let goal = self.goal.map(|text| goal(&text, size, alphabet)).transpose()?;
        let format = self.format.unwrap_or(base.format);
        let problem = ProblemBuilder {
            size,
            goal: goal.or(base.goal),
            header: self.header.or(base.header),
            blank,
            tiles,
            spaced: self.spaced || (base.spaced && !self.no_spaced && format != Format::Json),
            format,
            unsolvable: self.unsolvable.unwrap_or(base.unsolvable),
            max_moves: self.max_moves.or(base.max_moves),
            order: self.order.unwrap_or(base.order),
            letters: self.letters.unwrap_or(base.letters),
            ..base
        };
        Ok(if self.quick { problem.quick(true).accept(Accept::Any) } else { problem })
    }

    /// For a command that always searches, and writes no answers by template.
    pub fn builder_for_search(self, command: &str) -> Result<ProblemBuilder, Usage> {
        self.note_unused(command, &["--format", "--unsolvable", "--spaced"]);
        Ok(self.builder()?.format(Format::default()))
    }

    /// Says which of some flags were given, though they change nothing.
    pub fn note_unused(&self, command: &str, unused: &[&str]) {
        let given = [
            ("--header", self.header.is_some()),
            ("--format", self.format.is_some()),
            ("--unsolvable", self.unsolvable.is_some()),
            ("--max-moves", self.max_moves.is_some()),
            ("--spaced", self.spaced),
            ("--order", self.order.is_some()),
            ("--letters", self.letters.is_some()),
            ("--quick", self.quick),
        ];
        let flags = given.iter().filter(|(flag, is_given)| *is_given && unused.contains(flag));
        let flags: Vec<&str> = flags.map(|&(flag, _)| flag).collect();
        if !flags.is_empty() {
            terminal::note(format_args!("{command} has no use for {}", flags.join(" or ")));
        }
    }

    /// Each flag, with the value that gives this problem. A switch that is on has an empty one.
    pub fn values(problem: &ProblemBuilder) -> Vec<(&'static str, Option<String>)> {
        let ProblemBuilder {
            size,
            goal,
            header,
            blank,
            tiles,
            columns: _,
            format,
            unsolvable,
            max_moves,
            spaced,
            order,
            letters,
            quick,
            rules: _,
        } = problem;
        vec![
            ("--size", size.map(|size| size.to_string())),
            ("--header", Some(<&str>::from(header.unwrap_or_default()).into())),
            ("--goal", goal.as_ref().map(goal_text)),
            ("--order", Some(order.to_string())),
            ("--letters", Some(<&str>::from(letters).into())),
            ("--max-moves", max_moves.map(|most| most.to_string())),
            ("--tiles", Some(tiles.clone())),
            ("--blank", blank.clone()),
            ("--format", Some(format.to_string())),
            ("--unsolvable", Some(unsolvable.to_string())),
            ("--spaced", spaced.then(String::new)),
            ("--quick", quick.then(String::new)),
        ]
    }
}

pub fn build(problem: ProblemBuilder) -> Result<Problem, Usage> {
    problem.build().map_err(|error| {
        let flag = match error {
            ProblemError::GoalShape { goal, size } => {
                return Usage(format!("--goal: it is {goal}, but --size or --judge says {size}"));
            }
            ProblemError::Unsearchable(_) => "--size",
            ProblemError::BlankIsTile { .. } | ProblemError::BlankIsSeparator(_) => "--blank",
            ProblemError::BadTileName(_) | ProblemError::TooFewTileNames(_) => "--tiles",
            ProblemError::UnsolvableShowsSolution => "--unsolvable",
        };
        Usage(format!("{flag}: {error}"))
    })
}

fn preset(name: &str) -> Result<&'static Preset, String> {
    Preset::named(name).map_err(|error| {
        let gap = if error.nearest().is_some() { " " } else { "; " };
        format!("{error}{gap}`eight judges` lists them")
    })
}

fn goal(text: &str, size: Option<Size>, alphabet: Alphabet) -> Result<GoalSource, Usage> {
    let mut named = Goal::ALL.iter().map(|&goal| goal.into()).chain([GoalSource::PerCase]);
    if let Some(goal) = named.find(|goal| text.eq_ignore_ascii_case(&goal_text(goal))) {
        return Ok(goal);
    }
    // A board of another size is left for the problem to refuse.
    let syntax = Syntax { alphabet, takes_any_size: true, ..Syntax::default() };
    let parse = |size| parse_case(text, &Syntax { size, ..syntax.clone() }).map(|case| case.start);
    let board = parse(size)
        .or_else(|error| parse(None).ok().filter(|board| Some(board.size()) != size).ok_or(error));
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
        GoalSource::Named(goal) => goal.name().into(),
        GoalSource::Given(board) if board.size() == Size::EIGHT => {
            board.to_string().replace(' ', "")
        }
        GoalSource::Given(board) => format!("{board:#}"),
        GoalSource::PerCase => "input".into(),
    }
}
