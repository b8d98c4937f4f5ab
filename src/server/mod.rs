//! Listeners, connections, and the loop that drives the engine. All of it runs on one thread.

pub mod admin;
mod bell;
mod connection;
mod courier;
mod door;
mod driver;
mod http;
mod hub;
mod listener;
mod metrics;
mod outbox;
mod pace;
pub mod passwords;
mod storage;
#[cfg(test)]
mod tests;
mod tls;
mod websocket;
mod worker;

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use rand::SeedableRng;
use rand::rand_core::UnwrapErr;
use rand::rngs::{ChaCha20Rng, SysRng};
use tokio::task::{JoinSet, LocalSet};

pub use listener::Port;
pub use tls::PemFiles;

use crate::engine::{Engine, Entropy, Policy, Snapshot};
use crate::limits::{self, Limits};
use crate::store::{self, Location};
use crate::system::Signals;
use door::Door;
use driver::Driver;
use hub::Hub;
use listener::Listener;
use storage::Storage;
use tls::Certificates;

pub struct Config {
    pub listeners: Vec<(Port, SocketAddr)>,
    /// Those whose connections begin with a PROXY header.
    pub proxied: Vec<Port>,
    pub tls: Option<PemFiles>,
    pub secure_login: bool,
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
    #[error("cannot use {}: {}", .0.display(), .1)]
    Tls(PathBuf, String),
    #[error("cannot use the data folder {}: {}", .0.display(), .1)]
    Data(PathBuf, store::Error),
    #[error("stopped, because the latest changes could not be stored (nobody was shown them): {0}")]
    Commit(store::Error),
    #[error("cannot start: {0}")]
    Start(#[from] io::Error),
}

/// Until a signal says to stop, or a commit fails.
pub fn run(config: &Config) -> Result<(), Error> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    LocalSet::new().block_on(&runtime, serve(config))
}

async fn serve(config: &Config) -> Result<(), Error> {
    let signals = Signals::listen()?;
    let certificates = config.tls.as_ref().map(Certificates::load).transpose()?.map(Rc::new);
    let bind = |&(port, address)| {
        Ok((port, listener::bind(address).map_err(|error| Error::Listen(address, error))?))
    };
    let sockets: Vec<_> = config.listeners.iter().map(bind).collect::<Result<_, Error>>()?;
    let (storage, snapshot) = Storage::open(config)?;
    let hub = Hub::new(engine(config, snapshot), config.limits, storage::unix_seconds() as u64);
    let driver = Rc::new(Driver::new(hub, storage.reader.clone())?);

    let (mut tasks, door) = (JoinSet::new(), Door::new(config.limits));
    tasks.spawn_local(driver.clone().keep_thinking());
    match config.location.as_ref().map(|location| admin::listen(&location.folder)) {
        Some(Ok(socket)) => drop(tasks.spawn_local(admin::accept(socket, driver.clone()))),
        Some(Err(error)) => tracing::warn!(%error, "tavern admin will not work"),
        None => {}
    }
    for (port, socket) in sockets {
        let kind = format!("{port:?}").to_lowercase();
        writeln!(io::stdout(), "listening {kind} {}", socket.local_addr()?)?;
        let listener = Listener {
            port,
            is_proxied: config.proxied.contains(&port),
            lines_per_second: config.limits.max_lines_per_second,
            certificates: certificates.clone(),
            door: door.clone(),
            driver: driver.clone(),
        };
        tasks.spawn_local(Rc::new(listener).accept(socket));
    }
    writeln!(io::stdout(), "ready")?;

    let stop = signals.until_stop(|| certificates.iter().for_each(|it| it.reload()));
    tokio::select! {
        stopped = storage.keep(&driver, stop) => stopped?,
        _ = async { tokio::join!(driver.keep_time(), driver.watch_lag()) } => {}
    }
    tracing::info!("stopping");
    tasks.shutdown().await;
    driver.with(Hub::shut_down);
    storage.close(&driver).await?;
    let _ = tokio::time::timeout(limits::LAST_ORDERS, driver.until_empty()).await;
    Ok(())
}

fn engine(config: &Config, snapshot: Snapshot) -> Engine {
    let system = || Box::new(UnwrapErr(SysRng));
    let mut entropy = Entropy { tables: system(), tokens: system() };
    if let Some(seed) = config.seed {
        tracing::warn!(
            "--seed makes every deal predictable and every game unrated; use it for tests only"
        );
        let mut tables = ChaCha20Rng::seed_from_u64(seed);
        // Or a restart would deal the same games again.
        tables.set_stream(snapshot.counters.starts);
        entropy.tables = Box::new(tables);
    }
    let policy = Policy {
        durable: config.location.is_some(),
        rates_games: config.seed.is_none(),
        secure_login: config.secure_login,
    };
    let mut engine = Engine::new(config.limits, policy, entropy);
    engine.restore(snapshot);
    engine
}

/// For each step of opening or closing a connection.
async fn within<T>(step: impl Future<Output = io::Result<T>>) -> io::Result<T> {
    tokio::time::timeout(limits::HANDSHAKE, step).await?
}
