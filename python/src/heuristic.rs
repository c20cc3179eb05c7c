//! Converts the `heuristic` argument, which is the name of a built-in heuristic or a Python
//! function.
//!
//! Rust never calls the Python function. The search runs on another thread, and sends each board
//! over a channel. A Python loop, `guided` in `_heuristics.py`, sends the estimate back:
//!
//! ```text
//! search thread              caller's thread, in Python
//! ask(board)  -- board -->   board = questions.next()
//!  (waits)                   estimate = heuristic(board)
//! returns   <-- estimate --  questions.answer(estimate)
//! ```
//!
//! A batched function gets an array of boards in the same way, and returns an array.
//!
//! The function therefore runs on the caller's thread, with no Rust frames on the stack.
//! Exceptions, Ctrl-C, deep recursion and the end of a daemon thread all behave as in any other
//! Python code.

use crate::array::array_of_boards;
use crate::error::invalid;
use crate::interrupt::SIGNAL_CHECK_INTERVAL;
use eight::{Board, Cancel, Heuristic};
use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use std::fmt::Debug;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The maximum number of times that a thread polls a channel and yields before it blocks. Waking a
/// blocked thread takes longer than computing most estimates.
const MAX_YIELDS: usize = 300;

/// The `heuristic` argument: the name of a built-in heuristic, or the channels to a Python
/// function.
#[derive(FromPyObject)]
pub enum HeuristicArg {
    Named(String),
    Function(Py<Questions>),
}

impl HeuristicArg {
    /// Returns the heuristic for the solver to use.
    pub fn heuristic(self) -> PyResult<Heuristic> {
        Ok(match self {
            Self::Named(name) => name.parse().map_err(invalid)?,
            Self::Function(questions) if questions.get().is_batched => {
                Heuristic::batched(move |boards, _, estimates| {
                    questions.get().ask(boards, estimates)
                })
            }
            Self::Function(questions) => Heuristic::real(move |board, _| {
                let mut estimate = [0.0];
                questions.get().ask(std::slice::from_ref(board), &mut estimate);
                estimate[0]
            }),
        })
    }

    /// Returns the cancellation token for work that uses this heuristic. If a Python function
    /// raises an exception, its channels are closed, which cancels the token.
    pub fn cancel(&self) -> Cancel {
        match self {
            Self::Named(_) => Cancel::new(),
            Self::Function(questions) => questions.get().closed.clone(),
        }
    }
}

/// The two channels between a search and a Python heuristic. Boards go to Python, and estimates
/// come back.
#[pyclass(frozen, module = "eight._engine")]
pub struct Questions {
    /// Whether the function takes an array of boards, and not one board.
    is_batched: bool,
    boards: Stream<Vec<Board>>,
    estimates: Stream<Vec<f64>>,
    /// Set by `close`. It is also the search's cancellation token.
    closed: Cancel,
}

/// Both ends of a channel. Sending `None` tells the receiver that the stream has ended.
struct Stream<T>(Sender<Option<T>>, Mutex<Receiver<Option<T>>>);

impl<T> Stream<T> {
    fn new() -> Self {
        let (sender, receiver) = channel();
        Self(sender, receiver.into())
    }

    fn send(&self, item: Option<T>) {
        self.0.send(item).expect("the receiver lives as long");
    }

    fn receiver(&self) -> MutexGuard<'_, Receiver<Option<T>>> {
        self.1.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Polls a channel up to `MAX_YIELDS` times without blocking. Returns `None` if nothing arrives.
fn poll_briefly<T>(receiver: &Receiver<T>) -> Option<T> {
    (0..MAX_YIELDS).find_map(|_| receiver.try_recv().inspect_err(|_| std::thread::yield_now()).ok())
}

impl Questions {
    /// Sends boards to Python, and waits for their estimates. Once the channels are closed, it
    /// leaves `out` as it is.
    ///
    /// The solver's threads call this. They take turns, because each holds the lock on the receiver
    /// until its own estimates arrive.
    fn ask(&self, boards: &[Board], out: &mut [f64]) {
        let estimates = self.estimates.receiver();
        if self.closed.is_cancelled() {
            return;
        }
        self.boards.send(Some(boards.into()));
        let answer = poll_briefly(&estimates).or_else(|| estimates.recv().ok()).flatten();
        out.iter_mut().zip(answer.unwrap_or_default()).for_each(|(out, estimate)| *out = estimate);
    }
}

#[pymethods]
impl Questions {
    #[new]
    fn new(is_batched: bool) -> Self {
        Self { is_batched, boards: Stream::new(), estimates: Stream::new(), closed: Cancel::new() }
    }

    /// Waits for the function's next argument: a board as a tuple, or an array of boards. Returns
    /// `None` once the channels are closed. A long wait releases the interpreter lock, and can be
    /// ended by Ctrl-C.
    fn next<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let mut next = poll_briefly(&self.boards.receiver());
        while next.is_none() {
            py.check_signals()?;
            next = py.detach(|| self.boards.receiver().recv_timeout(SIGNAL_CHECK_INTERVAL).ok());
        }
        let Some(boards) = next.flatten() else { return Ok(None) };
        Ok(Some(if self.is_batched {
            let cells = boards.iter().flat_map(Board::cells).copied().collect();
            array_of_boards(py, cells, boards[0].shape())?
        } else {
            PyTuple::new(py, boards[0].cells())?.into_any()
        }))
    }

    /// Sends what the function returned for the argument that `next` last gave. That is a number,
    /// or an array with one for each board. Every number must be finite.
    fn answer(&self, returned: &Bound<PyAny>) -> PyResult<()> {
        let message =
            |found: &dyn Debug| format!("the heuristic must give a finite number, not {found:?}");
        let estimates = if self.is_batched {
            returned.extract::<PyReadonlyArray1<f64>>()?.as_array().to_vec()
        } else {
            vec![returned.extract().map_err(|_| PyTypeError::new_err(message(returned)))?]
        };
        if let Some(bad) = estimates.iter().find(|estimate| !estimate.is_finite()) {
            return Err(invalid(message(bad)));
        }
        self.estimates.send(Some(estimates));
        Ok(())
    }

    /// Cancels the search, and wakes any thread that waits on either channel.
    fn close(&self) {
        self.closed.cancel();
        self.boards.send(None);
        self.estimates.send(None);
    }
}
