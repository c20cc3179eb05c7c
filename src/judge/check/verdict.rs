//! The verdict on a program's output. `check`, `stress` and the library all report through it.

use crate::puzzle::{Goal, Move};
use crate::text::{Case, Letters};

/// What a judge says of an output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every answer is right.
    #[non_exhaustive]
    Accepted {
        /// The number of cases that were answered.
        cases: u64,
    },
    /// The output has a fault. The rejection describes the first one.
    Rejected(Box<Rejection>),
}

/// Why an output is not accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rejection {
    /// The kind of fault.
    pub fault: Fault,
    /// The case whose answer is at fault. It is `None` if the fault is in no one answer, as with
    /// extra text after the last answer, or a crash.
    pub case: Option<Case>,
    /// The part of the output that is at fault.
    pub got: String,
    /// What is wrong with the answer, for a person to read.
    pub cause: String,
    /// Whose moves the letters would have to name for the answer to be right, if that mends it. It
    /// is `Letters::Tile` if the program wrote the tile's moves where the blank's were asked for.
    pub right_with: Option<Letters>,
    /// A goal other than the problem's, such as `Goal::Snail`, for which the answer would be right.
    pub right_goal: Option<Goal>,
    /// The blank's moves that the answer lists, legal or not. If it lists tiles or boards, these
    /// are the moves before the first step that is not a legal slide. It is `None` if the answer
    /// has no path.
    pub moves: Option<Vec<Move>>,
}

/// The kind of a rejection. The last four come from running a program, and not from its output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Fault {
    /// The answer has the right form, but says something false.
    Wrong,
    /// The answer does not follow the format.
    Malformed,
    /// The empty line that must come before the answer is not there.
    Unspaced,
    /// The output has no answer for the case.
    Missing,
    /// Every case has its answer, and more text follows.
    Surplus,
    /// The program ended with a status other than 0, or by a signal.
    Crash,
    /// The program ran for longer than its time limit.
    TimeLimit,
    /// The program used more memory than its limit.
    MemoryLimit,
    /// The program wrote too much to standard output or standard error.
    OutputLimit,
}

impl Rejection {
    /// Makes a rejection that names no case. The caller fills in whatever else it knows.
    pub(crate) fn new(fault: Fault, got: &str, cause: String) -> Self {
        Self {
            fault,
            case: None,
            got: got.into(),
            cause,
            right_with: None,
            right_goal: None,
            moves: None,
        }
    }
}

impl Fault {
    /// The `verdict` for this fault in the JSON of `check --each` and `stress --json`. The latter
    /// reports a missing answer as `malformed`.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Wrong => "wrong",
            Self::Malformed | Self::Unspaced | Self::Surplus => "malformed",
            Self::Missing => "missing",
            Self::Crash => "crash",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
        }
    }
}
