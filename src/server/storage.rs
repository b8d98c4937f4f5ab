//! Opens the store that the server was told to use.

use super::clock::unix_seconds;
use super::config::{Config, Storage};
use super::error::Error;
use super::worker::{Priority, Worker};
use crate::cluster::Bus;
use crate::engine::Snapshot;
use crate::store::{Postgres, PostgresUrl, Retention, Sqlite, Store};
use crate::{limits, store};

pub type StoreWorker = Worker<Box<dyn Store>>;

pub struct Opened {
    pub writer: StoreWorker,
    /// Unless all is in memory it is a thread of its own, so that no replay delays a commit.
    pub reader: StoreWorker,
    pub snapshot: Snapshot,
    pub bus: Option<Bus>,
}

pub async fn open(config: &Config) -> Result<Opened, Error> {
    let retention = Retention { age: config.games_kept, bytes: None };
    match &config.storage {
        Storage::Memory => {
            let retention = Retention { bytes: Some(limits::MEMORY_ARCHIVE_BYTES), ..retention };
            let store = Sqlite::in_memory(retention).map_err(std::io::Error::other)?;
            let writer = spawn("writer", Priority::Equal, store, config)?;
            Ok(Opened { reader: writer.clone(), writer, snapshot: Snapshot::default(), bus: None })
        }
        Storage::Folder(location) => {
            let open = || -> Result<_, store::Error> {
                let mut writer = Sqlite::open(location, retention, unix_seconds())?;
                Ok((writer.snapshot()?, writer, Sqlite::open_to_read(&location.folder)?))
            };
            let (snapshot, writer, reader) =
                open().map_err(|error| Error::Data(location.folder.clone(), error.into()))?;
            with_workers(writer, reader, snapshot, None, config)
        }
        &Storage::Cluster { ref postgres, ref nats, lease } => {
            let (mut writer, reader, tavern) = blocking(postgres, move |url| {
                let mut writer = Postgres::open(url, retention, lease)?;
                let tavern = writer.tavern_id()?;
                Ok((writer, Postgres::open_to_read(url)?, tavern))
            })
            .await?;
            // A node that joined and then found no bus would only be waited for.
            let bus = match Bus::connect(nats, &tavern).await {
                Ok(bus) => bus,
                Err(error) => {
                    // Each has a runtime of its own, which cannot be dropped within this one.
                    tokio::task::spawn_blocking(|| drop((writer, reader)));
                    return Err(error.into());
                }
            };
            let (snapshot, writer) =
                blocking(postgres, |_| Ok((writer.snapshot()?, writer))).await?;
            tracing::info!(node = snapshot.node.0, "joined the cluster");
            with_workers(writer, reader, snapshot, Some(bus), config)
        }
    }
}

async fn blocking<T: Send + 'static>(
    url: &PostgresUrl,
    work: impl FnOnce(&PostgresUrl) -> Result<T, store::Error> + Send + 'static,
) -> Result<T, Error> {
    let (place, url) = (url.place(), url.clone());
    let done =
        tokio::task::spawn_blocking(move || work(&url)).await.map_err(std::io::Error::other)?;
    done.map_err(|error| Error::Postgres(place, error))
}

fn with_workers<S: Store + 'static>(
    writer: S,
    reader: S,
    snapshot: Snapshot,
    bus: Option<Bus>,
    config: &Config,
) -> Result<Opened, Error> {
    Ok(Opened {
        writer: spawn("writer", Priority::Equal, writer, config)?,
        reader: spawn("reader", Priority::Lower, reader, config)?,
        snapshot,
        bus,
    })
}

fn spawn(
    name: &str,
    priority: Priority,
    store: impl Store + 'static,
    config: &Config,
) -> std::io::Result<StoreWorker> {
    Worker::spawn(name, priority, config.limits.queue(limits::WAITING_JOBS), Box::new(store) as _)
}
