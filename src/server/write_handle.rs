//! The ways from a connection's outbox to its peer.

use std::cell::Cell;

use tokio::net::tcp::OwnedWriteHalf;

use super::notify::LocalNotify;
use crate::engine::CloseReason;

/// Shared by a connection's outbox and its task.
#[derive(Default)]
pub struct WriteHandle {
    /// Tells the task that there is something to take.
    pub notify: LocalNotify,
    /// Tells the task that a line which it had to wait for has been answered.
    pub line_done: LocalNotify,
    /// A plain socket can be written to without waking its task, which saves a fifth of a move's cost.
    pub socket: Option<OwnedWriteHalf>,
    /// The task has no output of its own to write first.
    pub is_idle: Cell<bool>,
    /// What the task has taken, while the socket has no room for it.
    pub stuck_bytes: Cell<usize>,
    /// Why the server is closing the connection.
    pub goodbye: Cell<Option<CloseReason>>,
}

impl WriteHandle {
    /// Returns how many bytes went. An error is left for the task to meet.
    pub fn try_send(&self, bytes: &[u8]) -> usize {
        match &self.socket {
            Some(socket) if self.is_idle.get() => socket.try_write(bytes).unwrap_or(0),
            _ => 0,
        }
    }
}
