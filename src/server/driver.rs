//! Shares the hub among the tasks of the one thread, and gives it the real time and its workers.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use argon2::Argon2;
use tokio::sync::Notify;
use tokio::time::Instant;

use super::bell::Bell;
use super::hub::Hub;
use super::outbox::Flow;
use super::passwords;
use super::worker::{Undone, Worker};
use crate::engine::{ConnId, Done, Job, Time};
use crate::limits;
use crate::store::Store;

const LAG_PROBE: Duration = Duration::from_millis(500);

pub struct Driver {
    hub: RefCell<Hub>,
    /// One moment, by the system's clock and by the engine's.
    started: (Instant, Time),
    /// The deadline that `keep_time` is sleeping toward.
    alarm: Cell<Option<Time>>,
    alarm_moved: Bell,
    changed: Bell,
    stored: Notify,
    has_thoughts: Bell,
    hasher: Worker<Argon2<'static>>,
    archivist: Worker<Store>,
    thinker: Worker<()>,
    /// Apart from the thinker, so that asking for hints cannot weaken a bot.
    adviser: Worker<()>,
}

impl Driver {
    pub fn new(hub: Hub, archivist: Worker<Store>) -> std::io::Result<Self> {
        Ok(Driver {
            started: (Instant::now(), hub.engine().now()),
            alarm: Cell::new(hub.deadline()),
            hub: RefCell::new(hub),
            alarm_moved: Bell::default(),
            changed: Bell::default(),
            stored: Notify::new(),
            has_thoughts: Bell::default(),
            hasher: Worker::spawn("hasher", limits::WAITING_JOBS, Argon2::default())?,
            thinker: Worker::spawn("thinker", limits::WAITING_THOUGHTS, ())?,
            adviser: Worker::spawn("adviser", limits::WAITING_THOUGHTS, ())?,
            archivist,
        })
    }

    /// The hub is lent only to synchronous code, so no task can hold it while waiting.
    pub fn with<T>(&self, run: impl FnOnce(&mut Hub, Time) -> T) -> T {
        let mut hub = self.hub.borrow_mut();
        let result = run(&mut hub, self.started.1 + self.started.0.elapsed());
        if let Some(deadline) = hub.deadline()
            && self.alarm.get().is_none_or(|alarm| deadline < alarm)
        {
            self.alarm.set(Some(deadline));
            self.alarm_moved.ring();
        }
        if hub.engine().has_changes() {
            self.changed.ring();
        }
        if !hub.thoughts.is_empty() {
            self.has_thoughts.ring();
        }
        result
    }

    /// It changes nothing in the engine, so it needs neither the clock nor the checks of `with`.
    pub fn take_output(&self, conn: ConnId) -> (Vec<u8>, Flow) {
        let mut hub = self.hub.borrow_mut();
        (hub.take_output(conn), hub.flow(conn))
    }

    pub async fn keep_time(&self) {
        loop {
            let Some(alarm) = self.alarm.get() else {
                self.alarm_moved.heard().await;
                continue;
            };
            let due = self.started.0 + (alarm - self.started.1);
            if tokio::time::timeout_at(due, self.alarm_moved.heard()).await.is_err() {
                self.alarm.set(None);
                self.with(Hub::tick);
                tokio::task::yield_now().await;
            }
        }
    }

    pub async fn watch_lag(&self) {
        loop {
            let due = Instant::now() + LAG_PROBE;
            tokio::time::sleep_until(due).await;
            self.hub.borrow().metrics.loop_lag.observe(due.elapsed().as_secs_f64());
        }
    }

    pub async fn keep_thinking(self: Rc<Self>) {
        loop {
            self.has_thoughts.heard().await;
            for (ticket, thought) in self.with(|hub, _| std::mem::take(&mut hub.thoughts)) {
                let driver = self.clone();
                tokio::task::spawn_local(async move {
                    let choice = driver.thinker.run_unless_busy(|()| thought().play).await;
                    driver.with(|hub, now| {
                        hub.metrics.thoughts_skipped.inc_by(choice.is_err().into());
                        hub.finish_thought(ticket, choice.ok(), now);
                    });
                });
            }
        }
    }

    pub async fn until_changed(&self) {
        while !self.hub.borrow().engine().has_changes() {
            self.changed.heard().await;
        }
    }

    pub async fn until_empty(&self) {
        while self.hub.borrow().has_connections() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }

    pub fn batch_stored(&self) {
        self.hub.borrow_mut().batch_stored();
        self.stored.notify_waiters();
    }

    /// Until all that has happened so far is stored.
    pub async fn until_stored(&self) {
        let batch = self.hub.borrow().latest_batch();
        while !self.hub.borrow().is_stored(batch) {
            self.stored.notified().await;
        }
    }

    pub async fn work(&self, job: Job) -> Done {
        let done = match job {
            Job::Passwords(job) => {
                self.hasher.run_unless_busy(|argon2| passwords::work(argon2, job)).await
            }
            Job::Hint { prompt, thought } => {
                self.adviser
                    .run_unless_busy(move |()| Done::Hint { prompt, advice: thought() })
                    .await
            }
            Job::Query(query) => {
                self.until_stored().await;
                self.archivist.run_unless_busy(move |store| store.archive().answer(&query)).await
            }
        };
        done.unwrap_or_else(|undone| match undone {
            Undone::QueueFull => Done::Busy,
            Undone::Panicked => Done::Failed,
        })
    }
}
