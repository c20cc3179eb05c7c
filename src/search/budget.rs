//! What one case has left to spend, over all its searches and threads.

use super::{Cutoff, Limits};
use crate::clock::Instant;
use crate::scheduler::Scheduler;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub struct Budget<'a> {
    pub limits: &'a Limits,
    pub scheduler: &'a Scheduler,
    /// The boards that the case's finished searches have expanded.
    pub spent: u64,
    deadline: Option<Instant>,
    /// The boards expanded so far, needless ones included. It shows progress, and limits nothing.
    progress: AtomicU64,
}

impl<'a> Budget<'a> {
    /// Starts the case's clock. With no time limit, no clock is ever read.
    pub fn new(limits: &'a Limits, scheduler: &'a Scheduler) -> Self {
        let deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
        Self { limits, scheduler, spent: 0, deadline, progress: AtomicU64::new(0) }
    }

    /// Does work whose time is not the case's, such as building tables that later cases share.
    pub fn off_the_clock<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let left = self.time_left();
        let result = work();
        self.deadline = left.and_then(|left| Instant::now().checked_add(left));
        result
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn check(&self) -> Result<(), Cutoff> {
        if self.limits.is_cancelled() {
            Err(Cutoff::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Cutoff::Time)
        } else {
            Ok(())
        }
    }

    /// Returns the new total.
    pub fn add_progress(&self, expanded: u64) -> u64 {
        self.progress.fetch_add(expanded, Relaxed) + expanded
    }
}
