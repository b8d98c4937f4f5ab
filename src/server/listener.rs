//! Accepts connections, and takes each through its PROXY header and TLS to what it speaks.

use std::io;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use proxy_header::ParseConfig;
use proxy_header::io::ProxiedStream;
use socket2::{SockRef, TcpKeepalive};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::task::spawn_local;

use super::connection::{self, Visit};
use super::door::{Door, Place};
use super::driver::Driver;
use super::tls::Certificates;
use super::{http, within};
use crate::engine::{Address, Origin};
use crate::wire::Dialect;

const BACKLOG: u32 = 4096;
/// Finds peers that vanished. A telnet NOP would be junk to netcat.
const KEEPALIVE_AFTER: Duration = Duration::from_secs(60);
/// Accepting fails when file descriptors run out; those inside play on while it waits.
pub const ACCEPT_RETRY: Duration = Duration::from_millis(100);

/// Named as it is printed after `listening`.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Port {
    Text,
    Mud,
    Duel,
    Tls,
    Http,
    Https,
}

pub struct Listener {
    pub port: Port,
    pub is_proxied: bool,
    pub lines_per_second: u32,
    pub certificates: Option<Rc<Certificates>>,
    pub door: Rc<Door>,
    pub driver: Rc<Driver>,
}

pub trait Stream: AsyncRead + AsyncWrite + Unpin {}
impl<S: AsyncRead + AsyncWrite + Unpin> Stream for S {}

impl Port {
    pub fn is_encrypted(self) -> bool {
        matches!(self, Port::Tls | Port::Https)
    }

    /// `None` where the route decides.
    fn dialect(self) -> Option<Dialect> {
        match self {
            Port::Text | Port::Tls => Some(Dialect::Main),
            Port::Mud => Some(Dialect::Mud),
            Port::Duel => Some(Dialect::Duel),
            Port::Http | Port::Https => None,
        }
    }
}

pub fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this option would let a second server take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    tune(SockRef::from(&socket))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// On Linux a connection inherits these from its listener.
fn tune(socket: SockRef) -> io::Result<()> {
    socket.set_tcp_nodelay(true)?;
    socket.set_tcp_keepalive(&TcpKeepalive::new().with_time(KEEPALIVE_AFTER))
}

impl Listener {
    pub async fn accept(self: Rc<Self>, socket: TcpListener) {
        loop {
            match socket.accept().await {
                Ok((stream, peer)) => drop(self.clone().welcome(stream, peer.ip().into())),
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(ACCEPT_RETRY).await;
                }
            }
        }
    }

    fn welcome(self: Rc<Self>, stream: TcpStream, peer: Address) -> io::Result<()> {
        let place = self.admit((!self.is_proxied).then_some(peer))?;
        if !cfg!(target_os = "linux") {
            tune(SockRef::from(&stream))?;
        }
        let origin = Origin { address: peer, encrypted: self.port.is_encrypted() };
        let is_plain = !self.is_proxied && !origin.encrypted && place.refusal.is_none();
        // A task is as large as its largest state, so plain connections have a kind of their own.
        match self.port.dialect().filter(|_| is_plain) {
            Some(dialect) => spawn_local(async move {
                connection::serve_plain(&self.visit(origin), dialect, stream).await;
                drop(place);
            }),
            None => spawn_local(async move {
                if let Err(error) = self.serve_layered(stream, origin, place).await {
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
        mut place: Place,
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
            drop(place);
            place = self.admit(Some(origin.address))?;
            stream = Box::new(proxied);
        }
        if let Some(certificates) = self.certificates.as_ref().filter(|_| self.port.is_encrypted())
        {
            stream = Box::new(within(certificates.acceptor().accept(stream)).await?);
        }
        let refusal = |dialect: Dialect| {
            place.refusal.map(|&(chinese, english)| dialect.refusal(chinese, english))
        };
        match self.port.dialect().map(|dialect| (dialect, refusal(dialect))) {
            Some((_, Some(refusal))) => say_and_close(stream, refusal.as_bytes()).await?,
            Some((dialect, None)) => {
                connection::serve_layered(&self.visit(origin), dialect, stream).await
            }
            None => http::serve(&self.visit(origin), stream, refusal(Dialect::Main)).await?,
        }
        Ok(())
    }

    fn admit(&self, address: Option<Address>) -> io::Result<Place> {
        self.driver.with(|hub, _| {
            let is_banned = address.is_some_and(|address| hub.engine().is_banned(address));
            let place = self.door.admit(address, is_banned);
            hub.metrics
                .turned_away
                .inc_by(place.as_ref().is_none_or(|it| it.refusal.is_some()).into());
            place.ok_or(io::ErrorKind::ConnectionRefused.into())
        })
    }

    fn visit(&self, origin: Origin) -> Visit<'_> {
        Visit { driver: &self.driver, origin, lines_per_second: self.lines_per_second }
    }
}

pub async fn say_and_close(mut stream: impl Stream, bytes: &[u8]) -> io::Result<()> {
    within(stream.write_all(bytes)).await?;
    within(stream.shutdown()).await?;
    connection::linger(stream).await;
    Ok(())
}
