//! The engine's time, which stands still while a commit is overdue.
//!
//! Output waits for its commit, so a prompt's clock would otherwise run out before anyone saw it.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::engine::Time;
use crate::limits;

#[derive(Default)]
pub struct EngineClock {
    /// All the time that it has stood still for, in commits that are over.
    lost: Duration,
    /// By the driver's clock, when the commit that is under way becomes overdue.
    stops_at: Option<Time>,
}

impl EngineClock {
    pub fn commit_began(&mut self, now: Time) {
        self.stops_at = Some(now + limits::COMMIT_OVERDUE);
    }

    pub fn commit_ended(&mut self, now: Time) {
        if let Some(stopped_at) = self.stops_at.take() {
            self.lost += now - stopped_at;
        }
    }

    pub fn stopped_for(&self, now: Time) -> Duration {
        self.stops_at.map_or(Duration::ZERO, |stop| now - stop)
    }

    pub fn engine_time(&self, now: Time) -> Time {
        let running_until = self.stops_at.map_or(now, |stop| stop.min(now));
        Time::EPOCH + (running_until - (Time::EPOCH + self.lost))
    }

    /// `None` if the engine's time will not get there before the commit ends.
    pub fn driver_time(&self, engine_time: Time) -> Option<Time> {
        let at = engine_time + self.lost;
        self.stops_at.is_none_or(|stop| at <= stop).then_some(at)
    }
}

pub fn unix_seconds() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() as i64
}
