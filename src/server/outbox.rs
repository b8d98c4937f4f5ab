//! One connection's output, from when it is rendered until its task takes it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use bytes::BytesMut;
use tokio::sync::Notify;

use crate::limits::reached;
use crate::wire::{Dialect, Session};

pub struct Outbox {
    session: Session,
    unsent: BytesMut,
    /// At most two: for the batch that is being committed, and for the next.
    holds: Vec<Hold>,
    state: Flow,
    most_unsent_bytes: usize,
    /// Tells the connection's task that there is something to take.
    bell: Rc<Notify>,
}

/// The bytes from here on wait for this batch to be stored.
struct Hold {
    from: usize,
    batch: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Open,
    /// Nothing will follow what is unsent.
    Closing,
    /// The reader fell too far behind.
    Dropped,
}

impl Outbox {
    pub fn new(dialect: Dialect, most_unsent_bytes: usize, bell: Rc<Notify>) -> Self {
        let mut unsent = BytesMut::new();
        let session = Session::open(dialect, &mut unsent);
        Outbox { session, unsent, holds: Vec::new(), state: Flow::Open, most_unsent_bytes, bell }
    }

    /// Makes all further output wait for the batch. Returns whether it did not already.
    pub fn hold(&mut self, batch: u64) -> bool {
        let is_new = self.holds.last().is_none_or(|hold| hold.batch < batch);
        self.holds.extend(is_new.then_some(Hold { from: self.unsent.len(), batch }));
        is_new
    }

    pub fn release(&mut self, stored: u64) {
        self.holds.retain(|hold| hold.batch > stored);
        self.bell.notify_one();
    }

    /// Lets the session add output. `None` if the connection takes no more.
    pub fn write<T>(&mut self, run: impl FnOnce(&mut Session, &mut BytesMut) -> T) -> Option<T> {
        if self.state != Flow::Open {
            return None;
        }
        let before = self.unsent.len();
        let result = catch_unwind(AssertUnwindSafe(|| run(&mut self.session, &mut self.unsent)));
        if result.is_err() {
            tracing::error!("a line or a message could not be handled");
            self.unsent.truncate(before);
        }
        if reached(self.unsent.len(), self.most_unsent_bytes) {
            tracing::info!("dropped a reader that fell behind");
            (self.unsent, self.holds) = Default::default();
            self.stop(Flow::Dropped);
        } else if self.session.has_given_up() {
            self.stop(Flow::Closing);
        } else if self.unsent.len() > before && self.holds.is_empty() {
            self.bell.notify_one();
        }
        result.ok()
    }

    /// All that may be shown by now, to be written at once.
    pub fn take(&mut self) -> BytesMut {
        let Some(free) = self.holds.first().map(|hold| hold.from) else {
            self.session.finish(&mut self.unsent);
            return std::mem::take(&mut self.unsent);
        };
        self.holds.iter_mut().for_each(|hold| hold.from -= free);
        self.unsent.split_to(free)
    }

    pub fn flow(&self) -> Flow {
        if self.state == Flow::Closing && !self.holds.is_empty() { Flow::Open } else { self.state }
    }

    pub fn stop(&mut self, state: Flow) {
        if self.state == Flow::Open {
            self.state = state;
            self.bell.notify_one();
        }
    }
}
