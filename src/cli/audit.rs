//! `eight audit` tests a heuristic on every solvable board.

use super::problem::SolvingFlags;
use super::resources::Threads;
use super::usage::Usage;
use super::values::seconds;
use super::{Status, interrupt, search, terminal};
use crate::lab::{Audit, Violations};
use crate::process::{ProcessLimits, Program};
use crate::search::Heuristic;
use crate::table::Census;
use crate::text::{counted, excerpt};
use anyhow::{Context, bail, ensure};
use std::ffi::OsString;
use std::io::{Read, Write};
use std::time::Duration;

pub const EXAMPLES: &str = "\
Examples:
  eight audit --heuristic linear-conflict
  eight audit --goal snail -- python3 my_heuristic.py";

#[derive(clap::Args)]
pub struct Args {
    /// A built-in heuristic [default: manhattan]
    #[arg(long, value_name = "H", ignore_case = true, value_parser = search::heuristics(), conflicts_with = "command")]
    heuristic: Option<Heuristic>,
    /// Time that COMMAND has for all boards
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    timeout: Duration,
    /// A program that prints an estimate for each board
    ///
    /// It reads one board a line, written as `1 2 3 4 5 6 7 8 0`.
    #[arg(last = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    problem: SolvingFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    args.problem
        .note_unused("audit", &["header", "max-moves", "order", "letters", "quick", "cost"]);
    let problem = args.problem.resolve_sliding("audit")?;
    let solver = args.threads.solver();
    let goal =
        problem.syntax.goal_board(problem.shape()).filter(|goal| Census::is_small(goal.shape()));
    let goal = goal.ok_or(Usage(
        "an audit tries every board, so it takes one goal, of up to 10 cells".into(),
    ))?;

    let audit = if args.command.is_empty() {
        Audit::new(&solver, &args.heuristic.unwrap_or_default(), &goal)?
    } else {
        let census = solver.census(&goal, 0..=usize::MAX)?;
        interrupt::clean_up_first()?;
        Audit::of(
            &census,
            &ask(&Program::new(args.command, ProcessLimits::new(args.timeout, None)), &census)?,
        )
    };

    let out = &mut Vec::new();
    writeln!(out, "boards         {}, to the goal {goal}", audit.boards)?;
    writeln!(out, "mean estimate  {:.3}", audit.mean_estimate)?;
    writeln!(out, "mean distance  {:.3}", audit.mean_distance)?;
    writeln!(out, "mean error     {:.3}", audit.mean_error)?;
    write_violations(out, "admissible", "overestimates", &audit.overestimates)?;
    write_violations(out, "consistent", "falls by more than 1 in a move", &audit.inconsistencies)?;
    if audit.is_admissible() { Status::DONE } else { Status::FAULT }.with_report(out)
}

/// Runs the user's program on every board that `census` lists, and returns its estimates of their
/// distances, in the same order.
fn ask(program: &Program, census: &Census) -> anyhow::Result<Vec<f64>> {
    let boards: String = (0..census.len()).map(|nth| format!("{}\n", census.board(nth))).collect();
    let mut run =
        program.run(boards.as_bytes(), 64 * census.len() as u64 + 4096, |word, _| word.into())?;
    let mut output = Vec::new();
    if let Some((_, cause)) = run.outcome.failure {
        let said =
            run.stderr_excerpt.lines().map(|line| format!("\n  {}", terminal::printable(line)));
        bail!("{cause}{}", String::from_iter(said));
    }
    run.output.read_to_end(&mut output)?;
    let number = |(nth, word): (usize, &str)| {
        let estimate = word.parse().ok().filter(|estimate: &f64| estimate.is_finite());
        estimate.with_context(|| {
            format!("estimate {} is {}, which is not a number", nth + 1, excerpt(word))
        })
    };
    let estimates = String::from_utf8_lossy(&output)
        .split_whitespace()
        .enumerate()
        .map(number)
        .collect::<Result<Vec<_>, _>>()?;
    ensure!(
        estimates.len() == census.len(),
        "the program printed {} for {} boards",
        counted(estimates.len(), "estimate"),
        census.len()
    );
    Ok(estimates)
}

fn write_violations(
    out: &mut impl Write,
    property: &str,
    failure: &str,
    violations: &Violations,
) -> std::io::Result<()> {
    if violations.count == 0 {
        return writeln!(out, "{property}     yes");
    }
    writeln!(out, "{property}     no: it {failure} on {}", counted(violations.count, "board"))?;
    for (label, sample) in [("nearest", &violations.nearest), ("next to", &violations.neighbour)] {
        if let Some(sample) = sample {
            writeln!(
                out,
                "  {label}      {}: estimate {}, true distance {}",
                sample.board, sample.estimate, sample.distance
            )?;
        }
    }
    Ok(())
}
