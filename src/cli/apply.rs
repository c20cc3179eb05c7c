//! `eight apply`

use super::problem::ProblemFlags;
use super::values::named;
use super::{Status, terminal};
use crate::puzzle::{Goal, Size};
use crate::text::{Letters, Notation};
use anyhow::{Context, anyhow, ensure};
use std::io::Write;

pub const EXAMPLES: &str = "\
Examples:
  eight apply 123406758 dr
  eight apply '1 2 3/4 0 5' 'right, up'
  eight apply last --size 4 --letters tile 'D2 R U'";

#[derive(clap::Args)]
pub struct Args {
    /// The board, in any spelling that `eight` reads; or last, first or snail, to scramble that goal
    #[arg(allow_hyphen_values = true)]
    board: String,
    /// Letters (ddr), words (down down right) or runs (D2R), in any case
    #[arg(required = true)]
    moves: Vec<String>,
    /// Rows by columns, or the side of a square [default: from the board, or 3x3]
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
    /// Whose moves these are [default: blank]
    #[arg(long, value_name = "WHO", value_parser = named::<Letters>())]
    letters: Option<Letters>,
    /// One more mark for the blank, besides 0 x X b B * . - _
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    blank: Option<String>,
    /// The characters that name tiles 1, 2, 3 and so on [default: numbers]
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    tiles: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut flags = ProblemFlags::default();
    (flags.size, flags.blank, flags.tiles) = (args.size, args.blank, args.tiles);
    // Playing moves takes no search, so it works on every size that a yes or no does.
    flags.format = "yes".parse().ok();
    let problem = flags.resolve()?;
    ensure!(
        args.board.len() > 2 || args.board == "-" || problem.syntax.size.is_some(),
        "a board with spaces in it needs quotes"
    );
    let start = match args.board.parse::<Goal>() {
        Ok(goal) => goal.grid(problem.size()),
        Err(_) => super::input::one_case(&args.board, &problem).context("the board")?.start,
    };

    let letters = args.letters.unwrap_or_default();
    let mut moves = letters.read(&args.moves.join(" "))?;
    let end = start.after(moves.clone()).map_err(|made| {
        let step = letters.translate(moves.nth(made).expect("that move was tried"));
        let (letter, word) = (Notation::Letters.name(step), Notation::Words.name(step));
        let cause = match letters {
            Letters::Blank => format!("the blank cannot go {word}"),
            Letters::Tile => format!("no tile can slide {word}"),
        };
        anyhow!("move {} ({letter}) is illegal: {cause}", made + 1)
    })?;

    let mut line = Vec::new();
    problem.style.write_tiles(&mut line, end.cells(), " ");
    line.push(b'\n');
    terminal::Output.write_all(&line)?;
    Ok(Status::DONE)
}
