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
use crate::server::notify::LocalNotify;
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
    let line_limit = LineLimit::new(driver.limits.max_lines_per_second);
    let conn = driver.with(|node, now| node.connect(dialect, origin, write_handle.clone(), now));
    context.peer.conn.set(Some(conn));
    tracing::debug!(conn = conn.0, address = %origin.address, "connected");
    let ended = tokio::select! {
        biased;
        failed = read(context, conn, frames, write_handle, &line_limit) => failed,
        never = greet(driver, conn), if dialect == Dialect::Mud => never,
        written = write(driver, conn, sink, write_handle, &line_limit) => written,
    };
    driver.with(|node, now| node.disconnect(conn, now));
    ended.inspect_err(|error| tracing::debug!(conn = conn.0, %error, "connection lost")).is_ok()
}

async fn greet(driver: &Driver, conn: ConnId) -> io::Result<()> {
    Box::pin(tokio::time::sleep(CHARSET_WAIT)).await;
    driver.with(|node, _| node.finish_greeting(conn));
    std::future::pending().await
}

/// Ends only in failure: after the last line it is the writer that finishes.
async fn read(
    ConnContext { driver, turns, peer }: ConnContext<'_>,
    conn: ConnId,
    mut frames: impl Stream<Item = io::Result<Frame>> + Unpin,
    write_handle: &WriteHandle,
    line_limit: &LineLimit,
) -> io::Result<()> {
    let mut lines_this_turn = 0;
    loop {
        let (outcome, is_line) = match frames.next().await {
            Some(Ok(frame)) => {
                (driver.with(|node, now| node.receive(conn, &frame, now)), frame.counts_as_line())
            }
            // TLS has ended without close_notify. Only an unfinished line can have been cut short.
            Some(Err(error)) if error.kind() == io::ErrorKind::UnexpectedEof => break,
            Some(Err(error)) => return Err(error),
            None => break,
        };
        if outcome.is_none() {
            write_handle.line_done.until(|| driver.line_outcome(conn).is_some()).await;
        }
        if is_line
            && outcome.or_else(|| driver.line_outcome(conn)) != Some(LineOutcome::AcceptedMove)
        {
            line_limit.charge(driver.now());
            line_limit.wait(driver).await;
        }
        lines_this_turn += 1;
        while driver.is_backed_up(conn) {
            Box::pin(driver.until_next_commit()).await;
        }
        if lines_this_turn == limits::LINES_PER_TURN || turns.is_turn_over(peer) {
            lines_this_turn = 0;
            tokio::task::yield_now().await;
        }
    }
    driver.with(|node, now| node.submit(conn, ClientInput::End, now));
    std::future::pending().await
}

async fn write(
    driver: &Driver,
    conn: ConnId,
    mut sink: impl Sink,
    WriteHandle { notify, is_idle, stuck_bytes, .. }: &WriteHandle,
    line_limit: &LineLimit,
) -> io::Result<()> {
    loop {
        line_limit.wait(driver).await;
        let (output, state) = driver.take_output(conn);
        if !output.is_empty() {
            // Nothing else runs until this task waits, so others see this only if the write does.
            stuck_bytes.set(output.len());
            tokio::select! {
                biased;
                written = sink.send(&output) => written?,
                () = given_up(driver, conn, notify) => return Err(io::ErrorKind::TimedOut.into()),
            }
        }
        drop(output);
        stuck_bytes.set(0);
        match state {
            ConnState::Open => {
                is_idle.set(true);
                tokio::select! {
                    biased;
                    error = sink.keep_alive() => return Err(error),
                    () = notify.notified() => {}
                }
                is_idle.set(false);
            }
            ConnState::Closing => return Box::pin(within(sink.close())).await,
            ConnState::Dropped => return Err(io::ErrorKind::TimedOut.into()),
        }
    }
}

/// Completes when a write that is stuck should no longer be waited for.
async fn given_up(driver: &Driver, conn: ConnId, notify: &LocalNotify) {
    // This must not use up a notification, which is for the output that follows.
    let state = || driver.with(|node, _| node.state(conn));
    notify.until(|| state() != ConnState::Open).await;
    let dropped = notify.until(|| state() == ConnState::Dropped);
    let _ = Box::pin(tokio::time::timeout(limits::LINGER, dropped)).await;
}
