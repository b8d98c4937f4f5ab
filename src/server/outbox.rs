//! One connection's output, from when it is rendered until it is written.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use super::write_handle::WriteHandle;
use crate::engine::{Address, CloseReason, LineOutcome, Message, Style, TableUpdate};
use crate::limits::{self, reached};
use crate::wire::{Codec, Dialect};

/// Room is made for this much at once, and given back after each write.
const USUAL_WRITE_BYTES: usize = 1000;

/// Bytes leave in the order that they were written, and none passes a hold.
pub struct Outbox {
    pub address: Address,
    codec: Codec,
    unsent: Vec<u8>,
    /// How much of it is to go as soon as it may. The rest can wait for more to gather.
    due: usize,
    /// A prompt's marker may be due with no other byte.
    is_marker_due: bool,
    /// Stands for all the `room` messages that a reader who is behind was spared.
    latest_info: Option<Box<(Message, Style)>>,
    /// Of the last message.
    style: Option<Style>,
    /// At most two: for the batch that is being committed, and for the next.
    holds: Vec<Hold>,
    state: ConnState,
    most_unsent_bytes: usize,
    write_handle: Rc<WriteHandle>,
    /// It is in the list of those with output that can wait.
    pub is_in_crowd: bool,
    /// Of the last line; `None` while that is being answered.
    pub line_outcome: Option<LineOutcome>,
}

/// How output reaches the socket.
#[derive(Clone, Copy, PartialEq)]
pub enum WritePath {
    /// At once, if the socket has room.
    Direct,
    /// The task keeps to the limit on lines, and lets more output gather meanwhile.
    ThroughTask,
}

pub struct Panicked;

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
    pub fn new(
        dialect: Dialect,
        address: Address,
        most_unsent_bytes: usize,
        write_handle: Rc<WriteHandle>,
    ) -> Self {
        let mut unsent = Vec::new();
        let codec = Codec::open(dialect, &mut unsent);
        Outbox {
            address,
            codec,
            unsent,
            due: 0,
            is_marker_due: false,
            latest_info: None,
            style: None,
            holds: Vec::new(),
            state: ConnState::Open,
            most_unsent_bytes,
            write_handle,
            is_in_crowd: false,
            line_outcome: Some(LineOutcome::Other),
        }
    }

    pub fn is_held_for(&self, batch: u64) -> bool {
        self.holds.last().is_some_and(|hold| hold.batch >= batch)
    }

    /// Makes all further output wait for the batch.
    pub fn hold(&mut self, batch: u64) {
        self.holds.push(Hold { from: self.unsent.len(), batch });
    }

    pub fn finish_line(&mut self, outcome: LineOutcome) {
        self.line_outcome = Some(outcome);
        self.write_handle.line_done.notify();
    }

    pub fn release(&mut self, stored: u64) {
        self.holds.retain(|hold| hold.batch > stored);
        self.dispatch(WritePath::Direct);
    }

    /// Drops all that is held, and closes with a goodbye in its place.
    pub fn retract(&mut self, reason: CloseReason) {
        if let Some(hold) = self.holds.first() {
            self.unsent.truncate(hold.from);
            self.holds.clear();
            // Any goodbye was among what is dropped.
            self.state = ConnState::Open;
        }
        self.latest_info = None;
        if let Some(style) = self.style {
            let _ = self.show(&Message::Goodbye(reason), style);
        }
        self.due = self.unsent.len();
        self.stop(ConnState::Closing);
    }

    /// It stays here until [`Outbox::flush`].
    pub fn show(&mut self, message: &Message, style: Style) -> Result<(), Panicked> {
        self.style = Some(style);
        match message {
            Message::Goodbye(reason) => self.write_handle.goodbye.set(Some(*reason)),
            // Others decide how much of these there is, so they must never be what drops a reader.
            Message::Table { update: TableUpdate::Info, .. }
                if self.is_too_far_behind_for_chat() =>
            {
                self.latest_info = Some(Box::new((message.clone(), style)));
                return Ok(());
            }
            _ if message.is_chatter() && self.is_too_far_behind_for_chat() => return Ok(()),
            _ => {}
        }
        self.show_latest_info();
        self.write(|codec, out| {
            out.reserve(USUAL_WRITE_BYTES.saturating_sub(out.len()));
            codec.show(message, style, out);
        })?;
        Ok(())
    }

    /// Lets the codec add output of its own, which goes without delay.
    pub fn with_codec<T>(&mut self, run: impl FnOnce(&mut Codec, &mut Vec<u8>) -> T) -> Option<T> {
        let before = self.unsent.len();
        let result = self.write(run).ok().flatten();
        if self.unsent.len() > before {
            self.flush(WritePath::ThroughTask);
        }
        result
    }

    /// Sends all that is here as soon as it may be shown.
    pub fn flush(&mut self, path: WritePath) {
        self.due = self.unsent.len();
        self.is_marker_due = self.unsent.is_empty();
        self.dispatch(path);
    }

    /// All that may be shown by now, to be written at once.
    pub fn take(&mut self) -> Vec<u8> {
        self.show_latest_info();
        let free = self.free_bytes();
        // An empty buffer would keep its room for as long as the task then waits.
        if free == 0 {
            return Vec::new();
        }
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

    /// All that has been rendered and not yet written.
    pub fn backlog(&self) -> usize {
        if self.state == ConnState::Dropped {
            0
        } else {
            self.unsent.len() + self.write_handle.stuck_bytes.get()
        }
    }

    /// What waits for a commit.
    pub fn held_bytes(&self) -> usize {
        self.holds.first().map_or(0, |hold| self.unsent.len() - hold.from)
    }

    pub fn drop_reader(&mut self) {
        tracing::info!("dropped a reader that fell behind");
        self.unsent = Vec::new();
        self.holds.clear();
        self.state = ConnState::Dropped;
        self.write_handle.notify.notify();
    }

    fn show_latest_info(&mut self) {
        if let Some((message, style)) = self.latest_info.take().map(|boxed| *boxed) {
            let _ = self.write(|codec, out| codec.show(&message, style, out));
            self.due = self.unsent.len();
        }
    }

    fn is_too_far_behind_for_chat(&self) -> bool {
        reached(self.backlog(), limits::UNSENT_BYTES_FOR_CHAT.min(self.most_unsent_bytes / 4))
    }

    fn dispatch(&mut self, path: WritePath) {
        let is_open = self.state == ConnState::Open;
        let is_due = self.due > 0 || self.is_marker_due;
        let is_all_held = self.holds.first().is_some_and(|hold| hold.from == 0);
        if is_open && (!is_due || is_all_held) {
            return;
        }
        if is_open && path == WritePath::Direct {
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

    /// Moves the offsets in `due` and `holds` back, as `bytes` leave the front of `unsent`.
    fn consume(&mut self, bytes: usize) {
        self.due = self.due.saturating_sub(bytes);
        self.is_marker_due &= bytes == 0;
        self.holds.iter_mut().for_each(|hold| hold.from -= bytes);
    }

    /// `None` if the connection takes no more.
    fn write<T>(
        &mut self,
        run: impl FnOnce(&mut Codec, &mut Vec<u8>) -> T,
    ) -> Result<Option<T>, Panicked> {
        if self.state != ConnState::Open {
            return Ok(None);
        }
        let before = self.unsent.len();
        let result = catch_unwind(AssertUnwindSafe(|| run(&mut self.codec, &mut self.unsent)));
        if result.is_err() {
            tracing::error!("a line or a message could not be handled");
            self.unsent.truncate(before);
        }
        // Output that the socket has not been offered is no fault of the reader's.
        let is_stuck = self.write_handle.stuck_bytes.get() > 0;
        if is_stuck && reached(self.backlog(), self.most_unsent_bytes) {
            self.drop_reader();
        } else if self.codec.has_given_up() {
            self.stop(ConnState::Closing);
        }
        result.map(Some).map_err(|_| Panicked)
    }
}
