//! The operator's socket: one order in, as JSON, and one verdict out.

use std::io;
use std::path::Path;
use std::rc::Rc;

use tokio::io::{AsyncReadExt, AsyncWriteExt};

use super::driver::Driver;
use super::listener::Stream;
use super::within;
use crate::engine::{Order, Verdict};
use crate::limits;
use crate::system::{self, LocalSocket};

const SOCKET: &str = "admin.sock";

/// The folder is locked, so a socket that is there is a dead server's.
pub fn listen(folder: &Path) -> io::Result<LocalSocket> {
    LocalSocket::replace(folder, SOCKET)
}

pub async fn accept(socket: LocalSocket, driver: Rc<Driver>) {
    loop {
        if let Err(error) = async { within(answer(socket.accept().await?, &driver)).await }.await {
            tracing::warn!(%error, "an order from the operator failed");
            tokio::time::sleep(super::listener::ACCEPT_RETRY).await;
        }
    }
}

async fn answer(mut stream: impl Stream, driver: &Driver) -> io::Result<()> {
    let mut request = Vec::new();
    (&mut stream).take(limits::REQUEST_BYTES as u64).read_to_end(&mut request).await?;
    let order: Order = serde_json::from_slice(&request)?;
    let only_looks = matches!(order, Order::Status | Order::Who | Order::Bans);
    let verdict = driver.with(|hub, now| hub.obey(order, now));
    if let (Ok(done), false) = (&verdict, only_looks) {
        tracing::info!(done, "obeyed the operator");
    }
    driver.until_stored().await;
    stream.write_all(&serde_json::to_vec(&verdict)?).await
}

/// The other end, for `tavern admin`.
pub fn send(folder: &Path, order: &Order) -> io::Result<Verdict> {
    Ok(serde_json::from_slice(&system::ask_local_socket(
        folder,
        SOCKET,
        &serde_json::to_vec(order)?,
    )?)?)
}
