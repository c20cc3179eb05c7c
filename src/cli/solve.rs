//! `eight solve`

use super::input::{self, Input};
use super::problem::ProblemFlags;
use super::resources::ResourceFlags;
use super::{Status, terminal};
use crate::batch::{BatchError, Job, Remark};
use anyhow::anyhow;
use std::path::PathBuf;

pub const EXAMPLES: &str = "\
Examples:
  echo '2 3 4 1 5 x 7 6 8' | eight
  eight --judge hdu3567 cases.in
  eight --goal snail --format length --unsolvable -1 cases.in
  eight --format 'Case {case}: {MOVES}' --keep-going cases.csv";

#[derive(Default, clap::Args)]
pub struct Args {
    /// Files of cases; none, or -, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print `invalid` for a bad case, and go on to the next
    #[arg(long)]
    keep_going: bool,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    resources: ResourceFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let problem = args.problem.resolve()?;
    let solver = args.resources.solver()?;
    let mut job = Job::new(&solver, &problem.request, &problem.syntax, &problem.style);
    (job.keep_going, job.threads) = (args.keep_going, args.resources.threads.count());

    let (mut any_invalid, mut any_gave_up) = (false, false);
    for path in input::or_standard_input(args.files) {
        let input = Input::open(&path)?;
        let name = input.name.clone();
        let remark = |remark| match remark {
            Remark::Skipped(title) => terminal::note(format_args!(
                "{name}: line {}: skipped the title {}",
                title.line, title.cause
            )),
            Remark::Invalid(fault) => {
                any_invalid = true;
                terminal::error(format_args!("{name}: {fault}"));
            }
            Remark::GaveUp(case, _) => {
                any_gave_up = true;
                terminal::note(format_args!("{name}: case {case}: gave up"));
            }
        };
        job.run(input, &mut terminal::Output, remark).map_err(|error| match error {
            BatchError::Write(error) => error.into(),
            BatchError::Table(error) => anyhow!("{error}"),
            BatchError::Input(_) | BatchError::Read(_) => anyhow!("{name}: {error}"),
        })?;
    }
    Ok(match (any_invalid, any_gave_up) {
        (true, _) => Status::FAULT,
        (_, true) => Status::GAVE_UP,
        _ => Status::DONE,
    })
}
