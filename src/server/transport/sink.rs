//! How a connection's task writes.

use std::io;
use std::net::Shutdown;

use socket2::SockRef;
use tokio::io::{AsyncWrite, AsyncWriteExt};
use tokio::net::tcp::OwnedWriteHalf;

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

impl Sink for &OwnedWriteHalf {
    async fn send(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        while !bytes.is_empty() {
            match self.try_write(bytes) {
                Ok(written) => bytes = &bytes[written..],
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => self.writable().await?,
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
