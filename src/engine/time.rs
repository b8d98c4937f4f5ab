//! The engine's idea of time, which is whatever its driver says.

use std::ops::{Add, AddAssign, Sub};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Milliseconds that the server has run for, in all its starts. Clocks stand still while it is down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Time(u64);

impl Time {
    pub const EPOCH: Time = Time(0);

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

/// Zero if `earlier` is not.
impl Sub for Time {
    type Output = Duration;

    fn sub(self, earlier: Time) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0))
    }
}

/// A rate limit: each use costs some time, which is paid off as time passes.
#[derive(Clone, Copy, Default)]
pub struct Debt {
    paid_at: Time,
}

impl Debt {
    /// When no more than `credit` will be owed.
    pub fn within(self, credit: Duration) -> Time {
        Time::EPOCH + (self.paid_at - Time::EPOCH).saturating_sub(credit)
    }

    pub fn add(&mut self, cost: Duration, now: Time) {
        self.paid_at = self.paid_at.max(now) + cost;
    }

    pub fn forgive(&mut self, cost: Duration) {
        self.paid_at = self.within(cost);
    }
}
