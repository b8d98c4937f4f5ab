//! A table between games: people gather, and it starts or expires.

use serde::{Deserialize, Serialize};

use super::common::{Common, PhaseSummary};
use super::context::{Next, TableContext};
use super::roster::{Departure, Holder};
use super::timing::{AUTO_START, QUICK_MATCH_WAIT, RESTART_GRACE, SEAT_KEPT, WAITING_EXPIRY};
use crate::command::{Bots, Level};
use crate::engine::message::{
    LeaveReason, Notice, Opening, Person, PlayerId, Refusal, WaitingAction,
};
use crate::engine::time::Time;
use crate::games::{Options, Seat};

#[derive(Serialize, Deserialize)]
pub struct Waiting {
    expires_at: Time,
    starts_at: Option<Time>,
    /// House bots take the free seats at the start.
    quick: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Alarm {
    Expire,
    Start,
    SeatLost(PlayerId),
}

impl Waiting {
    pub fn new(now: Time) -> Self {
        Waiting { expires_at: now + WAITING_EXPIRY, starts_at: None, quick: false }
    }

    pub fn summary(&self) -> PhaseSummary {
        PhaseSummary { quick: self.quick, ..PhaseSummary::default() }
    }

    pub fn open(
        &mut self,
        id: PlayerId,
        person: Person,
        opening: Opening,
        common: &mut Common,
        cx: &mut TableContext,
    ) -> Next {
        let name = person.name.clone();
        let character = own_character(&common.options, common);
        let seat = common.roster.seat_person(id, person, character);
        match opening {
            Opening::AtOnce => return Next::Start,
            Opening::WithBots(level) => {
                fill_with_bots(level, common);
                return Next::Start;
            }
            Opening::Quick => {
                self.starts_at = Some(cx.now + QUICK_MATCH_WAIT);
                self.quick = true;
                common.summary = self.summary();
            }
            Opening::Wait => {}
        }
        common.publish(cx);
        common.notify(Notice::Opened { seat, name }, cx);
        self.announce_start(common, cx);
        Next::Stay
    }

    /// There must be a free seat.
    pub fn seat(
        &mut self,
        id: PlayerId,
        person: Person,
        options: &Options,
        common: &mut Common,
        cx: &mut TableContext,
    ) -> Next {
        let character = own_character(options, common);
        let seat = common.roster.seat_person(id, person, character);
        self.welcome(seat, common, cx)
    }

    pub fn handle(
        &mut self,
        id: PlayerId,
        action: WaitingAction,
        common: &mut Common,
        cx: &mut TableContext,
    ) -> Result<Next, Refusal> {
        if !matches!(action, WaitingAction::Salt(_)) {
            common.roster.check_host(id)?;
        }
        match action {
            WaitingAction::AddBots(..) | WaitingAction::Start if cx.is_disk_low => {
                Err(Refusal::DiskIsLow)
            }
            WaitingAction::Salt(salt) => {
                let seat = common.roster.seats_of(id).first().ok_or(Refusal::Spectating)?;
                common.roster.set_salt(seat, salt.clone());
                common.refresh();
                common.notify(Notice::Salted { seat, salt }, cx);
                Ok(Next::Stay)
            }
            WaitingAction::AddBots(..) if common.is_full() => {
                Err(Refusal::TableFull(common.number))
            }
            WaitingAction::AddBots(level, how_many) => self.add_bots(level, how_many, common, cx),
            WaitingAction::Kick(name) => self.kick(id, &name, common, cx),
            WaitingAction::Start => {
                let players = common.lineup_size().unwrap_or(common.roster.chairs().len());
                if !self.quick && players < *common.game.seats().start() {
                    return Err(Refusal::TooFewPlayers);
                }
                if let Some(name) = common.roster.someone_away() {
                    return Err(Refusal::Away(name.clone()));
                }
                Ok(Next::Start)
            }
        }
    }

    pub fn release(
        &mut self,
        id: PlayerId,
        reason: LeaveReason,
        common: &mut Common,
        cx: &mut TableContext,
    ) -> Next {
        let Departure { name: Some(name), was_host, .. } = common.release(id, reason, cx) else {
            return Next::Stay;
        };
        if common.roster.members().is_empty() {
            return Next::Close(LeaveReason::Closed);
        }
        common.roster.remove_empty_chairs();
        self.cancel_start();
        common.announce_departure(name, reason, was_host, cx);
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
        self.starts_at = None;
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
        Some(match alarm {
            Alarm::Expire => Next::Close(LeaveReason::Expired),
            Alarm::Start => Next::Start,
            Alarm::SeatLost(id) => self.release(id, LeaveReason::Dropped, common, cx),
        })
    }

    /// No game starts by itself while someone is away.
    fn next_alarm(&self, common: &Common) -> (Time, Alarm) {
        match (common.roster.next_forfeit(), self.starts_at) {
            (Some((at, id)), _) => (at, Alarm::SeatLost(id)).min((self.expires_at, Alarm::Expire)),
            (None, Some(at)) => (at, Alarm::Start),
            (None, None) => (self.expires_at, Alarm::Expire),
        }
    }

    fn add_bots(
        &mut self,
        level: Level,
        how_many: Bots,
        common: &mut Common,
        cx: &mut TableContext,
    ) -> Result<Next, Refusal> {
        let free = common.capacity() - common.roster.chairs().len();
        let count = match how_many {
            Bots::Count(count) if count as usize > free => return Err(Refusal::TooManyBots(free)),
            Bots::Count(count) => count as usize,
            Bots::Fill => free,
        };
        // Only the last seat can start the game.
        let mut next = Next::Stay;
        for _ in 0..count {
            let seat = common.roster.seat_bot(level);
            next = self.welcome(seat, common, cx);
        }
        Ok(next)
    }

    fn kick(
        &mut self,
        host: PlayerId,
        typed: &str,
        common: &mut Common,
        cx: &mut TableContext,
    ) -> Result<Next, Refusal> {
        match common.roster.find(typed).ok_or(Refusal::NoSuchPlayer)? {
            (_, Holder::Person(id)) if id == host => Err(Refusal::NotOnYourself),
            (_, Holder::Person(id)) => Ok(self.release(id, LeaveReason::Kicked, common, cx)),
            (name, _) => {
                common.roster.remove_bot(&name);
                self.cancel_start();
                common.announce_departure(name, LeaveReason::Kicked, false, cx);
                Ok(Next::Stay)
            }
        }
    }

    fn welcome(&mut self, seat: Seat, common: &mut Common, cx: &mut TableContext) -> Next {
        self.expires_at = cx.now + WAITING_EXPIRY;
        common.publish(cx);
        common.notify(Notice::Joined { seat, name: common.roster.chair(seat).name.clone() }, cx);
        if common.is_full() {
            let lacks_start = common.roster.members().iter().any(|member| !member.can_return);
            if (self.quick || lacks_start) && common.roster.someone_away().is_none() {
                return Next::Start;
            }
            self.starts_at.get_or_insert(cx.now + AUTO_START);
        }
        self.announce_start(common, cx);
        Next::Stay
    }

    fn announce_start(&self, common: &mut Common, cx: &mut TableContext) {
        if let Some(at) = self.starts_at {
            common.notify(Notice::Starting { seconds: at.seconds_after(cx.now) }, cx);
        }
    }

    /// A quick match starts whoever leaves.
    fn cancel_start(&mut self) {
        if !self.quick {
            self.starts_at = None;
        }
    }
}

fn fill_with_bots(level: Level, common: &mut Common) {
    while !common.is_full() {
        common.roster.seat_bot(level);
    }
}

/// Counted from 0.
fn own_character(options: &Options, common: &Common) -> Option<usize> {
    let mut own_options = common.game.about().options.iter().filter(|spec| spec.is_per_seat());
    own_options.find_map(|spec| options.number(spec)).map(|number| number as usize - 1)
}
