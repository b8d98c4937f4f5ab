//! The ways from a connection's outbox to its peer.

use std::cell::Cell;
use std::io;
use std::net::Shutdown;

use socket2::SockRef;
use tokio::io::{AsyncWrite, AsyncWriteExt};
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

/// How a task writes, waiting if it must.
pub trait Sink {
    async fn send(&mut self, bytes: &[u8]) -> io::Result<()>;
    async fn close(&mut self) -> io::Result<()>;

    /// Runs while there is nothing to send, and ends only in failure.
    fn keep_alive(&mut self) -> impl Future<Output = io::Error> {
        std::future::pending()
    }
}

pub struct StreamSink<W>(pub W);

impl WriteHandle {
    /// Returns how many bytes went. An error is left for the task to meet.
    pub fn try_send(&self, bytes: &[u8]) -> usize {
        match &self.socket {
            Some(socket) if self.is_idle.get() => socket.try_write(bytes).unwrap_or(0),
            _ => 0,
        }
    }
}

impl Sink for &OwnedWriteHalf {
    async fn send(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        while !bytes.is_empty() {
            match self.try_write(bytes) {
                Ok(written) => bytes = &bytes[written..],
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    Box::pin(self.writable()).await?
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    async fn close(&mut self) -> io::Result<()> {
        SockRef::from((**self).as_ref()).shutdown(Shutdown::Write)
    }
}

impl<W: AsyncWrite + Unpin> Sink for StreamSink<W> {
    async fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes).await?;
        self.0.flush().await
    }

    async fn close(&mut self) -> io::Result<()> {
        self.0.shutdown().await
    }
}
