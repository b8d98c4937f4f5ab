//! The operator's socket: one command in, as JSON, and its result out.

use std::io;
use std::path::Path;
use std::rc::Rc;

use tokio::io::{AsyncReadExt, AsyncWriteExt};

use super::admin_text;
use super::driver::Driver;
use super::transport::listener::ACCEPT_RETRY;
use super::transport::stream::{Stream, within};
use crate::engine::{AdminCommand, AdminResult, Moderation};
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
            tracing::warn!(%error, "a command from the operator failed");
            tokio::time::sleep(ACCEPT_RETRY).await;
        }
    }
}

async fn answer(mut stream: impl Stream, driver: &Driver) -> io::Result<()> {
    let mut request = Vec::new();
    (&mut stream).take(limits::REQUEST_BYTES as u64).read_to_end(&mut request).await?;
    let result = obey(serde_json::from_slice(&request)?, driver).await;
    let text = result.map(admin_text::reply).map_err(admin_text::error);
    stream.write_all(&serde_json::to_vec(&text)?).await
}

pub async fn obey(command: AdminCommand, driver: &Driver) -> AdminResult {
    let only_looks = matches!(
        command,
        AdminCommand::Status | AdminCommand::Who | AdminCommand::Moderate(Moderation::Bans)
    );
    let reply = driver.admin(command).await?;
    if !only_looks {
        tracing::info!(done = admin_text::reply(reply.clone()), "obeyed the operator");
    }
    Ok(reply)
}

/// The other end, for `tavern admin`.
pub fn send(folder: &Path, command: &AdminCommand) -> io::Result<Result<String, String>> {
    Ok(serde_json::from_slice(&system::ask_local_socket(
        folder,
        SOCKET,
        &serde_json::to_vec(command)?,
    )?)?)
}
