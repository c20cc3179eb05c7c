//! `eight solve`

use super::input::{self, Input};
use super::problem::ProblemFlags;
use super::resources::ResourceFlags;
use super::search::{SearchFlags, advice};
use super::status::Usage;
use super::values::one_of;
use super::{Status, terminal};
use crate::batch::{BatchError, Job, Remark};
use crate::search::{Algorithm, Heuristic};
use crate::solver::Solver;
use anyhow::anyhow;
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
    #[arg(long, value_name = "A", help_heading = "Search", value_parser = one_of(&Algorithm::NAMED))]
    algorithm: Option<Algorithm>,
    /// What guides layer-best, greedy, astar and idastar [default: manhattan]
    #[arg(long, value_name = "H", help_heading = "Search", value_parser = one_of(&Heuristic::NAMED))]
    heuristic: Option<Heuristic>,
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
    let mut problem = args.problem.resolve()?;
    let algorithm = args.algorithm.unwrap_or_default();
    if args.search.weight.is_some() && !algorithm.is_weighted() {
        return Err(Usage("--weight is for --algorithm astar and idastar".into()).into());
    }
    if algorithm == Algorithm::Auto
        && (args.trace || args.heuristic.is_some())
        && Solver::always_has_table(problem.shape())
    {
        terminal::note("boards of up to 10 cells take no search unless you choose an --algorithm");
    }
    args.search.apply(&mut problem.request);
    (problem.request.plan.algorithm, problem.request.heuristic, problem.request.traces) =
        (algorithm, args.heuristic, args.trace);
    let solver = args.resources.solver()?;
    if let Some(goal) = problem.syntax.shape.and_then(|shape| problem.syntax.goals.shared(shape)) {
        solver.store().check_fit(&goal)?;
    }
    let mut job = Job::new(&solver, &problem.request, &problem.syntax, &problem.style);
    job.keep_going = args.keep_going;
    // The traces of two boards must not mix.
    job.threads = if args.trace { Some(1) } else { args.resources.threads.count() };

    let (mut any_invalid, mut any_gave_up) = (false, false);
    for path in input::or_standard_input(args.files) {
        let input =
            Input::open(&path).map_err(|error| anyhow!("{error}{}", input::advice(&path)))?;
        let name = input.name.clone();
        let remark = |remark| match remark {
            Remark::Skipped(title) => input::note_title(&name, &title),
            Remark::Invalid(fault) => {
                any_invalid = true;
                terminal::error(format_args!("{name}: {fault}"));
            }
            Remark::GaveUp(case, limit) => {
                // The advice is the same every time.
                if !std::mem::replace(&mut any_gave_up, true) {
                    terminal::note(format_args!(
                        "{name}: case {case}: the search gave up: {}",
                        advice(limit)
                    ));
                }
            }
        };
        job.run(input, &mut terminal::Output, remark).map_err(|error| match error {
            BatchError::Write(error) => error.into(),
            BatchError::Solver(error) => anyhow!("{error}"),
            BatchError::Input(_) | BatchError::Read(_) => anyhow!("{name}: {error}"),
        })?;
    }
    Ok(match (any_invalid, any_gave_up) {
        (true, _) => Status::FAULT,
        (_, true) => Status::GAVE_UP,
        _ => Status::DONE,
    })
}
