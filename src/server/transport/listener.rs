//! Accepts connections, and takes each through its PROXY header and TLS or ssh to what it speaks.

use std::io;
use std::net::IpAddr;
use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use proxy_header::ParseConfig;
use proxy_header::io::ProxiedStream;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::spawn_local;

use super::connection::ConnContext;
use super::ssh::Ssh;
use super::stream::{Stream, say_and_close, within};
use super::tls::Tls;
use super::{connection, http, socket};
use crate::engine::Origin;
use crate::server::config::Port;
use crate::server::driver::Driver;
use crate::server::forwarded::TrustedProxies;
use crate::server::peer::Peer;
use crate::server::turn_loop::TurnLoop;

/// Accepting fails when file descriptors run out; those inside play on while it waits.
pub const ACCEPT_RETRY: Duration = Duration::from_millis(100);

pub struct Listener {
    pub port: Port,
    /// Its connections begin with a PROXY header.
    pub is_proxied: bool,
    pub trusted_proxies: TrustedProxies,
    pub tls: Option<Rc<Tls>>,
    /// Set for the ssh port.
    pub ssh: Option<Rc<Ssh>>,
    pub driver: Rc<Driver>,
    pub turns: Rc<TurnLoop>,
}

impl Listener {
    pub async fn accept(self: Rc<Self>, socket: TcpListener) {
        loop {
            match socket.accept().await {
                Ok((stream, from)) => {
                    if let Err(error) = self.clone().spawn_connection(stream, from.ip()) {
                        tracing::debug!(address = %from, %error, "closed a new connection");
                    }
                }
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(ACCEPT_RETRY).await;
                }
            }
        }
    }

    fn spawn_connection(self: Rc<Self>, stream: TcpStream, from: IpAddr) -> io::Result<()> {
        let origin = Origin { address: from.into(), encrypted: self.port.is_encrypted() };
        let peer = Peer::admit(origin, self.is_proxied || self.forwards(from), &self.driver)?;
        socket::tune_accepted(&stream)?;
        let is_plain = !self.is_proxied && !origin.encrypted && peer.refusal().is_none();
        // A task is as large as its largest state, so plain connections have a kind of their own.
        match self.port.dialect().filter(|_| is_plain) {
            Some(dialect) => spawn_local(async move {
                let task = pin!(connection::serve_plain(self.context(&peer), dialect, stream));
                self.turns.take_turns(&peer, task).await;
            }),
            None => spawn_local(async move {
                let task = pin!(async {
                    if let Err(error) = self.serve_layered(stream, from, &peer).await {
                        tracing::debug!(address = %from, %error, "a handshake failed");
                    }
                });
                self.turns.take_turns(&peer, task).await;
            }),
        };
        Ok(())
    }

    async fn serve_layered(
        &self,
        stream: TcpStream,
        mut from: IpAddr,
        peer: &Peer,
    ) -> io::Result<()> {
        let mut stream: Box<dyn Stream> = Box::new(stream);
        if self.is_proxied {
            let proxied =
                within(ProxiedStream::create_from_tokio(stream, ParseConfig::default())).await?;
            // A proxy's own health check names no client.
            let header = proxied.proxy_header();
            from = header.proxied_address().map_or(from, |it| it.source.ip());
            let encrypted =
                self.port.is_encrypted() || header.ssl().is_some_and(|it| it.client_ssl());
            peer.origin.set(Origin { address: from.into(), encrypted });
            if !self.forwards(from) {
                peer.identify(peer.origin.get(), &self.driver)?;
            }
            stream = Box::new(proxied);
        }
        if let Some(ssh) = &self.ssh {
            return Box::pin(ssh.serve(self.context(peer), stream)).await;
        }
        if let Some(tls) = self.tls.as_ref().filter(|_| self.port.is_encrypted()) {
            stream = within(tls.accept(stream, peer.payer())).await?;
        }
        match (self.port.dialect(), peer.refusal()) {
            (Some(dialect), Some(reason)) => {
                say_and_close(stream, dialect.refusal(reason).as_bytes()).await
            }
            (Some(dialect), None) => {
                connection::serve_layered(self.context(peer), dialect, stream).await;
                Ok(())
            }
            (None, _) => {
                let proxies = self.forwards(from).then_some(&self.trusted_proxies);
                http::serve(self.context(peer), proxies, stream).await
            }
        }
    }

    fn context<'a>(&'a self, peer: &'a Peer) -> ConnContext<'a> {
        ConnContext { driver: &self.driver, turns: &self.turns, peer }
    }

    /// Whether the peer is a proxy whose HTTP requests name their clients.
    fn forwards(&self, peer: IpAddr) -> bool {
        self.port.dialect().is_none() && self.trusted_proxies.includes(peer)
    }
}
