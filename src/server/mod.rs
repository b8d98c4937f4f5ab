//! Listeners, connections, and the loop that drives the engine. All of it runs on one thread.

pub mod admin;
mod admin_text;
mod admission;
mod clock;
mod commit_loop;
mod config;
mod disk_watch;
mod driver;
pub mod fair_queue;
mod forwarded;
mod metrics;
pub mod node;
mod notify;
pub mod outbox;
mod outboxes;
pub mod passwords;
mod peer;
mod transport;
mod turn_loop;
pub mod turns;
mod worker;
mod workers;
pub mod write_handle;

use std::io::{self, Write};
use std::rc::Rc;

use rand::SeedableRng;
use rand::rand_core::UnwrapErr;
use rand::rngs::{ChaCha20Rng, SysRng};
use tokio::task::{JoinSet, LocalSet, spawn_local};

pub use config::{Config, Error, PemFiles, Port};
pub use forwarded::{Network, TrustedProxies};

use crate::engine::{Engine, Entropy, Policy, Snapshot};
use crate::limits;
use crate::system::{self, Signals};
use commit_loop::CommitLoop;
use driver::Driver;
use node::Node;
use transport::listener::Listener;
use transport::socket;
use transport::tls::Tls;
use turn_loop::TurnLoop;
use workers::Workers;

/// Until a signal says to stop, or a commit fails.
pub fn run(config: &Config) -> Result<(), Error> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    LocalSet::new().block_on(&runtime, serve(config))
}

async fn serve(config: &Config) -> Result<(), Error> {
    let signals = Signals::listen()?;
    let tls = config
        .tls
        .as_ref()
        .map(|files| Tls::start(files, &config.limits))
        .transpose()?
        .map(Rc::new);
    let bind = |&(port, address)| {
        Ok((port, socket::bind(address).map_err(|error| Error::Listen(address, error))?))
    };
    let sockets: Vec<_> = config.listeners.iter().map(bind).collect::<Result<_, Error>>()?;
    let (commit_loop, snapshot) = CommitLoop::open(config)?;
    let node =
        Node::new(engine(config, snapshot)?, config.limits, commit_loop::unix_seconds() as u64);
    let driver = Rc::new(Driver::new(node, config.limits));
    let workers =
        Workers::spawn(&config.limits, commit_loop.writer.clone(), commit_loop.reader.clone())?;
    let turns = Rc::new(TurnLoop::new(driver.clone()));
    // It outlasts the other tasks, since a goodbye needs a turn too.
    spawn_local(turns.clone().run());

    let mut tasks = JoinSet::new();
    tasks.spawn_local(driver.clone().job_loop(Rc::new(workers)));
    if let Some(location) = &config.location {
        tasks.spawn_local(disk_watch::watch(location.folder.clone(), driver.clone()));
    }
    match config.location.as_ref().map(|location| admin::listen(&location.folder)) {
        Some(Ok(socket)) => {
            tasks.spawn_local(admin::accept(socket, driver.clone()));
        }
        Some(Err(error)) => tracing::warn!(%error, "tavern admin will not work"),
        None => {}
    }
    for (port, socket) in sockets {
        let kind = format!("{port:?}").to_lowercase();
        writeln!(io::stdout(), "listening {kind} {}", socket.local_addr()?)?;
        let listener = Listener {
            port,
            is_proxied: config.proxied.contains(&port),
            trusted_proxies: config.trusted_proxies.clone(),
            tls: tls.clone(),
            driver: driver.clone(),
            turns: turns.clone(),
        };
        tasks.spawn_local(Rc::new(listener).accept(socket));
    }
    writeln!(io::stdout(), "ready")?;
    if let Err(error) = system::tell_supervisor_ready() {
        tracing::warn!(%error, "cannot tell systemd that the server is ready");
    }

    let stop = signals.until_stop(|| tls.iter().for_each(|it| it.reload()));
    tokio::select! {
        stopped = commit_loop.run(&driver, stop) => stopped?,
        _ = async { tokio::join!(driver.timer_loop(), driver.watch_lag()) } => {}
    }
    tracing::info!("stopping");
    tasks.shutdown().await;
    driver.with(Node::shut_down);
    commit_loop.close(&driver).await?;
    let _ = tokio::time::timeout(limits::SHUTDOWN_GRACE, driver.until_empty()).await;
    Ok(())
}

fn engine(config: &Config, snapshot: Snapshot) -> Result<Engine, Error> {
    let system = || Box::new(UnwrapErr(SysRng));
    let mut entropy = Entropy { tables: system(), tokens: system() };
    if let Some(seed) = config.seed {
        tracing::warn!(
            "--seed makes every deal predictable and every game unrated; use it for tests only"
        );
        let mut tables = ChaCha20Rng::seed_from_u64(seed);
        // Each start has a stream of its own, so that a restart does not deal the same games again.
        tables.set_stream(snapshot.counters.starts);
        entropy.tables = Box::new(tables);
    }
    let policy = Policy {
        durable: config.location.is_some(),
        rates_games: config.seed.is_none(),
        secure_login: config.secure_login,
        skips_unreadable: config.skip_unreadable,
    };
    Engine::new(config.limits, policy, entropy, snapshot).map_err(|error| {
        let folder = config.location.as_ref().map(|location| location.folder.clone());
        Error::Data(folder.unwrap_or_default(), error.into())
    })
}
