//! A thread that does slow work for the loop, from a bounded and fair queue.

use std::collections::VecDeque;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use tokio::sync::oneshot;

use super::fair_queue::{FairQueue, Payer};
use crate::limits::QueueLimit;
use crate::system;

type Task<State> = Box<dyn FnOnce(&mut State) + Send>;

pub struct Worker<State>(Arc<Shared<State>>);

struct Shared<State> {
    waiting: Mutex<Waiting<State>>,
    arrived: Condvar,
    limit: QueueLimit,
}

struct Waiting<State> {
    /// The server's own work, which goes before any client's.
    urgent: VecDeque<Task<State>>,
    paid_for: FairQueue<Task<State>>,
}

pub enum WorkError {
    QueueFull,
    Panicked,
}

/// How a worker's thread fares against the loop's when there are too few cores.
#[derive(PartialEq)]
pub enum Priority {
    Equal,
    Lower,
}

impl<State: Send + 'static> Worker<State> {
    pub fn spawn(
        name: &str,
        priority: Priority,
        limit: QueueLimit,
        state: State,
    ) -> io::Result<Self> {
        let waiting = Waiting { urgent: VecDeque::new(), paid_for: FairQueue::default() };
        let shared =
            Arc::new(Shared { waiting: Mutex::new(waiting), arrived: Condvar::new(), limit });
        let worker = Worker(shared.clone());
        std::thread::Builder::new().name(name.to_owned()).spawn(move || {
            if priority == Priority::Lower {
                system::lower_thread_priority();
            }
            shared.serve(state)
        })?;
        Ok(worker)
    }

    pub async fn run_first<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut State) -> T + Send + 'static,
    ) -> Result<T, WorkError> {
        self.submit(work, |waiting, task| waiting.urgent.push_back(task)).await
    }

    pub async fn run_for<T: Send + 'static>(
        &self,
        payer: Payer,
        work: impl FnOnce(&mut State) -> T + Send + 'static,
    ) -> Result<T, WorkError> {
        let limit = self.0.limit;
        self.submit(work, |waiting, task| drop(waiting.paid_for.push_within(limit, payer, task)))
            .await
    }

    /// Work that nobody waits for any more is skipped.
    async fn submit<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut State) -> T + Send + 'static,
        enqueue: impl FnOnce(&mut Waiting<State>, Task<State>),
    ) -> Result<T, WorkError> {
        let (sender, result) = oneshot::channel();
        let task = move |state: &mut State| {
            if !sender.is_closed() {
                let done = catch_unwind(AssertUnwindSafe(|| work(state)));
                let _ = sender.send(done.map_err(|_| WorkError::Panicked));
            }
        };
        enqueue(&mut self.0.lock(), Box::new(task));
        self.0.arrived.notify_one();
        // Only the queue drops a task without running it.
        result.await.unwrap_or(Err(WorkError::QueueFull))
    }
}

impl<State> Clone for Worker<State> {
    fn clone(&self) -> Self {
        Worker(self.0.clone())
    }
}

impl<State> Shared<State> {
    /// Until the process ends.
    fn serve(&self, mut state: State) {
        let started = Instant::now();
        loop {
            let (payer, task) = self.next_task();
            let began = Instant::now();
            task(&mut state);
            if let Some(payer) = payer {
                self.lock().paid_for.charge(payer, began.elapsed(), started.elapsed());
            }
        }
    }

    fn next_task(&self) -> (Option<Payer>, Task<State>) {
        let mut waiting = self.lock();
        loop {
            if let Some(task) = waiting.urgent.pop_front() {
                return (None, task);
            }
            if let Some((payer, task)) = waiting.paid_for.pop() {
                return (Some(payer), task);
            }
            waiting = self.arrived.wait(waiting).unwrap_or_else(PoisonError::into_inner);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Waiting<State>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
