//! The limit on how fast one connection's lines are run.

use std::time::Duration;

use tokio::time::Instant;

use crate::limits;

pub struct Pace {
    cost: Duration,
    /// When the lines so far will have been paid for.
    paid_until: Instant,
}

impl Pace {
    /// A rate of 0 is no limit.
    pub fn new(lines_per_second: u32) -> Self {
        let cost = Duration::from_secs(1).checked_div(lines_per_second).unwrap_or_default();
        Pace { cost, paid_until: Instant::now() }
    }

    pub fn charge(&mut self) {
        self.paid_until = self.paid_until.max(Instant::now()) + self.cost;
    }

    /// How long to wait before the burst has room again, with `extra` lines allowed beyond it.
    pub fn delay(&self, extra: u32) -> Option<Duration> {
        let owed = self.paid_until.saturating_duration_since(Instant::now());
        owed.checked_sub(self.cost * (limits::LINE_BURST + extra)).filter(|wait| !wait.is_zero())
    }
}
