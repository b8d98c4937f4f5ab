//! One connection's output, from when it is rendered until it is written.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use super::write_handle::WriteHandle;
use crate::engine::{Message, Style};
use crate::limits::reached;
use crate::wire::{Codec, Dialect};

/// Room is made for this much at once, and given back after each write.
const USUAL_WRITE_BYTES: usize = 1000;

pub struct Outbox {
    codec: Codec,
    unsent: Vec<u8>,
    /// How much of it is to go as soon as it may. The rest can wait for more to gather.
    due: usize,
    /// At most two: for the batch that is being committed, and for the next.
    holds: Vec<Hold>,
    state: ConnState,
    most_unsent_bytes: usize,
    write_handle: Rc<WriteHandle>,
    /// It is in the node's list of those with output that can wait.
    pub is_coalescing: bool,
}

/// The bytes from here on wait for this batch to be stored.
struct Hold {
    from: usize,
    batch: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConnState {
    Open,
    /// Nothing will follow what is unsent.
    Closing,
    /// The reader fell too far behind.
    Dropped,
}

impl Outbox {
    pub fn new(dialect: Dialect, most_unsent_bytes: usize, write_handle: Rc<WriteHandle>) -> Self {
        let mut unsent = Vec::new();
        let codec = Codec::open(dialect, &mut unsent);
        Outbox {
            codec,
            unsent,
            due: 0,
            holds: Vec::new(),
            state: ConnState::Open,
            most_unsent_bytes,
            write_handle,
            is_coalescing: false,
        }
    }

    /// Makes all further output wait for the batch. Returns whether it did not already.
    pub fn hold(&mut self, batch: u64) -> bool {
        let is_new = self.holds.last().is_none_or(|hold| hold.batch < batch);
        self.holds.extend(is_new.then_some(Hold { from: self.unsent.len(), batch }));
        is_new
    }

    pub fn release(&mut self, stored: u64) {
        self.holds.retain(|hold| hold.batch > stored);
        self.dispatch(true);
    }

    /// It stays here until [`Outbox::hurry`].
    pub fn show(&mut self, message: &Message, style: Style) {
        self.write(|codec, out| {
            out.reserve(USUAL_WRITE_BYTES.saturating_sub(out.len()));
            codec.show(message, style, out);
        });
    }

    /// Lets the session add output of its own, which goes without delay.
    pub fn with_codec<T>(&mut self, run: impl FnOnce(&mut Codec, &mut Vec<u8>) -> T) -> Option<T> {
        let before = self.unsent.len();
        let result = self.write(run);
        if self.unsent.len() > before {
            self.flush(false);
        }
        result
    }

    /// Sends all that is here as soon as it may be shown: `directly`, or through the task, which
    /// keeps the connection's pace and lets more gather meanwhile.
    pub fn flush(&mut self, directly: bool) {
        // A prompt's marker may be due with no other byte.
        self.due = self.unsent.len().max(1);
        self.dispatch(directly);
    }

    /// All that may be shown by now, to be written at once.
    pub fn take(&mut self) -> Vec<u8> {
        let free = self.free_bytes();
        self.consume(free);
        let held = self.unsent[free..].to_vec();
        self.unsent.truncate(free);
        std::mem::replace(&mut self.unsent, held)
    }

    pub fn state(&self) -> ConnState {
        if self.state == ConnState::Closing && !self.holds.is_empty() {
            ConnState::Open
        } else {
            self.state
        }
    }

    pub fn stop(&mut self, state: ConnState) {
        if self.state == ConnState::Open {
            self.state = state;
            self.write_handle.notify.notify();
        }
    }

    fn dispatch(&mut self, directly: bool) {
        let is_open = self.state == ConnState::Open;
        if is_open && (self.due == 0 || self.holds.first().is_some_and(|hold| hold.from == 0)) {
            return;
        }
        if is_open && directly {
            let free = self.free_bytes();
            let sent = if free == 0 { 0 } else { self.write_handle.try_send(&self.unsent[..free]) };
            self.consume(sent);
            if sent > 0 {
                self.unsent = self.unsent[sent..].to_vec();
            }
            if sent == free {
                return;
            }
        }
        self.write_handle.notify.notify();
    }

    fn free_bytes(&mut self) -> usize {
        self.holds.first().map(|hold| hold.from).unwrap_or_else(|| {
            self.codec.finish(&mut self.unsent);
            self.unsent.len()
        })
    }

    /// So many bytes are about to leave the front.
    fn consume(&mut self, bytes: usize) {
        self.due = self.due.saturating_sub(bytes);
        self.holds.iter_mut().for_each(|hold| hold.from -= bytes);
    }

    /// `None` if the connection takes no more.
    fn write<T>(&mut self, run: impl FnOnce(&mut Codec, &mut Vec<u8>) -> T) -> Option<T> {
        if self.state != ConnState::Open {
            return None;
        }
        let before = self.unsent.len();
        let result = catch_unwind(AssertUnwindSafe(|| run(&mut self.codec, &mut self.unsent)));
        if result.is_err() {
            tracing::error!("a line or a message could not be handled");
            self.unsent.truncate(before);
        }
        if reached(self.unsent.len(), self.most_unsent_bytes) {
            tracing::info!("dropped a reader that fell behind");
            (self.unsent, self.holds) = Default::default();
            self.stop(ConnState::Dropped);
        } else if self.codec.has_given_up() {
            self.stop(ConnState::Closing);
        }
        result.ok()
    }
}
