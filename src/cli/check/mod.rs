//! `eight check`, as a testlib checker or an ICPC output validator.

mod report;

use super::checker_words::PolygonFlags;
use super::input::Input;
use super::problem::ProblemFlags;
use super::resources::ResourceFlags;
use super::{Status, advice, terminal};
use crate::judge::{CheckError, Checker, Fault, Verdict};
use crate::text::counted;
use report::OUTCOMES;
use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

pub const EXAMPLES: &str = "\
Examples:
  eight check --judge hdu1043 01.in mine.out
  ./solution < 01.in | eight check 01.in - --each --lenient
  eight check --icpc 01.in 01.ans feedback < mine.out";

/// The status that says the checker itself failed. It is the same for testlib and for ICPC.
pub const FAIL: Status = Status(3);

#[derive(clap::Args)]
pub struct Args {
    /// The input file
    input: PathBuf,
    /// The program's output, or - for standard input
    ///
    /// With --icpc, this is the jury's answer file, which is not read.
    output: PathBuf,
    /// The jury's answers, which are not read
    ///
    /// With --icpc, this is the feedback folder.
    #[arg(required_if_eq("icpc", "true"))]
    answer: Option<PathBuf>,
    /// A file for the verdict's message
    ///
    /// Follow the file's name with -appes to get XML, as from testlib. With --icpc, any words here
    /// are ignored.
    #[arg(value_name = "REPORT")]
    further: Vec<OsString>,
    /// Act as an ICPC output validator
    ///
    /// The arguments are then INPUT ANSWER FEEDBACK_DIR, and the output comes on standard input.
    #[arg(long)]
    icpc: bool,
    /// Print a line of JSON for every case
    #[arg(long)]
    each: bool,
    #[command(flatten)]
    polygon: PolygonFlags,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    resources: ResourceFlags,
}

pub fn run(args: Args) -> Status {
    // Judges read the verdict from the very start of standard error, so no note may come before it.
    terminal::hold_notes();
    let is_icpc = args.icpc;
    let failure = |error| (FAIL, advice::explained(&error));
    let judged = report::asked_by(&args).and_then(|report| {
        let (status, message) = verdict(args).unwrap_or_else(failure);
        report.map(|report| report.write(status, &message)).transpose()?;
        Ok((status, message))
    });
    let (status, message) = judged.unwrap_or_else(failure);
    terminal::say(format_args!("{} {message}", OUTCOMES[usize::from(status.0)].0));
    if is_icpc && status != FAIL { status.for_icpc() } else { status }
}

/// Judges the output, and returns testlib's exit status with the message that goes with it.
fn verdict(args: Args) -> anyhow::Result<(Status, String)> {
    let mut problem = args.problem.resolve()?;
    let solver = args.resources.solver(&problem)?;
    let input = Input::open(&args.input)?;
    problem.syntax = input.syntax(&problem.syntax);
    let checker = Checker::new(&problem, &solver);
    let output = match Input::open(if args.icpc { Path::new("-") } else { &args.output }) {
        Ok(output) => output,
        Err(error) => return Ok((Status(2), error.to_string())),
    };
    let names = [input.name.clone(), output.name.clone()];
    let named = |error: CheckError| {
        let name = names[usize::from(matches!(error, CheckError::ReadOutput(_)))].clone();
        anyhow::Error::new(error).context(name)
    };
    let verdict = match args.each {
        true => check_each(&checker, input, output)?,
        false => checker.check(input, output),
    };
    Ok(match verdict.map_err(named)? {
        Verdict::Accepted { cases } => (Status::DONE, counted(cases, "case")),
        Verdict::Rejected(rejection) => (
            Status(if rejection.fault == Fault::Wrong { 1 } else { 2 }),
            advice::for_case_rejection(&rejection, &problem),
        ),
    })
}

/// Prints a line of JSON for every case, and returns the verdict on the whole output. A closed pipe
/// is no error, since the exit status still carries the verdict.
fn check_each(
    checker: &Checker,
    input: Input,
    output: Input,
) -> io::Result<Result<Verdict, CheckError>> {
    let mut out = Ok(BufWriter::new(terminal::Output));
    let mut first = None;
    let rest = checker.check_each(input, output, |case, claim, rejection| {
        if let Ok(lines) = &mut out {
            let details = checker.details(case, claim, rejection.as_ref());
            writeln!(lines, "{details}").unwrap_or_else(|error| out = Err(error));
        }
        first = first.take().or(rejection);
    });
    match out.and_then(|mut lines| lines.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error),
        _ => Ok(rest.map(|rest| first.map_or(rest, |it| Verdict::Rejected(it.into())))),
    }
}
