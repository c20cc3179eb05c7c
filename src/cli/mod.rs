//! The command line: flags, terminals and exit codes.

mod advice;
mod apply;
mod audit;
mod check;
mod compare;
mod export;
mod folder;
mod generate;
mod input;
mod interrupt;
mod judges;
mod problem;
mod resources;
mod rules;
mod search;
mod show;
mod solve;
mod status;
mod streams;
mod stress;
mod table;
mod terminal;
mod validate;
mod values;

use crate::process;
use clap::{CommandFactory, Parser, Subcommand};
use status::Status;
use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

/// Exact answers to sliding-puzzle judge problems.
///
/// With no command it solves: it reads boards and prints a shortest solution for each.
#[derive(Default, Parser)]
#[command(name = "eight", version, args_conflicts_with_subcommands = true, after_help = solve::EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Answer every case (the default command)
    #[command(after_help = solve::EXAMPLES)]
    Solve(solve::Args),
    /// Explain one board
    #[command(after_help = show::EXAMPLES)]
    Show(show::Args),
    /// Play moves on a board, or scramble a goal
    #[command(after_help = apply::EXAMPLES)]
    Apply(apply::Args),
    /// Build, verify and describe table files
    #[command(subcommand, after_help = table::EXAMPLES)]
    Table(table::Command),
    /// List the presets, and the flags that each stands for
    #[command(after_help = judges::EXAMPLES)]
    Judges(judges::Args),
    /// Make test input for a judge
    #[command(after_help = generate::EXAMPLES)]
    Gen(generate::Args),
    /// Say whether a judge could give an input, byte for byte
    #[command(after_help = validate::EXAMPLES)]
    Validate(validate::Args),
    /// Judge a program's output
    #[command(after_help = check::EXAMPLES)]
    Check(check::Args),
    /// Find the simplest board on which a program fails
    #[command(after_help = stress::EXAMPLES)]
    Stress(stress::Args),
    /// Write C++ for a judge: a solution, a checker, a validator, or a whole package
    #[command(subcommand, after_help = export::EXAMPLES)]
    Export(export::Command),
    /// Compare search algorithms and heuristics
    #[command(after_help = compare::EXAMPLES)]
    Compare(compare::Args),
    /// Test a heuristic on every solvable board
    #[command(after_help = audit::EXAMPLES)]
    Audit(audit::Args),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  eight completions bash > ~/.local/share/bash-completion/completions/eight"
    )]
    Completions { shell: clap_complete::Shell },
}

/// The body of the `eight` executable. It is no part of the library's interface.
pub fn run() -> ExitCode {
    let words: Vec<OsString> = std::env::args_os().collect();
    let first = &*words.get(1).map(|word| word.to_string_lossy().into_owned()).unwrap_or_default();
    if first == process::SUPERVISE && words.len() > 2 {
        return process::supervise(&words[2..]).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let words = if first == "check" { check::with_foreign_words_last(words) } else { words };
    let cli = match parse(first, &words) {
        Ok(cli) => cli,
        // To a judge, the usual status 2 would be a verdict on the contestant.
        Err(error) if error.use_stderr() && first == "check" => {
            terminal::say(format_args!("FAIL {error}"));
            return check::FAIL.into();
        }
        Err(error) => error.exit(),
    };
    interrupt::report_lost_table(if first == "check" { check::FAIL.0 } else { Status::FAULT.0 });
    let result = match cli.command.unwrap_or(Command::Solve(cli.solve)) {
        Command::Solve(args) => solve::run(args),
        Command::Show(args) => show::run(args),
        Command::Table(command) => table::run(command),
        Command::Apply(args) => apply::run(args),
        Command::Judges(args) => judges::run(args),
        Command::Gen(args) => generate::run(args),
        Command::Validate(args) => validate::run(args),
        Command::Check(args) => Ok(check::run(args)),
        Command::Stress(args) => stress::run(args),
        Command::Export(command) => export::run(command),
        Command::Compare(args) => compare::run(args),
        Command::Audit(args) => audit::run(args),
        Command::Completions { shell } => completions(shell),
    };
    terminal::clear_progress();
    result.unwrap_or_else(status::report).into()
}

/// Building the parser for every command takes a tenth of a one-board run, so solving does without.
fn parse(first: &str, words: &[OsString]) -> Result<Cli, clap::Error> {
    if words.len() < 2 {
        return Ok(Cli::default());
    }
    let names_command = first == "help" || Command::has_subcommand(first);
    let solve = (!names_command).then(|| solve::Args::try_parse_from(words)).and_then(Result::ok);
    solve.map_or_else(|| Cli::try_parse_from(words), |solve| Ok(Cli { command: None, solve }))
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<Status> {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "eight", &mut script);
    terminal::Output.write_all(&script)?;
    Ok(Status::DONE)
}
