//! Wakes one task of this thread. `tokio::sync::Notify` does the same, with a lock on every call.

use std::cell::Cell;
use std::task::{Poll, Waker};

#[derive(Default)]
pub struct LocalNotify {
    is_notified: Cell<bool>,
    waiter: Cell<Option<Waker>>,
}

impl LocalNotify {
    /// A notification that nobody is waiting for is kept for the next to wait.
    pub fn notify(&self) {
        self.is_notified.set(true);
        if let Some(waiter) = self.waiter.take() {
            waiter.wake();
        }
    }

    pub fn notified(&self) -> impl Future<Output = ()> {
        self.until(|| self.is_notified.take())
    }

    /// Looks again at each notification.
    pub fn until(&self, is_done: impl Fn() -> bool) -> impl Future<Output = ()> {
        std::future::poll_fn(move |context| {
            if is_done() {
                return Poll::Ready(());
            }
            self.waiter.set(Some(context.waker().clone()));
            Poll::Pending
        })
    }
}
