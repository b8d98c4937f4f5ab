//! What a table has in every phase, and how it speaks to those who are at it.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::context::TableContext;
use super::defaults::is_default;
use super::guest_list::GuestList;
use super::roster::{Departure, Holder, Roster};
use super::timing::SEAT_KEPT;
use crate::engine::context::Entropy;
use crate::engine::message::{
    Address, LeaveReason, Listing, Notice, People, PlayerId, PlayerReport, Refusal, Report, State,
    TableId, TableInfo, TableNumber, TablePassword, TableUpdate, TableView,
};
use crate::games::table_options::{PASSWORD, TURN};
use crate::games::{Audience, Emitted, GameKind, Occupant, Options, Seat, Secret, table_options};
use crate::text::untrusted::Name;

/// The phases share this, and may change its public fields. Whoever changes what a [`TableInfo`]
/// shows must then call [`Common::publish`] or [`Common::refresh`].
#[derive(Serialize, Deserialize)]
pub struct Common {
    pub id: TableId,
    pub number: TableNumber,
    pub game: GameKind,
    pub options: Options,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub password: Option<TablePassword>,
    /// The `seats` that was last asked for, which the present game may not have.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seats_wanted: Option<u32>,
    /// It began as a quick match.
    #[serde(default, skip_serializing_if = "is_default")]
    pub was_matched: bool,
    pub roster: Roster,
    #[serde(default, skip_serializing_if = "is_default")]
    pub guests: GuestList,
    /// Of the running or next game.
    pub secret: Secret,
    pub games_played: u32,
    pub prompts_issued: u64,
    /// Pays for all that the table does by itself. It is the address of the latest host, or its tournament's.
    pub owner: Address,
    #[serde(skip)]
    pub summary: PhaseSummary,
    /// Shared by all the messages until the next change.
    #[serde(skip)]
    info: Option<Rc<TableInfo>>,
}

/// What the present phase adds to a [`TableInfo`].
#[derive(Default)]
pub struct PhaseSummary {
    pub state: State,
    pub quick: bool,
    pub rated: bool,
    pub deserted: bool,
    pub characters: Vec<usize>,
}

impl Common {
    pub fn new(
        id: TableId,
        number: TableNumber,
        game: GameKind,
        options: &Options,
        owner: Address,
        entropy: &mut Entropy,
    ) -> Self {
        let mut options = options.clone().with_defaults(game.about().options);
        let password = options.take(&PASSWORD);
        let seats = table_options::seats(game);
        Common {
            id,
            number,
            game,
            seats_wanted: options.given(seats).and(options.number(seats)),
            options,
            was_matched: false,
            guests: GuestList::default(),
            password: password.map(|it| TablePassword::new(&it.to_string(), &mut entropy.tokens)),
            roster: Roster::default(),
            secret: Secret::draw(&mut entropy.tables),
            games_played: 0,
            prompts_issued: 0,
            owner,
            summary: PhaseSummary::default(),
            info: None,
        }
    }

    /// Whether it is a tournament's, which plays one game and closes.
    pub fn is_fixture(&self) -> bool {
        self.id.tournament().is_some()
    }

    pub fn lineup_size(&self) -> Option<usize> {
        self.options.lineup_size(self.game.about().options)
    }

    pub fn capacity(&self) -> usize {
        table_options::capacity(self.game, &self.options)
    }

    pub fn is_full(&self) -> bool {
        self.roster.chairs().len() >= self.capacity()
    }

    /// Someone alone with house bots has no clock unless they asked for one.
    pub fn has_clock(&self) -> bool {
        self.roster.members().len() > 1 || self.options.given(&TURN).is_some()
    }

    /// Who pays for what the player asks of the table.
    pub fn payer_for(&self, id: PlayerId) -> Address {
        self.roster.address_of(id).unwrap_or(self.owner)
    }

    /// Someone who has left must not pay for what the next host does.
    pub fn follow_host(&mut self, cx: &mut TableContext) {
        if let Some(address) = self.roster.host().and_then(|host| self.roster.address_of(host))
            && address != self.owner
            && !self.is_fixture()
        {
            self.owner = address;
            self.relist(cx);
        }
    }

    /// Sends someone back to the lobby.
    pub fn release(
        &mut self,
        id: PlayerId,
        reason: LeaveReason,
        cx: &mut TableContext,
    ) -> Departure {
        cx.report(id, PlayerReport::Released(Some(self.number), reason));
        let was_queued = self.roster.gallery.place_in_queue(id).is_some();
        let departure = self.roster.remove(id);
        if was_queued {
            self.publish(cx);
        }
        departure
    }

    /// For a member who has dropped. Returns false if their client has no way back.
    pub fn keep_seat(&mut self, id: PlayerId, cx: &mut TableContext) -> bool {
        let can_return = self.roster.member(id).is_some_and(|member| member.can_return);
        let Some(seat) = self.roster.seats_of(id).first().filter(|_| can_return) else {
            return false;
        };
        self.roster.mark_away(id, cx.now + SEAT_KEPT);
        self.publish(cx);
        self.notify_of(id, Notice::Disconnected { seat, seconds: SEAT_KEPT.as_secs() }, cx);
        true
    }

    pub fn hand_over(&mut self, to: PlayerId, cx: &mut TableContext) {
        self.roster.set_host(to);
        self.publish(cx);
        self.announce_host(cx);
    }

    /// Takes the role from a host who is not paying attention, if anyone else is.
    pub fn pass_host_on(&mut self, cx: &mut TableContext) {
        if let Some(next) = self.roster.next_host() {
            self.hand_over(next, cx);
        }
    }

    pub fn check_not_muted(&self, id: PlayerId) -> Result<(), Refusal> {
        if self.guests.muted.contains(id) { Err(Refusal::MutedHere) } else { Ok(()) }
    }

    /// Whether the player could have that character under those options.
    pub fn check_character(
        &self,
        id: PlayerId,
        character: Option<usize>,
        options: &Options,
    ) -> Result<(), Refusal> {
        let (Some(wanted), Some(cast)) = (character, table_options::cast(self.game, options))
        else {
            return Ok(());
        };
        let mut others =
            self.roster.chairs().iter().filter(|chair| chair.holder != Holder::Person(id));
        if !cast.contains(&wanted) || others.any(|chair| chair.character == character) {
            return Err(Refusal::CharacterIsTaken);
        }
        Ok(())
    }

    /// `id` is `None` for a house bot.
    pub fn announce_departure(
        &mut self,
        id: Option<PlayerId>,
        name: Name,
        reason: LeaveReason,
        was_host: bool,
        cx: &mut TableContext,
    ) {
        self.publish(cx);
        let notice = Notice::Departed { name, reason };
        // A host who kicks someone that they ignore must still see it done.
        match id.filter(|_| reason != LeaveReason::Kicked) {
            Some(id) => self.notify_of(id, notice, cx),
            None => self.notify(notice, cx),
        }
        if was_host {
            self.announce_host(cx);
        }
    }

    /// Makes later messages show the table as it now is, and tells nobody.
    pub fn refresh(&mut self) {
        self.info = None;
    }

    /// Tells the lobby alone.
    pub fn relist(&mut self, cx: &mut TableContext) {
        self.refresh();
        cx.outputs.reports.push(Report::Listed(self.info().listing.clone()));
    }

    /// Tells the lobby and everyone here that the seats or the state have changed.
    pub fn publish(&mut self, cx: &mut TableContext) {
        self.relist(cx);
        self.broadcast(Audience::Everyone, None, TableUpdate::Info, cx);
    }

    pub fn notify(&mut self, notice: Notice, cx: &mut TableContext) {
        self.broadcast(Audience::Everyone, None, TableUpdate::Notice(Rc::new(notice)), cx);
    }

    pub fn publish_to_others(&mut self, id: PlayerId, cx: &mut TableContext) {
        self.relist(cx);
        self.broadcast(Audience::Everyone, Some(id), TableUpdate::Info, cx);
    }

    /// Of what this player did, which those who ignore them are not shown.
    pub fn notify_of(&mut self, doer: PlayerId, notice: Notice, cx: &mut TableContext) {
        self.tell_of(doer, |_| true, notice, cx);
    }

    pub fn notify_others(&mut self, doer: PlayerId, notice: Notice, cx: &mut TableContext) {
        self.tell_of(doer, |id| id != doer, notice, cx);
    }

    pub fn tell_of(
        &mut self,
        doer: PlayerId,
        is_told: impl Fn(PlayerId) -> bool,
        notice: Notice,
        cx: &mut TableContext,
    ) {
        let (info, update) = (self.info(), TableUpdate::Notice(Rc::new(notice)));
        for (id, you) in self.roster.everyone().filter(|&(id, _)| is_told(id)) {
            let view = TableView { info: info.clone(), you };
            cx.report(id, PlayerReport::UpdateBy(doer, view, update.clone()));
        }
    }

    pub fn relay(&mut self, events: Vec<Emitted>, cx: &mut TableContext) {
        for Emitted { audience, event } in events {
            self.broadcast(audience, None, TableUpdate::Event(event), cx);
        }
    }

    pub fn broadcast(
        &mut self,
        audience: Audience,
        except: Option<PlayerId>,
        update: TableUpdate,
        cx: &mut TableContext,
    ) {
        let info = self.info();
        for (id, you) in self.roster.everyone() {
            if audience.includes(you) && Some(id) != except {
                cx.report(
                    id,
                    PlayerReport::Update(TableView { info: info.clone(), you }, update.clone()),
                );
            }
        }
    }

    pub fn tell(&mut self, id: PlayerId, update: TableUpdate, cx: &mut TableContext) {
        cx.report(id, PlayerReport::Update(self.view_for(id), update));
    }

    pub fn view_for(&mut self, id: PlayerId) -> TableView {
        TableView { info: self.info(), you: self.roster.seats_of(id) }
    }

    pub fn info(&mut self) -> Rc<TableInfo> {
        let info = self.info.take().unwrap_or_else(|| Rc::new(self.describe()));
        self.info.insert(info).clone()
    }

    fn announce_host(&mut self, cx: &mut TableContext) {
        if let Some(seat) = self.roster.host_seat() {
            self.notify(Notice::Host { seat, name: self.roster.chair(seat).name.clone() }, cx);
        }
    }

    fn people(&self) -> People {
        let members = self.roster.members();
        let matching = members.iter().filter(|_| self.summary.quick);
        People {
            host: self.roster.host(),
            seated: members.iter().map(|member| member.id).collect(),
            ignored: matching.flat_map(|member| member.ignored.clone()).collect(),
            barred: self.guests.barred.to_vec(),
            expected: self.guests.expected.to_vec(),
        }
    }

    fn describe(&self) -> TableInfo {
        let (chairs, host, summary) =
            (self.roster.chairs(), self.roster.host_seat(), &self.summary);
        let listing = Listing {
            id: self.id,
            number: self.number,
            game: self.game,
            state: summary.state,
            host: host.map(|seat| self.roster.chair(seat).name.clone()),
            seated: chairs.len(),
            capacity: self.capacity(),
            locked: self.password.is_some(),
            quick: summary.quick,
            games_played: self.games_played,
            options: self.options.clone(),
            people: self.people(),
            owner: self.owner,
            deserted: summary.deserted && !self.is_fixture(),
        };
        let programs = self.roster.seats_where(|member| member.is_program);
        let occupants = chairs.iter().enumerate().map(|(seat, chair)| Occupant {
            name: chair.name.clone(),
            bot: matches!(chair.holder, Holder::Bot(_)) || programs.contains(Seat(seat as u8)),
            level: if let Holder::Bot(level) = chair.holder { Some(level) } else { None },
            character: summary.characters.get(seat).copied(),
        });
        TableInfo {
            listing: Rc::new(listing),
            host,
            occupants: occupants.collect(),
            wins: chairs.iter().map(|chair| chair.wins).collect(),
            salts: chairs.iter().map(|chair| chair.salt.clone()).collect(),
            choices: chairs.iter().map(|chair| chair.character).collect(),
            away: self.roster.seats_where(|member| member.is_away()),
            auto: self.roster.seats_where(|member| member.auto),
            queue: self.roster.gallery.queue().iter().map(|queued| queued.name.clone()).collect(),
            lends_seats: self.lineup_size().is_some(),
            rated: summary.rated,
            commitment: self.secret.commitment(),
        }
    }
}
