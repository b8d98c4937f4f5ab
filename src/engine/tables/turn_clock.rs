//! The times of the decision that a game is waiting for.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::defaults::is_default;
use super::timing::WARNING;
use crate::engine::time::Time;
use crate::games::Status;

/// One clock runs for as long as the game's [`Status`] stays the same, however many moves that takes.
#[derive(Default, Serialize, Deserialize)]
pub struct TurnClock {
    status: Option<Status>,
    warns_at: Option<Time>,
    runs_out_at: Option<Time>,
    #[serde(default, skip_serializing_if = "is_default")]
    bot_moves_at: Option<Time>,
    /// A house bot has begun this turn for its player, and will finish it.
    #[serde(default, skip_serializing_if = "is_default")]
    taken_over: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ClockAlarm {
    Warn,
    RunOut,
    BotMove,
}

impl TurnClock {
    pub fn begin(&mut self, status: Status) {
        if self.status != Some(status) {
            *self = TurnClock { status: Some(status), ..TurnClock::default() };
        }
        self.bot_moves_at = None;
    }

    /// Does nothing to a clock that is already running.
    pub fn start(&mut self, allowed: Duration, now: Time) {
        if self.runs_out_at.is_none() {
            self.runs_out_at = Some(now + allowed);
            self.warns_at = Some(now + (allowed - WARNING.min(allowed / 2)));
        }
    }

    /// The same, with no warning.
    pub fn start_pause(&mut self, allowed: Duration, now: Time) {
        self.runs_out_at.get_or_insert(now + allowed);
    }

    pub fn restart(&mut self, allowed: Duration, now: Time) {
        self.runs_out_at = None;
        self.start(allowed, now);
    }

    pub fn seconds_left(&self, now: Time) -> Option<u64> {
        self.runs_out_at.or(self.bot_moves_at).map(|at| at.seconds_after(now))
    }

    pub fn mark_warned(&mut self) {
        self.warns_at = None;
    }

    pub fn schedule_bot(&mut self, at: Time) {
        self.bot_moves_at = Some(at);
    }

    /// Returns whether a bot was going to move.
    pub fn cancel_bot(&mut self) -> bool {
        self.bot_moves_at.take().is_some()
    }

    pub fn hold_bot_until(&mut self, earliest: Time) {
        self.bot_moves_at = self.bot_moves_at.map(|at| at.max(earliest));
    }

    pub fn take_over(&mut self) {
        self.taken_over = true;
        self.warns_at = None;
        self.runs_out_at = None;
    }

    pub fn take_back(&mut self) {
        self.taken_over = false;
    }

    pub fn is_taken_over(&self) -> bool {
        self.taken_over
    }

    pub fn postpone(&mut self, by: Duration) {
        for at in [&mut self.warns_at, &mut self.runs_out_at, &mut self.bot_moves_at]
            .into_iter()
            .flatten()
        {
            *at += by;
        }
    }

    pub fn next_alarm(&self) -> Option<(Time, ClockAlarm)> {
        let alarms = [
            (self.warns_at, ClockAlarm::Warn),
            (self.runs_out_at, ClockAlarm::RunOut),
            (self.bot_moves_at, ClockAlarm::BotMove),
        ];
        alarms.into_iter().filter_map(|(at, alarm)| Some((at?, alarm))).min()
    }
}
