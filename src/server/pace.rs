//! The limit on how fast one connection's lines are run.
//!
//! A line is paid for after it has run, by holding back both its reply and the next read. So
//! the wait falls on the line that caused it, and an accepted move, which is free, never waits.

use std::cell::Cell;
use std::time::Duration;

use tokio::time::Instant;

use crate::limits;

pub struct Pace {
    cost: Duration,
    /// When the lines so far will have been paid for.
    paid_until: Cell<Instant>,
}

impl Pace {
    /// A rate of 0 is no limit.
    pub fn new(lines_per_second: u32) -> Self {
        let cost = Duration::from_secs(1).checked_div(lines_per_second).unwrap_or_default();
        Pace { cost, paid_until: Cell::new(Instant::now()) }
    }

    pub fn charge(&self) {
        self.paid_until.set(self.paid_until.get().max(Instant::now()) + self.cost);
    }

    /// Until no more than the burst is owed.
    pub async fn wait(&self) {
        let owed = self.paid_until.get().saturating_duration_since(Instant::now());
        let excess = owed.saturating_sub(self.cost * limits::LINE_BURST);
        if !excess.is_zero() {
            tokio::time::sleep(excess).await;
        }
    }
}
