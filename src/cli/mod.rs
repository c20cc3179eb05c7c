//! The command line: flags, terminals and exit codes.

mod choice;
mod input;
mod judges;
mod problem;
mod resources;
mod show;
mod solve;
mod status;
mod table;
mod terminal;

use clap::{CommandFactory, Parser, Subcommand};
use status::Status;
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
    /// Build, verify and describe table files
    #[command(subcommand, after_help = table::EXAMPLES)]
    Table(table::Command),
    /// List the presets, and the flags that each stands for
    #[command(after_help = "Example:\n  eight judges | grep hdu")]
    Judges,
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  eight completions bash > ~/.local/share/bash-completion/completions/eight"
    )]
    Completions { shell: clap_complete::Shell },
}

/// The body of the `eight` executable. It is no part of the library's interface.
pub fn run() -> ExitCode {
    // A judge passes no arguments, and need not wait for the parser to be built.
    let cli = if std::env::args_os().len() <= 1 { Cli::default() } else { Cli::parse() };
    let result = match cli.command.unwrap_or(Command::Solve(cli.solve)) {
        Command::Solve(args) => solve::run(args),
        Command::Show(args) => show::run(args),
        Command::Table(command) => table::run(command),
        Command::Judges => judges::run(),
        Command::Completions { shell } => completions(shell),
    };
    terminal::clear_progress();
    result.unwrap_or_else(status::report).into()
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<Status> {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "eight", &mut script);
    terminal::Output.write_all(&script)?;
    Ok(Status::DONE)
}
