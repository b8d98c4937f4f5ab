//! The threads that use the database, and the task that keeps the writer fed.

use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use super::driver::Driver;
use super::node::Node;
use super::worker::{Priority, Worker};
use super::{Config, Error};
use crate::engine::Snapshot;
use crate::limits;
use crate::store::{self, Retention, Sqlite, Store};

/// How often the time is stored while nothing else happens, so that clocks resume near where
/// they stopped.
const HEARTBEAT: Duration = Duration::from_secs(10);
/// The same with no tables, when there are only old games to let go.
const IDLE_HEARTBEAT: Duration = Duration::from_secs(600);
/// With `--memory` no output waits for a commit, so they are fewer and larger, unless a line needs one.
const UNHURRIED: Duration = Duration::from_millis(20);

pub struct CommitLoop {
    pub writer: Worker<Box<dyn Store>>,
    /// On disk it is a thread of its own, so that no replay delays a commit.
    pub reader: Worker<Box<dyn Store>>,
}

impl CommitLoop {
    pub fn open(config: &Config) -> Result<(CommitLoop, Snapshot), Error> {
        let spawn = |name, priority, store: Sqlite| {
            let limit = config.limits.queue(limits::WAITING_JOBS);
            Worker::<Box<dyn Store>>::spawn(name, priority, limit, Box::new(store))
        };
        let Some(location) = &config.location else {
            let retention =
                Retention { age: config.games_kept, bytes: Some(limits::MEMORY_ARCHIVE_BYTES) };
            let writer = spawn(
                "writer",
                Priority::Equal,
                Sqlite::in_memory(retention).map_err(Error::Commit)?,
            )?;
            return Ok((CommitLoop { reader: writer.clone(), writer }, Snapshot::default()));
        };
        let open = || -> Result<_, store::Error> {
            let retention = Retention { age: config.games_kept, bytes: None };
            let mut writer = Sqlite::open(location, retention, unix_seconds())?;
            Ok((writer.snapshot()?, writer, Sqlite::open_to_read(&location.folder)?))
        };
        let (snapshot, writer, reader) =
            open().map_err(|error| Error::Data(location.folder.clone(), error.into()))?;
        Ok((
            CommitLoop {
                writer: spawn("writer", Priority::Equal, writer)?,
                reader: spawn("reader", Priority::Lower, reader)?,
            },
            snapshot,
        ))
    }

    /// Commits whatever gathered during the last commit, again and again, until `stop` or a failure.
    pub async fn run(&self, driver: &Driver, stop: impl Future) -> Result<(), Error> {
        let mut stop = std::pin::pin!(stop);
        loop {
            let is_idle = driver.with(|node, _| node.engine().table_count() == 0);
            tokio::select! {
                biased;
                _ = &mut stop => return Ok(()),
                () = driver.until_changed() => {}
                () = tokio::time::sleep(if is_idle { IDLE_HEARTBEAT } else { HEARTBEAT }) => driver.with(Node::tick),
            }
            self.commit(driver).await?;
            if !driver.with(|node, _| node.engine().is_durable()) {
                let _ = tokio::time::timeout(UNHURRIED, driver.until_commit_is_awaited()).await;
            }
        }
    }

    pub async fn close(&self, driver: &Driver) -> Result<(), Error> {
        self.commit(driver).await?;
        self.write(|store| store.close()).await
    }

    async fn commit(&self, driver: &Driver) -> Result<(), Error> {
        let (batch, began) = (driver.with(Node::take_batch), Instant::now());
        let committed = self.write(move |store| store.commit(&batch, unix_seconds())).await?;
        driver.with(|node, _| node.metrics.commits.observe(began.elapsed().as_secs_f64()));
        driver.batch_stored(committed);
        Ok(())
    }

    async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Box<dyn Store>) -> Result<T, store::Error> + Send + 'static,
    ) -> Result<T, Error> {
        let panicked = |_| Err(std::io::Error::other("the writer failed").into());
        self.writer.run_first(work).await.unwrap_or_else(panicked).map_err(Error::Commit)
    }
}

pub fn unix_seconds() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() as i64
}
