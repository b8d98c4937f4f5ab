//! The options of every TCP socket.

use std::io;
use std::net::SocketAddr;

use socket2::{SockRef, TcpKeepalive};
use tokio::net::{TcpListener, TcpSocket, TcpStream};

use crate::limits;

/// On Linux a connection inherits its options from its listener, which saves calls.
const ARE_INHERITED: bool = cfg!(target_os = "linux");

pub fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this option would let a second server take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    tune(SockRef::from(&socket))?;
    socket.bind(address)?;
    socket.listen(limits::LISTEN_BACKLOG)
}

pub fn tune_accepted(stream: &TcpStream) -> io::Result<()> {
    if ARE_INHERITED { Ok(()) } else { tune(SockRef::from(stream)) }
}

fn tune(socket: SockRef) -> io::Result<()> {
    socket.set_tcp_nodelay(true)?;
    // Telnet's Synch sends half of a command as urgent data, which would otherwise be taken out.
    socket.set_out_of_band_inline(true)?;
    socket.set_send_buffer_size(limits::SOCKET_SEND_BYTES)?;
    // A telnet NOP would also find a peer that has vanished, but it is junk to netcat.
    let keepalive = TcpKeepalive::new()
        .with_time(limits::KEEPALIVE_AFTER)
        .with_interval(limits::KEEPALIVE_INTERVAL)
        .with_retries(limits::KEEPALIVE_PROBES);
    socket.set_tcp_keepalive(&keepalive)?;
    // No probe is sent while output is unacknowledged, so that needs a limit of its own.
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(
        limits::KEEPALIVE_AFTER + limits::KEEPALIVE_INTERVAL * limits::KEEPALIVE_PROBES,
    ))?;
    Ok(())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::time::Duration;

    use super::*;

    #[tokio::test]
    async fn a_connection_inherits_the_options() {
        let listener = bind(([127, 0, 0, 1], 0).into()).unwrap();
        let _client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let (stream, _) = listener.accept().await.unwrap();
        let socket = SockRef::from(&stream);
        let probing =
            socket.tcp_keepalive_interval().unwrap() * socket.tcp_keepalive_retries().unwrap();
        let two_minutes = Duration::from_secs(120);
        assert!(socket.keepalive().unwrap() && socket.out_of_band_inline().unwrap());
        assert_eq!(socket.tcp_keepalive_time().unwrap() + probing, two_minutes);
        assert_eq!(socket.tcp_user_timeout().unwrap(), Some(two_minutes));
        assert_eq!(socket.send_buffer_size().unwrap(), 2 * limits::SOCKET_SEND_BYTES);
    }
}
