//! Waiting for a decision, and all that happens when time passes.

use std::rc::Rc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::settings::{
    AUTO_WAIT, PACE, PAUSE, PAUSED_GAME_KEPT, READING_PACE, TIMEOUTS_BEFORE_AUTO, TURN, WARNING,
};
use super::{Context, Holder, Phase, Table};

use crate::engine::lines::Answer;
use crate::engine::{
    LeaveReason, Mode, Notice, PlayerId, Prompt, Refusal, Reply, TableUpdate, Time,
};
use crate::games::{Seat, Status};
use crate::limits;

/// The decision that a game is waiting for.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Wait {
    status: Option<Status>,
    pub seat: Option<Seat>,
    /// Who has an open prompt.
    asked: Option<PlayerId>,
    warns_at: Option<Time>,
    runs_out_at: Option<Time>,
    pub bot_moves_at: Option<Time>,
    /// A house bot has begun this turn for its player, and will finish it.
    taken_over: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Alarm {
    Expire,
    Start,
    SeatLost(PlayerId),
    Warn,
    RunOut,
    BotMove,
}

impl Wait {
    /// Gives whoever has been asked more time.
    pub fn extend(&mut self, by: Duration) {
        if self.asked.is_some() {
            self.clocks().for_each(|at| *at += by);
        }
    }

    pub fn take_over(&mut self) {
        *self = Wait { taken_over: true, warns_at: None, runs_out_at: None, ..*self };
    }

    fn clocks(&mut self) -> impl Iterator<Item = &mut Time> {
        [&mut self.warns_at, &mut self.runs_out_at, &mut self.bot_moves_at].into_iter().flatten()
    }
}

impl Table {
    pub fn deadline(&self) -> Option<Time> {
        self.next_alarm().map(|(at, _)| at)
    }

    /// Does all that is due, but leaves the loop to others if house bots have a lot to play.
    pub fn wake(&mut self, cx: &mut Context) {
        for _ in 0..limits::BOT_MOVES_IN_A_ROW {
            self.pause_if_deserted(cx);
            match self.next_alarm() {
                Some((at, alarm)) if at <= cx.now => self.ring(alarm, cx),
                _ => return,
            }
        }
        if let Some(at) = self.play_mut().and_then(|play| play.wait.bot_moves_at.as_mut()) {
            *at = (cx.now + limits::BOT_REST).max(*at);
        }
    }

    pub(super) fn await_decision(&mut self, cx: &mut Context) {
        let Some((status, last)) = self.play().map(|play| (play.game.status(), play.wait)) else {
            return;
        };
        let pause = Duration::from_secs(self.options.number(&PAUSE).unwrap_or(0).into());
        let carried_over = Some(last).filter(|last| last.status == Some(status));
        let mut wait =
            Wait { status: Some(status), bot_moves_at: None, ..carried_over.unwrap_or_default() };
        match status {
            Status::Intermission if pause.is_zero() || self.host().is_none() => {
                return self.next_round(cx);
            }
            Status::Intermission => {
                (wait.seat, wait.asked) = (self.host_seat(), self.host());
                let ends_at = *wait.runs_out_at.get_or_insert(cx.now + pause);
                if let Some(host) = self.host() {
                    self.notify_others(
                        host,
                        Notice::Intermission { seconds: ends_at.seconds_after(cx.now) },
                        cx,
                    );
                }
            }
            Status::Deciding { seat, .. } => {
                wait.seat = Some(seat);
                match self.holder(seat) {
                    Holder::Person(id) if !wait.taken_over => {
                        wait.asked = Some(id);
                        if self.member(id).is_some_and(|member| member.auto) {
                            wait.bot_moves_at = Some(cx.now + AUTO_WAIT);
                        } else if wait.runs_out_at.is_none() {
                            self.start_clock(&mut wait, cx.now);
                        }
                    }
                    _ => wait.bot_moves_at = Some(cx.now + self.pace()),
                }
            }
        }
        self.prompts_issued += 1;
        self.set_wait(wait);
        if let Some(id) = wait.asked
            && let Some(prompt) = self.open_prompt(id, cx.now)
        {
            self.tell(id, TableUpdate::Prompt(prompt), cx);
        }
    }

    pub(super) fn open_prompt(&self, id: PlayerId, now: Time) -> Option<Prompt> {
        let play = self.play().filter(|play| play.wait.asked == Some(id))?;
        let seat = play.wait.seat?;
        Some(Prompt {
            id: self.prompts_issued,
            seat,
            seconds: play
                .wait
                .runs_out_at
                .or(play.wait.bot_moves_at)
                .map(|at| at.seconds_after(now)),
            between_rounds: play.wait.status == Some(Status::Intermission),
            seat_view: play.game.seat_view(Some(seat)),
        })
    }

    pub(super) fn close_prompt(&mut self, cx: &mut Context) {
        if let Some(play) = self.play_mut() {
            play.thinking = None;
        }
        if let Some(id) = self.play_mut().and_then(|play| play.wait.asked.take()) {
            self.tell(id, TableUpdate::PromptClosed, cx);
        }
    }

    pub(super) fn auto_by(&mut self, id: PlayerId, on: bool, cx: &mut Context) -> Answer {
        if !self.is_in_game(id) {
            return Err(Refusal::AlreadyOut);
        }
        if on && self.is_rated() {
            return Err(Refusal::Rated);
        }
        self.set_auto(id, on, cx);
        let mut wait = self.wait();
        if wait.asked == Some(id) && wait.status != Some(Status::Intermission) {
            if on {
                wait.bot_moves_at = Some(cx.now);
            } else if wait.bot_moves_at.take().is_some() {
                self.start_clock(&mut wait, cx.now);
            }
            self.set_wait(wait);
        }
        Ok(Reply::Done)
    }

    /// The player has moved for themselves.
    pub(super) fn take_back_seat(&mut self, id: PlayerId, cx: &mut Context) {
        self.set_wait(Wait { taken_over: false, ..self.wait() });
        let Some(member) = self.member_mut(id) else { return };
        member.timeouts_in_a_row = 0;
        if member.auto {
            self.set_auto(id, false, cx);
        }
    }

    /// Every clock carries on with the time that it had left.
    pub(super) fn unpause(&mut self, now: Time) {
        let Phase::Playing(play) = &mut self.phase else { return };
        let Some(since) = play.paused_since.take() else { return };
        let absences = self.members.iter_mut().filter_map(|member| member.forfeits_at.as_mut());
        for at in play.wait.clocks().chain(absences) {
            *at += now - since;
        }
    }

    fn pause_if_deserted(&mut self, cx: &mut Context) {
        let deserted =
            self.host().is_some() && self.members.iter().all(|member| member.forfeits_at.is_some());
        if let Some(play) = self.play_mut().filter(|play| deserted && play.paused_since.is_none()) {
            play.paused_since = Some(cx.now);
            self.notify(Notice::Paused, cx);
        }
    }

    fn next_alarm(&self) -> Option<(Time, Alarm)> {
        let set = |(at, alarm): (Option<Time>, Alarm)| Some((at?, alarm));
        let absences = self.members.iter().map(|m| (m.forfeits_at, Alarm::SeatLost(m.id)));
        match &self.phase {
            Phase::Closed => None,
            Phase::Waiting { expires_at, starts_at, .. } => {
                let starts_at = starts_at.filter(|_| self.someone_away().is_none());
                let own = starts_at.map_or((*expires_at, Alarm::Expire), |at| (at, Alarm::Start));
                absences.filter_map(set).chain([own]).min()
            }
            Phase::Playing(play) => match play.paused_since {
                Some(since) => Some((since + PAUSED_GAME_KEPT, Alarm::Expire)),
                None => {
                    let Wait { warns_at, runs_out_at, bot_moves_at, .. } = play.wait;
                    let clocks = [
                        (warns_at, Alarm::Warn),
                        (runs_out_at, Alarm::RunOut),
                        (bot_moves_at, Alarm::BotMove),
                    ];
                    clocks.into_iter().chain(absences).filter_map(set).min()
                }
            },
        }
    }

    fn ring(&mut self, alarm: Alarm, cx: &mut Context) {
        self.unsaved = true;
        let wait = self.wait();
        match (alarm, wait.asked.zip(wait.seat)) {
            (Alarm::Expire, _) => self.end(LeaveReason::Expired, cx),
            (Alarm::Start, _) => self.start(cx),
            (Alarm::SeatLost(id), _) => drop(self.release(id, LeaveReason::Dropped, cx)),
            (Alarm::Warn, asked) => {
                self.set_wait(Wait { warns_at: None, ..wait });
                if let (Some((id, seat)), Some(at)) = (asked, wait.runs_out_at) {
                    let warning = Notice::ClockWarning { seat, seconds: at.seconds_after(cx.now) };
                    self.tell(id, TableUpdate::Notice(Rc::new(warning)), cx);
                }
            }
            (Alarm::RunOut, _) if wait.status == Some(Status::Intermission) => self.next_round(cx),
            (Alarm::RunOut, Some((id, seat))) => {
                self.notify(Notice::Timeout { seat }, cx);
                if let Some(member) = self.member_mut(id) {
                    member.timeouts_in_a_row += 1;
                    if member.timeouts_in_a_row >= TIMEOUTS_BEFORE_AUTO {
                        self.set_auto(id, true, cx);
                    }
                }
                self.bot_move(cx);
            }
            (Alarm::RunOut | Alarm::BotMove, _) => self.bot_move(cx),
        }
    }

    fn set_auto(&mut self, id: PlayerId, on: bool, cx: &mut Context) {
        let (Some(seat), Some(member)) = (self.seats_of(id).first(), self.member_mut(id)) else {
            return;
        };
        let notice = Notice::Auto { seat, on };
        if std::mem::replace(&mut member.auto, on) == on {
            self.tell(id, TableUpdate::Notice(Rc::new(notice)), cx);
        } else {
            member.timeouts_in_a_row = 0;
            self.notify(notice, cx);
        }
    }

    pub(super) fn has_clock(&self) -> bool {
        self.members.len() > 1 || self.options.given(&TURN).is_some()
    }

    fn start_clock(&self, wait: &mut Wait, now: Time) {
        if let Some(seconds) =
            self.options.number(&TURN).filter(|&seconds| self.has_clock() && seconds > 0)
        {
            let allowed = Duration::from_secs(seconds.into());
            wait.runs_out_at = Some(now + allowed);
            wait.warns_at = Some(now + (allowed - WARNING.min(allowed / 2)));
        }
    }

    fn pace(&self) -> Duration {
        let members = self.members.iter().map(|member| member.mode);
        let mut modes = members.chain(self.spectators.values().map(|person| person.mode));
        match self.options.number(&PACE) {
            Some(milliseconds) => Duration::from_millis(milliseconds.into()),
            None if modes.any(|mode| mode == Mode::Text) => READING_PACE,
            None => Duration::ZERO,
        }
    }

    fn wait(&self) -> Wait {
        self.play().map(|play| play.wait).unwrap_or_default()
    }

    fn set_wait(&mut self, wait: Wait) {
        if let Some(play) = self.play_mut() {
            play.wait = wait;
        }
    }
}
