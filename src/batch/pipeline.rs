//! Runs three stages on several threads: take in turn, work at once, deliver in order.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard};
use std::thread;

/// Bytes of finished work that may wait for their turn before threads stop taking more.
const BACKLOG: usize = 400 << 10;

pub trait Stages: Sync {
    type Input: Default;
    type Output: Default + Send;

    /// Whether this input is a sign that more threads would pay for themselves.
    fn is_heavy(&self, input: &Self::Input) -> bool;
    /// Empties `input` into `output`, and returns the bytes that this holds.
    fn work(&self, input: &mut Self::Input, output: &mut Self::Output) -> usize;
}

struct Queue<O, D, E> {
    next_ticket: u64,
    finished: BTreeMap<u64, (O, usize)>,
    backlog: usize,
    spare: Vec<O>,
    /// `None` while some thread is delivering.
    deliver: Option<D>,
    error: Option<E>,
}

struct Pipeline<'a, S: Stages, T, D, E> {
    stages: &'a S,
    /// With the number of inputs taken.
    take: Mutex<(T, u64)>,
    queue: Mutex<Queue<S::Output, D, E>>,
    delivered: Condvar,
}

/// `take` returns false when nothing is left. The first error of `deliver` ends the run.
pub fn run<S: Stages, E: Send>(
    stages: &S,
    threads: impl Fn() -> usize,
    take: impl FnMut(&mut S::Input) -> bool + Send,
    deliver: impl FnMut(&mut S::Output) -> Result<(), E> + Send,
) -> Result<(), E> {
    let queue = Queue {
        next_ticket: 0,
        finished: BTreeMap::new(),
        backlog: 0,
        spare: Vec::new(),
        deliver: Some(deliver),
        error: None,
    };
    let pipeline = Pipeline {
        stages,
        take: Mutex::new((take, 0)),
        queue: Mutex::new(queue),
        delivered: Condvar::new(),
    };
    thread::scope(|scope| {
        let mut helpers_started = false;
        pipeline.serve(|input| {
            if stages.is_heavy(input) && !std::mem::replace(&mut helpers_started, true) {
                for _ in 1..threads() {
                    // If the system has no thread to give, the others do its share.
                    thread::Builder::new().spawn_scoped(scope, || pipeline.serve(|_| ())).ok();
                }
            }
        });
    });
    lock(&pipeline.queue).error.take().map_or(Ok(()), Err)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no stage panics")
}

impl<S, T, D, E> Pipeline<'_, S, T, D, E>
where
    S: Stages,
    T: FnMut(&mut S::Input) -> bool,
    D: FnMut(&mut S::Output) -> Result<(), E>,
{
    fn serve(&self, mut on_input: impl FnMut(&S::Input)) {
        let (mut input, mut output) = Default::default();
        while let Some(ticket) = self.take(&mut input) {
            on_input(&input);
            let size = self.stages.work(&mut input, &mut output);
            match self.hand_in(ticket, output, size) {
                Some(spare) => output = spare,
                None => break,
            }
        }
    }

    fn take(&self, input: &mut S::Input) -> Option<u64> {
        let (take, taken) = &mut *lock(&self.take);
        *taken += 1;
        take(input).then_some(*taken - 1)
    }

    /// Delivers all that is due, unless another thread is doing so. Returns an output to reuse.
    fn hand_in(&self, ticket: u64, output: S::Output, size: usize) -> Option<S::Output> {
        let mut queue = lock(&self.queue);
        queue.finished.insert(ticket, (output, size));
        queue.backlog += size;
        if let Some(mut deliver) = queue.deliver.take() {
            while queue.error.is_none() {
                let due = queue.next_ticket;
                let Some((mut output, size)) = queue.finished.remove(&due) else { break };
                let was_full = queue.backlog > BACKLOG;
                queue.backlog -= size;
                drop(queue);
                if was_full {
                    self.delivered.notify_all();
                }
                let error = deliver(&mut output).err();
                queue = lock(&self.queue);
                (queue.next_ticket, queue.error) = (due + 1, error);
                queue.spare.push(output);
            }
            queue.deliver = Some(deliver);
        }
        if queue.error.is_some() {
            self.delivered.notify_all();
        }
        let is_full = |queue: &mut Queue<_, _, E>| queue.backlog > BACKLOG && queue.error.is_none();
        let mut queue = self.delivered.wait_while(queue, is_full).expect("no stage panics");
        queue.error.is_none().then(|| queue.spare.pop().unwrap_or_default())
    }
}
