//! The lobby: who is online, which tables there are, and bringing the two together.

mod listings;
mod matchmaking;
mod presence;

use std::rc::Rc;
use std::time::Duration;

use super::context::Context;
use super::ledger::Budget;
use super::message::{
    Action, Address, AdminError, AdminReply, AdminResult, Asker, Chat, CloseReason, LeaveReason,
    Listing, Message, NewTable, Newcomer, Opening, People, PlayerId, Refusal, Reply, Request, Seek,
    Seeker, State, TableId, TableNumber, Tip, ToLobby, ToSessions,
};
use super::rate_limit::RateLimit;
use super::time::Time;
use crate::games::GameKind;
use crate::games::table_options::{self, PASSWORD};
use crate::limits::{self, Limits, Rate, reached};
use listings::Listings;
use matchmaking::Choice;
use presence::Presence;

/// It holds copies only: of what sessions say of their players, and of what tables say of
/// themselves. What is its own is the giving out of table ids and numbers.
#[derive(Default)]
pub struct Lobby {
    listings: Listings,
    presence: Presence,
    tables_opened: u64,
    /// Tables that have been asked to open, and have not yet reported.
    opening: Vec<TableId>,
    unannounced: Option<TableNumber>,
    announcements: RateLimit,
}

impl Lobby {
    pub fn new(tables_opened: u64) -> Self {
        Lobby { tables_opened, ..Lobby::default() }
    }

    pub fn handle(&mut self, mail: ToLobby, cx: &mut Context) {
        match mail {
            ToLobby::Online(id, whereabouts) => self.presence.update(id, whereabouts, cx.now),
            ToLobby::Offline(id) => self.presence.remove(id),
            ToLobby::Heard(id) => self.presence.hear(id, cx.now),
            ToLobby::Invited(id, number) => self.listings.note_invitation(id, number),
            ToLobby::ListTables(asker, page) => {
                cx.answer(asker, Ok(Reply::Tables(self.listings.page(page))))
            }
            ToLobby::Who(asker, page) => cx.answer(asker, Ok(Reply::Who(self.presence.page(page)))),
            ToLobby::Say(asker, address, chat) => self.say(asker, address, chat, cx),
            ToLobby::Seek(seeker, seek) => {
                let asker = seeker.asker;
                if let Err(refusal) = self.seek(seeker, seek, cx) {
                    cx.answer(asker, Err(refusal));
                }
            }
        }
    }

    pub fn list(&mut self, listing: Rc<Listing>) {
        let (id, number) = (listing.id, listing.number);
        self.listings.list(listing);
        if self.has_opened(id)
            && self.listings.is_open(number)
            && self.presence.text_readers().len() > 0
        {
            self.unannounced = Some(number);
        }
    }

    pub fn unlist(&mut self, number: TableNumber) {
        if let Some(listing) = self.listings.get(number) {
            self.opening.retain(|&id| id != listing.id);
        }
        self.listings.unlist(number);
    }

    pub fn close_table(&self, number: TableNumber, cx: &mut Context) -> AdminResult {
        let listing = self.listings.get(number).ok_or(AdminError::NoSuchTable(number))?;
        cx.tell_table(listing.id, Request::Close(LeaveReason::Operator));
        Ok(AdminReply::Closed(number))
    }

    pub fn deadline(&self, limits: &Limits) -> Option<Time> {
        let announcement =
            self.unannounced.map(|_| self.announcements.free_at(self.announcement_rate()));
        announcement.into_iter().chain(self.next_idler(limits).map(|(at, _)| at)).min()
    }

    pub fn wake(&mut self, cx: &mut Context) {
        while let Some((at, id)) = self.next_idler(&cx.limits)
            && at <= cx.now
        {
            self.presence.remove(id);
            cx.tell_sessions(ToSessions::Disconnect(id, CloseReason::Idle));
        }
        self.announce(cx);
    }

    /// Tells text readers of the newest table, if its turn has come.
    pub fn announce(&mut self, cx: &mut Context) {
        let Some(number) = self.unannounced else { return };
        let rate = self.announcement_rate();
        if self.announcements.free_at(rate) > cx.now {
            return;
        }
        self.unannounced = None;
        if let Some(listing) = self.listings.get(number)
            && self.listings.is_open(number)
        {
            self.announcements.charge(rate, cx.now);
            self.presence.note_announcement(number);
            let tip = Message::Tip(Tip::NewTable(listing.clone()));
            cx.tell_sessions(ToSessions::Deliver(self.presence.text_readers().collect(), tip));
        }
    }

    pub fn tables_opened(&self) -> u64 {
        self.tables_opened
    }

    pub fn table_count(&self) -> usize {
        self.listings.count()
    }

    pub fn tables_of(&self, game: GameKind) -> usize {
        self.listings.count_of(game)
    }

    /// Passes the seeker on to a table, which answers them.
    fn seek(&mut self, seeker: Seeker, seek: Seek, cx: &mut Context) -> Result<(), Refusal> {
        let announced = self.presence.last_announced(seeker.asker.player);
        let choice = matchmaking::choose(seek, &seeker, announced, &self.listings)?;
        let Seeker { asker, person, .. } = seeker;
        match choice {
            Choice::Enter { table, arrival, options } => {
                let newcomer = Newcomer { person, arrival, game: table.game, options };
                cx.tell_table(table.id, Request::Ask(asker, Action::Enter(Box::new(newcomer))));
            }
            Choice::Open { number, game, options, opening } => {
                self.make_room(person.address, cx)?;
                let number =
                    number.unwrap_or_else(|| self.listings.free_number(&mut cx.entropy.tables));
                let new = NewTable { number, game, options, opening, opener: person };
                let id = self.reserve(asker.player, &new);
                cx.tell_table(id, Request::Open(asker, Box::new(new)));
            }
        }
        Ok(())
    }

    fn make_room(&mut self, opener: Address, cx: &mut Context) -> Result<(), Refusal> {
        let listings = &mut self.listings;
        let expendable = if cx.is_disk_low {
            return Err(Refusal::DiskIsLow);
        } else if reached(listings.count_owned_by(opener), cx.limits.tables_per_address()) {
            listings.deserted.take_oldest_of(opener).ok_or(Refusal::TooManyTablesFromAddress)?
        } else if reached(listings.count(), cx.limits.max_tables) {
            listings.deserted.take_oldest_of_largest().ok_or(Refusal::TooManyTables)?
        } else {
            return Ok(());
        };
        cx.tell_table(expendable, Request::MakeRoom);
        Ok(())
    }

    /// Lists the table before it exists, so that its number is taken and the next seeker finds it.
    fn reserve(&mut self, opener: PlayerId, new: &NewTable) -> TableId {
        self.tables_opened += 1;
        let id = TableId(self.tables_opened);
        let waits = matches!(new.opening, Opening::Wait | Opening::Quick);
        let mut options = new.options.clone();
        let locked = options.take(&PASSWORD).is_some();
        self.opening.push(id);
        self.listings.list(Rc::new(Listing {
            id,
            number: new.number,
            game: new.game,
            state: if waits { State::Waiting } else { State::Playing },
            host: Some(new.opener.name.clone()),
            seated: 1,
            capacity: table_options::capacity(new.game, &options),
            locked,
            quick: new.opening == Opening::Quick,
            games_played: 0,
            options,
            people: People {
                host: Some(opener),
                seated: vec![opener],
                ignored: new.opener.ignored.clone(),
                ..People::default()
            },
            owner: new.opener.address,
            deserted: false,
        }));
        id
    }

    /// Whether this is the first that the lobby hears from the table.
    fn has_opened(&mut self, id: TableId) -> bool {
        let position = self.opening.iter().position(|&opening| opening == id);
        position.map(|position| self.opening.swap_remove(position)).is_some()
    }

    fn say(&mut self, asker: Asker, address: Address, chat: Rc<Chat>, cx: &mut Context) {
        let listeners = self.presence.in_lobby();
        let budgets = [Budget::LobbyListeners, Budget::Listeners(address)];
        if !cx.ledger.try_charge(&budgets, listeners.len(), cx.now) {
            return cx.answer(asker, Err(Refusal::ChatTooFast));
        }
        cx.answer(asker, Ok(Reply::Done));
        cx.tell_sessions(ToSessions::Deliver(listeners.collect(), Message::Chat(chat)));
    }

    fn announcement_rate(&self) -> Rate {
        let crowd =
            limits::ANNOUNCEMENT_GAP_PER_LISTENER * self.presence.text_readers().len() as u32;
        Rate { cost: limits::ANNOUNCEMENT_GAP + crowd, credit: limits::ANNOUNCEMENT_CREDIT }
    }

    /// The one who has been silent for longest, and when that will be too long.
    fn next_idler(&self, limits: &Limits) -> Option<(Time, PlayerId)> {
        if limits.max_idle_seconds == 0 {
            return None;
        }
        let (since, id) = self.presence.longest_silent()?;
        Some((since + Duration::from_secs(limits.max_idle_seconds.into()), id))
    }
}
