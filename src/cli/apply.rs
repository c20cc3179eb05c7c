//! `eight apply` plays moves on a board.

use super::problem::SolvingFlags;
use super::usage::Usage;
use super::{Status, input, terminal};

use crate::judge::Problem;
use crate::puzzle::Grid;
use crate::setter::has_blank;
use crate::text::{GoalSource, Letters, Notation, Style};
use crate::variant::OwnedCells;
use anyhow::{Context, anyhow, ensure};
use std::io::Write;

pub const EXAMPLES: &str = "\
Examples:
  eight apply 123406758 dr
  eight apply 123406758 5 8
  eight apply --judge hdu1430 12345678 BCA
  eight apply '1 2 3/4 0 5' 'right, up'
  eight apply last --size 4 --letters tile 'D2 R U'";

#[derive(clap::Args)]
pub struct Args {
    /// A board; or last, first or snail, to scramble that goal
    #[arg(allow_hyphen_values = true)]
    board: String,
    /// Letters (ddr), words (down right), runs (D2R) or tiles (5 8)
    #[arg(required = true, value_name = "MOVES")]
    path: Vec<String>,
    #[command(flatten)]
    problem: SolvingFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    // A board may start with a hyphen, so the parser takes an unknown flag for the board.
    if args.board.strip_prefix("--").is_some_and(input::is_word) {
        Err(Usage(format!("apply takes no {}; `eight apply -h` lists its flags", args.board)))?;
    }
    let unused = ["goal", "format", "unsolvable", "max-moves", "spaced", "order", "quick", "cost"];
    args.problem.note_unused("apply", &unused);
    // Playing moves takes no search. So set a yes-or-no format, which is never printed, to lift the
    // limit on size that searches have.
    let mut settings = args.problem.builder()?.format("yes".parse()?);
    settings.goal.take_if(|goal| matches!(goal, GoalSource::Farthest | GoalSource::PerCase));
    settings.size = settings.size.or(settings.start.take().map(|start| start.size()));
    let problem = args.problem.build(settings)?;
    ensure!(
        args.board.len() > 2 || args.board == "-" || problem.syntax.size.is_some(),
        "a board with spaces in it needs quotes"
    );
    // The start is read as a goal is, so that a name such as `snail` also stands for a board.
    let start = match args.board.as_str() {
        "-" => input::one_case("-", &problem).map(|case| case.start),
        text => GoalSource::read_in(&problem.syntax.alphabet, text, problem.syntax.size)
            .map_err(anyhow::Error::new)
            .and_then(|goal| named_board(&goal, &problem)),
    }
    .context("the board")?;

    let moves = &args.path.join(" ");
    let mut line = Vec::new();
    if start.is_variant() {
        ensure!(!start.cells().contains(&Grid::ANY), "the board: only a goal may hold ?");
        let size =
            problem.syntax.check_size(start.size(), "the board").map_err(|it| anyhow!("{it}"))?;
        let tiles = OwnedCells::new(&start, &start).start;
        let end = problem.variant.rules(size, &tiles).play(&tiles, moves, &problem.style);
        problem.style.write_tiles(&mut line, &end.map_err(anyhow::Error::msg)?, " ");
    } else {
        problem.style.write_tiles(&mut line, play(&start, moves, &problem.style)?.cells(), " ");
    }
    line.push(b'\n');
    terminal::Output.write_all(&line)?;
    Ok(Status::DONE)
}

/// Returns the board that a goal stands for, in the problem's size and with its tiles.
fn named_board(goal: &GoalSource, problem: &Problem) -> anyhow::Result<Grid> {
    let size = problem.default_size();
    let board = goal.grid(size).context("for standard input, pass -")?;
    if !problem.is_variant() || board.is_variant() {
        return Ok(board);
    }
    ensure!(
        !problem.settings.repeats,
        "a name does not say which tiles repeat, so write the board out"
    );
    let first = u32::from(!has_blank(problem));
    let tiles = Grid::of_variant(size, (first..first + size.cells() as u32).collect());
    Ok(goal.goal_of(&tiles).unwrap_or(tiles))
}

/// Returns the board after the moves in `text`, which gives their directions or the tiles that
/// slide.
fn play(start: &Grid, text: &str, style: &Style) -> anyhow::Result<Grid> {
    let mut moves = match style.letters.read_named(text, &style.move_names) {
        Ok(moves) => moves,
        Err(not_moves) => {
            let tiles = style.parse_tiles(text, start.size()).ok_or(not_moves)?;
            return start.after_tiles(&tiles).map_err(|made| {
                let tile = tiles[made];
                let tile = tile.try_into().map_or(tile.to_string(), |it| style.alphabet.name(it));
                anyhow!("move {} is illegal: tile {tile} is not next to the blank", made + 1)
            });
        }
    };
    start.after(moves.clone()).map_err(|made| {
        let step = moves.nth(made).expect("that move was tried");
        let [name, word] = [Notation::Letters, Notation::Words].map(|it| style.move_name(it, step));
        let cause = match style.letters {
            Letters::Blank => format!("the blank cannot go {word}"),
            Letters::Tile => format!("no tile can slide {word}"),
        };
        anyhow!("move {} ({name}) is illegal: {cause}", made + 1)
    })
}
