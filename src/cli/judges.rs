//! `eight judges`

use super::problem::ProblemFlags;
use super::rules::{InputRules, OutputRules};
use super::values::named;
use super::{Status, terminal};
use crate::judge::{Preset, Problem, ProblemBuilder};
use crate::text::Alphabet;
use std::io::Write;

pub const EXAMPLES: &str = "\
Examples:
  eight judges | grep hdu
  eight judges --for stress | grep poj2893";

#[derive(clap::Args)]
pub struct Args {
    /// The command whose flags to list; the others also take the judge's rules
    #[arg(long = "for", value_name = "COMMAND", default_value = "solve", value_parser = named::<For>())]
    command: For,
}

#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
enum For {
    Solve,
    Gen,
    Check,
    Stress,
    Validate,
    Export,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let plain = values(Problem::builder(), args.command);
    for preset in Preset::all() {
        let own = values(preset.builder(), args.command).into_iter().zip(&plain);
        let flags =
            own.filter(|(own, plain)| own != *plain).map(|((flag, value), _)| match value {
                Some(value) if !value.is_empty() => format!("{flag} {}", terminal::quoted(&value)),
                _ => flag.into(),
            });
        let flags = flags.collect::<Vec<_>>().join(" ");
        for name in preset.names() {
            writeln!(terminal::Output, "{name:<12} {flags}")?;
        }
    }
    Ok(Status::DONE)
}

fn values(mut problem: ProblemBuilder, command: For) -> Vec<(&'static str, Option<String>)> {
    let writes = !matches!(command, For::Solve | For::Check);
    // Which of the usual marks a judge has for the blank matters only to what writes it.
    let is_usual = |mark: &String| mark.parse().is_ok_and(|mark| Alphabet::default().is_cell(mark));
    problem.blank.take_if(|mark| !writes && is_usual(mark));

    let mut values = ProblemFlags::values(&problem);
    if writes {
        values.extend(InputRules::values(&problem.rules));
    }
    if matches!(command, For::Check | For::Stress | For::Export) {
        values.extend(OutputRules::values(&problem.rules));
    }
    values
}
