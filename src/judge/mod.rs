//! Problems as online judges pose them. This module answers a problem's input, and gives verdicts
//! on other programs' answers. It needs the feature `judge`.
//!
//! The central type is `Problem`. Take one from a `Preset`, which is a known judge's problem, or
//! describe your own with a `ProblemBuilder`, which can also read a problem file.
//!
//! ```
//! use eight::Solver;
//! use eight::judge::Preset;
//!
//! let (input, mut output) = ("1\n23415X768\n12345678X\n", Vec::new());
//! Preset::named("hdu3567")?.problem().answer(&Solver::new(), input.as_bytes(), &mut output)?;
//! assert_eq!(output, b"Case 1: 19\ndlurullddrurdllurdr\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// `problem.rs` has `Problem`, which `builder.rs` makes. `promises.rs` and `rules.rs` have what a
// judge promises and accepts, and `check/` judges an output. `solving.rs` solves single cases.
// `variant.rs` has the settings of puzzles other than the sliding one.
//
// A problem can also be given as keys and values, such as `size` and `3x3`. `keys.rs` defines the
// keys, `values.rs` parses their values, and `settings.rs` applies them to a builder. They come
// from the command's flags, from a problem file (`file.rs` and `entries.rs`), or from `preset.rs`.
mod builder;
mod check;
mod entries;
mod file;
pub(crate) mod keys;
mod preset;
mod problem;
mod promises;
mod rules;
pub(crate) mod settings;
mod solving;
pub(crate) mod values;
mod variant;

pub use crate::batch::AnswerError;
pub use crate::text::{
    Case, Columns, Format, GoalSource, Header, InputError, Letters, MoveNames, Template,
};
pub use builder::{ProblemBuilder, ProblemError};
pub(crate) use check::Checker;
pub use check::{CheckError, Details, Fault, Rejection, Verdict};
pub use file::OpenProblemError;
pub use preset::{Preset, UnknownPreset};
pub use problem::{Answered, Problem};
pub use rules::Accept;
pub(crate) use rules::Spacing;
pub use solving::Solution;
#[cfg(feature = "cli")]
pub(crate) use {
    promises::{Promises, Subtask},
    rules::{Form, System},
    variant::ONLY_SLIDING,
};
