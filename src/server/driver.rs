//! Shares the node among the tasks of the one thread, and gives it the real time and its workers.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use argon2::Argon2;
use tokio::sync::Notify;
use tokio::time::Instant;

use super::node::Node;
use super::notify::LocalNotify;
use super::outbox::ConnState;
use super::passwords;
use super::worker::{WorkError, Worker};
use crate::engine::{ConnId, Job, JobResult, Time};
use crate::limits;
use crate::store::Store;

const LAG_PROBE: Duration = Duration::from_millis(500);

pub struct Driver {
    node: RefCell<Node>,
    /// One moment, by the system's clock and by the engine's.
    started: (Instant, Time),
    /// The deadline that `keep_time` is sleeping toward.
    alarm: Cell<Option<Time>>,
    alarm_moved: LocalNotify,
    changed: LocalNotify,
    stored: Notify,
    has_bot_tasks: LocalNotify,
    hasher: Worker<Argon2<'static>>,
    archive_worker: Worker<Store>,
    bot_worker: Worker<()>,
    /// Apart from the thinker, so that asking for hints cannot weaken a bot.
    hint_worker: Worker<()>,
}

impl Driver {
    pub fn new(node: Node, archive_worker: Worker<Store>) -> std::io::Result<Self> {
        Ok(Driver {
            started: (Instant::now(), node.engine().now()),
            alarm: Cell::new(node.deadline()),
            node: RefCell::new(node),
            alarm_moved: LocalNotify::default(),
            changed: LocalNotify::default(),
            stored: Notify::new(),
            has_bot_tasks: LocalNotify::default(),
            hasher: Worker::spawn("hasher", limits::WAITING_JOBS, Argon2::default())?,
            bot_worker: Worker::spawn("thinker", limits::WAITING_BOT_TASKS, ())?,
            hint_worker: Worker::spawn("adviser", limits::WAITING_BOT_TASKS, ())?,
            archive_worker,
        })
    }

    /// The node is lent only to synchronous code, so no task can hold it while waiting.
    pub fn with<T>(&self, run: impl FnOnce(&mut Node, Time) -> T) -> T {
        let mut node = self.node.borrow_mut();
        let result = run(&mut node, self.started.1 + self.started.0.elapsed());
        if let Some(deadline) = node.deadline()
            && self.alarm.get().is_none_or(|alarm| deadline < alarm)
        {
            self.alarm.set(Some(deadline));
            self.alarm_moved.notify();
        }
        if node.engine().has_changes() {
            self.changed.notify();
        }
        if !node.bot_tasks.is_empty() {
            self.has_bot_tasks.notify();
        }
        result
    }

    /// It changes nothing in the engine, so it needs neither the clock nor the checks of `with`.
    pub fn take_output(&self, conn: ConnId) -> (Vec<u8>, ConnState) {
        let mut node = self.node.borrow_mut();
        (node.take_output(conn), node.state(conn))
    }

    pub async fn timer_loop(&self) {
        loop {
            let Some(alarm) = self.alarm.get() else {
                self.alarm_moved.notified().await;
                continue;
            };
            let due = self.started.0 + (alarm - self.started.1);
            if tokio::time::timeout_at(due, self.alarm_moved.notified()).await.is_err() {
                self.alarm.set(None);
                self.with(Node::tick);
                tokio::task::yield_now().await;
            }
        }
    }

    pub async fn watch_lag(&self) {
        loop {
            let due = Instant::now() + LAG_PROBE;
            tokio::time::sleep_until(due).await;
            self.node.borrow().metrics.loop_lag.observe(due.elapsed().as_secs_f64());
        }
    }

    pub async fn bot_loop(self: Rc<Self>) {
        loop {
            self.has_bot_tasks.notified().await;
            for (id, task) in self.with(|node, _| std::mem::take(&mut node.bot_tasks)) {
                let driver = self.clone();
                tokio::task::spawn_local(async move {
                    let choice = driver.bot_worker.run_unless_busy(|()| task().play).await;
                    driver.with(|node, now| {
                        node.metrics.bot_tasks_skipped.inc_by(choice.is_err().into());
                        node.finish_bot_task(id, choice.ok(), now);
                    });
                });
            }
        }
    }

    pub async fn until_changed(&self) {
        while !self.node.borrow().engine().has_changes() {
            self.changed.notified().await;
        }
    }

    pub async fn until_empty(&self) {
        while self.node.borrow().has_connections() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }

    pub fn batch_stored(&self) {
        self.node.borrow_mut().batch_stored();
        self.stored.notify_waiters();
    }

    /// Until all that has happened so far is stored.
    pub async fn until_stored(&self) {
        let batch = self.node.borrow().latest_batch();
        while !self.node.borrow().is_stored(batch) {
            self.stored.notified().await;
        }
    }

    pub async fn work(&self, job: Job) -> JobResult {
        let done = match job {
            Job::Passwords(job) => {
                self.hasher.run_unless_busy(|argon2| passwords::work(argon2, job)).await
            }
            Job::Hint { prompt, bot_task } => {
                self.hint_worker
                    .run_unless_busy(move |()| JobResult::Hint { prompt, advice: bot_task() })
                    .await
            }
            Job::Query(query) => {
                self.until_stored().await;
                self.archive_worker
                    .run_unless_busy(move |store| store.archive().answer(&query))
                    .await
            }
        };
        done.unwrap_or_else(|error| match error {
            WorkError::QueueFull => JobResult::Busy,
            WorkError::Panicked => JobResult::Failed,
        })
    }
}
