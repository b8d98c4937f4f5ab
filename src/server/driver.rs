//! Shares the hub among the tasks of the one thread, and gives it the real time.

use std::cell::{Cell, RefCell};

use tokio::sync::Notify;
use tokio::time::Instant;

use super::hub::Hub;
use crate::engine::Time;

pub struct Driver {
    hub: RefCell<Hub>,
    epoch: Instant,
    /// The deadline that `keep_time` is sleeping toward.
    alarm: Cell<Option<Time>>,
    alarm_moved: Notify,
}

impl Driver {
    pub fn new(hub: Hub) -> Self {
        Driver {
            hub: RefCell::new(hub),
            epoch: Instant::now(),
            alarm: Cell::new(None),
            alarm_moved: Notify::new(),
        }
    }

    /// The hub is lent only to synchronous code, so no task can hold it while waiting.
    pub fn with<T>(&self, run: impl FnOnce(&mut Hub, Time) -> T) -> T {
        let mut hub = self.hub.borrow_mut();
        let result = run(&mut hub, Time::EPOCH + self.epoch.elapsed());
        if let Some(deadline) = hub.deadline()
            && self.alarm.get().is_none_or(|alarm| deadline < alarm)
        {
            self.alarm.set(Some(deadline));
            self.alarm_moved.notify_one();
        }
        result
    }

    pub async fn keep_time(&self) {
        loop {
            let Some(alarm) = self.alarm.get() else {
                self.alarm_moved.notified().await;
                continue;
            };
            let due = self.epoch + (alarm - Time::EPOCH);
            if tokio::time::timeout_at(due, self.alarm_moved.notified()).await.is_err() {
                self.alarm.set(None);
                self.with(Hub::tick);
                tokio::task::yield_now().await;
            }
        }
    }
}
