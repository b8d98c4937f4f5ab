//! Asking for a game's next decision: who is prompted, and for how long.

use std::rc::Rc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::common::Common;
use super::context::TableContext;
use super::member::Member;
use super::roster::Holder;
use super::timing::{AUTO_WAIT, READING_PACE};
use super::turn_clock::TurnClock;
use crate::engine::message::{Notice, PlayerId, Prompt, TableUpdate};
use crate::engine::time::Time;
use crate::games::table_options::{PACE, turn_seconds};
use crate::games::{Audience, Match, Seat, Status};

/// The decision that a running game waits for. It reads the game, and never moves in it.
#[derive(Default, Serialize, Deserialize)]
pub struct Decision {
    /// The seat that must decide; between rounds, the host's.
    seat: Option<Seat>,
    /// Who has an open prompt.
    asked: Option<PlayerId>,
    pub clock: TurnClock,
}

impl Decision {
    pub fn seat(&self) -> Option<Seat> {
        self.seat
    }

    pub fn asked(&self) -> Option<PlayerId> {
        self.asked
    }

    pub fn await_move(
        &mut self,
        seat: Seat,
        game: &dyn Match,
        common: &mut Common,
        cx: &mut TableContext,
    ) {
        self.clock.begin(game.status());
        self.seat = Some(seat);
        match common.roster.chair(seat).holder {
            Holder::Person(id) if !self.clock.is_taken_over() => {
                self.asked = Some(id);
                if common.roster.member(id).is_some_and(|member| member.auto) {
                    self.clock.schedule_bot(cx.now + AUTO_WAIT);
                } else if let Some(allowed) = time_for_a_turn(common) {
                    self.clock.start(allowed, cx.now);
                }
            }
            _ => self.clock.schedule_bot(cx.now + bot_delay(common)),
        }
        self.issue_prompt(game, common, cx);
    }

    pub fn await_continue(
        &mut self,
        host: PlayerId,
        pause: Duration,
        game: &dyn Match,
        common: &mut Common,
        cx: &mut TableContext,
    ) {
        self.clock.begin(Status::Intermission);
        self.clock.start_pause(pause, cx.now);
        self.seat = common.roster.host_seat();
        self.asked = Some(host);
        let seconds = self.clock.seconds_left(cx.now).unwrap_or_default();
        let notice = TableUpdate::Notice(Rc::new(Notice::Intermission { seconds }));
        common.broadcast(Audience::Everyone, Some(host), notice, cx);
        self.issue_prompt(game, common, cx);
    }

    pub fn open_prompt(
        &self,
        id: PlayerId,
        game: &dyn Match,
        common: &Common,
        now: Time,
    ) -> Option<Prompt> {
        if self.asked != Some(id) {
            return None;
        }
        Some(Prompt {
            id: common.prompts_issued,
            seat: self.seat?,
            seconds: self.clock.seconds_left(now),
            between_rounds: game.status() == Status::Intermission,
            seat_view: game.seat_view(self.seat),
        })
    }

    pub fn close_prompt(&mut self, common: &mut Common, cx: &mut TableContext) {
        if let Some(id) = self.asked.take() {
            common.tell(id, TableUpdate::PromptClosed, cx);
        }
    }

    /// The one who is asked, if they have run out of time once already.
    pub fn on_last_chance(&self, common: &Common) -> Option<PlayerId> {
        self.asked.filter(|&id| common.roster.member(id).is_some_and(Member::is_on_last_chance))
    }

    pub fn warn(&mut self, forfeits: bool, common: &mut Common, cx: &mut TableContext) {
        self.clock.mark_warned();
        if let (Some(id), Some(seat), Some(seconds)) =
            (self.asked, self.seat, self.clock.seconds_left(cx.now))
        {
            let warning = Notice::ClockWarning { seat, seconds, forfeits };
            common.tell(id, TableUpdate::Notice(Rc::new(warning)), cx);
        }
    }

    pub fn count_timeout(&self, forfeits: bool, common: &mut Common, cx: &mut TableContext) {
        let (Some(id), Some(seat)) = (self.asked, self.seat) else { return };
        common.notify(Notice::Timeout { seat, forfeits }, cx);
        let was_last_chance = self.on_last_chance(common).is_some();
        if let Some(member) = common.roster.member_mut(id) {
            member.count_timeout();
        }
        if was_last_chance && !forfeits {
            set_auto(id, true, common, cx);
        }
        if was_last_chance && common.roster.host() == Some(id) {
            common.pass_host_on(cx);
        }
    }

    /// The pause between rounds has run out.
    pub fn count_ignored_pause(&self, common: &mut Common, cx: &mut TableContext) {
        let host = self.asked.and_then(|id| common.roster.member_mut(id));
        if host.is_some_and(Member::count_ignored_pause) {
            common.pass_host_on(cx);
        }
    }

    /// A player hands their seat to a house bot, or takes it back.
    pub fn switch_auto(
        &mut self,
        id: PlayerId,
        on: bool,
        game: &dyn Match,
        common: &mut Common,
        cx: &mut TableContext,
    ) {
        set_auto(id, on, common, cx);
        if self.asked != Some(id) || game.status() == Status::Intermission {
            return;
        }
        if on {
            self.clock.schedule_bot(cx.now);
        } else if self.clock.cancel_bot()
            && let Some(allowed) = time_for_a_turn(common)
        {
            self.clock.restart(allowed, cx.now);
        }
    }

    /// The player has moved for themselves.
    pub fn take_back(&mut self, id: PlayerId, common: &mut Common, cx: &mut TableContext) {
        self.clock.take_back();
        let Some(member) = common.roster.member_mut(id) else { return };
        member.forgive_timeouts();
        if member.auto {
            set_auto(id, false, common, cx);
        }
    }

    fn issue_prompt(&self, game: &dyn Match, common: &mut Common, cx: &mut TableContext) {
        common.prompts_issued += 1;
        if let Some(id) = self.asked
            && let Some(prompt) = self.open_prompt(id, game, common, cx.now)
        {
            common.tell(id, TableUpdate::Prompt(prompt), cx);
        }
    }
}

/// The others hear of it only if it is a change.
fn set_auto(id: PlayerId, on: bool, common: &mut Common, cx: &mut TableContext) {
    let Some(seat) = common.roster.seats_of(id).first() else { return };
    let notice = Notice::Auto { seat, on };
    if common.roster.member_mut(id).is_some_and(|member| member.set_auto(on)) {
        common.publish(cx);
        common.notify(notice, cx);
    } else {
        common.tell(id, TableUpdate::Notice(Rc::new(notice)), cx);
    }
}

fn time_for_a_turn(common: &Common) -> Option<Duration> {
    match turn_seconds(&common.options) {
        Some(seconds) if common.has_clock() => Some(Duration::from_secs(seconds.into())),
        _ => None,
    }
}

fn bot_delay(common: &Common) -> Duration {
    match common.options.number(&PACE) {
        Some(milliseconds) => Duration::from_millis(milliseconds.into()),
        None if common.roster.text_readers().next().is_some() => READING_PACE,
        None => Duration::ZERO,
    }
}
