//! The one rate limiter. Each use costs some time, which is paid off as time passes.

use std::time::Duration;

use super::time::Time;
use crate::limits::Rate;

#[derive(Clone, Copy, Default)]
pub struct RateLimit {
    /// When all uses so far will have been paid for. It is finer than a [`Time`], as costs may be.
    paid_at: Duration,
}

impl RateLimit {
    pub fn until(paid_at: Time) -> Self {
        RateLimit { paid_at: paid_at - Time::EPOCH }
    }

    pub fn paid_at(self) -> Time {
        Time::EPOCH + self.paid_at
    }

    /// When the next use is allowed.
    pub fn free_at(self, rate: Rate) -> Time {
        Time::EPOCH + self.paid_at.saturating_sub(rate.credit)
    }

    pub fn is_paid(self, now: Time) -> bool {
        self.paid_at <= now - Time::EPOCH
    }

    pub fn charge(&mut self, rate: Rate, now: Time) {
        self.paid_at = self.paid_at.max(now - Time::EPOCH) + rate.cost;
    }

    /// Charges only if the use is allowed, and returns whether it is.
    pub fn try_charge(&mut self, rate: Rate, now: Time) -> bool {
        let is_allowed = self.free_at(rate) <= now;
        if is_allowed {
            self.charge(rate, now);
        }
        is_allowed
    }

    pub fn refund(&mut self, rate: Rate) {
        self.paid_at = self.paid_at.saturating_sub(rate.cost);
    }
}
