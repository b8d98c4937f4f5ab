//! A thread that does slow work for the loop, from a bounded queue.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

use tokio::sync::{mpsc, oneshot};

type Task<State> = Box<dyn FnOnce(&mut State) + Send>;

pub struct Worker<State>(mpsc::Sender<Task<State>>);

pub enum WorkError {
    QueueFull,
    Panicked,
}

impl<State: Send + 'static> Worker<State> {
    pub fn spawn(name: &str, queue: usize, mut state: State) -> io::Result<Self> {
        let (sender, mut tasks) = mpsc::channel::<Task<State>>(queue);
        std::thread::Builder::new().name(name.to_owned()).spawn(move || {
            while let Some(task) = tasks.blocking_recv() {
                let _ = catch_unwind(AssertUnwindSafe(|| task(&mut state)));
            }
        })?;
        Ok(Worker(sender))
    }

    /// Waits for a place in the queue.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut State) -> T + Send + 'static,
    ) -> Result<T, WorkError> {
        let (task, result) = task(work);
        self.0.send(task).await.map_err(|_| WorkError::Panicked)?;
        result.await.map_err(|_| WorkError::Panicked)
    }

    pub async fn run_unless_busy<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut State) -> T + Send + 'static,
    ) -> Result<T, WorkError> {
        let (task, result) = task(work);
        self.0.try_send(task).map_err(|_| WorkError::QueueFull)?;
        result.await.map_err(|_| WorkError::Panicked)
    }
}

impl<State> Clone for Worker<State> {
    fn clone(&self) -> Self {
        Worker(self.0.clone())
    }
}

/// Work that nobody waits for any more is skipped.
fn task<State, T: Send + 'static>(
    work: impl FnOnce(&mut State) -> T + Send + 'static,
) -> (Task<State>, oneshot::Receiver<T>) {
    let (sender, result) = oneshot::channel();
    let task = move |state: &mut State| {
        if !sender.is_closed() {
            let _ = sender.send(work(state));
        }
    };
    (Box::new(task), result)
}
