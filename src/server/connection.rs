//! One connection's task: it feeds lines to the hub, and writes what the hub gathers for it.

use std::io;
use std::rc::Rc;
use std::time::Duration;

use futures_util::{Stream, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::sync::Notify;
use tokio_util::codec::FramedRead;

use super::driver::Driver;
use super::hub::Received;
use super::outbox::Flow;
use super::pace::Pace;
use super::within;
use crate::engine::{ConnId, Origin};
use crate::limits;
use crate::wire::{Dialect, Frame, LineCodec};

/// Most lines are a few bytes, and there may be very many connections.
const READ_BUFFER_BYTES: usize = 512;

/// How long the Chinese line of the greeting gives a MUD client to name its charset.
const CHARSET_WAIT: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub struct Visit<'a> {
    pub driver: &'a Driver,
    pub origin: Origin,
    pub lines_per_second: u32,
}

/// Where a connection's output goes.
pub trait Outlet {
    async fn send(&mut self, bytes: &[u8]) -> io::Result<()>;
    async fn close(&mut self) -> io::Result<()>;
}

impl<W: AsyncWrite + Unpin> Outlet for W {
    async fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write_all(bytes).await?;
        self.flush().await
    }

    async fn close(&mut self) -> io::Result<()> {
        self.shutdown().await
    }
}

pub async fn serve_bytes(
    visit: Visit<'_>,
    dialect: Dialect,
    mut reader: impl AsyncRead + Unpin,
    writer: impl AsyncWrite + Unpin,
) {
    let frames = FramedRead::with_capacity(&mut reader, LineCodec::default(), READ_BUFFER_BYTES);
    if serve(visit, dialect, frames, writer).await {
        Box::pin(linger(reader)).await;
    }
}

/// Returns whether it was closed in good order, from this side.
pub async fn serve(
    Visit { driver, origin, lines_per_second }: Visit<'_>,
    dialect: Dialect,
    frames: impl Stream<Item = io::Result<Frame>> + Unpin,
    outlet: impl Outlet,
) -> bool {
    let (bell, pace) = (Rc::new(Notify::new()), Pace::new(lines_per_second));
    let conn = driver.with(|hub, now| hub.connect(dialect, origin, bell.clone(), now));
    tracing::debug!(conn = conn.0, address = %origin.address, "connected");
    let ended = tokio::select! {
        biased;
        failed = read(driver, conn, frames, &pace) => failed,
        never = greet(driver, conn), if dialect == Dialect::Mud => never,
        written = write(driver, conn, outlet, &bell, &pace) => written,
    };
    driver.with(|hub, now| hub.disconnect(conn, now));
    ended.inspect_err(|error| tracing::debug!(conn = conn.0, %error, "connection lost")).is_ok()
}

async fn greet(driver: &Driver, conn: ConnId) -> io::Result<()> {
    tokio::time::sleep(CHARSET_WAIT).await;
    driver.with(|hub, _| hub.finish_greeting(conn));
    std::future::pending().await
}

/// Closing with input unread would reset the connection, and the peer could lose our last lines.
pub async fn linger(mut reader: impl AsyncRead + Unpin) {
    let drain = Box::pin(async move { tokio::io::copy(&mut reader, &mut tokio::io::sink()).await });
    let _ = tokio::time::timeout(limits::LINGER, drain).await;
}

/// Ends only in failure: after the last line it is the writer that finishes.
async fn read(
    driver: &Driver,
    conn: ConnId,
    mut frames: impl Stream<Item = io::Result<Frame>> + Unpin,
    pace: &Pace,
) -> io::Result<()> {
    let mut lines_this_turn = 0;
    while let Some(frame) = frames.next().await.transpose()? {
        let received = driver.with(|hub, now| hub.receive(conn, &frame, now));
        if !matches!(received, Received::AcceptedMove) {
            pace.charge();
            if let Received::Job(job) = received {
                // Boxed, or every connection would carry room for it.
                let done = Box::pin(driver.work(job)).await;
                driver.with(|hub, now| hub.finish_job(conn, done, now));
            }
            pace.wait().await;
        }
        lines_this_turn += 1;
        if lines_this_turn == limits::LINES_PER_TURN {
            lines_this_turn = 0;
            tokio::task::yield_now().await;
        }
    }
    driver.with(|hub, now| hub.end_of_input(conn, now));
    std::future::pending().await
}

async fn write(
    driver: &Driver,
    conn: ConnId,
    mut outlet: impl Outlet,
    bell: &Notify,
    pace: &Pace,
) -> io::Result<()> {
    loop {
        pace.wait().await;
        let (output, flow) = driver.with(|hub, _| (hub.take_output(conn), hub.flow(conn)));
        if output.is_empty() {
            match flow {
                Flow::Open => bell.notified().await,
                Flow::Closing => return Box::pin(within(outlet.close())).await,
                Flow::Dropped => return Err(io::ErrorKind::TimedOut.into()),
            }
            continue;
        }
        tokio::select! {
            biased;
            written = outlet.send(&output) => written?,
            () = given_up(driver, conn, bell) => return Err(io::ErrorKind::TimedOut.into()),
        }
    }
}

/// Completes when a write that is stuck should no longer be waited for.
async fn given_up(driver: &Driver, conn: ConnId, bell: &Notify) {
    loop {
        match driver.with(|hub, _| hub.flow(conn)) {
            Flow::Open => bell.notified().await,
            Flow::Closing => return tokio::time::sleep(limits::LINGER).await,
            Flow::Dropped => return,
        }
    }
}
