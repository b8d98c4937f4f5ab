//! Which thread does each of the engine's jobs, and who pays for it.

use std::cell::Cell;
use std::io;

use argon2::Argon2;

use super::fair_queue::{Consumer, Payer};
use super::passwords;
use super::worker::{Priority, WorkError, Worker};
use crate::engine::{Job, JobResult, JobWaiter, Query, Work};
use crate::limits::Limits;
use crate::store::Store;
use crate::{limits, store};

pub struct Workers {
    hasher: Worker<Argon2<'static>>,
    reader: Worker<Box<dyn Store>>,
    writer: Worker<Box<dyn Store>>,
    /// Mending holds up every commit, so it is not tried again once it has been in vain.
    may_mend: Cell<bool>,
    bots: Worker<()>,
    /// Apart from the bots' worker, so that asking for hints cannot weaken a bot.
    hints: Worker<()>,
}

impl Workers {
    pub fn spawn(
        limits: &Limits,
        writer: Worker<Box<dyn Store>>,
        reader: Worker<Box<dyn Store>>,
    ) -> io::Result<Self> {
        let [jobs, bot_tasks] =
            [limits::WAITING_JOBS, limits::WAITING_BOT_TASKS].map(|it| limits.queue(it));
        Ok(Workers {
            hasher: Worker::spawn("hasher", Priority::Lower, jobs, Argon2::default())?,
            bots: Worker::spawn("bots", Priority::Lower, bot_tasks, ())?,
            hints: Worker::spawn("hints", Priority::Lower, jobs, ())?,
            reader,
            writer,
            may_mend: Cell::new(true),
        })
    }

    pub async fn run(&self, Job { owner, payer: address, work }: Job) -> JobResult {
        let consumer = match owner {
            JobWaiter::Players(asker)
            | JobWaiter::Tournaments(asker)
            | JobWaiter::Hint { asker, .. } => Consumer::Player(asker.player),
            JobWaiter::Bot(task) => Consumer::Table(task.table),
        };
        let payer = Payer { address, consumer };
        let result = match work {
            Work::Passwords(work) => {
                self.hasher.run_for(payer, |argon2| passwords::work(argon2, work)).await
            }
            Work::Hint(task) => self.hints.run_for(payer, |()| JobResult::Advice(task())).await,
            Work::BotMove(task) => self.bots.run_for(payer, |()| JobResult::Advice(task())).await,
            Work::Query(query) => self.query(payer, query).await,
        };
        result.unwrap_or_else(|error| match error {
            WorkError::QueueFull => JobResult::Busy,
            WorkError::Panicked => JobResult::Failed,
        })
    }

    async fn query(&self, payer: Payer, query: Query) -> Result<JobResult, WorkError> {
        let ask = || {
            let query = query.clone();
            self.reader.run_for(payer, move |store| store::answer(store.as_mut(), &query))
        };
        let mut rows = ask().await?;
        if matches!(rows, Err(store::Error::Damaged)) && self.may_mend.replace(false) {
            let mended = self.writer.run_first(|store| store.mend()).await?;
            self.may_mend.set(matches!(mended, Ok(true)));
            rows = ask().await?;
        }
        Ok(rows.map_or_else(unreadable, JobResult::Rows))
    }
}

fn unreadable(error: store::Error) -> JobResult {
    tracing::error!(%error, "cannot read the archive");
    JobResult::Failed
}
