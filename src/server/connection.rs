//! One connection's task: it feeds lines to the hub, and writes what the hub gathers for it.
//!
//! Futures that are seldom needed are boxed, or every connection would carry room for them.

use std::io;
use std::rc::Rc;
use std::time::Duration;

use futures_util::{Stream, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_util::codec::FramedRead;

use super::bell::Bell;
use super::courier::{Courier, Layered, Outlet};
use super::driver::Driver;
use super::hub::Received;
use super::outbox::Flow;
use super::pace::Pace;
use super::within;
use crate::engine::{ConnId, Origin};
use crate::limits;
use crate::wire::{Dialect, Frame, LineCodec};

/// Most lines are a few bytes, and there may be very many connections.
const READ_BUFFER_BYTES: usize = 128;

/// How long the Chinese line of the greeting gives a MUD client to name its charset.
const CHARSET_WAIT: Duration = Duration::from_millis(500);

pub struct Visit<'a> {
    pub driver: &'a Driver,
    pub origin: Origin,
    pub lines_per_second: u32,
}

pub async fn serve_plain(visit: &Visit<'_>, dialect: Dialect, stream: TcpStream) {
    let (mut reader, writer) = stream.into_split();
    let courier = Rc::new(Courier { socket: Some(writer), ..Courier::default() });
    let Some(socket) = &courier.socket else { return };
    if serve(visit, dialect, &mut frames(&mut reader), socket, &courier).await {
        Box::pin(linger(reader)).await;
    }
}

pub async fn serve_layered(
    visit: &Visit<'_>,
    dialect: Dialect,
    stream: impl AsyncRead + AsyncWrite,
) {
    let (mut reader, writer) = tokio::io::split(stream);
    if serve(visit, dialect, &mut frames(&mut reader), Layered(writer), &Rc::default()).await {
        linger(reader).await;
    }
}

fn frames<R: AsyncRead>(reader: R) -> FramedRead<R, LineCodec> {
    FramedRead::with_capacity(reader, LineCodec::default(), READ_BUFFER_BYTES)
}

/// Returns whether it was closed in good order, from this side.
pub async fn serve(
    visit: &Visit<'_>,
    dialect: Dialect,
    frames: &mut (impl Stream<Item = io::Result<Frame>> + Unpin),
    outlet: impl Outlet,
    courier: &Rc<Courier>,
) -> bool {
    let (driver, pace) = (visit.driver, Pace::new(visit.lines_per_second));
    let conn = driver.with(|hub, now| hub.connect(dialect, visit.origin, courier.clone(), now));
    tracing::debug!(conn = conn.0, address = %visit.origin.address, "connected");
    let ended = tokio::select! {
        biased;
        failed = read(driver, conn, frames, &pace) => failed,
        never = greet(driver, conn), if dialect == Dialect::Mud => never,
        written = write(driver, conn, outlet, courier, &pace) => written,
    };
    driver.with(|hub, now| hub.disconnect(conn, now));
    ended.inspect_err(|error| tracing::debug!(conn = conn.0, %error, "connection lost")).is_ok()
}

async fn greet(driver: &Driver, conn: ConnId) -> io::Result<()> {
    Box::pin(tokio::time::sleep(CHARSET_WAIT)).await;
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
    #[expect(clippy::while_let_loop, reason = "its temporaries would be part of every task")]
    loop {
        let received = match frames.next().await.transpose()? {
            Some(frame) => driver.with(|hub, now| hub.receive(conn, &frame, now)),
            None => break,
        };
        if !matches!(received, Received::AcceptedMove) {
            pace.charge();
            if let Received::Job(job) = received {
                let done = Box::pin(driver.work(*job)).await;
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
    Courier { bell, is_idle, .. }: &Courier,
    pace: &Pace,
) -> io::Result<()> {
    loop {
        pace.wait().await;
        let (output, flow) = driver.take_output(conn);
        if !output.is_empty() {
            tokio::select! {
                biased;
                written = outlet.send(&output) => written?,
                () = given_up(driver, conn, bell) => return Err(io::ErrorKind::TimedOut.into()),
            }
        }
        drop(output);
        match flow {
            Flow::Open => {
                is_idle.set(true);
                bell.heard().await;
                is_idle.set(false);
            }
            Flow::Closing => return Box::pin(within(outlet.close())).await,
            Flow::Dropped => return Err(io::ErrorKind::TimedOut.into()),
        }
    }
}

/// Completes when a write that is stuck should no longer be waited for.
async fn given_up(driver: &Driver, conn: ConnId, bell: &Bell) {
    // This must not use up a ring, which is for the output that follows.
    let flow = || driver.with(|hub, _| hub.flow(conn));
    bell.until(|| flow() != Flow::Open).await;
    if flow() == Flow::Closing {
        Box::pin(tokio::time::sleep(limits::LINGER)).await;
    }
}
