//! The flags that describe a problem.

use super::status::Usage;
use super::values::one_of;
use crate::judge::{Preset, Problem};
use crate::puzzle::{Goal, Letters, MoveOrder, Shape};
use crate::search::Options;
use crate::text::{
    Alphabet, Format, GoalSource, Header, Style, Syntax, Template, excerpt, parse_board,
};
use clap::Parser;

const HEADERS: &[(&str, Header)] = &[
    ("none", Header::None),
    ("count", Header::Count),
    ("side", Header::Side),
    ("size", Header::Size),
];
const LETTERS: &[(&str, Letters)] = &[("blank", Letters::Blank), ("tile", Letters::Tile)];

#[derive(Clone, Default, Parser)]
#[command(next_help_heading = "Problem", about = None, long_about = None)]
pub struct ProblemFlags {
    /// A judge's preset, from `eight judges`; other flags override it
    #[arg(long, value_name = "NAME", value_parser = Preset::named)]
    judge: Option<&'static Preset>,
    /// Rows by columns, or the side of a square [default: from the input]
    #[arg(long, value_name = "RxC")]
    pub size: Option<Shape>,
    /// last, first, snail, a board, or input (each start is followed by its goal) [default: last]
    #[arg(long, value_name = "G", allow_hyphen_values = true)]
    pub goal: Option<String>,
    /// The numbers before the boards [default: none]
    #[arg(long, value_name = "H", value_parser = one_of(HEADERS))]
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
    #[arg(long, value_name = "T", allow_hyphen_values = true, value_parser = Template::without_solution)]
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
    #[arg(long, value_name = "WHO", value_parser = one_of(LETTERS))]
    letters: Option<Letters>,
}

impl ProblemFlags {
    pub fn resolve(self) -> Result<Problem, Usage> {
        let preset = self.judge.unwrap_or(Preset::NONE);
        let base = self.judge.map_or_else(Self::default, |preset| {
            Self::parse_from(["eight"].iter().chain(preset.flags))
        });

        let (size, alphabet) =
            (self.size.or(base.size), Alphabet { blank: self.blank.or(base.blank) });
        let goals = goals(self.goal.or(base.goal).as_deref(), size, alphabet)?;
        let shape = if let GoalSource::Given(board) = &goals { Some(board.shape()) } else { size };
        check_blank(alphabet, shape.unwrap_or(Shape::EIGHT))?;
        let syntax = Syntax {
            shape,
            goals,
            header: self.header.or(base.header).unwrap_or_default(),
            alphabet,
        };

        let format =
            self.format.or(base.format).map_or_else(|| "moves".parse(), Ok).map_err(Usage)?;
        let style = Style {
            spaced: self.spaced || (base.spaced && !self.no_spaced && format != Format::Json),
            format,
            unsolvable: self
                .unsolvable
                .or(base.unsolvable)
                .map_or_else(|| "unsolvable".parse(), Ok)
                .map_err(Usage)?,
            letters: self.letters.or(base.letters).unwrap_or_default(),
        };
        let as_printed = self.order.or(base.order).unwrap_or_default();
        let order = MoveOrder(as_printed.0.map(|step| style.letters.translate(step)));
        let options = Options::new().order(order).max_moves(self.max_moves.or(base.max_moves));
        Ok(Problem { syntax, options, style, preset })
    }
}

fn goals(flag: Option<&str>, size: Option<Shape>, alphabet: Alphabet) -> Result<GoalSource, Usage> {
    let text = flag.unwrap_or("last");
    if let Some((_, goal)) =
        Goal::NAMED.into_iter().find(|(name, _)| text.eq_ignore_ascii_case(name))
    {
        return Ok(GoalSource::Named(goal));
    }
    if text.eq_ignore_ascii_case("input") {
        return Ok(GoalSource::PerCase);
    }
    parse_board(text, size, alphabet).map(GoalSource::Given).map_err(|error| {
        let cause = match (size, parse_board(text, None, alphabet)) {
            (Some(size), Ok(board)) => {
                format!("it is {}, but --size or --judge says {size}", board.shape())
            }
            _ if !text.contains(|c: char| c.is_ascii_digit()) => {
                "a goal is last, first, snail, input or a board".into()
            }
            _ => error.0.worded(super::advice::for_hint),
        };
        Usage(format!("--goal {}: {cause}", excerpt(text)))
    })
}

fn check_blank(alphabet: Alphabet, shape: Shape) -> Result<(), Usage> {
    let is_tile = |mark: char| {
        mark.to_digit(10).is_some_and(|digit| (1..shape.cells()).contains(&(digit as usize)))
    };
    match alphabet.blank {
        Some(mark) if is_tile(mark) => {
            Err(Usage(format!("--blank {mark}: that is a tile on a {shape} board")))
        }
        Some(mark) if mark.is_control() || Alphabet::is_separator(mark) => {
            Err(Usage(format!("--blank {mark:?}: that separates cells")))
        }
        _ => Ok(()),
    }
}
