//! The ssh port. russh runs on a worker, and hands the loop one channel for each connection.

mod gate;
pub mod host_key;
mod rationed;
mod shell;

use std::io;
use std::pin::pin;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use russh::keys::{HashAlg, PrivateKey};
use russh::server::{Config, start_stream};
use russh::{MethodKind, SshId};
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::connection;
use super::connection::ConnContext;
use super::offload::offload;
use super::sink::Sink;
use super::stream::{Stream, within};
use crate::limits;
use crate::limits::Limits;
use crate::server::worker::{Priority, Worker};
use gate::Gate;
use rationed::Rationed;

/// Packets that may wait in each direction between the worker and the loop.
const QUEUED_PACKETS: usize = 4;

/// Both the most data in one packet, and the most that a client may send ahead of what has been read.
const WINDOW_BYTES: u32 = 32 << 10;

pub struct Ssh {
    config: Arc<Config>,
    worker: Worker<()>,
}

impl Ssh {
    pub fn start(host_key: PrivateKey, limits: &Limits) -> io::Result<Self> {
        tracing::info!(fingerprint = %host_key.fingerprint(HashAlg::Sha256), "ssh host key");
        let mut config = Config::default();
        config.server_id = SshId::Standard("SSH-2.0-tavern".into());
        config.keys = vec![host_key];
        config.methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive][..].into();
        // There is no secret to guess, so a refusal need not be slow.
        config.auth_rejection_time = Duration::ZERO;
        config.max_channels = 1;
        (config.window_size, config.maximum_packet_size) = (WINDOW_BYTES, WINDOW_BYTES);
        (config.channel_buffer_size, config.event_buffer_size) = (QUEUED_PACKETS, QUEUED_PACKETS);
        // The engine and TCP's keep-alive see to quiet and dead peers, as on every port.
        config.inactivity_timeout = None;
        // Every move of an ssh player passes through it, so it must not starve.
        let worker = Worker::spawn("ssh", Priority::Equal, limits.queue(limits::WAITING_JOBS), ())?;
        Ok(Ssh { config: Arc::new(config), worker })
    }

    pub async fn serve(&self, context: ConnContext<'_>, stream: Box<dyn Stream>) -> io::Result<()> {
        let (tell_shown, host_key_shown) = oneshot::channel();
        let (tell_opened, opened) = oneshot::channel();
        let (is_alive, connection) = oneshot::channel();
        let (config, stream) = (self.config.clone(), Rationed::new(stream, tell_shown));
        let mut protocol = pin!(offload(&self.worker, context.peer.payer(), async move {
            let _until_it_ends = is_alive;
            start_stream(config, stream, Gate::new(tell_opened)).await?.1.await
        }));

        let mut game = pin!(async {
            within(async { host_key_shown.await.map_err(io::Error::other) }).await?;
            let opening = async {
                let (channel, login) = opened.await.map_err(io::Error::other)?;
                shell::open(channel, login, connection).await
            };
            // Those who are only to be told why they cannot stay have few places, and must not hold them.
            let refusal = context.peer.refusal();
            let allowed = if refusal.is_some() { limits::HANDSHAKE } else { limits::SSH_LOGIN };
            let (input, mut output) = timeout(allowed, opening).await??;
            let dialect = input.dialect();
            if let Some(reason) = refusal {
                output.exit_status = 1;
                within(output.send(dialect.refusal(reason).as_bytes())).await?;
                return within(output.close()).await.map(|()| false);
            }
            let frames = &mut pin!(input.frames());
            Ok(connection::serve(context, dialect, frames, output, &Rc::default()).await)
        });
        tokio::select! {
            is_closed_in_order = &mut game => {
                if is_closed_in_order? {
                    let _ = timeout(limits::SSH_LINGER, protocol).await;
                }
                Ok(())
            }
            ended = &mut protocol => {
                if let Ok(Err(error)) = ended {
                    tracing::debug!(%error, "an ssh connection ended");
                }
                // It finds its channel closed, and tells the engine.
                game.await.map(drop)
            }
        }
    }
}
