//! One connection's task: it feeds lines to the node, and writes what the node gathers for it.
//!
//! Futures that are seldom needed are boxed, or every connection would carry room for them.

use std::io;
use std::rc::Rc;
use std::time::Duration;

use futures_util::{Stream, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_util::codec::FramedRead;

use super::line_limit::LineLimit;
use super::sink::{Sink, StreamSink};
use super::stream::{linger, within};
use crate::engine::{ClientInput, ConnId, LineOutcome};
use crate::limits;
use crate::server::driver::Driver;
use crate::server::outbox::ConnState;
use crate::server::peer::Peer;
use crate::server::turn_loop::TurnLoop;
use crate::server::write_handle::WriteHandle;
use crate::wire::{Dialect, Frame, LineCodec};

/// Most lines are a few bytes, and there may be very many connections.
const READ_BUFFER_BYTES: usize = 128;

/// How long the Chinese line of the greeting gives a MUD client to name its charset.
const CHARSET_WAIT: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub struct ConnContext<'a> {
    pub driver: &'a Driver,
    pub turns: &'a TurnLoop,
    pub peer: &'a Peer,
}

pub async fn serve_plain(context: ConnContext<'_>, dialect: Dialect, stream: TcpStream) {
    let (mut reader, writer) = stream.into_split();
    let write_handle = Rc::new(WriteHandle { socket: Some(writer), ..WriteHandle::default() });
    let Some(socket) = &write_handle.socket else { return };
    if serve(context, dialect, &mut frames(&mut reader), socket, &write_handle).await {
        Box::pin(linger(reader)).await;
    }
}

pub async fn serve_layered(
    context: ConnContext<'_>,
    dialect: Dialect,
    stream: impl AsyncRead + AsyncWrite,
) {
    let (mut reader, writer) = tokio::io::split(stream);
    if serve(context, dialect, &mut frames(&mut reader), StreamSink(writer), &Rc::default()).await {
        linger(reader).await;
    }
}

fn frames<R: AsyncRead>(reader: R) -> FramedRead<R, LineCodec> {
    FramedRead::with_capacity(reader, LineCodec::default(), READ_BUFFER_BYTES)
}

/// Returns whether it was closed in good order, from this side.
pub async fn serve(
    context: ConnContext<'_>,
    dialect: Dialect,
    frames: &mut (impl Stream<Item = io::Result<Frame>> + Unpin),
    sink: impl Sink,
    write_handle: &Rc<WriteHandle>,
) -> bool {
    let (driver, origin) = (context.driver, context.peer.origin.get());
    let conn = driver.with(|node, now| node.connect(dialect, origin, write_handle.clone(), now));
    context.peer.conn.set(Some(conn));
    tracing::debug!(conn = conn.0, address = %origin.address, "connected");
    let line_limit = LineLimit::new(driver.limits.max_lines_per_second);
    let task = Task { context: &context, conn, write_handle, line_limit };
    let ended = tokio::select! {
        biased;
        failed = task.read(frames) => failed,
        never = task.greet(), if dialect == Dialect::Mud => never,
        written = task.write(sink) => written,
    };
    driver.with(|node, now| node.disconnect(conn, now));
    ended.inspect_err(|error| tracing::debug!(conn = conn.0, %error, "connection lost")).is_ok()
}

/// What the reading and the writing share. Each holds one reference to it, which keeps the task small.
struct Task<'a> {
    context: &'a ConnContext<'a>,
    conn: ConnId,
    write_handle: &'a WriteHandle,
    line_limit: LineLimit,
}

impl Task<'_> {
    fn driver(&self) -> &Driver {
        self.context.driver
    }

    async fn greet(&self) -> io::Result<()> {
        Box::pin(tokio::time::sleep(CHARSET_WAIT)).await;
        self.driver().with(|node, _| node.finish_greeting(self.conn));
        std::future::pending().await
    }

    /// Ends only in failure: after the last line it is the writer that finishes.
    async fn read(
        &self,
        frames: &mut (impl Stream<Item = io::Result<Frame>> + Unpin),
    ) -> io::Result<()> {
        let mut lines_this_turn = 0;
        loop {
            let (outcome, is_line) = match frames.next().await {
                Some(Ok(frame)) => {
                    let outcome =
                        self.driver().with(|node, now| node.receive(self.conn, &frame, now));
                    (outcome, frame.counts_as_line())
                }
                // TLS has ended without close_notify. Only an unfinished line can have been cut short.
                Some(Err(error)) if error.kind() == io::ErrorKind::UnexpectedEof => break,
                Some(Err(error)) => return Err(error),
                None => break,
            };
            if outcome.is_none() {
                self.write_handle.line_done.until(|| self.line_outcome().is_some()).await;
            }
            if is_line && outcome.or_else(|| self.line_outcome()) != Some(LineOutcome::AcceptedMove)
            {
                self.line_limit.charge(self.driver().now());
                self.line_limit.wait(self.driver()).await;
            }
            lines_this_turn += 1;
            while self.driver().is_backed_up(self.conn) {
                Box::pin(self.driver().until_next_commit()).await;
            }
            if lines_this_turn == limits::LINES_PER_TURN
                || self.context.turns.is_turn_over(self.context.peer)
            {
                lines_this_turn = 0;
                tokio::task::yield_now().await;
            }
        }
        self.driver().with(|node, now| node.submit(self.conn, ClientInput::End, now));
        std::future::pending().await
    }

    fn line_outcome(&self) -> Option<LineOutcome> {
        self.driver().line_outcome(self.conn)
    }

    async fn write(&self, mut sink: impl Sink) -> io::Result<()> {
        loop {
            self.line_limit.wait(self.driver()).await;
            let (output, state) = self.driver().take_output(self.conn);
            if !output.is_empty() {
                Box::pin(self.send(output, &mut sink)).await?;
            }
            match state {
                ConnState::Open => {
                    self.write_handle.is_idle.set(true);
                    tokio::select! {
                        biased;
                        error = sink.keep_alive() => return Err(error),
                        () = self.write_handle.notify.notified() => {}
                    }
                    self.write_handle.is_idle.set(false);
                }
                ConnState::Closing => return Box::pin(within(sink.close())).await,
                ConnState::Dropped => return Err(io::ErrorKind::TimedOut.into()),
            }
        }
    }

    async fn send(&self, output: Vec<u8>, sink: &mut impl Sink) -> io::Result<()> {
        // Nothing else runs until this task waits, so others see this only if the write does.
        self.write_handle.stuck_bytes.set(output.len());
        tokio::select! {
            biased;
            written = sink.send(&output) => written?,
            () = self.given_up() => return Err(io::ErrorKind::TimedOut.into()),
        }
        self.write_handle.stuck_bytes.set(0);
        Ok(())
    }

    /// Completes when a write that is stuck should no longer be waited for.
    async fn given_up(&self) {
        // This must not use up a notification, which is for the output that follows.
        let notify = &self.write_handle.notify;
        let state = || self.driver().with(|node, _| node.state(self.conn));
        notify.until(|| state() != ConnState::Open).await;
        let dropped = notify.until(|| state() == ConnState::Dropped);
        let _ = tokio::time::timeout(limits::LINGER, dropped).await;
    }
}
