//! The flags that describe a problem, and `eight problem`, which prints them as a problem file.
//! There is a flag for each key in `judge/keys.rs`.

use super::usage::Usage;
use super::values::{choices, positive};
use super::{Status, advice, terminal};
use crate::judge::keys::{KEYS, Key, Kind, Section};
use crate::judge::settings::{NO_COUNTS, Setting, SettingError};
use crate::judge::{ONLY_SLIDING, OpenProblemError, Problem, ProblemBuilder};
use crate::text::{Format, counted};

use clap::{Arg, ArgAction, ArgMatches, Command};
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

pub const EXAMPLES: &str = "\
Examples:
  eight problem --judge hdu3567 > mine.toml
  eight problem --title Snail --goal snail --format length --time-limit 1
  eight problem --judge mine.toml --size 4";

pub fn run(flags: ProblemFlags) -> anyhow::Result<Status> {
    terminal::Output.write_all(flags.resolve()?.to_toml().as_bytes())?;
    Ok(Status::DONE)
}

/// `--judge`, and the flags that override it. Every command takes them all, so that one description
/// of a problem serves everywhere.
///
/// `JUDGES` is false for a command that only solves. Its help leaves out the judge's rules, and it
/// has no flags for the judge's algorithm and limits, since flags of those names are for its own
/// search.
#[derive(Clone, Default)]
pub struct ProblemFlags<const JUDGES: bool = true> {
    /// A preset's name, or a problem file.
    pub judge: Option<PathBuf>,
    given: Vec<(&'static Key, String)>,
}

/// The name of a parser that leaves out the flags that help hides, and so is quicker to build. If
/// it fails, the full parser must be tried.
pub const BRIEF_PARSER: &str = "brief";

/// The problem's flags for a command that only solves.
pub type SolvingFlags = ProblemFlags<false>;

impl<const JUDGES: bool> ProblemFlags<JUDGES> {
    pub fn resolve(&self) -> Result<Problem, Usage> {
        self.build(self.builder()?)
    }

    /// Builds a problem that these flags have been applied to, and names the flag at fault in any
    /// error.
    pub fn build(&self, problem: ProblemBuilder) -> Result<Problem, Usage> {
        let problem =
            problem.build().map_err(|error| Usage(format!("--{}: {error}", error.key())))?;
        if ["algorithm", "heuristic", "goal-test"].iter().any(|key| self.has(key))
            && problem.algorithm.is_none()
        {
            return Err(Usage(if problem.is_variant() {
                format!("--algorithm: {ONLY_SLIDING}")
            } else {
                NO_COUNTS.into()
            }));
        }
        Ok(problem)
    }

    /// Returns the settings of `--judge`, or the defaults, overridden by the other flags.
    pub fn builder(&self) -> Result<ProblemBuilder, Usage> {
        let base = self.judge.as_ref().map(ProblemBuilder::open).transpose().map_err(unopened)?;
        self.over(base.unwrap_or_default())
    }

    /// Returns the settings of `base`, overridden by the flags other than `--judge`.
    pub fn over(&self, base: ProblemBuilder) -> Result<ProblemBuilder, Usage> {
        let settings = Vec::from_iter(self.given.iter().map(|(key, text)| Setting { key, text }));
        base.with(&settings).map_err(|SettingError { key, cause }| {
            Usage(format!("--{key}: {}", cause.worded(advice::for_hint)))
        })
    }

    /// Like [`resolve`](Self::resolve), for a command that prints its own report and so ignores the
    /// format.
    pub fn resolve_for_search(&self, command: &str) -> Result<Problem, Usage> {
        self.note_unused(command, &["format", "unsolvable", "spaced"]);
        self.build(self.builder()?.format(Format::default()))
    }

    /// Like [`resolve_for_search`](Self::resolve_for_search), for a command that studies the
    /// sliding puzzle's own searches.
    pub fn resolve_sliding(&self, command: &str) -> Result<Problem, Usage> {
        let problem = self.resolve_for_search(command)?;
        if problem.is_variant() {
            Err(Usage(format!("{command}: {ONLY_SLIDING}")))
        } else {
            Ok(problem)
        }
    }

    /// Whether the user gave none of these flags.
    pub fn is_empty(&self) -> bool {
        self.judge.is_none() && self.given.is_empty()
    }

    /// Whether the user gave the flag for this key.
    pub fn has(&self, name: &str) -> bool {
        self.given.iter().any(|(key, _)| key.name == name)
    }

    /// Prints a note naming each key in `unused` whose flag the user gave, since `command` ignores
    /// it.
    pub fn note_unused(&self, command: &str, unused: &[&str]) {
        let names = Vec::from_iter(unused.iter().copied().filter(|name| self.has(name)));
        if !names.is_empty() {
            terminal::note(format_args!("{command} has no use for --{}", names.join(" or --")));
        }
    }

    fn keys() -> impl Iterator<Item = &'static Key> {
        KEYS.iter().filter(|key| match key.section {
            Section::Package => false,
            Section::Counts | Section::Limits => JUDGES,
            _ => true,
        })
    }
}

/// The `--subtask` flag.
#[derive(Clone, Copy, clap::Args)]
pub struct SubtaskFlag {
    /// Keep the promises of this subtask, counted from 1
    #[arg(long, value_name = "N", value_parser = positive)]
    subtask: Option<NonZeroUsize>,
}

impl SubtaskFlag {
    pub fn index(self) -> Option<usize> {
        self.subtask.map(|number| number.get() - 1)
    }

    /// Returns the problem that the chosen subtask poses, or else the whole problem.
    pub fn narrow(self, problem: &Problem) -> Result<Problem, Usage> {
        let Some(index) = self.index() else { return Ok(problem.clone()) };
        let subtasks = problem.subtasks().map_err(|error| Usage(format!("--subtask: {error}")))?;
        let count = counted(subtasks.len(), "subtask");
        let chosen = subtasks.into_iter().nth(index).map(|(_, problem)| problem);
        chosen.ok_or_else(|| Usage(format!("--subtask: the problem has {count}")))
    }
}

/// Words the error for a `--judge` that gives no problem.
fn unopened(error: OpenProblemError) -> Usage {
    Usage(match &error {
        OpenProblemError::Unknown(unknown) => {
            let gap = if unknown.nearest().is_some() { " " } else { "; " };
            format!("--judge: {error}{gap}`eight judges` lists them")
        }
        _ => error.to_string(),
    })
}

/// Returns the flag for a key.
fn flag(key: &'static Key) -> Arg {
    let heading = match key.section {
        Section::About | Section::Cases | Section::Package => "Problem",
        Section::Puzzle => "Other puzzles",
        Section::Answers => "Answers",
        Section::Input => "The judge's input",
        Section::Verdict | Section::Counts => "The judge's verdict",
        Section::Files | Section::Limits => "The program's files and limits",
    };
    let flag = Arg::new(key.name).long(key.name).help_heading(heading);
    let flag = match key.help.split_once("\n\n") {
        Some((first, _)) => flag.help(first).long_help(key.help),
        None => flag.help(key.help),
    };
    match key.kind {
        Kind::Switch => flag.action(ArgAction::SetTrue),
        Kind::Number(value) => flag.value_name(value),
        Kind::Text(value) => flag.value_name(value).allow_hyphen_values(true),
        Kind::List(value) => {
            flag.value_name(value).allow_hyphen_values(true).action(ArgAction::Append)
        }
        Kind::Choice(value, names) => flag
            .value_name(value)
            .value_parser(choices(names()))
            .ignore_case(key.section == Section::Counts),
    }
}

impl<const JUDGES: bool> clap::Args for ProblemFlags<JUDGES> {
    fn augment_args(command: Command) -> Command {
        let judge = Arg::new("judge")
            .long("judge")
            .value_name("NAME")
            .value_parser(clap::value_parser!(PathBuf))
            .help_heading("Problem")
            .help("A preset from `eight judges`, or a .toml file")
            .long_help(
                "A preset from `eight judges`, or a .toml file\n\n\
                Either one describes the whole problem, and any other flag overrides it. \
                `eight problem` writes such a file.",
            );
        let no_spaced = Arg::new("no-spaced")
            .long("no-spaced")
            .action(ArgAction::SetTrue)
            .overrides_with("spaced")
            .help_heading("Answers")
            .help("Put no empty line between answers");
        let is_shown = |key: &Key| {
            JUDGES || matches!(key.section, Section::Cases | Section::Puzzle | Section::Answers)
        };
        let is_brief = command.get_name() == BRIEF_PARSER;
        let keys = Self::keys().filter(|key| is_shown(key) || !is_brief);
        command.arg(judge).args(keys.map(|key| flag(key).hide(!is_shown(key)))).arg(no_spaced)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const JUDGES: bool> clap::FromArgMatches for ProblemFlags<JUDGES> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let value = |key: &'static Key| match key.kind {
            _ if !matches.ids().any(|id| id == key.name) => None,
            Kind::Switch if matches.get_flag(key.name) => Some((key, "true".into())),
            Kind::Switch if key.name == "spaced" && matches.get_flag("no-spaced") => {
                Some((key, "false".into()))
            }
            Kind::Switch => None,
            _ => {
                let texts = matches.get_many::<String>(key.name)?.map(String::as_str);
                Some((key, Vec::from_iter(texts).join("\n")))
            }
        };
        let given = Self::keys().filter_map(value).collect();
        Ok(Self { judge: matches.get_one("judge").cloned(), given })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
