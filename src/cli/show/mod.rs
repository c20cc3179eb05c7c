//! `eight show` draws one board and its solution, or says why it has none.

mod picture;
mod unsolvable;
mod variant;

use super::problem::SolvingFlags;
use super::resources::ResourceFlags;
use super::search::LimitFlags;
use super::values::svg_path;
use super::{Status, files, input, terminal};
use crate::draw;
use crate::judge::Problem;
use crate::puzzle::{Board, Cost, Move};
use crate::search::Outcome;
use crate::solver::{Solutions, SolveError, SolveErrorKind, Solver};
use crate::text::counted;

use picture::{Picture, write_side_by_side};
use std::io::Write;
use std::path::PathBuf;

pub const EXAMPLES: &str = "\
Examples:
  eight show 23415x768
  eight show '1 2 3/4 0 5' --all
  eight show 283104765 --goal snail --svg solution.svg";

#[derive(clap::Args)]
pub struct Args {
    /// The board, or - for standard input
    ///
    /// With --goal input, give the goal after it.
    #[arg(required = true, allow_negative_numbers = true)]
    board: Vec<String>,
    /// List every shortest solution
    #[arg(long)]
    all: bool,
    /// Write an animation of the solution
    #[arg(long, value_name = "FILE", value_parser = svg_path())]
    svg: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    problem: SolvingFlags,
    #[command(flatten)]
    resources: ResourceFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let problem = args.problem.resolve_for_search("show")?;
    let case = input::one_case(&args.board.join(" "), &problem)?;
    let solver = args.resources.solver(&problem)?.with_limits(args.limits.into());
    terminal::end_with_output();
    if case.start.is_variant() {
        return variant::run(&args, &problem, &solver, &case);
    }
    let (start, goal) = &case.boards();
    let alphabet = &problem.syntax.alphabet;
    let out = &mut terminal::Output;
    let picture = Picture { cols: start.shape().cols(), names: alphabet, hides_blank: true };
    let ends = [(start, "start"), (goal, "goal")];
    write_side_by_side(
        out,
        &ends.map(|(board, caption)| picture.lines(board.cells(), caption, |_| false)),
    )?;
    let report = solver.search(start, goal, &problem.default_options())?;
    match &report.outcome {
        Outcome::Solved { moves, .. } if problem.is_quick && !moves.is_empty() => {
            let bound = match report.at_least.filter(|_| !report.is_shortest()) {
                Some(at_least) => format!("the shortest has at least {at_least}"),
                None => "none is shorter".into(),
            };
            let length = counted(moves.len(), "move");
            let spelt = problem.style.spell(moves);
            writeln!(out, "A solution of {length} ({bound}): {spelt}")?;
            if args.all {
                terminal::note("--all lists nothing where any solution will do");
            }
        }
        Outcome::Solved { moves, .. } => {
            explain(out, (start, goal), moves, &solver, &problem, args.all)?
        }
        Outcome::Unsolvable => {
            unsolvable::explain(out, start, goal, alphabet)?;
            unsolvable::list_named_goals(out, start, &solver)?;
        }
        Outcome::TooLong => writeln!(out, "Solvable, but not within --max-moves.")?,
        Outcome::GaveUp(_) => writeln!(
            out,
            "Solvable, in {} or more moves, but a shortest solution is too costly to find. `eight --algorithm beam` gives a short one, and so does --quick here.",
            report.at_least.unwrap_or(0)
        )?,
    }
    match (args.svg, report.moves()) {
        (Some(path), Some(moves)) => {
            files::replace(&path, draw::animation(start, moves).as_bytes())?
        }
        (Some(path), None) => note_no_picture(&path),
        (None, _) => {}
    }
    Ok(if matches!(report.outcome, Outcome::GaveUp(_)) { Status::GAVE_UP } else { Status::DONE })
}

fn note_no_picture(path: &std::path::Path) {
    terminal::note(format_args!(
        "there is no solution to draw, so {} was not written",
        path.display()
    ));
}

/// Prints a shortest solution, counts or lists the others, and draws the board after each move.
fn explain(
    out: &mut impl Write,
    (start, goal): (&Board, &Board),
    moves: &[Move],
    solver: &Solver,
    problem: &Problem,
    all: bool,
) -> anyhow::Result<()> {
    if moves.is_empty() {
        return Ok(writeln!(out, "Already solved: 0 moves.")?);
    }

    let spelt = |moves: &[Move]| problem.style.spell(moves);
    let length = counted(moves.len(), "move");
    if problem.options.cost == Cost::Unit {
        writeln!(out, "Shortest: {length}, {}", spelt(moves))?;
        count_solutions(out, solver.solutions_given(start, goal, moves), problem, all)?;
    } else {
        let cost = problem.options.cost.of_path(start, moves);
        writeln!(out, "Cheapest: a cost of {cost} in {length}, {}", spelt(moves))?;
        if all {
            terminal::note("--all lists nothing where moves differ in cost");
        }
    }

    let picture =
        Picture { cols: start.shape().cols(), names: &problem.syntax.alphabet, hides_blank: true };
    let mut board = start.clone();
    let step = |(&step, nth): (&Move, usize)| {
        let filled = board.blank();
        board.slide(step);
        picture.lines(board.cells(), &format!("{nth}: {}", spelt(&[step])), |cell| cell == filled)
    };
    writeln!(out)?;
    Ok(write_side_by_side(out, &moves.iter().zip(1..).map(step).collect::<Vec<_>>())?)
}

/// Prints how many shortest solutions there are and how they begin. With `all`, it lists them.
fn count_solutions(
    out: &mut impl Write,
    solutions: Result<Solutions, SolveError>,
    problem: &Problem,
    all: bool,
) -> anyhow::Result<()> {
    let spelt = |moves: &[Move]| problem.style.spell(moves);
    match solutions {
        Ok(solutions) => {
            let order = problem.options.order;
            let best = order.sorted(solutions.first_moves());
            let first: Vec<String> = best.map(|step| spelt(&[step])).collect();
            let count = counted(solutions.count(), "shortest solution");
            writeln!(out, "{count}, starting with {}", first.join(" or "))?;
            for solution in solutions.in_order(order).take_while(|_| all) {
                writeln!(out, "  {}", spelt(&solution))?;
            }
        }
        Err(error) if matches!(error.kind(), SolveErrorKind::GaveUp { .. }) => {
            writeln!(out, "The search for the other shortest solutions gave up.")?;
        }
        Err(error) => return Err(error.into()),
    }
    Ok(())
}
