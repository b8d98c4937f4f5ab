//! What the table tells those at it.

use std::rc::Rc;

use super::settings::{self, PASSWORD};
use super::{Context, Holder, Report, Table};
use crate::engine::{
    Chat, Listing, Message, Mode, Notice, PlayerId, Reply, State, TableInfo, TableUpdate,
    TableView, Time,
};
use crate::games::{Audience, Emitted, Occupant, SeatView, Seats};

impl Table {
    /// Tells the lobby and everyone here that the seats or the state have changed.
    pub(super) fn publish(&mut self, cx: &mut Context) {
        self.room = None;
        cx.reports.push(Report::Listed(self.room().listing.clone()));
        self.broadcast(Audience::Everyone, None, TableUpdate::Room, cx);
    }

    pub(super) fn notify(&mut self, notice: Notice, cx: &mut Context) {
        self.broadcast(Audience::Everyone, None, TableUpdate::Notice(Rc::new(notice)), cx);
    }

    pub(super) fn notify_others(&mut self, id: PlayerId, notice: Notice, cx: &mut Context) {
        self.broadcast(Audience::Everyone, Some(id), TableUpdate::Notice(Rc::new(notice)), cx);
    }

    pub(super) fn relay(&mut self, told: Vec<Emitted>, cx: &mut Context) {
        for Emitted { audience, event } in told {
            self.broadcast(audience, None, TableUpdate::Event(event), cx);
        }
    }

    pub(super) fn broadcast(
        &mut self,
        audience: Audience,
        except: Option<PlayerId>,
        update: TableUpdate,
        cx: &mut Context,
    ) {
        let room = self.room();
        let members = self.members.iter().map(|member| (member.id, self.seats_of(member.id)));
        let spectators = self.spectators.keys().map(|&id| (id, Seats::default()));
        for (id, you) in members.chain(spectators) {
            if audience.includes(you) && Some(id) != except {
                let table_view = TableView { room: room.clone(), you };
                cx.reports
                    .push(Report::Tell(id, Message::Table { table_view, update: update.clone() }));
            }
        }
    }

    pub(super) fn tell(&mut self, id: PlayerId, update: TableUpdate, cx: &mut Context) {
        cx.reports
            .push(Report::Tell(id, Message::Table { table_view: self.table_view(id), update }));
    }

    pub(super) fn say(&self, chat: Rc<Chat>, cx: &mut Context) -> Reply {
        let reaches_players = self.play().is_none() || self.member(chat.sender).is_some();
        let members = self.members.iter().filter(|_| reaches_players).map(|member| member.id);
        let listeners = members.chain(self.spectators.keys().copied());
        cx.reports.extend(listeners.map(|id| Report::Tell(id, Message::Chat(chat.clone()))));
        Reply::Done
    }

    /// Shows the position to those who read text, and are not about to see it in their prompt.
    pub(super) fn show_onlookers(&mut self, cx: &mut Context) {
        let members = self.members.iter().map(|member| (member.id, member.mode));
        let spectators = self.spectators.iter().map(|(&id, person)| (id, person.mode));
        let readers: Vec<PlayerId> = members
            .chain(spectators)
            .filter_map(|(id, mode)| (mode == Mode::Text).then_some(id))
            .collect();
        for id in readers {
            if self.open_prompt(id, cx.now).is_none() {
                self.tell(id, TableUpdate::Position(self.seat_view_of(id)), cx);
            }
        }
    }

    pub(super) fn look(&mut self, id: PlayerId, panel: Option<&'static str>, now: Time) -> Reply {
        if let Some((name, seat_view)) = panel.and_then(|name| Some((name, self.seat_view_of(id)?)))
        {
            return Reply::Panel { table_view: self.table_view(id), seat_view, name };
        }
        let (seat_view, prompt) = (self.seat_view_of(id), self.open_prompt(id, now));
        Reply::Look {
            table_view: self.table_view(id),
            seat_view,
            prompt,
            spectators: self.spectators.len(),
        }
    }

    /// Someone who holds several seats sees from the one that must decide.
    pub(super) fn seat_view_of(&self, id: PlayerId) -> Option<Rc<dyn SeatView>> {
        let (play, seats) = (self.play()?, self.seats_of(id));
        let deciding = play.wait.seat.filter(|&seat| seats.contains(seat));
        Some(play.game.seat_view(deciding.or(seats.first())))
    }

    pub(super) fn table_view(&mut self, id: PlayerId) -> TableView {
        TableView { room: self.room(), you: self.seats_of(id) }
    }

    pub(super) fn room(&mut self) -> Rc<TableInfo> {
        let room = self.room.take().unwrap_or_else(|| Rc::new(self.describe()));
        self.room.insert(room).clone()
    }

    pub(super) fn describe(&self) -> TableInfo {
        let host = self.host_seat();
        let listing = Listing {
            room: self.number,
            game: self.game,
            state: if self.play().is_some() { State::Playing } else { State::Waiting },
            host: host.map(|seat| self.chairs[seat.index()].name.clone()),
            seated: self.chairs.len(),
            capacity: self.capacity(),
            locked: self.options.given(&PASSWORD).is_some(),
            quick: self.is_quick(),
            games_played: self.games_played,
        };
        let characters = self.play().map(|play| play.game.characters()).unwrap_or_default();
        let occupants = self.chairs.iter().enumerate().map(|(seat, chair)| Occupant {
            character: characters.get(seat).copied(),
            name: chair.name.clone(),
            bot: matches!(chair.holder, Holder::Bot(_)),
        });
        let shown = settings::for_table(self.game)
            .into_iter()
            .filter(|spec| spec.key != PASSWORD.key && !spec.is_per_seat());
        TableInfo {
            listing: Rc::new(listing),
            host,
            occupants: occupants.collect(),
            wins: self.chairs.iter().map(|chair| chair.wins).collect(),
            salts: self.chairs.iter().map(|chair| chair.salt.clone()).collect(),
            options: shown.map(|spec| (spec, self.options.get(spec))).collect(),
            lends_seats: self.lineup_size().is_some(),
            untimed: self.play().is_some() && !self.has_clock(),
            rated: self.is_rated(),
            commitment: self.secret.commitment(),
        }
    }
}
