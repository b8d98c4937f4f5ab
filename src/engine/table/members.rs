//! Who is at the table: sitting down, leaving, dropping and coming back.

use super::settings::{AUTO_START, PASSWORD, QUICK_MATCH_WAIT, SEAT_KEPT, WAITING_EXPIRY};
use super::{Chair, Context, Holder, Member, Opening, Person, Phase, Report, Table};
use crate::command::Level;
use crate::engine::lines::Answer;
use crate::engine::{LeaveReason, Mode, Notice, PlayerId, Refusal, Reply, TableUpdate};
use crate::games::{Forfeit, Options, Seat, Seats};
use crate::text::untrusted::{Name, NameKey};

const HOUSE_BOTS: [&str; 4] = ["Fox", "Boar", "Owl", "Hare"];

impl Table {
    pub(super) fn open(
        &mut self,
        id: PlayerId,
        person: Person,
        opening: Opening,
        cx: &mut Context,
    ) -> Reply {
        let name = person.name.clone();
        let seat = self.seat_person(id, person, &self.options.clone());
        match opening {
            Opening::AtOnce => self.start(cx),
            Opening::WithBots(level) => {
                self.fill_with_bots(level);
                self.start(cx);
            }
            Opening::Wait | Opening::Quick => {
                if let (Opening::Quick, Phase::Waiting { starts_at, quick, .. }) =
                    (opening, &mut self.phase)
                {
                    (*starts_at, *quick) = (Some(cx.now + QUICK_MATCH_WAIT), true);
                }
                self.publish(cx);
                self.notify(Notice::Opened { seat, name }, cx);
                self.tell_of_start(cx);
            }
        }
        Reply::Entered(self.table_view(id))
    }

    pub(super) fn enter(
        &mut self,
        id: PlayerId,
        person: Person,
        options: &Options,
        watching: bool,
        cx: &mut Context,
    ) -> Answer {
        let was_watching = self.spectators.contains_key(&id);
        if self.member(id).is_some() || (watching && was_watching) {
            return Err(Refusal::AlreadyThere(self.number));
        }
        let password = self.options.given(&PASSWORD).filter(|_| !was_watching);
        if password.is_some() && password != options.given(&PASSWORD) {
            return Err(Refusal::WrongPassword(self.number));
        }
        if watching {
            self.spectators.insert(id, person);
            self.catch_up(id, cx);
            return Ok(Reply::Entered(self.table_view(id)));
        }
        self.check_free_seat()?;
        self.spectators.swap_remove(&id);
        let seat = self.seat_person(id, person, options);
        self.welcome(seat, cx);
        Ok(Reply::Entered(self.table_view(id)))
    }

    pub(super) fn add_bot(&mut self, id: PlayerId, level: Level, cx: &mut Context) -> Answer {
        self.check_host(id)?;
        self.check_free_seat()?;
        let seat = self.seat_bot(level);
        self.welcome(seat, cx);
        Ok(Reply::Done)
    }

    pub(super) fn kick(&mut self, id: PlayerId, typed: &str, cx: &mut Context) -> Answer {
        self.check_host(id)?;
        let find = |wanted: NameKey| {
            let seated = self.chairs.iter().map(|chair| (&chair.name, chair.holder));
            let watching =
                self.spectators.iter().map(|(&id, person)| (&person.name, Holder::Person(id)));
            let found = seated.chain(watching).find(|(name, _)| name.key() == wanted);
            found.map(|(name, holder)| (name.clone(), holder))
        };
        let found = find(NameKey::of(typed)).or_else(|| find(Name::house_bot(typed).key()));
        match found.ok_or(Refusal::NoSuchPlayer)? {
            (_, Holder::Person(kicked)) if kicked == id => Err(Refusal::NotOnYourself),
            (_, Holder::Person(kicked)) => Ok(self.release(kicked, LeaveReason::Kicked, cx)),
            (name, _) => {
                self.chairs.retain(|chair| chair.name != name);
                self.see_off(name, LeaveReason::Kicked, false, cx);
                Ok(Reply::Done)
            }
        }
    }

    /// Sends someone back to the lobby. In a running game that forfeits their seats.
    pub(super) fn release(&mut self, id: PlayerId, reason: LeaveReason, cx: &mut Context) -> Reply {
        cx.reports.push(Report::Released(id, reason));
        self.spectators.swap_remove(&id);
        let (seats, was_host) = (self.seats_of(id), self.host() == Some(id));
        self.members.retain(|member| member.id != id);
        for seat in seats.iter() {
            self.chairs[seat.index()].holder = Holder::Nobody;
        }
        let name = seats.first().map(|seat| self.chairs[seat.index()].name.clone());
        match (&self.phase, name) {
            (Phase::Playing(_), name) => {
                if let Some(name) = name {
                    self.see_off(name, reason, was_host, cx);
                }
                let cause = if reason == LeaveReason::Dropped {
                    Forfeit::Vanished
                } else {
                    Forfeit::GaveUp
                };
                self.forfeit(seats, cause, was_host, cx);
            }
            (_, Some(_)) if self.members.is_empty() => self.close(LeaveReason::Closed, cx),
            (_, Some(name)) => {
                self.chairs.retain(|chair| chair.holder != Holder::Nobody);
                self.see_off(name, reason, was_host, cx);
            }
            (_, None) => {}
        }
        Reply::Done
    }

    pub(super) fn dropped(&mut self, id: PlayerId, cx: &mut Context) -> Reply {
        let seat = self.seats_of(id).first().filter(|_| self.play().is_some());
        let can_return = |member: &&mut Member| member.mode != Mode::SingleGame;
        let (Some(seat), Some(member)) = (seat, self.member_mut(id).filter(can_return)) else {
            return self.release(id, LeaveReason::Dropped, cx);
        };
        member.forfeits_at = Some(cx.now + SEAT_KEPT);
        self.notify(Notice::Disconnected { seat, seconds: SEAT_KEPT.as_secs() }, cx);
        Reply::Done
    }

    pub(super) fn returned(&mut self, id: PlayerId, person: Person, cx: &mut Context) -> Reply {
        if self.member(id).is_some() {
            self.unpause(cx.now);
        }
        if let Some(member) = self.member_mut(id) {
            member.mode = person.mode;
            if let (Some(_), Some(seat)) = (member.forfeits_at.take(), self.seats_of(id).first()) {
                self.notify_others(id, Notice::Reconnected { seat }, cx);
            }
        } else {
            self.spectators.insert(id, person);
        }
        self.catch_up(id, cx);
        Reply::Done
    }

    pub(super) fn rename(&mut self, id: PlayerId, person: Person, cx: &mut Context) -> Reply {
        let seats = self.seats_of(id);
        let (Some(seat), Some(member)) = (seats.first(), self.member_mut(id)) else {
            self.spectators.insert(id, person);
            return Reply::Done;
        };
        member.registered = person.registered;
        let (from, name) = (self.chairs[seat.index()].name.clone(), person.name);
        if from != name {
            seats.iter().for_each(|seat| self.chairs[seat.index()].name = name.clone());
            self.publish(cx);
            self.notify_others(id, Notice::Renamed { seat, from, name }, cx);
        }
        Reply::Done
    }

    pub(super) fn host(&self) -> Option<PlayerId> {
        self.members.first().map(|member| member.id)
    }

    pub(super) fn host_seat(&self) -> Option<Seat> {
        self.seats_of(self.host()?).first()
    }

    pub(super) fn check_host(&self, id: PlayerId) -> Result<(), Refusal> {
        match self.host_seat() {
            _ if self.host() == Some(id) => Ok(()),
            Some(seat) => Err(Refusal::NotHost(self.chairs[seat.index()].name.clone())),
            None => Err(Refusal::Spectating),
        }
    }

    pub(super) fn member(&self, id: PlayerId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    pub(super) fn member_mut(&mut self, id: PlayerId) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.id == id)
    }

    pub(super) fn seats_of(&self, id: PlayerId) -> Seats {
        let chairs = Seat::all().zip(&self.chairs);
        chairs
            .filter(|(_, chair)| chair.holder == Holder::Person(id))
            .map(|(seat, _)| seat)
            .collect()
    }

    pub(super) fn capacity(&self) -> usize {
        self.lineup_size().unwrap_or(*self.game.seats().end())
    }

    pub(super) fn lineup_size(&self) -> Option<usize> {
        self.options.lineup_size(self.game.about().options)
    }

    /// Gives the host every seat of a lineup that nobody took.
    pub(super) fn lend_free_seats(&mut self) -> Vec<Seat> {
        let (Some(size), Some(host)) = (self.lineup_size(), self.host_seat()) else {
            return Vec::new();
        };
        let Chair { name, holder, .. } = &self.chairs[host.index()];
        let (name, holder) = (name.clone(), *holder);
        (self.chairs.len()..size).map(|_| self.add_chair(name.clone(), holder)).collect()
    }

    fn is_full(&self) -> bool {
        self.chairs.len() >= self.capacity()
    }

    fn check_free_seat(&self) -> Result<(), Refusal> {
        match self.phase {
            _ if self.is_full() => Err(Refusal::RoomFull(self.number)),
            Phase::Waiting { .. } => Ok(()),
            _ => Err(Refusal::GameRunning(self.number)),
        }
    }

    fn seat_person(&mut self, id: PlayerId, person: Person, options: &Options) -> Seat {
        self.members.push(Member::new(id, person.mode, person.registered));
        let seat = self.add_chair(person.name, Holder::Person(id));
        let mut own_options = self.game.about().options.iter().filter(|spec| spec.is_per_seat());
        let number = own_options.find_map(|spec| options.number(spec));
        self.chairs[seat.index()].character = number.map(|number| number as usize - 1);
        seat
    }

    fn seat_bot(&mut self, level: Level) -> Seat {
        let is_free = |name: &Name| self.chairs.iter().all(|chair| chair.name != *name);
        let name = HOUSE_BOTS.map(Name::house_bot).into_iter().find(is_free);
        self.add_chair(name.expect("there is a house bot for every seat"), Holder::Bot(level))
    }

    fn add_chair(&mut self, name: Name, holder: Holder) -> Seat {
        self.chairs.push(Chair { name, holder, wins: 0, character: None, salt: None });
        Seat(self.chairs.len() as u8 - 1)
    }

    pub(super) fn fill_with_bots(&mut self, level: Level) {
        while !self.is_full() {
            self.seat_bot(level);
        }
    }

    /// Only a restart leaves anyone away from a waiting table. No game starts without them.
    pub(super) fn someone_away(&self) -> Option<&Name> {
        let away = self.members.iter().find(|member| member.forfeits_at.is_some())?;
        Some(&self.chairs[self.seats_of(away.id).first()?.index()].name)
    }

    pub(super) fn is_quick(&self) -> bool {
        matches!(self.phase, Phase::Waiting { quick: true, .. })
    }

    fn welcome(&mut self, seat: Seat, cx: &mut Context) {
        let is_full = self.is_full();
        if let Phase::Waiting { expires_at, starts_at, .. } = &mut self.phase {
            *expires_at = cx.now + WAITING_EXPIRY;
            *starts_at = starts_at.or(is_full.then(|| cx.now + AUTO_START));
        }
        self.publish(cx);
        self.notify(Notice::Joined { seat, name: self.chairs[seat.index()].name.clone() }, cx);
        if is_full
            && self.someone_away().is_none()
            && (self.is_quick()
                || self.members.iter().any(|member| member.mode == Mode::SingleGame))
        {
            self.start(cx);
        } else {
            self.tell_of_start(cx);
        }
    }

    fn tell_of_start(&mut self, cx: &mut Context) {
        if let Phase::Waiting { starts_at: Some(at), .. } = self.phase {
            self.notify(Notice::Starting { seconds: at.seconds_after(cx.now) }, cx);
        }
    }

    fn see_off(&mut self, name: Name, reason: LeaveReason, was_host: bool, cx: &mut Context) {
        if let Phase::Waiting { starts_at, quick: false, .. } = &mut self.phase {
            *starts_at = None;
        }
        self.publish(cx);
        self.notify(Notice::Departed { name, reason }, cx);
        if let Some(seat) = self.host_seat().filter(|_| was_host) {
            self.notify(Notice::Host { seat, name: self.chairs[seat.index()].name.clone() }, cx);
        }
    }

    /// After a game: those who left or are still away give up their chairs.
    pub(super) fn clear_empty_chairs(&mut self, cx: &mut Context) {
        for gone in self.members.extract_if(.., |member| member.forfeits_at.is_some()) {
            cx.reports.push(Report::Released(gone.id, LeaveReason::Dropped));
            self.chairs.retain(|chair| chair.holder != Holder::Person(gone.id));
        }
        self.chairs.retain(|chair| chair.holder != Holder::Nobody);
        for member in &mut self.members {
            *member = Member::new(member.id, member.mode, member.registered);
        }
    }

    pub(super) fn catch_up(&mut self, id: PlayerId, cx: &mut Context) {
        self.tell(id, TableUpdate::Room, cx);
        let prompt = self.open_prompt(id, cx.now);
        self.tell(id, TableUpdate::Position(self.seat_view_of(id)), cx);
        if let Some(prompt) = prompt {
            self.tell(id, TableUpdate::Prompt(prompt), cx);
        }
    }
}

impl Member {
    fn new(id: PlayerId, mode: Mode, registered: bool) -> Self {
        Member {
            id,
            mode,
            registered,
            forfeits_at: None,
            timeouts_in_a_row: 0,
            auto: false,
            resigned: false,
        }
    }
}
