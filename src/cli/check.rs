//! `eight check`, as a testlib checker or an ICPC output validator.

use super::input::Input;
use super::problem::{self, ColumnsFlag, ProblemFlags};
use super::resources::ResourceFlags;
use super::rules::OutputRules;
use super::{Status, advice, terminal};
use crate::judge::{CheckError, Checker, Problem, Rejection, Verdict};
use crate::text::{brief, counted};
use anyhow::{Context, bail};
use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

pub const EXAMPLES: &str = "\
Examples:
  eight check --judge hdu1043 01.in mine.out
  ./solution < 01.in | eight check 01.in - --each --lenient
  eight check --icpc 01.in 01.ans feedback < mine.out";

/// The checker itself could not do its work, in either convention.
pub const FAIL: Status = Status(3);

/// testlib's outcomes, by status: how its message starts, and its name in a report in XML.
const OUTCOMES: [(&str, &str); 4] = [
    ("ok", "accepted"),
    ("wrong answer", "wrong-answer"),
    ("wrong output format", "presentation-error"),
    ("FAIL", "fail"),
];

#[derive(clap::Args)]
pub struct Args {
    /// The cases
    input: PathBuf,
    /// The answers to judge, or - for standard input; with --icpc, the jury's answers, which are not read
    output: PathBuf,
    /// The jury's answers, which are not read; with --icpc, the feedback folder
    #[arg(required_if_eq("icpc", "true"))]
    answer: Option<PathBuf>,
    /// A file for the message, and then -appes to have it in XML; with --icpc, anything, which is ignored
    #[arg(value_name = "REPORT")]
    further: Vec<OsString>,
    /// Act as an ICPC output validator: INPUT ANSWER FEEDBACK_DIR, with the output on standard input
    #[arg(long)]
    icpc: bool,
    /// Go on after a fault, and print a line of JSON for every case
    #[arg(long)]
    each: bool,
    /// Take moves in any spelling: letters, words or runs, in any case, with or without separators
    #[arg(long)]
    lenient: bool,
    /// Ignored; Polygon passes it to testlib's checkers
    #[arg(long, value_name = "NAME")]
    testset: Option<OsString>,
    /// Ignored, like --testset
    #[arg(long, value_name = "NAME")]
    group: Option<OsString>,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    columns: ColumnsFlag,
    #[command(flatten)]
    rules: OutputRules,
    #[command(flatten)]
    resources: ResourceFlags,
}

/// After the three files, a judge may pass words that look like flags and are none of ours, such as
/// `-appes`. This puts the files and those words behind a `--`, where the parser takes them as they are.
pub fn with_foreign_words_last(words: Vec<OsString>) -> Vec<OsString> {
    let command = <Args as clap::Args>::augment_args(clap::Command::new("check"));
    let mut words = words.into_iter();
    let (mut flags, mut others) = (Vec::from_iter(words.by_ref().take(2)), vec!["--".into()]);
    while let Some(word) = words.next().filter(|word| word != "--") {
        let text = word.to_string_lossy();
        let name = text.strip_prefix("--").and_then(|flag| flag.split('=').next());
        let flag = command.get_arguments().find(|flag| name.is_some() && flag.get_long() == name);
        let has_value =
            flag.is_some_and(|it| it.get_action().takes_values() && !text.contains('='));
        let is_early = others.len() <= 3 && text.starts_with('-') && text != "-";
        if flag.is_some() || is_early || text == "--help" {
            flags.extend([word].into_iter().chain(words.by_ref().take(has_value.into())));
        } else {
            others.push(word);
        }
    }
    flags.into_iter().chain(others).chain(words).collect()
}

/// A file that gets the message too.
enum Report {
    Feedback(PathBuf),
    Plain(PathBuf),
    Xml(PathBuf),
}

pub fn run(args: Args) -> Status {
    // Judges read the verdict from the very start of standard error.
    terminal::hold_notes();
    let is_icpc = args.icpc;
    let failure = |error| (FAIL, advice::explained(&error));
    let judged = report(&args).and_then(|report| {
        let (status, message) = verdict(args).unwrap_or_else(failure);
        report.map(|report| report.write(status, &message)).transpose()?;
        Ok((status, message))
    });
    let (status, message) = judged.unwrap_or_else(failure);
    terminal::say(format_args!("{} {message}", OUTCOMES[usize::from(status.0)].0));
    if is_icpc && status != FAIL { status.for_icpc() } else { status }
}

fn report(args: &Args) -> anyhow::Result<Option<Report>> {
    let is_flag = |word: &OsString| word.as_encoded_bytes().starts_with(b"-");
    Ok(match &args.further[..] {
        _ if args.icpc => {
            args.answer.as_ref().map(|it| Report::Feedback(it.join("judgemessage.txt")))
        }
        [] => None,
        [path] if !is_flag(path) => Some(Report::Plain(path.into())),
        [path, xml] if !is_flag(path) && xml.eq_ignore_ascii_case("-appes") => {
            Some(Report::Xml(path.into()))
        }
        words => {
            let word = words.iter().find(|word| is_flag(word)).unwrap_or_else(|| &words[1]);
            bail!("unexpected argument {word:?}; after ANSWER come only a report file and -appes")
        }
    })
}

impl Report {
    fn write(self, status: Status, message: &str) -> anyhow::Result<()> {
        let (prefix, outcome) = OUTCOMES[usize::from(status.0)];
        let (path, text) = match self {
            Self::Feedback(path) => (path, format!("{prefix} {message}\n")),
            Self::Plain(path) => (path, format!("{message}\n")),
            Self::Xml(path) => {
                let message = terminal::printable(message).replace('&', "&amp;");
                let message = message.replace('<', "&lt;").replace('>', "&gt;");
                let head = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
                (path, format!("{head}<result outcome = \"{outcome}\">{message}</result>\n"))
            }
        };
        std::fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))
    }
}

/// testlib's status, and its message.
fn verdict(args: Args) -> anyhow::Result<(Status, String)> {
    let mut problem = args.problem.builder()?;
    args.columns.apply(&mut problem);
    args.rules.apply(&mut problem);
    let (problem, solver) = (problem::build(problem)?, args.resources.solver()?);
    let checker = Checker::new(&problem, &solver).lenient(args.lenient);
    let input = Input::open(&args.input)?;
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
        Verdict::Rejected(rejection) => {
            (Status(if rejection.is_well_formed { 1 } else { 2 }), message(*rejection, &problem))
        }
    })
}

/// The verdict stands even if nobody is there to read the lines.
fn check_each(
    checker: &Checker,
    input: Input,
    output: Input,
) -> io::Result<Result<Verdict, CheckError>> {
    let mut out = Ok(BufWriter::new(terminal::Output));
    let marked = checker.check_each(input, output, |mark| {
        if let Ok(lines) = &mut out {
            let line = serde_json::to_string(&checker.details(&mark)).expect("it is plain data");
            writeln!(lines, "{line}").unwrap_or_else(|error| out = Err(error));
        }
    });
    match out.and_then(|mut lines| lines.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error),
        _ => Ok(marked.map(|marked| marked.verdict)),
    }
}

fn message(rejection: Rejection, problem: &Problem) -> String {
    let names = &problem.syntax.alphabet;
    let place = rejection.case.map(|case| {
        let goal = problem.has_goal_per_case().then(|| format!(" to {}", brief(&case.goal, names)));
        format!(
            "case {} ({}{}): ",
            case.number,
            brief(&case.start, names),
            goal.unwrap_or_default()
        )
    });
    place.unwrap_or_default() + &rejection.cause + &advice::for_letters(rejection.right_with)
}
