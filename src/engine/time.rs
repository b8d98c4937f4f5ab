//! The engine's idea of time, which is whatever its driver says.

use std::ops::{Add, AddAssign, Sub};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Milliseconds that the server has run for, in all its starts. Clocks stand still while it is down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Time(u64);

/// A table's own time. It parts from its node's when the table is adopted, and while it stands still.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TableClock {
    pub millis_behind: i64,
    /// By the table's time.
    pub stopped_at: Option<Time>,
}

impl TableClock {
    pub fn table_time(self, now: Time) -> Time {
        self.stopped_at.unwrap_or(Time(now.0.saturating_add_signed(-self.millis_behind)))
    }

    /// When the table's time gets to `at`. `None` if it is stopped short of that.
    pub fn node_time(self, at: Time) -> Option<Time> {
        let is_reached = self.stopped_at.is_none_or(|stopped_at| at <= stopped_at);
        is_reached.then_some(Time(at.0.saturating_add_signed(self.millis_behind)))
    }

    /// Returns whether that is a change.
    pub fn set_stopped(&mut self, is_stopped: bool, now: Time) -> bool {
        let (at, is_change) = (self.table_time(now), self.stopped_at.is_some() != is_stopped);
        if is_change {
            let millis_behind = now.0 as i64 - at.0 as i64;
            *self = TableClock { millis_behind, stopped_at: is_stopped.then_some(at) };
        }
        is_change
    }
}

impl Time {
    pub const EPOCH: Time = Time(0);

    pub fn from_millis(millis: u64) -> Time {
        Time(millis)
    }

    pub fn millis(self) -> u64 {
        self.0
    }

    pub fn earlier_by(self, span: Duration) -> Time {
        Time(self.0.saturating_sub(span.as_millis() as u64))
    }

    /// Rounded up.
    pub fn seconds_after(self, now: Time) -> u64 {
        (self - now).as_millis().div_ceil(1000) as u64
    }
}

impl Add<Duration> for Time {
    type Output = Time;

    fn add(self, span: Duration) -> Time {
        Time(self.0 + span.as_millis() as u64)
    }
}

impl AddAssign<Duration> for Time {
    fn add_assign(&mut self, span: Duration) {
        *self = *self + span;
    }
}

/// Zero if `earlier` is in fact later.
impl Sub for Time {
    type Output = Duration;

    fn sub(self, earlier: Time) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0))
    }
}
