//! Runs a connection's cryptography on a worker, while its socket stays with the loop.

use std::io;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};

use tokio::runtime::Handle;
use tokio::sync::Notify;

use crate::server::fair_queue::Payer;
use crate::server::worker::Worker;

/// Told when a future is ready for its next step.
#[derive(Default)]
struct Readiness(Notify);

impl Wake for Readiness {
    fn wake(self: Arc<Self>) {
        self.0.notify_one();
    }
}

/// Each step waits its payer's turn, and is charged to them.
pub async fn offload<T: Send + 'static>(
    worker: &Worker<()>,
    payer: Payer,
    future: impl Future<Output = T> + Send + 'static,
) -> io::Result<T> {
    let mut future = Box::pin(future);
    let readiness = Arc::new(Readiness::default());
    loop {
        let (waker, runtime) = (Waker::from(readiness.clone()), Handle::current());
        let step = worker.run_for(payer, move |()| {
            let _for_timers = runtime.enter();
            (future.as_mut().poll(&mut Context::from_waker(&waker)), future)
        });
        match step.await.map_err(|_| io::ErrorKind::ResourceBusy)? {
            (Poll::Ready(output), _) => return Ok(output),
            (Poll::Pending, unfinished) => future = unfinished,
        }
        readiness.0.notified().await;
    }
}
