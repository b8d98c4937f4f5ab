//! The limit on how fast one connection's lines are run.
//!
//! A line is paid for after it has run, by holding back both its reply and the next read. So
//! the wait falls on the line that caused it, and an accepted move, which is free, never waits.

use std::cell::Cell;
use std::time::Duration;

use crate::engine::{RateLimit, Time};
use crate::limits::{self, Rate};
use crate::server::driver::Driver;

pub struct LineLimit {
    lines_per_second: u32,
    limit: Cell<RateLimit>,
    /// Set while more than the burst is owed: until when.
    held_until: Cell<Option<Time>>,
}

impl LineLimit {
    /// A rate of 0 is no limit.
    pub fn new(lines_per_second: u32) -> Self {
        LineLimit { lines_per_second, limit: Cell::default(), held_until: Cell::new(None) }
    }

    pub fn charge(&self, now: Time) {
        // The line after the burst is the first whose reply waits.
        let rate = Rate::per(self.lines_per_second, Duration::from_secs(1), limits::LINE_BURST + 1);
        let mut limit = self.limit.get();
        limit.charge(rate, now);
        self.limit.set(limit);
        let free_at = limit.free_at(rate);
        self.held_until.set((free_at > now).then_some(free_at));
    }

    /// Until no more than the burst is owed.
    pub async fn wait(&self, driver: &Driver) {
        if let Some(until) = self.held_until.get() {
            Box::pin(tokio::time::sleep_until(driver.instant(until))).await;
            if self.held_until.get() == Some(until) {
                self.held_until.set(None);
            }
        }
    }
}
