//! The limit on how fast one connection's lines are run.
//!
//! A line is paid for after it has run, by holding back both its reply and the next read. So
//! the wait falls on the line that caused it, and an accepted move, which is free, never waits.

use std::cell::Cell;
use std::time::Duration;

use tokio::time::Instant;

use crate::limits;

pub struct LineLimit {
    cost: Duration,
    /// When the lines so far will have been paid for.
    paid_until: Cell<Instant>,
    /// Set while more than the burst is owed: until when.
    held_until: Cell<Option<Instant>>,
}

impl LineLimit {
    /// A rate of 0 is no limit.
    pub fn new(lines_per_second: u32) -> Self {
        let cost = Duration::from_secs(1).checked_div(lines_per_second).unwrap_or_default();
        LineLimit { cost, paid_until: Cell::new(Instant::now()), held_until: Cell::new(None) }
    }

    pub fn charge(&self) {
        let now = Instant::now();
        self.paid_until.set(self.paid_until.get().max(now) + self.cost);
        let excess = (self.paid_until.get() - now).saturating_sub(self.cost * limits::LINE_BURST);
        self.held_until.set((!excess.is_zero()).then(|| now + excess));
    }

    /// Until no more than the burst is owed.
    pub async fn wait(&self) {
        if let Some(until) = self.held_until.get() {
            Box::pin(tokio::time::sleep_until(until)).await;
            self.held_until.update(|held| held.filter(|&later| later > until));
        }
    }
}
