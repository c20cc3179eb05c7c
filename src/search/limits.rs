//! The limits that a caller puts on the work, time and memory for solving each board, and
//! cancellation.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// The work, time and memory that a case (one start and its goal) may use before its search gives
/// up. Each case gets the full limits, whatever other cases have used.
///
/// By default a search may store 1 GiB, and a search without pattern tables gives up after a
/// billion expanded boards. An unsolvable board, or one that a full table answers, needs no search
/// and uses none of these.
///
/// ```
/// use eight::{Board, Cutoff, Goal, Limits, Options, Outcome, Solver};
/// use std::time::Duration;
///
/// let start: Board = "0 20 17 24 12 6 13 21 16 7 23 15 18 8 3 5 10 11 19 14 2 22 1 9 4".parse()?;
/// let limits = Limits::new().nodes(100_000).time(Duration::from_secs(60)).memory(32 << 20);
/// let solver = Solver::new().with_limits(limits);
///
/// let report = solver.search(&start, &Goal::Last.board(start.shape()), &Options::new())?;
/// assert_eq!(report.outcome, Outcome::GaveUp(Cutoff::Nodes));
/// assert_eq!(report.effort.map(|effort| effort.expanded), Some(100_000));
/// assert!(report.at_least > Some(80));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Limits {
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) memory: usize,
    cancels: Vec<Cancel>,
}

impl Limits {
    /// Returns the default limits.
    pub fn new() -> Self {
        Self { nodes: None, time: None, memory: 1 << 30, cancels: Vec::new() }
    }

    /// Sets the maximum number of boards to expand. Whether that is enough for a board depends
    /// neither on the number of threads nor on the boards solved before it. `u64::MAX` lifts the
    /// default limit.
    pub fn nodes(self, max: u64) -> Self {
        Self { nodes: Some(max), ..self }
    }

    /// Sets the maximum time to search, which replaces the default limit on expanded boards. Time
    /// spent opening and building tables does not count.
    ///
    /// `wasm32-unknown-unknown` has no clock without the feature `browser`. There, a time limit
    /// makes every question to the solver fail with an error.
    pub fn time(self, max: Duration) -> Self {
        Self { time: Some(max), ..self }
    }

    /// Sets the maximum number of bytes in which a search may store boards. Under 64 MiB,
    /// [`Algorithm::Auto`](crate::Algorithm::Auto) also does without pattern tables.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Makes searches give up once `cancel` is cancelled. This can be called more than once, and
    /// then cancelling any one of them stops the search.
    pub fn cancelled_by(mut self, cancel: &Cancel) -> Self {
        self.cancels.push(cancel.clone());
        self
    }

    /// Whether the caller has limited the nodes or the time of each case.
    pub(crate) fn has_node_or_time_limit(&self) -> bool {
        self.nodes.is_some() || self.time.is_some()
    }

    /// Returns whether any switch given to [`cancelled_by`](Self::cancelled_by) has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.cancels.iter().any(Cancel::is_cancelled)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}

/// A switch that stops searches and table builds, from any thread. Clones share the same switch.
///
/// A call that solves many boards stops too, with an error. A call that is waiting for another call
/// to build tables stops when those are built, within a second or two.
///
/// ```
/// use eight::{Board, Cancel, Cutoff, Goal, Limits, Options, Outcome, Solver};
///
/// let start: Board = "0 20 17 24 12 6 13 21 16 7 23 15 18 8 3 5 10 11 19 14 2 22 1 9 4".parse()?;
/// let cancel = Cancel::new();
/// let solver = Solver::new().with_limits(Limits::new().cancelled_by(&cancel));
///
/// let search = std::thread::spawn(move || {
///     solver.search(&start, &Goal::Last.board(start.shape()), &Options::new())
/// });
/// cancel.cancel();
/// assert_eq!(search.join().unwrap()?.outcome, Outcome::GaveUp(Cutoff::Cancelled));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Makes a switch that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops all current and future work whose limits were given this switch by
    /// [`Limits::cancelled_by`]. This cannot be undone.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Returns whether this switch, or a clone of it, has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}
