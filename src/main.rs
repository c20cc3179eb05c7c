//! The `eight` command.

fn main() -> std::process::ExitCode {
    eight::run_command_line()
}
