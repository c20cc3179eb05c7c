//! The short help, the manual pages, and the message for a command that does not exist.
//!
//! Each flag is defined once, by its doc comment: the first paragraph is its line in `-h`, and the
//! rest appears in `--help` and the manual. This file only chooses which flags `-h` shows.

use super::terminal;
use anyhow::Context;
use clap::Command;
use std::io::Write;
use std::path::Path;

/// The flags that `-h` shows for each command. A command that is not listed shows all its flags.
const COMMON_FLAGS: &[(&str, &str)] = &[
    ("eight", "judge size goal format unsolvable algorithm"),
    ("solve", "judge size goal header format unsolvable order algorithm time-limit"),
    ("show", "all svg judge size goal"),
    ("apply", "judge size letters blank tiles"),
    ("build", "output judge size goal threads"),
    ("problem", "judge title size goal header format unsolvable time-limit"),
    ("gen", "n seed distance solvable suite judge size goal format unsolvable"),
    ("validate", "icpc judge size header layout cases-per-run"),
    ("check", "each judge size format accept"),
    ("stress", "tests n keep-going save judge size goal format"),
    ("solution", "plain judge size goal header format unsolvable"),
    ("checker", "icpc judge size goal format unsolvable accept"),
    ("validator", "icpc judge size header layout cases-per-run"),
    ("package", "for seed judge size goal format unsolvable"),
    ("compare", "algorithm heuristic by-depth per-depth sample csv svg size goal"),
    ("audit", "heuristic timeout size goal"),
];

/// The end of `eight -h`. It groups the commands, since a line for each would not fit one screen.
const COMMANDS_IN_BRIEF: &str = "\
An answer lists the blank's moves: u (up), d (down), l (left), r (right).

Commands (each has -h; `eight --help` has every flag, and examples):
  Look at a board   show, apply
  Test a program    stress, check, judges
  Set a problem     problem, gen, validate, export
  Study search      compare, audit
  Others            solve, table, completions, man";

/// Cuts the help of `eight` and of every command down to one screen of 80 by 24.
pub fn shortened(eight: Command) -> Command {
    with_common_flags(eight)
        .mut_subcommands(|command| command.hide(true))
        .mut_args(|arg| if arg.is_positional() { arg.hide_short_help(true) } else { arg })
        .after_help(COMMANDS_IN_BRIEF)
}

/// Hides the flags that `COMMON_FLAGS` does not list, in a command and all its subcommands. It also
/// hides the lines for `-h` and `--version`.
fn with_common_flags(command: Command) -> Command {
    let common = COMMON_FLAGS.iter().find(|(name, _)| *name == command.get_name());
    let is_shown = |arg: &clap::Arg| {
        let name = arg.get_long().map(String::from).or(arg.get_short().map(String::from));
        name.zip(common).is_none_or(|(name, (_, flags))| flags.split(' ').any(|it| it == name))
    };
    command
        .mut_args(|arg| {
            let is_hidden = !is_shown(&arg);
            let has_values = arg.get_action().takes_values();
            arg.hide_short_help(is_hidden).hide_possible_values(has_values)
        })
        // This footer takes the place of the line for `-h` itself.
        .after_help("--help has the rest, and examples.")
        .disable_help_flag(true)
        .disable_version_flag(true)
        .arg(clap::Arg::new("help").short('h').action(clap::ArgAction::HelpShort).hide(true))
        .mut_subcommands(with_common_flags)
}

/// Prints the manual page of `eight`, or writes that and a page for each command into a folder.
pub fn write_manual(eight: Command, folder: Option<&Path>) -> anyhow::Result<()> {
    let Some(folder) = folder else {
        let mut page = Vec::new();
        clap_mangen::Man::new(eight.disable_help_subcommand(true)).render(&mut page)?;
        return Ok(terminal::Output.write_all(&page)?);
    };
    std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(eight, folder))
        .with_context(|| format!("cannot write in {}", folder.display()))
}

/// The message for a word that names no file, and so was probably meant as a command.
pub fn no_such_command(eight: &Command, word: &str) -> String {
    let names = Vec::from_iter(eight.get_subcommands().map(Command::get_name));
    let is_near = |name: &&&str| strsim::jaro_winkler(&word.to_lowercase(), name) > 0.85;
    let guess = match names.iter().find(is_near) {
        _ if names.contains(&word) => {
            return format!("a command comes before its flags: `eight {word} ...`");
        }
        Some(name) => format!("; did you mean `eight {name}`?"),
        None => ".".into(),
    };
    format!("{word}: No such command or file{guess}\nThe commands are {}.", names.join(", "))
}
