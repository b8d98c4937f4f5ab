//! Crowds that misbehave beside the measured tables, from addresses of their own.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::net::{TcpSocket, TcpStream};
use tokio::sync::oneshot;
use tokio::task::{LocalSet, spawn_local};
use tokio_rustls::rustls::{self, ClientConfig, ClientConnection, RootCertStore};

use super::client::Client;
use super::load::Speech;
use super::process::Listeners;
use crate::limits::{self, Limits};

const ADDRESS: Ipv4Addr = Ipv4Addr::new(127, 66, 0, 1);
const SPECTATORS: usize = 2000;
const ONLY_BOTS: &str = r#"setup {"turn":1,"players":[{"seat":0,"alive":false},{"seat":1,"cash":2000000000},{"seat":2,"cash":2000000000}]}"#;
const UPGRADE: &str = "GET /ws HTTP/1.1\r\nHost: tavern\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
                       Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Nuisance {
    /// Nobody, for comparison
    None,
    /// Start a game, hang up, and again
    Deserters,
    /// Tables where only house bots play, for ever
    EndlessGames,
    /// The same at one table, with everyone else watching
    Watchers,
    /// Practice positions that are logged at many times their size
    Setups,
    /// Start a game and resign, and again
    Resigners,
    /// Games against hard bots, with hints and replays
    Thinkers,
    /// Right passwords
    Logins,
    /// Long lines to the lobby and to one player
    Chatters,
    /// Lines of the longest kind that are costly to read
    LongLines,
    /// Ask for much, and never read
    Deaf,
    /// WebSocket messages that are all newlines
    Newlines,
    /// TLS hellos, and no more; needs --tls-cert
    Handshakes,
    /// 2,000 spectators, each from an address of their own, who say gg every second
    Gg,
}

/// What each of a crowd's connections does. It connects again whenever it is closed.
struct Routine {
    listener: &'static str,
    opening: Vec<u8>,
    /// Sent over and over. With none, the connection hangs up once it has had a reply.
    refrain: Option<Vec<u8>>,
    pause: Duration,
    reads: bool,
}

impl Nuisance {
    /// It has a thread of its own, so that it does not delay the measuring. It stops when the result is dropped.
    pub fn start(self, listeners: Listeners) -> io::Result<oneshot::Sender<()>> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (stop, stopped) = oneshot::channel();
        std::thread::spawn(move || {
            LocalSet::new().block_on(&runtime, async {
                tokio::select! {
                    _ = stopped => {}
                    Err(error) = self.misbehave(listeners) => eprintln!("tavern: the crowd failed: {error}"),
                }
            })
        });
        Ok(stop)
    }

    async fn misbehave(self, listeners: Listeners) -> io::Result<()> {
        let mut host = Client::over(dial(ADDRESS, listeners["text"]).await?, Speech::Json)?;
        let options =
            if self == Nuisance::Watchers { "solo rich practice=on pace=0" } else { "dice" };
        let opening = format!("json\nregister host plum-wine\n{options}");
        let room = host.ask(&opening, r#"{"type":"ok","room":"#).await?;
        let routine = Rc::new(self.routine(room.split(',').next().unwrap_or_default())?);
        if self == Nuisance::Watchers {
            host.ask(ONLY_BOTS, r#"{"type":"ok""#).await?;
        }
        let server = *listeners.get(routine.listener).ok_or(io::ErrorKind::AddrNotAvailable)?;
        let sources: Vec<_> = match self {
            Nuisance::None => Vec::new(),
            Nuisance::Gg => {
                (1..).map(|n| (ADDRESS.to_bits() + n).into()).take(SPECTATORS).collect()
            }
            _ => vec![ADDRESS; Limits::default().max_per_address - 1],
        };
        for source in sources {
            let routine = routine.clone();
            spawn_local(async move {
                loop {
                    let _ = routine.indulge(source, server).await;
                    tokio::time::sleep(Duration::from_millis(10)).await;
                }
            });
        }
        host.listen().await?;
        std::future::pending().await
    }

    fn routine(self, room: &str) -> io::Result<Routine> {
        let lines = |opening: &str, refrain: &str| Routine {
            listener: "text",
            opening: format!("json\n{opening}\n").into(),
            refrain: Some(refrain.into()),
            pause: Duration::ZERO,
            reads: true,
        };
        let seldom = |routine| Routine { pause: Duration::from_secs(1), ..routine };
        let long = "𠮷".repeat(limits::CHAT_CHARS);
        Ok(match self {
            Nuisance::None => lines("", ""),
            Nuisance::Deserters => Routine { refrain: None, ..lines("solo dice", "") },
            Nuisance::EndlessGames => {
                seldom(lines(&format!("solo rich practice=on pace=0\n{ONLY_BOTS}"), "ping\n"))
            }
            Nuisance::Watchers => seldom(lines(&format!("text\nwatch {room}"), "ping\n")),
            Nuisance::Setups => {
                let setup =
                    format!("setup {{\"players\":[{}]}}\n", [r#"{"seat":0}"#; 740].join(","));
                lines("rich players=12 practice=on\nstart", &setup)
            }
            Nuisance::Resigners => lines("solo dice", "resign\nstart\n"),
            Nuisance::Thinkers => {
                lines("solo duel hard pace=0\nresign\nstart", "hint\nreplay\nauto on\nstart\n")
            }
            Nuisance::Logins => lines("", "login host plum-wine\n"),
            Nuisance::Chatters => lines("", &format!("say {long}\ntell host {long}\n")),
            Nuisance::LongLines => {
                let (wide, words) = ("\u{fdfa}".repeat(2700), "我要 4个 ".repeat(680));
                lines("text\nsolo dice", &format!("stats {wide}\n{wide}\n{words}\n"))
            }
            Nuisance::Deaf => Routine { reads: false, ..lines("text", "rules rich\nhelp all\n") },
            Nuisance::Newlines => Routine {
                listener: "http",
                opening: UPGRADE.into(),
                // A text frame of 65,535 bytes, with a mask of zeroes.
                refrain: Some([&b"\x81\xfe\xff\xff\0\0\0\0"[..], &[b'\n'; 0xffff]].concat()),
                ..seldom(lines("", ""))
            },
            Nuisance::Handshakes => {
                Routine { listener: "tls", opening: tls_hello()?, refrain: None, ..lines("", "") }
            }
            Nuisance::Gg => seldom(lines(&format!("watch {room}"), "say gg\n")),
        })
    }
}

impl Routine {
    async fn indulge(&self, source: Ipv4Addr, server: SocketAddr) -> io::Result<()> {
        let (mut reader, mut writer) = dial(source, server).await?.into_split();
        writer.write_all(&self.opening).await?;
        let mut ignored = tokio::io::sink();
        let Some(refrain) = &self.refrain else {
            writer.shutdown().await?;
            return tokio::io::copy(&mut reader, &mut ignored).await.map(drop);
        };
        let repeat = async {
            loop {
                writer.write_all(refrain).await?;
                tokio::time::sleep(self.pause).await;
            }
        };
        tokio::select! {
            failed = repeat => failed,
            read = tokio::io::copy(&mut reader, &mut ignored), if self.reads => read.map(drop),
        }
    }
}

/// On Linux every address of 127/8 is loopback. Other systems must be given them first.
pub async fn dial(source: Ipv4Addr, server: SocketAddr) -> io::Result<TcpStream> {
    let socket = TcpSocket::new_v4()?;
    socket.bind((source, 0).into())?;
    socket.connect(server).await
}

fn tls_hello() -> io::Result<Vec<u8>> {
    #[allow(deprecated, reason = "it is the one that the server is built with")]
    let provider = rustls::crypto::ring::default_provider();
    let config = ClientConfig::builder_with_provider(provider.into())
        .with_safe_default_protocol_versions()
        .map_err(io::Error::other)?
        .with_root_certificates(RootCertStore::empty())
        .with_no_client_auth();
    let client = ClientConnection::new(Arc::new(config), Ipv4Addr::LOCALHOST.into());
    let mut hello = Vec::new();
    client.map_err(io::Error::other)?.write_tls(&mut hello)?;
    Ok(hello)
}
