//! Listeners, connections, and the loop that drives the engine. All of it runs on one thread.

pub mod admin;
mod admin_text;
mod admission;
mod bus_loop;
mod clock;
pub mod cluster_admin;
mod commit_loop;
mod config;
mod disk_watch;
mod driver;
mod error;
pub mod fair_queue;
mod forwarded;
mod jobs;
mod metrics;
pub mod node;
mod notify;
pub mod outbox;
mod outboxes;
mod pacing;
pub mod passwords;
mod peer;
mod storage;
mod transport;
mod turn_loop;
pub mod turns;
mod worker;
pub mod write_handle;

use std::io;
use std::io::Write;
use std::rc::Rc;

use rand::SeedableRng;
use rand::rand_core::UnwrapErr;
use rand::rngs::{ChaCha20Rng, SysRng};
use tokio::task::{JoinSet, LocalSet, spawn_local};

pub use clock::unix_seconds;
pub use config::{Config, PemFiles, Port, Storage};
pub use error::Error;
pub use forwarded::{Network, TrustedProxies};

use crate::cluster::{Bus, Peers};
use crate::engine::{Engine, Entropy, Policy, Snapshot};
use crate::system::Signals;
use crate::{limits, system};
use commit_loop::CommitLoop;
use driver::Driver;
use jobs::Workers;
use node::Node;
use storage::Opened;
use transport::listener::Listener;
use transport::socket;
use transport::ssh::{Ssh, host_key};
use transport::tls::Tls;
use turn_loop::TurnLoop;

/// Until a signal says to stop, or a commit fails.
pub fn run(config: &Config) -> Result<(), Error> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    LocalSet::new().block_on(&runtime, serve(config))
}

async fn serve(config: &Config) -> Result<(), Error> {
    let mut signals = Signals::listen()?;
    let tls = config
        .tls
        .as_ref()
        .map(|files| Tls::start(files, &config.limits))
        .transpose()?
        .map(Rc::new);
    let given_host_key = config.ssh_key.as_deref().map(host_key::read).transpose()?;
    let bind = |&(port, address)| {
        Ok((port, socket::bind(address).map_err(|error| Error::Listen(address, error))?))
    };
    let sockets: Vec<_> = config.listeners.iter().map(bind).collect::<Result<_, Error>>()?;
    let Opened { writer, reader, snapshot, bus } = storage::open(config).await?;
    let ssh = match given_host_key {
        _ if sockets.iter().all(|&(port, _)| port != Port::Ssh) => None,
        Some(key) => Some(key),
        None => Some(host_key::stored(&writer).await?),
    };
    let ssh = ssh.map(|key| Ssh::start(key, &config.limits)).transpose()?.map(Rc::new);
    let peers = config.storage.lease().map(|lease| Peers::new(snapshot.node, lease));
    let node = Node::new(engine(config, snapshot)?, peers, config.limits, unix_seconds() as u64);
    let driver = Rc::new(Driver::new(node, config.limits));
    let workers = Workers::spawn(&config.limits, writer.clone(), reader)?;
    let commit_loop = CommitLoop { writer, is_remote: bus.is_some() };
    let turns = Rc::new(TurnLoop::new(driver.clone()));
    // It outlasts the other tasks, since a goodbye needs a turn too.
    spawn_local(turns.clone().run());

    let mut tasks = JoinSet::new();
    tasks.spawn_local(driver.clone().job_loop(Rc::new(workers)));
    if let Some(bus) = &bus {
        let own = driver.with(|node, _| node.engine().node());
        tasks.spawn_local(bus_loop::receive(bus.packets_for(own).await?, driver.clone()));
        tasks.spawn_local(bus_loop::obey(
            bus.clone(),
            bus.commands_for(own).await?,
            driver.clone(),
        ));
        tasks.spawn_local(bus_loop::send(bus.clone(), driver.clone()));
        // The first roll call brings the bans and the other nodes, before anyone is let in.
        commit_loop.commit(&driver).await?;
    }
    if let Some(folder) = config.storage.folder() {
        tasks.spawn_local(disk_watch::watch(folder.clone(), driver.clone()));
    }
    match config.storage.folder().map(|folder| admin::listen(folder)) {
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
            ssh: ssh.clone().filter(|_| port == Port::Ssh),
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
    let ended = tokio::select! {
        ended = commit_loop.run(&driver, stop) => ended,
        _ = async { tokio::join!(driver.timer_loop(), driver.watch_lag()) } => Ok(()),
    };
    tracing::info!("stopping");
    tasks.shutdown().await;
    shut_down(ended, &commit_loop, bus, &driver).await
}

async fn shut_down(
    mut ended: Result<(), Error>,
    commit_loop: &CommitLoop,
    bus: Option<Bus>,
    driver: &Driver,
) -> Result<(), Error> {
    if ended.is_ok() {
        driver.with(Node::shut_down);
        ended = commit_loop.close(driver).await;
    }
    let goodbyes = async {
        match (&ended, bus) {
            (Ok(()), Some(bus)) => {
                driver.with(|node, _| node.leave_cluster());
                bus_loop::send_once(&bus, driver).await;
                bus.flush().await;
            }
            // The games go on elsewhere, so their players are told to come back.
            (Err(_), Some(_)) => driver.with(Node::abandon),
            (Err(_), None) => return,
            (Ok(()), None) => {}
        }
        driver.until_empty().await
    };
    let _ = tokio::time::timeout(limits::SHUTDOWN_GRACE, goodbyes).await;
    ended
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
        durable: !matches!(config.storage, Storage::Memory),
        rates_games: config.seed.is_none(),
        secure_login: config.secure_login,
        skips_unreadable: config.skip_unreadable,
    };
    Engine::new(config.limits, policy, entropy, snapshot).map_err(|error| {
        Error::Data(config.storage.folder().cloned().unwrap_or_default(), error.into())
    })
}
