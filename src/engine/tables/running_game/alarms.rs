//! What happens to a game as time passes, and the pause that stops its clocks.

use super::RunningGame;
use crate::engine::message::{LeaveReason, Notice, PlayerId};
use crate::engine::tables::common::Common;
use crate::engine::tables::context::{Next, TableContext};
use crate::engine::tables::timing::{PAUSED_GAME_KEPT, RESTART_GRACE, SEAT_KEPT};
use crate::engine::tables::turn_clock::ClockAlarm;
use crate::engine::time::Time;
use crate::games::Status;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Alarm {
    Expire,
    SeatLost(PlayerId),
    Clock(ClockAlarm),
}

impl RunningGame {
    /// Every clock carries on with the time that it had left.
    pub fn unpause(&mut self, common: &mut Common, cx: &mut TableContext) {
        let Some(since) = self.paused_since.take() else { return };
        self.decision.clock.postpone(cx.now - since);
        common.roster.postpone_forfeits(cx.now - since);
        self.set_deserted(false, common, cx);
    }

    pub fn reopen(&mut self, common: &mut Common, cx: &mut TableContext) {
        let since = *self.paused_since.get_or_insert(cx.now);
        common.roster.mark_everyone_away(since + SEAT_KEPT);
        common.roster.postpone_forfeits(RESTART_GRACE);
        if self.decision.asked().is_some() {
            self.decision.clock.postpone(RESTART_GRACE);
        }
        self.reseed_bots(cx);
    }

    /// All its players have been gone for as long as a seat is kept.
    pub fn is_given_up(&self, now: Time) -> bool {
        self.paused_since.is_some_and(|since| now - since >= SEAT_KEPT)
    }

    pub fn deadline(&self, common: &Common) -> Option<Time> {
        self.next_alarm(common).map(|(at, _)| at)
    }

    /// Does the one thing that is most overdue, if any is.
    pub fn wake(&mut self, common: &mut Common, cx: &mut TableContext) -> Option<Next> {
        if self.paused_since.is_none() && common.roster.is_everyone_away() {
            self.paused_since = Some(cx.now);
            self.set_deserted(true, common, cx);
            common.notify(Notice::Paused, cx);
        }
        let (at, alarm) = self.next_alarm(common)?;
        if at > cx.now {
            return None;
        }
        let at_stake = self.decision.on_last_chance(common).filter(|_| self.counts(common));
        Some(match alarm {
            Alarm::Expire => Next::Close(LeaveReason::Expired),
            Alarm::SeatLost(id) => self.release(id, LeaveReason::Dropped, common, cx),
            Alarm::Clock(ClockAlarm::Warn) => {
                self.decision.warn(at_stake.is_some(), common, cx);
                Next::Stay
            }
            Alarm::Clock(ClockAlarm::RunOut) if self.status() == Status::Intermission => {
                self.decision.count_ignored_pause(common, cx);
                self.next_round(common, cx)
            }
            Alarm::Clock(ClockAlarm::RunOut) => {
                self.decision.count_timeout(at_stake.is_some(), common, cx);
                match at_stake {
                    Some(id) => self.give_up(id, common, cx),
                    None => self.bot_move(None, common, cx),
                }
            }
            Alarm::Clock(ClockAlarm::BotMove) => self.bot_move(None, common, cx),
        })
    }

    fn set_deserted(&mut self, deserted: bool, common: &mut Common, cx: &mut TableContext) {
        if self.deserted != deserted {
            self.deserted = deserted;
            common.summary = self.summary();
            common.relist(cx);
        }
    }

    fn next_alarm(&self, common: &Common) -> Option<(Time, Alarm)> {
        if let Some(since) = self.paused_since {
            return Some((since + PAUSED_GAME_KEPT, Alarm::Expire));
        }
        let absence = common.roster.next_forfeit().map(|(at, id)| (at, Alarm::SeatLost(id)));
        let clock = self.decision.clock.next_alarm().map(|(at, alarm)| (at, Alarm::Clock(alarm)));
        absence.into_iter().chain(clock).min()
    }
}
