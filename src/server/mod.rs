//! Listeners, connections, and the loop that drives the engine. All of it runs on one thread.

mod connection;
mod door;
mod driver;
mod hub;
mod outbox;
mod pace;
mod passwords;
mod storage;
#[cfg(test)]
mod tests;
mod worker;

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use rand::SeedableRng;
use rand::rand_core::UnwrapErr;
use rand::rngs::{ChaCha20Rng, SysRng};
use socket2::{SockRef, TcpKeepalive};
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::{LocalSet, spawn_local};

use crate::engine::{Engine, Entropy, Origin, Policy};
use crate::limits::{self, Limits};
use crate::store::{self, Location};
use crate::wire::Dialect;
use door::Door;
use driver::Driver;
use hub::Hub;
use pace::Pace;
use storage::Storage;

const BACKLOG: u32 = 4096;
/// Finds peers that vanished. A telnet NOP would be junk to netcat.
const KEEPALIVE_AFTER: Duration = Duration::from_secs(60);
/// Accepting fails when file descriptors run out; those inside play on while it waits.
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

pub struct Config {
    pub listeners: Vec<(Dialect, SocketAddr)>,
    /// `None` keeps nothing on disk.
    pub location: Option<Location>,
    pub games_kept: Option<Duration>,
    pub seed: Option<u64>,
    pub limits: Limits,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("cannot use the data folder {}: {}", .0.display(), .1)]
    Data(PathBuf, store::Error),
    #[error("stopped, because the latest changes could not be stored (nobody was shown them): {0}")]
    Commit(store::Error),
    #[error("cannot start: {0}")]
    Start(#[from] io::Error),
}

pub fn run(config: &Config) -> Result<(), Error> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    LocalSet::new().block_on(&runtime, async {
        let bound = |&(dialect, address)| {
            bind(address)
                .map(|listener| (dialect, listener))
                .map_err(|error| Error::Listen(address, error))
        };
        let listeners: Vec<_> = config.listeners.iter().map(bound).collect::<Result<_, _>>()?;
        let (storage, snapshot) = Storage::open(config)?;
        let policy =
            Policy { durable: config.location.is_some(), rates_games: config.seed.is_none() };
        let mut engine =
            Engine::new(config.limits, policy, entropy(config.seed, snapshot.counters.starts));
        engine.restore(snapshot);
        let hub = Hub::new(engine, config.limits, storage::unix_seconds() as u64);
        let driver = Rc::new(Driver::new(hub, storage.reader.clone())?);
        spawn_local(driver.clone().keep_thinking());
        let door = Door::new(config.limits);
        for (dialect, listener) in listeners {
            writeln!(io::stdout(), "listening {} {}", dialect.name(), listener.local_addr()?)?;
            spawn_local(accept(
                listener,
                dialect,
                driver.clone(),
                door.clone(),
                config.limits.max_lines_per_second,
            ));
        }
        writeln!(io::stdout(), "ready")?;
        tokio::select! {
        () = driver.keep_time() => Ok(()),
        error = storage.keep(&driver) => Err(error),
        }
    })
}

fn entropy(seed: Option<u64>, earlier_starts: u64) -> Entropy {
    let system = || Box::new(UnwrapErr(SysRng));
    let Some(seed) = seed else { return Entropy { tables: system(), tokens: system() } };
    tracing::warn!(
        "--seed makes every deal predictable and every game unrated; use it for tests only"
    );
    // Or a restart would deal the same games again.
    let mut tables = ChaCha20Rng::seed_from_u64(seed);
    tables.set_stream(earlier_starts);
    Entropy { tables: Box::new(tables), tokens: system() }
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this option would let a second server take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

async fn accept(
    listener: TcpListener,
    dialect: Dialect,
    driver: Rc<Driver>,
    door: Rc<Door>,
    lines_per_second: u32,
) {
    let refusals = Arc::new(Semaphore::new(limits::REFUSALS_AT_ONCE));
    loop {
        let (mut stream, peer) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(ACCEPT_RETRY).await;
                continue;
            }
        };
        let admission = match door.admit(peer.ip()) {
            Ok(admission) => admission,
            Err((chinese, english)) => {
                if let Ok(permit) = refusals.clone().try_acquire_owned() {
                    spawn_local(turn_away(stream, dialect.refusal(chinese, english), permit));
                }
                continue;
            }
        };
        let driver = driver.clone();
        spawn_local(async move {
            if tune(&stream).is_ok() {
                let (reader, writer) = stream.split();
                let origin = Origin { address: admission.address, encrypted: false };
                connection::serve(
                    &driver,
                    dialect,
                    origin,
                    reader,
                    writer,
                    Pace::new(lines_per_second),
                )
                .await;
            }
            drop(admission);
        });
    }
}

fn tune(stream: &TcpStream) -> io::Result<()> {
    stream.set_nodelay(true)?;
    SockRef::from(stream).set_tcp_keepalive(&TcpKeepalive::new().with_time(KEEPALIVE_AFTER))
}

async fn turn_away(mut stream: TcpStream, refusal: String, _place: OwnedSemaphorePermit) {
    if stream.write_all(refusal.as_bytes()).await.is_ok() && stream.shutdown().await.is_ok() {
        connection::linger(stream).await;
    }
}
