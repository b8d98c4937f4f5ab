//! The operator's socket: one order in, as JSON, and one verdict out.

use std::io;
use std::path::Path;
use std::rc::Rc;

use tokio::io::{AsyncReadExt, AsyncWriteExt};

use super::driver::Driver;
use super::transport::listener::ACCEPT_RETRY;
use super::transport::stream::{Stream, within};
use crate::engine::{AdminCommand, AdminResult};
use crate::limits;
use crate::system::{self, LocalSocket};

const SOCKET: &str = "admin.sock";

/// The folder is locked, so a socket that is there is a dead server's.
pub fn listen(folder: &Path) -> io::Result<LocalSocket> {
    LocalSocket::replace(folder, SOCKET)
}

pub async fn accept(socket: LocalSocket, driver: Rc<Driver>) {
    loop {
        let answered = match socket.accept().await {
            Ok(stream) => within(answer(stream, &driver)).await,
            Err(error) => Err(error),
        };
        if let Err(error) = answered {
            tracing::warn!(%error, "an order from the operator failed");
            tokio::time::sleep(ACCEPT_RETRY).await;
        }
    }
}

async fn answer(mut stream: impl Stream, driver: &Driver) -> io::Result<()> {
    let mut request = Vec::new();
    (&mut stream).take(limits::REQUEST_BYTES as u64).read_to_end(&mut request).await?;
    let order: AdminCommand = serde_json::from_slice(&request)?;
    let only_looks = matches!(order, AdminCommand::Status | AdminCommand::Who | AdminCommand::Bans);
    let verdict = driver.with(|node, now| node.admin(order, now));
    if let (Ok(done), false) = (&verdict, only_looks) {
        tracing::info!(done, "obeyed the operator");
    }
    driver.until_stored().await;
    stream.write_all(&serde_json::to_vec(&verdict)?).await
}

/// The other end, for `tavern admin`.
pub fn send(folder: &Path, order: &AdminCommand) -> io::Result<AdminResult> {
    Ok(serde_json::from_slice(&system::ask_local_socket(
        folder,
        SOCKET,
        &serde_json::to_vec(order)?,
    )?)?)
}
