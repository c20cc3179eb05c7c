//! `eight audit`

use super::problem::ProblemFlags;
use super::resources::Threads;
use super::status::Usage;
use super::values::{one_of, seconds};
use super::{Status, children};
use crate::lab::{Audit, Tally};
use crate::process::Program;
use crate::search::Heuristic;
use crate::solver::Solver;
use crate::table::Census;
use crate::text::{counted, excerpt};
use anyhow::{Context, bail, ensure};
use rayon::prelude::*;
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
    #[arg(long, value_name = "H", value_parser = one_of(&Heuristic::NAMED), conflicts_with = "command")]
    heuristic: Option<Heuristic>,
    /// The time that the command has for all the boards
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    timeout: Duration,
    /// A program that reads boards, one a line as `1 2 3 4 5 6 7 8 0`, and prints an estimate for each
    #[arg(last = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    problem: ProblemFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let problem = args.problem.resolve()?;
    args.threads.apply()?;
    let goal =
        problem.syntax.goals.shared(problem.shape()).filter(|goal| Census::is_quick(goal.shape()));
    let goal = goal.ok_or(Usage("an audit takes one goal, of up to 10 cells".into()))?;
    let census = Census::take(&goal, 0..=usize::MAX);

    let estimates = if args.command.is_empty() {
        let (solver, heuristic) = (Solver::new(), args.heuristic.unwrap_or_default());
        // Any tables are built here, and not by a thread that the others would wait for.
        solver.estimate(heuristic, &goal, &goal)?;
        let estimate = |nth| solver.estimate(heuristic, &census.board(nth), &goal).map(f64::from);
        (0..census.len()).into_par_iter().map(estimate).collect::<Result<_, _>>()?
    } else {
        children::supervise(|| {
            ask(&Program { words: args.command, timeout: args.timeout }, &census)
        })?
    };

    let (audit, out) = (Audit::new(&census, &estimates), &mut Vec::new());
    writeln!(out, "boards         {}, to the goal {goal}", audit.boards)?;
    writeln!(out, "mean estimate  {:.3}", audit.mean_estimate)?;
    writeln!(out, "mean distance  {:.3}", audit.mean_distance)?;
    writeln!(out, "mean error     {:.3}", audit.mean_error)?;
    write_tally(out, "admissible", "overestimates", &audit.overestimates)?;
    write_tally(out, "consistent", "falls by more than 1 in a move", &audit.inconsistencies)?;
    if audit.overestimates.count > 0 { Status::FAULT } else { Status::DONE }.with_report(out)
}

fn ask(program: &Program, census: &Census) -> anyhow::Result<Vec<f64>> {
    let boards: String = (0..census.len()).map(|nth| format!("{}\n", census.board(nth))).collect();
    let (mut run, mut output) =
        (program.run(boards.as_bytes(), 64 * census.len() as u64 + 4096)?, Vec::new());
    if let Some(mishap) = run.mishap {
        bail!(mishap);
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

fn write_tally(
    out: &mut impl Write,
    property: &str,
    failure: &str,
    tally: &Tally,
) -> std::io::Result<()> {
    if tally.count == 0 {
        return writeln!(out, "{property}     yes");
    }
    writeln!(out, "{property}     no: it {failure} on {}", counted(tally.count, "board"))?;
    for (label, sample) in [("nearest", &tally.nearest), ("next to", &tally.neighbour)] {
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
