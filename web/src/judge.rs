//! Answers a judge's input, and checks a program's output for that input.

use crate::Result;
use crate::puzzle::Puzzle;
use crate::solver::{Progress, report_progress, solver};
use eight::Limits;
use eight::judge::{AnswerError, CheckError, InputError, Preset, Problem, ProblemBuilder, Verdict};
use serde::Serialize;
use std::io::{self, Write};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A preset, as the page lists it.
#[derive(Serialize, Tsify)]
pub struct Listed {
    name: &'static str,
    title: &'static str,
}

/// Returns the name and the title of every preset.
#[wasm_bindgen]
pub fn presets() -> Result<Vec<Ts<Listed>>> {
    let listed = |preset: &'static Preset| Listed { name: preset.name(), title: preset.title() };
    Preset::all().iter().map(|preset| Ok(listed(preset).into_ts()?)).collect()
}

/// What the reader says of one line of an input: a note on what it skipped, or an error.
#[derive(Serialize, Tsify)]
pub struct Remark {
    line: u64,
    /// The message, without any advice to change a setting that the page lacks.
    message: String,
}

impl From<&InputError> for Remark {
    fn from(error: &InputError) -> Self {
        Self { line: error.line(), message: format!("{error:#}") }
    }
}

/// Returns the problem that a problem file describes. An empty file gives the `eight` command's
/// default problem.
fn problem(file: &str) -> Result<Problem> {
    let settings = ProblemBuilder::from_toml(file);
    Ok(settings.map_err(|error| JsError::new(&format!("in the problem file, {error}")))?.build()?)
}

/// A writer that sends its text to the progress listener. Each write holds whole answers, so no
/// UTF-8 character is split between two writes.
struct Output;

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        report_progress(&Progress::Output { text: String::from_utf8_lossy(bytes).into() });
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// How the answering of an input ended.
#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Answered {
    /// The number of cases on which the search gave up.
    gave_up: u64,
    notes: Vec<Remark>,
    /// The bad line that stopped it, if there was one.
    error: Option<Remark>,
}

/// Answers every case of `input` by a problem file. The answers go to the progress listener as they
/// are found.
#[wasm_bindgen]
pub fn answer(file: &str, input: &str) -> Result<Ts<Answered>> {
    let answered = match problem(file)?.answer(&solver(Limits::new()), input.as_bytes(), Output) {
        Ok(done) => Answered {
            gave_up: done.gave_up,
            notes: done.notes.iter().map(Remark::from).collect(),
            error: None,
        },
        Err(AnswerError::Input(error)) => {
            Answered { error: Some((&error).into()), ..Answered::default() }
        }
        Err(error) => return Err(error.into()),
    };
    Ok(answered.into_ts()?)
}

/// The verdict on a program's output.
///
/// An acceptance has the number of cases. A rejection has its cause and, where they are known, the
/// number of the case at fault, that case's boards, and the moves that the program gave. There is
/// no verdict if the input has a bad line.
#[derive(Serialize, Tsify)]
#[serde(tag = "verdict", rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub enum Checked {
    Accepted { cases: u64 },
    Rejected { cause: String, case: Option<u64>, puzzle: Option<Puzzle>, moves: Option<String> },
    BadInput { error: Remark },
}

/// Checks a program's `output` for a judge's `input`, by the rules of a problem file.
#[wasm_bindgen]
pub fn check(file: &str, input: &str, output: &str) -> Result<Ts<Checked>> {
    let verdict = problem(file)?.check(&solver(Limits::new()), input.as_bytes(), output.as_bytes());
    let checked = match verdict {
        Err(CheckError::Input(error)) => Checked::BadInput { error: (&error).into() },
        Err(error) => return Err(error.into()),
        Ok(Verdict::Accepted { cases, .. }) => Checked::Accepted { cases },
        Ok(Verdict::Rejected(rejection)) => Checked::Rejected {
            case: rejection.case.as_ref().map(|case| case.number),
            puzzle: rejection.case.as_ref().and_then(Puzzle::of),
            moves: rejection.moves.map(String::from_iter),
            cause: rejection.cause,
        },
    };
    Ok(checked.into_ts()?)
}
