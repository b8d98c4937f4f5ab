//! The task that keeps the writer fed.

use std::pin::pin;
use std::time::{Duration, Instant};

use futures_util::FutureExt;

use super::clock::unix_seconds;
use super::driver::Driver;
use super::error::Error;
use super::node::Node;
use super::pacing;
use super::storage::StoreWorker;
use crate::engine::Change;
use crate::store::Store;
use crate::{limits, store};

/// How often the time is stored while nothing else happens, so that clocks resume near where
/// they stopped.
const HEARTBEAT: Duration = Duration::from_secs(10);
/// The same with no tables, when there are only old games to let go.
const IDLE_HEARTBEAT: Duration = Duration::from_secs(600);
/// With `--memory` no output waits for a commit, so they are fewer and larger, unless a line needs one.
const UNHURRIED: Duration = Duration::from_millis(20);

pub struct CommitLoop {
    pub writer: StoreWorker,
    /// A cluster's database can be away for any length of time.
    pub is_remote: bool,
}

impl CommitLoop {
    /// Commits whatever gathered during the last commit, again and again, until `stop` or a failure.
    pub async fn run(&self, driver: &Driver, stop: impl Future<Output = ()>) -> Result<(), Error> {
        let stop = stop.shared();
        loop {
            let is_idle = driver.with(|node, _| node.engine().table_count() == 0);
            tokio::select! {
                biased;
                () = stop.clone() => return Ok(()),
                () = driver.until_changed() => {}
                () = tokio::time::sleep(if is_idle { IDLE_HEARTBEAT } else { HEARTBEAT }) => driver.with(Node::tick),
            }
            let (mut commit, began) = (pin!(self.commit(driver)), Instant::now());
            let tables = tokio::select! {
                biased;
                committed = &mut commit => committed?,
                () = stop.clone() => return self.patiently(commit).await.map(drop),
            };
            if self.is_remote {
                pacing::after_commit(tables, began.elapsed()).await;
            }
            if !driver.with(|node, _| node.engine().is_durable()) {
                let _ = tokio::time::timeout(UNHURRIED, driver.until_commit_is_awaited()).await;
            }
        }
    }

    pub async fn close(&self, driver: &Driver) -> Result<(), Error> {
        self.patiently(self.commit(driver)).await?;
        self.patiently(self.write(|store| store.close())).await
    }

    /// Returns how many tables it wrote.
    pub async fn commit(&self, driver: &Driver) -> Result<usize, Error> {
        let (batch, began) = (driver.with(Node::take_batch), Instant::now());
        let tables = batch.changes.iter().filter(|it| matches!(it, Change::Table(_))).count();
        let committed = self.write(move |store| store.commit(&batch, unix_seconds())).await?;
        driver.with(|node, _| node.metrics.commits.observe(began.elapsed().as_secs_f64()));
        driver.batch_stored(committed);
        Ok(tables)
    }

    /// For what a server that is stopping must wait for.
    async fn patiently<T>(&self, work: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
        if !self.is_remote {
            return work.await;
        }
        let silent =
            || Error::Commit(store::Error::Unavailable("PostgreSQL does not answer".into()));
        tokio::time::timeout(limits::HANDOVER_WAIT, work).await.unwrap_or_else(|_| Err(silent()))
    }

    async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Box<dyn Store>) -> Result<T, store::Error> + Send + 'static,
    ) -> Result<T, Error> {
        let panicked = |_| Err(std::io::Error::other("the writer failed").into());
        self.writer.run_first(work).await.unwrap_or_else(panicked).map_err(Error::Commit)
    }
}
