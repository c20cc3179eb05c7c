//! `eight solve`

use super::input::{self, Input};
use super::problem::ProblemFlags;
use super::resources::ResourceFlags;
use super::search::{AlgorithmName, HeuristicName, SearchFlags};
use super::status::{self, Usage};
use super::values::named;
use super::{Status, advice, terminal};
use crate::batch::{AnswerError, Job, Remark};
use crate::solver::Store;
use anyhow::anyhow;
use std::convert::Infallible;
use std::path::PathBuf;

pub const EXAMPLES: &str = "\
Examples:
  echo '2 3 4 1 5 x 7 6 8' | eight
  eight --judge hdu3567 cases.in
  eight --goal snail --format length --unsolvable -1 cases.in
  eight --format 'Case {case}: {MOVES}' --keep-going cases.csv
  eight --algorithm astar --heuristic misplaced --format boards cases.in";

#[derive(Default, clap::Parser)]
pub struct Args {
    /// Files of cases; none, or -, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print `invalid` for a bad case, and go on to the next
    #[arg(long)]
    keep_going: bool,
    /// How to find solutions [default: auto, which is a table or else the best exact search]
    #[arg(long, value_name = "A", help_heading = "Search", value_parser = named::<AlgorithmName>())]
    algorithm: Option<AlgorithmName>,
    /// What guides layer-best, greedy, astar and idastar [default: manhattan]
    #[arg(long, value_name = "H", help_heading = "Search", value_parser = named::<HeuristicName>())]
    heuristic: Option<HeuristicName>,
    /// Print each board that a search expands on standard error, with g, h and the frontier's size
    #[arg(long, help_heading = "Search")]
    trace: bool,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    resources: ResourceFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let (problem, algorithm) = (args.problem.resolve()?, args.algorithm.unwrap_or_default());
    if args.search.weight.is_some()
        && !matches!(algorithm, AlgorithmName::Astar | AlgorithmName::Idastar)
    {
        return Err(Usage("--weight is for --algorithm astar and idastar".into()).into());
    }
    if algorithm == AlgorithmName::Auto
        && (args.trace || args.heuristic.is_some())
        && Store::always_has_full(problem.shape())
    {
        terminal::note("boards of up to 10 cells take no search unless you choose an --algorithm");
    }
    let options = problem
        .options
        .clone()
        .algorithm(algorithm.with(args.heuristic, args.search.weight))
        .trace(args.trace);
    let solver = args.resources.solver()?.with_limits(args.search.limits.into());
    if let Some(goal) = problem.syntax.shape.and_then(|shape| problem.syntax.goals.shared(shape)) {
        solver.store().check_fit(&goal)?;
    }
    terminal::end_with_output();
    let mut job = Job::new(&solver, &options, &problem.syntax, &problem.style);
    job.keep_going = args.keep_going;

    let (mut any_invalid, mut any_gave_up) = (false, false);
    for path in input::or_standard_input(args.files) {
        let input =
            Input::open(&path).map_err(|error| anyhow!("{error}{}", input::advice(&path)))?;
        let name = input.name.clone();
        let remark = |remark| match remark {
            Remark::Skipped(title) => input::note_title(&name, &title),
            Remark::Invalid(fault) => {
                any_invalid = true;
                terminal::error(format_args!("{name}: {}", advice::for_input(&fault)));
            }
            Remark::GaveUp(case, cutoff) => {
                // The advice is the same every time.
                if !std::mem::replace(&mut any_gave_up, true) {
                    terminal::note(format_args!(
                        "{name}: case {case}: the search gave up: {cutoff}; {}",
                        advice::for_cutoff(cutoff)
                    ));
                }
            }
        };
        let exit = |error| -> Infallible {
            status::exit(match error {
                AnswerError::Write(error) => error.into(),
                AnswerError::Solver(error) => error.into(),
                AnswerError::Input(_) | AnswerError::Read(_) => {
                    anyhow::Error::new(error).context(name.clone())
                }
            })
        };
        let Ok(()) = job.run(input, &mut terminal::Output, remark, exit);
    }
    Ok(match (any_invalid, any_gave_up) {
        (true, _) => Status::FAULT,
        (_, true) => Status::GAVE_UP,
        _ => Status::DONE,
    })
}
