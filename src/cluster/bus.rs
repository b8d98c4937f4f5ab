//! Core NATS, on a thread of its own. Nothing depends on a message arriving.

use std::io;
use std::time::Duration;

use async_nats::connection::State;
use async_nats::{Client, ConnectOptions, Event, ServerAddr, Subject, Subscriber};
use bytes::Bytes;
use futures_util::StreamExt;
use percent_encoding::percent_decode_str;

use crate::engine::NodeId;

const RECONNECT_GAP: Duration = Duration::from_millis(250);

/// A server that has hung is given up after a few of these.
const PING_GAP: Duration = Duration::from_secs(2);

/// Smaller than the server's usual bound, so that one lost packet is not much to send again.
const PACKET_BYTES: usize = 256 << 10;

#[derive(Clone)]
pub struct Bus {
    client: Client,
    /// It names the tavern, so that several can share one NATS.
    prefix: String,
}

/// None of them quotes the URL, which may hold a password.
#[derive(Debug, thiserror::Error)]
pub enum BusError {
    #[error(
        "--nats is not a URL such as nats://USER:PASSWORD@HOST:4222; percent-encode the password"
    )]
    Url,
    #[error("cannot connect to NATS at {0}: {1}")]
    Connect(String, async_nats::ConnectError),
    #[error("cannot subscribe on NATS: {0}")]
    Subscribe(#[from] async_nats::SubscribeError),
    #[error("cannot start the thread for NATS: {0}")]
    Thread(#[from] io::Error),
}

impl Bus {
    /// `urls` are separated by commas. The credentials of the first hold for all.
    pub async fn connect(urls: &str, tavern: &str) -> Result<Bus, BusError> {
        if has_unescaped_password(urls) {
            return Err(BusError::Url);
        }
        let servers: Result<Vec<ServerAddr>, _> = urls.split(',').map(str::parse).collect();
        let servers = servers.map_err(|_| BusError::Url)?;
        let place = format!("{}:{}", servers[0].host(), servers[0].port());
        let connecting = options(&servers[0]).connect(servers);

        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let connected = runtime.spawn(connecting);
        let run = move || runtime.block_on(std::future::pending::<()>());
        std::thread::Builder::new().name("nats".into()).spawn(run)?;
        let client = connected.await.map_err(io::Error::other)?;
        let client = client.map_err(|error| BusError::Connect(place, error))?;
        Ok(Bus { client, prefix: format!("tavern.{tavern}") })
    }

    pub async fn packets_for(&self, node: NodeId) -> Result<Subscriber, BusError> {
        Ok(self.client.subscribe(self.subject("node", node)).await?)
    }

    pub async fn commands_for(&self, node: NodeId) -> Result<Subscriber, BusError> {
        Ok(self.client.subscribe(self.subject("admin", node)).await?)
    }

    pub fn is_connected(&self) -> bool {
        self.client.connection_state() == State::Connected
    }

    pub fn packet_bytes(&self) -> usize {
        self.client.max_payload().min(PACKET_BYTES)
    }

    /// Without a connection it is dropped, since it would be stale by the time that there was one.
    pub async fn send(&self, node: NodeId, packet: Bytes) {
        if self.is_connected() {
            let _ = self.client.publish(self.subject("node", node), packet).await;
        }
    }

    pub async fn flush(&self) {
        let _ = self.client.flush().await;
    }

    /// An answer can be larger than any one message, so it comes in parts, and an empty one ends it.
    pub async fn answer(&self, to: Subject, answer: &[u8]) {
        for part in answer.chunks(self.packet_bytes()).chain([&[][..]]) {
            let _ = self.client.publish(to.clone(), Bytes::copy_from_slice(part)).await;
        }
    }

    /// Sends an operator's command. The result is empty if the node is not there.
    pub async fn ask(&self, node: NodeId, command: Vec<u8>) -> io::Result<Vec<u8>> {
        let inbox = self.client.new_inbox();
        let mut parts = self.client.subscribe(inbox.clone()).await.map_err(io::Error::other)?;
        let sent =
            self.client.publish_with_reply(self.subject("admin", node), inbox, command.into());
        sent.await.map_err(io::Error::other)?;
        let mut answer = Vec::new();
        while let Some(part) = parts.next().await.filter(|part| !part.payload.is_empty()) {
            answer.extend(part.payload);
        }
        Ok(answer)
    }

    fn subject(&self, kind: &str, node: NodeId) -> String {
        format!("{}.{kind}.{}", self.prefix, node.0)
    }
}

/// A user with no password is a token.
fn options(server: &ServerAddr) -> ConnectOptions {
    let decoded = |part| percent_decode_str(part).decode_utf8_lossy().into_owned();
    let options = match (server.username().map(decoded), server.password().map(decoded)) {
        (Some(user), Some(password)) => ConnectOptions::with_user_and_password(user, password),
        (Some(token), None) => ConnectOptions::with_token(token),
        (None, _) => ConnectOptions::new(),
    };
    options
        .name("tavern")
        .ping_interval(PING_GAP)
        .reconnect_delay_callback(
            |attempt| if attempt > 1 { RECONNECT_GAP } else { Duration::ZERO },
        )
        .event_callback(async |event| match event {
            Event::Connected => tracing::info!("connected to NATS"),
            Event::Disconnected => tracing::warn!("lost NATS; tables on other nodes wait for it"),
            Event::ServerError(error) => tracing::warn!(%error, "NATS reports an error"),
            _ => {}
        })
}

/// A part of such a password would be taken for a host, which messages show.
fn has_unescaped_password(urls: &str) -> bool {
    urls.split(',').enumerate().any(|(position, url)| {
        let Some((login, _)) = url.rsplit_once('@') else { return false };
        match login.split_once("://") {
            Some((_, login)) => login.contains(['@', '/', '?', '#']),
            None => position > 0 || login.contains(['@', '/', '?', '#']),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::has_unescaped_password;

    #[test]
    fn no_part_of_a_password_can_pass_for_a_host() {
        for urls in ["nats://u:p@ss@h", "nats://u:12/x@h", "nats://u:12,x@h", "u:1#x@h"] {
            assert!(has_unescaped_password(urls), "{urls}");
        }
        for urls in ["h", "h:1,g:2", "u:p%40@h", "tls://u:p@h,tls://u:p@g"] {
            assert!(!has_unescaped_password(urls), "{urls}");
        }
    }
}
