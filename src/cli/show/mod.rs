//! `eight show`

mod picture;
mod unsolvable;

use super::problem::ProblemFlags;
use super::resources::ResourceFlags;
use super::search::LimitFlags;
use super::{Status, terminal};
use crate::draw;
use crate::judge::Problem;
use crate::puzzle::Move;
use crate::search::Outcome;
use crate::solver::{Request, Solutions, Solver};
use crate::text::{Case, Piece, counted, parse_case};
use anyhow::Context;
use picture::{picture, write_side_by_side};
use std::io::Write;
use std::path::PathBuf;

pub const EXAMPLES: &str = "\
Examples:
  eight show 23415x768
  eight show '1 2 3/4 0 5' --all
  eight show 283104765 --goal snail --svg solution.svg";

#[derive(clap::Args)]
pub struct Args {
    /// The board, in any spelling that `eight` reads; with --goal input, its goal too
    #[arg(required = true, allow_negative_numbers = true)]
    board: Vec<String>,
    /// List every shortest solution
    #[arg(long)]
    all: bool,
    /// Write an animation of the solution
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    resources: ResourceFlags,
}

pub fn run(mut args: Args) -> anyhow::Result<Status> {
    // A board on the command line has no header, even if its judge's files do.
    args.problem.header.get_or_insert_default();
    let mut problem = args.problem.resolve()?;
    args.limits.apply(&mut problem.request);
    let case = parse_case(&args.board.join(" "), problem.syntax.clone())?;
    let solver = args.resources.solver()?;
    let out = &mut terminal::Output;

    write_side_by_side(
        out,
        &[picture(&case.start, "start", None), picture(&case.goal, "goal", None)],
    )?;
    let outcome = solver.answer(&case.start, &case.goal, &problem.request)?.outcome;
    match &outcome {
        Outcome::Solved { moves, .. } => explain(out, &case, moves, &solver, &problem, args.all)?,
        Outcome::Unsolvable => {
            unsolvable::explain(out, &case)?;
            unsolvable::list_named_goals(
                out,
                &case.start,
                &solver,
                &Request::default().best_effort(),
            )?;
        }
        Outcome::TooLong => writeln!(out, "Solvable, but not within --max-moves.")?,
        Outcome::GaveUp(_) => writeln!(
            out,
            "Solvable, but a shortest solution is too costly to find. `eight --algorithm rows` gives a longer one."
        )?,
    }
    match (args.svg, outcome.moves()) {
        (Some(path), Some(moves)) => {
            std::fs::write(&path, draw::animation(&case.start, moves))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        (Some(path), None) => terminal::note(format_args!(
            "there is no solution to draw, so {} was not written",
            path.display()
        )),
        (None, _) => {}
    }
    Ok(if matches!(outcome, Outcome::GaveUp(_)) { Status::GAVE_UP } else { Status::DONE })
}

fn explain(
    out: &mut impl Write,
    case: &Case,
    moves: &[Move],
    solver: &Solver,
    problem: &Problem,
    all: bool,
) -> anyhow::Result<()> {
    if moves.is_empty() {
        return Ok(writeln!(out, "Already solved: 0 moves.")?);
    }

    let spelt = |moves: &[Move]| Piece::spelt(moves, problem.style.letters);
    writeln!(out, "Shortest: {}, {}", counted(moves.len(), "move"), spelt(moves))?;

    let solutions = Solutions::find(solver, &case.start, &case.goal, moves, &problem.request)?;
    if let Some(solutions) = &solutions {
        let first: Vec<String> = solutions.first_moves().map(|step| spelt(&[step])).collect();
        writeln!(
            out,
            "{}, starting with {}",
            counted(solutions.count(), "shortest solution"),
            first.join(" or ")
        )?;
    } else {
        writeln!(out, "The search for the other shortest solutions gave up.")?;
    }
    for solution in solutions.iter().filter(|_| all).flat_map(Solutions::iter) {
        writeln!(out, "  {}", spelt(&solution))?;
    }

    let mut board = case.start.clone();
    let step = |(&step, nth): (&Move, usize)| {
        let tile = board.slide(step);
        picture(&board, &format!("{nth}: {}", spelt(&[step])), tile)
    };
    writeln!(out)?;
    Ok(write_side_by_side(out, &moves.iter().zip(1..).map(step).collect::<Vec<_>>())?)
}
