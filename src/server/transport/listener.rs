//! Accepts connections, and takes each through its PROXY header and TLS to what it speaks.

use std::io;
use std::rc::Rc;
use std::time::Duration;

use proxy_header::ParseConfig;
use proxy_header::io::ProxiedStream;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::spawn_local;

use super::connection::{self, ConnContext};
use super::stream::{Stream, say_and_close, within};
use super::tls::Certificates;
use super::{http, socket};
use crate::engine::{Address, Origin};
use crate::server::admission::{Admission, Permit};
use crate::server::config::Port;
use crate::server::driver::Driver;
use crate::wire::Dialect;

/// Accepting fails when file descriptors run out; those inside play on while it waits.
pub const ACCEPT_RETRY: Duration = Duration::from_millis(100);

pub struct Listener {
    pub port: Port,
    pub is_proxied: bool,
    pub lines_per_second: u32,
    pub certificates: Option<Rc<Certificates>>,
    pub admission: Rc<Admission>,
    pub driver: Rc<Driver>,
}

impl Listener {
    pub async fn accept(self: Rc<Self>, socket: TcpListener) {
        loop {
            match socket.accept().await {
                Ok((stream, peer)) => {
                    if let Err(error) = self.clone().spawn_connection(stream, peer.ip().into()) {
                        tracing::debug!(address = %peer, %error, "closed a new connection");
                    }
                }
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(ACCEPT_RETRY).await;
                }
            }
        }
    }

    fn spawn_connection(self: Rc<Self>, stream: TcpStream, peer: Address) -> io::Result<()> {
        let permit = self.admit((!self.is_proxied).then_some(peer))?;
        socket::tune_accepted(&stream)?;
        let origin = Origin { address: peer, encrypted: self.port.is_encrypted() };
        let is_plain = !self.is_proxied && !origin.encrypted && permit.refusal.is_none();
        // A task is as large as its largest state, so plain connections have a kind of their own.
        match self.port.dialect().filter(|_| is_plain) {
            Some(dialect) => spawn_local(async move {
                connection::serve_plain(&self.context(origin), dialect, stream).await;
                drop(permit);
            }),
            None => spawn_local(async move {
                if let Err(error) = self.serve_layered(stream, origin, permit).await {
                    tracing::debug!(address = %peer, %error, "a handshake failed");
                }
            }),
        };
        Ok(())
    }

    async fn serve_layered(
        &self,
        stream: TcpStream,
        mut origin: Origin,
        mut permit: Permit,
    ) -> io::Result<()> {
        let mut stream: Box<dyn Stream> = Box::new(stream);
        if self.is_proxied {
            let proxied =
                within(ProxiedStream::create_from_tokio(stream, ParseConfig::default())).await?;
            // A proxy's own health check names no client.
            let header = proxied.proxy_header();
            origin.address =
                header.proxied_address().map_or(origin.address, |it| it.source.ip().into());
            origin.encrypted |= header.ssl().is_some_and(|ssl| ssl.client_ssl());
            drop(permit);
            permit = self.admit(Some(origin.address))?;
            stream = Box::new(proxied);
        }
        if let Some(certificates) = self.certificates.as_ref().filter(|_| self.port.is_encrypted())
        {
            stream = Box::new(within(certificates.acceptor().accept(stream)).await?);
        }
        let refusal = |dialect: Dialect| permit.refusal.map(|reason| dialect.refusal(reason));
        match self.port.dialect().map(|dialect| (dialect, refusal(dialect))) {
            Some((_, Some(refusal))) => say_and_close(stream, refusal.as_bytes()).await?,
            Some((dialect, None)) => {
                connection::serve_layered(&self.context(origin), dialect, stream).await
            }
            None => http::serve(&self.context(origin), stream, refusal(Dialect::Main)).await?,
        }
        Ok(())
    }

    fn admit(&self, address: Option<Address>) -> io::Result<Permit> {
        self.driver.with(|node, _| {
            let is_banned = address.is_some_and(|address| node.engine().is_banned(address));
            let permit = self.admission.admit(address, is_banned);
            node.metrics
                .turned_away
                .inc_by(permit.as_ref().is_none_or(|it| it.refusal.is_some()).into());
            permit.ok_or(io::ErrorKind::ConnectionRefused.into())
        })
    }

    fn context(&self, origin: Origin) -> ConnContext<'_> {
        ConnContext { driver: &self.driver, origin, lines_per_second: self.lines_per_second }
    }
}
