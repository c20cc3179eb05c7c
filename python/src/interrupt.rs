//! Runs long work with Python's global interpreter lock released, and lets Ctrl-C end it.

use pyo3::prelude::*;
use std::sync::mpsc::{self, RecvTimeoutError::Timeout};
use std::time::Duration;
use std::{panic, thread};

/// The time between checks for signals, and so the longest that Ctrl-C goes unnoticed.
pub const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(50);
/// The stack size of the worker thread. IDA* is recursive, so the worker gets as much stack as a
/// main thread has on Linux.
const STACK_BYTES: usize = 8 << 20;

/// A switch that stops calls on other threads, where Ctrl-C does not reach.
///
/// Pass it to those calls as `cancel=`. Once it is cancelled, they end as they do at a time limit.
/// Leaving a `with` block cancels it, so this pool stops at Ctrl-C:
///
///     with ThreadPoolExecutor() as pool, eight.Cancel() as stop:
///         solutions = list(pool.map(partial(eight.solve, cancel=stop), boards))
#[pyclass(frozen, module = "eight")]
pub struct Cancel(pub eight::Cancel);

#[pymethods]
impl Cancel {
    #[new]
    fn new() -> Self {
        Self(eight::Cancel::new())
    }

    /// Stop every call that has this switch, now or later. This cannot be undone.
    fn cancel(&self) {
        self.0.cancel();
    }

    /// Whether the switch has been cancelled.
    #[getter]
    fn cancelled(&self) -> bool {
        self.0.is_cancelled()
    }

    fn __enter__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (*_error))]
    fn __exit__(&self, _error: &Bound<PyAny>) {
        self.cancel();
    }
}

/// Runs `work` on a new thread, while the calling thread waits and checks for signals.
///
/// Python handles signals only on its main thread, and only when that thread checks for them. If a
/// handler raises an exception, as the one for Ctrl-C does, this function triggers `cancel`. It
/// then waits for the work to stop, and returns the exception.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    cancel: &eight::Cancel,
    mut work: impl FnMut() -> T + Send,
) -> PyResult<T> {
    // Nothing is sent on this channel. The worker drops `alive` when it ends, which wakes `ended`.
    let (alive, mut ended) = mpsc::channel::<()>();
    let watched = thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
            let _alive = alive;
            work()
        });
        let worker = worker.ok()?;
        let mut signals = Ok(());
        let is_running = |ended: &mut mpsc::Receiver<()>| {
            py.detach(move || ended.recv_timeout(SIGNAL_CHECK_INTERVAL)) == Err(Timeout)
        };
        while is_running(&mut ended) {
            signals = signals.and_then(|()| py.check_signals()).inspect_err(|_| cancel.cancel());
        }
        let result = worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
        Some(signals.map(|()| result))
    });
    // If no thread could be started, do the work here. Ctrl-C then takes effect only afterwards.
    watched.unwrap_or_else(|| Ok(py.detach(work)))
}
