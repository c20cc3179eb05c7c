//! The way out of each of the engine's errors, in the command's own flags.

use crate::batch::AnswerError;
use crate::judge::{CheckError, GenError};
use crate::search::Cutoff;
use crate::solver::{SolveError, SolveErrorKind};
use crate::table::{TableError, TableErrorKind};

/// An error's whole message, and then what to do about it.
pub fn explained(error: &anyhow::Error) -> String {
    let advice = error.chain().find_map(|cause| {
        let table = || cause.downcast_ref().and_then(for_table);
        solver_error(cause).and_then(for_solver).or_else(table)
    });
    match advice {
        Some(advice) => format!("{error:#}; {advice}"),
        None => format!("{error:#}"),
    }
}

pub fn for_cutoff(cutoff: Cutoff) -> String {
    let way_out = match cutoff {
        Cutoff::Nodes => "raise --max-nodes",
        Cutoff::Time => "raise --time-limit",
        Cutoff::Memory => "raise --memory-limit, or use --algorithm idastar, which stores none",
        Cutoff::Depth => "lower --weight",
        Cutoff::Moves => return "raise --max-moves, or use --algorithm auto".into(),
        Cutoff::DeadEnd => return "--algorithm auto never does".into(),
        Cutoff::Cancelled => "run it again",
    };
    format!("{way_out}, or use --algorithm rows for a quick solution that is not the shortest")
}

pub fn for_table(error: &TableError) -> Option<String> {
    match error.kind() {
        TableErrorKind::Damaged(_) => {
            Some("regenerate it with `eight table build [--size RxC] [--goal G] -o FILE`".into())
        }
        TableErrorKind::Misfit { goal, .. } => Some(format!(
            "make one that does with `eight table build --size {} --goal '{goal}' -o FILE`",
            goal.shape()
        )),
        _ => None,
    }
}

fn for_solver(error: &SolveError) -> Option<String> {
    match error.kind() {
        SolveErrorKind::Table(error) => for_table(error),
        SolveErrorKind::NoPatterns(_) => Some("use --heuristic linear-conflict".into()),
        _ => None,
    }
}

/// The solver's error inside another room's.
fn solver_error<'a>(error: &'a (dyn std::error::Error + 'static)) -> Option<&'a SolveError> {
    if let Some(AnswerError::Solver(error)) = error.downcast_ref() {
        Some(error)
    } else if let Some(CheckError::Solver(error)) = error.downcast_ref() {
        Some(error)
    } else if let Some(GenError::Solver(error)) = error.downcast_ref() {
        Some(error)
    } else {
        error.downcast_ref()
    }
}
