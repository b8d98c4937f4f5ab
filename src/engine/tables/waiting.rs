//! A table between games: people gather, and it starts or expires.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::change;
use super::common::{Common, PhaseSummary};
use super::context::{Next, TableContext};
use super::countdown::Countdown;
use super::roster::{Departure, Holder};
use super::timing::{
    AUTO_START, CLOSING_WARNING, HOLD, HOST_PATIENCE, QUICK_MATCH_WAIT, RESTART_GRACE, SEAT_KEPT,
    WAITING_EXPIRY,
};
use crate::command::{Bots, Level};
use crate::engine::message::{
    LeaveReason, Notice, Opening, Person, PlayerId, Refusal, TableUpdate, WaitingAction,
};
use crate::engine::time::Time;
use crate::games::Seat;

/// Whatever changes here, the table then calls [`Waiting::settle`], which draws the consequences.
#[derive(Serialize, Deserialize)]
pub struct Waiting {
    expires_at: Time,
    #[serde(default)]
    has_warned: bool,
    /// House bots take the free seats at the start.
    quick: bool,
    #[serde(default)]
    countdown: Countdown,
    /// Set, with that host, while they ignore another's `start`.
    #[serde(default)]
    host_passes_at: Option<(PlayerId, Time)>,
    /// Everyone has dropped, and not because of a restart.
    #[serde(default)]
    deserted: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Alarm {
    Expire,
    Warn,
    Start,
    SeatLost(PlayerId),
    HoldEnds(PlayerId),
    HostPasses,
}

impl Waiting {
    pub fn new(now: Time) -> Self {
        Waiting {
            expires_at: now + WAITING_EXPIRY,
            has_warned: false,
            quick: false,
            countdown: Countdown::default(),
            host_passes_at: None,
            deserted: false,
        }
    }

    pub fn summary(&self) -> PhaseSummary {
        PhaseSummary { quick: self.quick, deserted: self.deserted, ..PhaseSummary::default() }
    }

    pub fn open(
        &mut self,
        id: PlayerId,
        person: Person,
        character: Option<usize>,
        opening: Opening,
        common: &mut Common,
        cx: &mut TableContext,
    ) -> Next {
        let name = person.name.clone();
        let seat = common.roster.seat_person(id, person, character);
        match opening {
            Opening::AtOnce => return Next::Start,
            Opening::WithBots(level) => {
                fill_with_bots(level, common);
                return Next::Start;
            }
            Opening::Quick => {
                self.countdown.is_wanted = true;
                self.quick = true;
                common.summary = self.summary();
            }
            Opening::Wait => {}
        }
        common.publish(cx);
        common.notify(Notice::Opened { seat, name }, cx);
        Next::Stay
    }

    /// There must be a free seat.
    pub fn seat(
        &mut self,
        id: PlayerId,
        person: Person,
        character: Option<usize>,
        common: &mut Common,
        cx: &mut TableContext,
    ) {
        let seat = common.roster.seat_person(id, person, character);
        self.welcome(seat, common, cx);
    }

    /// `id` must be a member.
    pub fn handle(
        &mut self,
        id: PlayerId,
        action: WaitingAction,
        common: &mut Common,
        cx: &mut TableContext,
    ) -> Result<Next, Refusal> {
        let seat = common.roster.seats_of(id).first().ok_or(Refusal::Spectating)?;
        match action {
            WaitingAction::Salt(salt) => {
                common.check_not_muted(id)?;
                common.roster.set_salt(seat, salt.clone());
                common.refresh();
                common.notify_of(id, Notice::Salted { seat, salt }, cx);
            }
            WaitingAction::Hold => {
                self.countdown.hold(id, cx.now);
                common.notify_of(id, Notice::Held { seat, seconds: HOLD.as_secs() }, cx);
            }
            WaitingAction::Ready => {
                self.countdown.keep_holds(|holder| holder != id);
                common.notify_of(id, Notice::Ready { seat }, cx);
            }
            WaitingAction::Change { game, settings } => {
                if change::apply(id, game, &settings, common, cx)? {
                    self.countdown.stop();
                    self.keep_open(cx.now);
                    self.end_quick_match(common, cx);
                }
            }
            WaitingAction::AddBots(level, how_many) => {
                common.roster.check_host(id)?;
                self.add_bots(level, how_many, common, cx)?;
            }
            WaitingAction::Kick(name) => {
                common.roster.check_host(id)?;
                kick(id, &name, common, cx)?;
            }
            WaitingAction::Start if common.roster.host() == Some(id) => {
                return self.start(common, cx);
            }
            WaitingAction::Start => return Err(self.ask_host_to_start(seat, common, cx)),
        }
        Ok(Next::Stay)
    }

    /// Anyone's chat keeps the table open.
    pub fn keep_open(&mut self, now: Time) {
        self.expires_at = now + WAITING_EXPIRY;
        self.has_warned = false;
    }

    pub fn mark_leaving(&mut self, id: PlayerId, is_leaving: bool, now: Time) {
        if is_leaving {
            self.countdown.mark_leaving(id, now);
        } else {
            self.countdown.keep_leaving(|other| other != id);
        }
    }

    /// The host has done something other than look.
    pub fn note_host_is_attentive(&mut self) {
        self.host_passes_at = None;
    }

    /// `id` must be a member.
    pub fn dropped(&mut self, id: PlayerId, common: &mut Common, cx: &mut TableContext) {
        if self.quick || !common.keep_seat(id, cx) {
            return release(id, LeaveReason::Dropped, common, cx);
        }
        self.set_deserted(common.roster.is_everyone_away(), common, cx);
    }

    /// Seats the queue, and starts, stops or ends the countdown, as things now stand.
    pub fn settle(&mut self, common: &mut Common, cx: &mut TableContext) -> Next {
        while !common.is_full()
            && !cx.is_disk_low
            && let Some((queued, person)) = common.roster.gallery.next_for_a_seat()
        {
            let (id, person) = (queued.id, person.clone());
            let is_free = common.check_character(id, queued.character, &common.options).is_ok();
            self.seat(id, person, queued.character.filter(|_| is_free), common, cx);
        }
        if common.roster.members().is_empty() {
            return Next::Close(LeaveReason::Closed);
        }
        self.host_passes_at.take_if(|(host, _)| common.roster.host() != Some(*host));
        self.set_deserted(self.deserted && common.roster.is_everyone_away(), common, cx);

        let (roster, countdown) = (&common.roster, &mut self.countdown);
        countdown.keep_holds(|holder| roster.member(holder).is_some());
        countdown.keep_leaving(|id| roster.member(id).is_some());
        let starts_at_once = (self.quick || roster.someone_on_one_games_wire().is_some())
            && countdown.someone_leaving(cx.now).is_none();
        // A quick match still starts if someone leaves; any other table must be full.
        countdown.is_wanted &= self.quick || common.is_full();
        if !countdown.is_wanted || countdown.is_held() || roster.someone_away().is_some() {
            countdown.stop();
        } else if common.is_full() && starts_at_once {
            return Next::Start;
        } else if countdown.run(if self.quick { QUICK_MATCH_WAIT } else { AUTO_START }, cx.now) {
            self.announce_start(common, cx);
        }
        Next::Stay
    }

    /// Fills the seats that nobody took. Returns those that are lent to the host.
    pub fn fill_seats(&self, common: &mut Common) -> Vec<Seat> {
        if self.quick {
            fill_with_bots(Level::Normal, common);
        }
        match common.lineup_size() {
            Some(size) => common.roster.lend_seats(size),
            None => Vec::new(),
        }
    }

    pub fn reopen(&mut self, common: &mut Common, now: Time) {
        common.roster.return_lent_seats();
        common.roster.mark_everyone_away(now + SEAT_KEPT);
        common.roster.postpone_forfeits(RESTART_GRACE);
        self.expires_at += RESTART_GRACE;
        self.countdown.postpone_holds(RESTART_GRACE);
        self.host_passes_at = self.host_passes_at.map(|(host, at)| (host, at + RESTART_GRACE));
        // A quick match would seat newcomers with people who may not come back.
        self.quick = false;
        common.summary = self.summary();
    }

    pub fn deadline(&self, common: &Common) -> Time {
        self.next_alarm(common).0
    }

    /// Does the one thing that is most overdue, if any is.
    pub fn wake(&mut self, common: &mut Common, cx: &mut TableContext) -> Option<Next> {
        let (at, alarm) = self.next_alarm(common);
        if at > cx.now {
            return None;
        }
        match alarm {
            Alarm::Expire => return Some(Next::Close(LeaveReason::Expired)),
            Alarm::Start => return Some(Next::Start),
            Alarm::Warn => {
                self.has_warned = true;
                let seconds = self.expires_at.seconds_after(cx.now);
                common.notify(Notice::Closing { seconds }, cx);
            }
            Alarm::SeatLost(id) => release(id, LeaveReason::Dropped, common, cx),
            Alarm::HoldEnds(id) => self.countdown.keep_holds(|holder| holder != id),
            Alarm::HostPasses => {
                self.host_passes_at = None;
                common.pass_host_on(cx);
            }
        }
        Some(Next::Stay)
    }

    fn next_alarm(&self, common: &Common) -> (Time, Alarm) {
        let warns_at = self.expires_at.earlier_by(CLOSING_WARNING);
        let main = match self.countdown.ends_at() {
            Some(at) => (at, Alarm::Start),
            None if self.has_warned => (self.expires_at, Alarm::Expire),
            None => (warns_at, Alarm::Warn),
        };
        let others = [
            common.roster.next_forfeit().map(|(at, id)| (at, Alarm::SeatLost(id))),
            self.countdown.next_hold_to_end().map(|(at, id)| (at, Alarm::HoldEnds(id))),
            self.host_passes_at.map(|(_, at)| (at, Alarm::HostPasses)),
        ];
        others.into_iter().flatten().fold(main, Ord::min)
    }

    /// Those who are away are first in the queue for the next game.
    fn start(&self, common: &mut Common, cx: &mut TableContext) -> Result<Next, Refusal> {
        let roster = &common.roster;
        let away = roster.members().iter().filter(|member| member.is_away());
        let away: Vec<_> = away.map(|member| member.id).collect();
        let players = common.lineup_size().unwrap_or(roster.chairs().len() - away.len());
        if cx.is_disk_low {
            return Err(Refusal::DiskIsLow);
        }
        let leaver = self.countdown.someone_leaving(cx.now);
        if let Some(seat) = leaver.and_then(|id| roster.seats_of(id).first()) {
            return Err(Refusal::IsLeaving(roster.chair(seat).name.clone()));
        }
        if !self.quick && players < *common.game.seats().start() {
            return Err(roster
                .someone_away()
                .cloned()
                .map_or(Refusal::TooFewPlayers, Refusal::Away));
        }
        for &id in away.iter().rev() {
            if let Some(name) = common.roster.unseat(id) {
                common.refresh();
                common.notify(Notice::Unseated { name }, cx);
            }
        }
        Ok(Next::Start)
    }

    /// It is the one refusal that changes the table: the host now has a while to answer.
    fn ask_host_to_start(
        &mut self,
        seat: Seat,
        common: &mut Common,
        cx: &mut TableContext,
    ) -> Refusal {
        let roster = &common.roster;
        let (Some(host), Some(host_seat)) = (roster.host(), roster.host_seat()) else {
            return Refusal::NoSuchTable;
        };
        let name = roster.chair(host_seat).name.clone();
        if self.host_passes_at.is_none() {
            let notice = Notice::StartAsked { seat, seconds: HOST_PATIENCE.as_secs() };
            // Even a host who ignores the asker is warned, or the role would go without a word.
            common.tell(host, TableUpdate::Notice(Rc::new(notice)), cx);
            cx.outputs.is_dirty = true;
        }
        let (_, at) = *self.host_passes_at.get_or_insert((host, cx.now + HOST_PATIENCE));
        Refusal::HostIsAsked { host: name, seconds: at.seconds_after(cx.now) }
    }

    fn add_bots(
        &mut self,
        level: Level,
        how_many: Bots,
        common: &mut Common,
        cx: &mut TableContext,
    ) -> Result<(), Refusal> {
        let free = common.capacity() - common.roster.chairs().len();
        let count = match how_many {
            _ if cx.is_disk_low => return Err(Refusal::DiskIsLow),
            _ if free == 0 => return Err(Refusal::NoSeatForBots),
            Bots::Count(count) if count as usize > free => return Err(Refusal::TooManyBots(free)),
            Bots::Count(count) => count as usize,
            Bots::Fill => free,
        };
        for _ in 0..count {
            let seat = common.roster.seat_bot(level);
            self.welcome(seat, common, cx);
        }
        Ok(())
    }

    fn welcome(&mut self, seat: Seat, common: &mut Common, cx: &mut TableContext) {
        self.keep_open(cx.now);
        common.publish(cx);
        let chair = common.roster.chair(seat);
        let notice = Notice::Joined { seat, name: chair.name.clone() };
        match chair.holder.person() {
            Some(id) => common.notify_of(id, notice, cx),
            None => common.notify(notice, cx),
        }
        if common.is_full() {
            self.countdown.is_wanted = true;
        } else {
            self.announce_start(common, cx);
        }
    }

    fn announce_start(&self, common: &mut Common, cx: &mut TableContext) {
        if let Some(at) = self.countdown.ends_at() {
            common.notify(Notice::Starting { seconds: at.seconds_after(cx.now) }, cx);
        }
    }

    /// Those who ask for a quick match must get the game that they asked for.
    fn end_quick_match(&mut self, common: &mut Common, cx: &mut TableContext) {
        if std::mem::take(&mut self.quick) {
            common.summary = self.summary();
            common.relist(cx);
        }
    }

    fn set_deserted(&mut self, deserted: bool, common: &mut Common, cx: &mut TableContext) {
        if self.deserted != deserted {
            self.deserted = deserted;
            common.summary = self.summary();
            common.relist(cx);
        }
    }
}

/// Sends someone back to the lobby.
pub fn release(id: PlayerId, reason: LeaveReason, common: &mut Common, cx: &mut TableContext) {
    let Departure { name: Some(name), was_host, .. } = common.release(id, reason, cx) else {
        return;
    };
    common.roster.remove_empty_chairs();
    if !common.roster.members().is_empty() {
        common.announce_departure(Some(id), name, reason, was_host, cx);
    }
}

fn kick(
    host: PlayerId,
    typed: &str,
    common: &mut Common,
    cx: &mut TableContext,
) -> Result<(), Refusal> {
    match common.roster.find(typed).ok_or(Refusal::NoSuchPlayer)? {
        (_, Holder::Person(id)) if id == host => return Err(Refusal::NotOnYourself),
        (_, Holder::Person(id)) => {
            common.guests.bar(id);
            release(id, LeaveReason::Kicked, common, cx);
            common.relist(cx);
        }
        (name, _) => {
            common.roster.remove_bot(&name);
            common.announce_departure(None, name, LeaveReason::Kicked, false, cx);
        }
    }
    Ok(())
}

fn fill_with_bots(level: Level, common: &mut Common) {
    while !common.is_full() {
        common.roster.seat_bot(level);
    }
}
