//! The threads that use the database, and the task that keeps the writer fed.

use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use super::driver::Driver;
use super::node::Node;
use super::worker::Worker;
use super::{Config, Error};
use crate::engine::Snapshot;
use crate::limits;
use crate::store::{self, Store};

/// How often the time is stored while nothing else happens, so that clocks resume near where
/// they stopped.
const HEARTBEAT: Duration = Duration::from_secs(10);
/// The same with no tables, when there are only old games to let go.
const IDLE_HEARTBEAT: Duration = Duration::from_secs(600);
/// With `--memory` no output waits for a commit, so they are fewer and larger.
const UNHURRIED: Duration = Duration::from_millis(20);
const FORGOTTEN_AT_ONCE: usize = 10_000;

pub struct CommitLoop {
    writer: Worker<Store>,
    /// On disk it is a thread of its own, so that no replay delays a commit.
    pub reader: Worker<Store>,
}

impl CommitLoop {
    pub fn open(config: &Config) -> Result<(CommitLoop, Snapshot), Error> {
        let Some(location) = &config.location else {
            let store = Store::in_memory(config.games_kept, Some(limits::MEMORY_ARCHIVE_BYTES));
            let writer =
                Worker::spawn("writer", limits::WAITING_JOBS, store.map_err(Error::Commit)?)?;
            return Ok((CommitLoop { reader: writer.clone(), writer }, Snapshot::default()));
        };
        let open = || -> Result<_, store::Error> {
            let store = Store::open(location, config.games_kept)?;
            while store.forget_old_games(unix_seconds(), FORGOTTEN_AT_ONCE)? > 0 {}
            Ok((store.snapshot()?, store, Store::open_to_read(&location.folder)?))
        };
        let (snapshot, writer, reader) =
            open().map_err(|error| Error::Data(location.folder.clone(), error))?;
        let (writer, reader) = (
            Worker::spawn("writer", limits::WAITING_JOBS, writer)?,
            Worker::spawn("reader", limits::WAITING_JOBS, reader)?,
        );
        Ok((CommitLoop { writer, reader }, snapshot))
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
                tokio::time::sleep(UNHURRIED).await;
            }
        }
    }

    pub async fn close(&self, driver: &Driver) -> Result<(), Error> {
        self.commit(driver).await?;
        self.write(|store| store.checkpoint()).await
    }

    async fn commit(&self, driver: &Driver) -> Result<(), Error> {
        let (batch, began) = (driver.with(|node, _| node.take_batch()), Instant::now());
        self.write(move |store| store.commit(&batch, unix_seconds())).await?;
        driver.with(|node, _| node.metrics.commits.observe(began.elapsed().as_secs_f64()));
        driver.batch_stored();
        Ok(())
    }

    async fn write(
        &self,
        work: impl FnOnce(&mut Store) -> Result<(), store::Error> + Send + 'static,
    ) -> Result<(), Error> {
        let panicked = |_| Err(std::io::Error::other("the writer failed").into());
        self.writer.run(work).await.unwrap_or_else(panicked).map_err(Error::Commit)
    }
}

pub fn unix_seconds() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() as i64
}
