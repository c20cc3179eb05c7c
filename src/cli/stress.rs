//! `eight stress`

use super::problem::{self, ProblemFlags};
use super::resources::ResourceFlags;
use super::rules::{InputRules, OutputRules};
use super::status::Usage;
use super::values::seconds;
use super::{Status, advice, children, terminal};
use crate::judge::Checker;
use crate::process::Program;
use crate::stress::{Coverage, Finding, Stress};
use crate::text::{brief, counted};
use anyhow::Context;
use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub const EXAMPLES: &str = "\
Examples:
  eight stress --judge hdu1043 -- ./solution
  eight stress --judge luogu1379 --save failing.in -- python3 solution.py";

/// Longer inputs and answers are cut short in the report.
const MOST_LINES: usize = 24;

#[derive(clap::Args)]
pub struct Args {
    /// Try every board, however long that takes [default: about 30 seconds]
    #[arg(long)]
    all: bool,
    /// The seed of the order in which boards are tried
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Keep the smallest failing input
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The time for each run of the command
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    /// The program and its arguments, which are run as given and through no shell
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    input_rules: InputRules,
    #[command(flatten)]
    output_rules: OutputRules,
    #[command(flatten)]
    resources: ResourceFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut problem = args.problem.builder()?;
    args.input_rules.apply(&mut problem)?;
    args.output_rules.apply(&mut problem);
    let (problem, solver) = (problem::build(problem)?, args.resources.solver()?);
    problem.ensure_writable().map_err(|error| Usage(error.to_string()))?;
    let checker = Checker::new(&problem, &solver);
    let (program, began) = (Program::new(args.command, args.timeout, None), Instant::now());
    let progress = |Coverage { passed, total }| {
        terminal::progress(
            format_args!("{passed} passed"),
            total.map(|total| (passed as u64, total as u64)),
        );
    };
    let stress =
        Stress { checker, program: &program, seed: args.seed, all: args.all, progress: &progress };
    children::end_on_interrupt()?;
    let (Coverage { passed, total }, finding) = stress.run()?;

    let out = &mut terminal::Output;
    let renamed = if problem.has_goal_per_case() { ", up to the names of the tiles" } else { "" };
    let covered = match total {
        Some(total) if passed == total => {
            format!("all {total} cases that the judge allows{renamed}")
        }
        Some(total) => format!(
            "{passed} of {total} cases ({:.2}%){renamed}",
            passed as f64 * 100.0 / total as f64
        ),
        None if problem.syntax.takes_any_size => counted(passed, "case"),
        None => counted(passed, "random case"),
    };
    let Some(finding) = finding else {
        let more =
            if total.is_some_and(|total| passed < total) { "; --all tries the rest" } else { "" };
        writeln!(out, "ok: passed {covered} in {:.1} s{more}", began.elapsed().as_secs_f64())?;
        return Ok(Status::DONE);
    };
    if let Some(path) = &args.save {
        std::fs::write(path, problem.input(&finding.cases))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    let mut report = format!("FAILED, after passing {covered}\n").into_bytes();
    write_finding(&mut report, &finding, &checker, &program, args.save.as_deref())?;
    Status::FAULT.with_report(&report)
}

fn write_finding(
    out: &mut impl Write,
    finding: &Finding,
    checker: &Checker,
    program: &Program,
    saved: Option<&Path>,
) -> anyhow::Result<()> {
    let (case, input) = (&finding.case, String::from_utf8(checker.problem.input(&finding.cases))?);
    let distance = match case.start.can_reach(&case.goal) {
        false => "unsolvable".into(),
        true if checker.problem.syntax.takes_any_size => "solvable".into(),
        true => checker
            .distance(&case.boards().0, &case.boards().1)
            .map_or("solvable".into(), |moves| format!("{} from the goal", counted(moves, "move"))),
    };
    let place = match finding.cases.len() {
        1 => String::new(),
        cases => format!("; case {} of {cases}, and it passes alone", case.number),
    };
    let command: Vec<String> =
        program.words.iter().map(|word| terminal::quoted(&word.to_string_lossy())).collect();
    let repeat = match (saved, input.lines().map(terminal::quoted).collect::<Vec<_>>()) {
        (Some(path), _) => {
            format!("{} < {}", command.join(" "), terminal::quoted(&path.to_string_lossy()))
        }
        (None, lines) if lines.len() <= 4 * MOST_LINES && input.len() < 1 << 14 => {
            format!(r"printf '%s\n' {} | {}", lines.join(" "), command.join(" "))
        }
        (None, _) => "run this again with --save FILE, and give that file to the program".into(),
    };
    // What follows the board must not be cut off with it.
    let board = brief(&case.start, &checker.problem.syntax.alphabet);
    let board = console::truncate_str(&board, 120, "...");
    write_field(out, "board", &format!("{board} ({distance}{place})"))?;
    write_field(out, "input", &input)?;
    write_field(out, "expected", &checker.expected(case)?.unwrap_or_default())?;
    write_field(out, "got", &finding.got)?;
    writeln!(out, "cause     {}{}", finding.cause, advice::for_letters(finding.right_with))?;
    if !finding.last_words.is_empty() {
        write_field(out, "stderr", &finding.last_words)?;
    }
    Ok(writeln!(out, "repeat    {repeat}")?)
}

fn write_field(out: &mut impl Write, mut label: &str, text: &str) -> std::io::Result<()> {
    let text = match text {
        "" => "(nothing)",
        "\n" => "(an empty line)",
        text => text,
    };
    // The rows of a large board tell nothing.
    let most = if text.lines().any(|line| line.len() > 200) { 3 } else { MOST_LINES };
    let more = text.lines().nth(most).map(|_| "...");
    for line in text.lines().take(most).chain(more) {
        let safe = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
        let shown: String = line
            .chars()
            .take(200)
            .map(safe)
            .chain(line.chars().nth(200).map(|_| "...".into()))
            .collect();
        writeln!(out, "{}", format!("{:<10}{shown}", std::mem::take(&mut label)).trim_end())?;
    }
    Ok(())
}
