//! The engine's idea of time, which is whatever its driver says.

use std::ops::{Add, AddAssign, Sub};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Milliseconds that the server has run for, in all its starts. Clocks stand still while it is down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Time(u64);

impl Time {
    pub const EPOCH: Time = Time(0);

    pub fn millis(self) -> u64 {
        self.0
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
