//! Wakes one task of this thread. `tokio::sync::Notify` does the same, with a lock on every ring.

use std::cell::Cell;
use std::task::{Poll, Waker};

#[derive(Default)]
pub struct Bell {
    has_rung: Cell<bool>,
    listener: Cell<Option<Waker>>,
}

impl Bell {
    /// A ring that nobody is waiting for is kept for the next to wait.
    pub fn ring(&self) {
        self.has_rung.set(true);
        if let Some(listener) = self.listener.take() {
            listener.wake();
        }
    }

    pub fn heard(&self) -> impl Future<Output = ()> {
        self.until(|| self.has_rung.take())
    }

    /// Looks again at each ring.
    pub fn until(&self, is_done: impl Fn() -> bool) -> impl Future<Output = ()> {
        std::future::poll_fn(move |context| {
            if is_done() {
                return Poll::Ready(());
            }
            self.listener.set(Some(context.waker().clone()));
            Poll::Pending
        })
    }
}
