//! The socket as russh is given it, with the bounds that russh does not set itself.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::sync::oneshot;

use crate::limits;
use crate::server::transport::stream::Stream;

/// russh reads for as long as there is input, so a flood would otherwise be one step without end.
const READS_PER_STEP: u32 = 8;

/// They are the server's version, its algorithms, and its answer to the key exchange.
const WRITES_UNTIL_HOST_KEY: u32 = 3;

pub struct Rationed {
    stream: Box<dyn Stream>,
    reads: u32,
    writes: u32,
    host_key_shown: Option<oneshot::Sender<()>>,
}

impl Rationed {
    pub fn new(stream: Box<dyn Stream>, host_key_shown: oneshot::Sender<()>) -> Self {
        Rationed { stream, reads: 0, writes: 0, host_key_shown: Some(host_key_shown) }
    }
}

impl AsyncRead for Rationed {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        into: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        // russh asks for the whole of a packet at once.
        if into.remaining() > limits::SSH_PACKET_BYTES {
            return Poll::Ready(Err(io::Error::other("an ssh packet is too long")));
        }
        if self.reads == READS_PER_STEP {
            self.reads = 0;
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
        let read = ready!(Pin::new(&mut self.stream).poll_read(context, into));
        self.reads += 1;
        Poll::Ready(read)
    }
}

impl AsyncWrite for Rationed {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let written = ready!(Pin::new(&mut self.stream).poll_write(context, bytes));
        self.writes = self.writes.saturating_add(1);
        if self.writes == WRITES_UNTIL_HOST_KEY
            && let Some(shown) = self.host_key_shown.take()
        {
            let _ = shown.send(());
        }
        Poll::Ready(written)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
