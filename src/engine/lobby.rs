//! The people who are at no table, and the list of tables as the tables last reported it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rand::{Rng, RngExt};

use super::time::Debt;
use super::{Listing, Page, PlayerId, State, TableNumber, Time};
use crate::games::GameKind;
use crate::limits;

#[derive(Default)]
pub struct Lobby {
    /// With when each was last heard from, and in `silent` the other way round.
    present: IndexMap<PlayerId, Time>,
    silent: BTreeSet<(Time, PlayerId)>,
    text_readers: IndexSet<PlayerId>,
    waiting: IndexMap<TableNumber, Rc<Listing>>,
    playing: IndexMap<TableNumber, Rc<Listing>>,
    /// Waiting tables take a ticket; `open` holds those that anyone may join, oldest first.
    tickets: HashMap<TableNumber, u64>,
    tickets_issued: u64,
    open: BTreeMap<u64, TableNumber>,
    games: HashMap<&'static str, GameTables>,
    unannounced: Option<TableNumber>,
    announcement_debt: Debt,
    chat_debt: Debt,
}

#[derive(Default)]
struct GameTables {
    count: usize,
    open: BTreeMap<u64, TableNumber>,
    last_quick: Option<TableNumber>,
}

impl Lobby {
    /// Also counts as hearing from the player.
    pub fn set_presence(&mut self, id: PlayerId, present: bool, reads_text: bool, now: Time) {
        let last_heard =
            if present { self.present.insert(id, now) } else { self.present.swap_remove(&id) };
        if let Some(at) = last_heard {
            self.silent.remove(&(at, id));
        }
        self.silent.extend(present.then_some((now, id)));
        if present && reads_text {
            self.text_readers.insert(id);
        } else {
            self.text_readers.swap_remove(&id);
        }
    }

    pub fn longest_silent(&self) -> Option<(Time, PlayerId)> {
        self.silent.first().copied()
    }

    /// Those who would hear a line of chat, unless the lobby has had more than it can afford.
    pub fn chat_audience(&mut self, now: Time) -> Option<Vec<PlayerId>> {
        if self.chat_debt.within(limits::LOBBY_CHAT_CREDIT) > now {
            return None;
        }
        self.chat_debt.add(limits::LOBBY_CHAT_COST_PER_LISTENER * self.present.len() as u32, now);
        Some(self.present.keys().copied().collect())
    }

    pub fn listing(&self, room: TableNumber) -> Option<&Rc<Listing>> {
        self.playing.get(&room).or_else(|| self.waiting.get(&room))
    }

    pub fn list(&mut self, listing: Rc<Listing>) {
        let room = listing.room;
        if self.listing(room).is_some_and(|old| old.state != listing.state) {
            self.unlist(room);
        }
        let is_new = self.listing(room).is_none();
        let of_game = self.games.entry(listing.game.name()).or_default();
        of_game.count += usize::from(is_new);
        if listing.state == State::Playing {
            self.playing.insert(room, listing);
            return;
        }
        self.tickets_issued += 1;
        let ticket = *self.tickets.entry(room).or_insert(self.tickets_issued);
        if listing.has_free_seat() && !listing.locked {
            self.open.insert(ticket, room);
            of_game.open.insert(ticket, room);
        } else {
            self.open.remove(&ticket);
            of_game.open.remove(&ticket);
        }
        if listing.quick {
            of_game.last_quick = Some(room);
        }
        self.waiting.insert(room, listing);
    }

    pub fn unlist(&mut self, room: TableNumber) {
        let listing = self.waiting.swap_remove(&room).or_else(|| self.playing.swap_remove(&room));
        let Some(of_game) = listing.and_then(|it| self.games.get_mut(it.game.name())) else {
            return;
        };
        of_game.count -= 1;
        if let Some(ticket) = self.tickets.remove(&room) {
            self.open.remove(&ticket);
            of_game.open.remove(&ticket);
        }
    }

    /// Waiting tables come first.
    pub fn rooms(&self, page: u32) -> Page<Rc<Listing>> {
        Page::of(self.table_count(), page, |row| {
            let waiting = self.waiting.get_index(row);
            let entry = waiting.or_else(|| self.playing.get_index(row - self.waiting.len()));
            entry.map(|(_, listing)| listing.clone())
        })
    }

    pub fn table_count(&self) -> usize {
        self.waiting.len() + self.playing.len()
    }

    /// The range grows so that at least half of it is free, which keeps the search short.
    pub fn free_number(&self, entropy: &mut dyn Rng) -> TableNumber {
        let highest = 99_999.max(self.table_count() as TableNumber * 2);
        loop {
            let number = entropy.random_range(1..=highest);
            if self.listing(number).is_none() {
                return number;
            }
        }
    }

    /// The table for a bare `join`.
    pub fn pick(
        &self,
        announced: Option<TableNumber>,
        except: Option<TableNumber>,
    ) -> Option<TableNumber> {
        let announced = announced.filter(|&room| self.is_open(room));
        announced.into_iter().chain(self.open.values().copied()).find(|&room| Some(room) != except)
    }

    pub fn tables_of(&self, game: GameKind) -> usize {
        self.games.get(game.name()).map_or(0, |tables| tables.count)
    }

    pub fn longest_waiting(&self, game: GameKind) -> Option<TableNumber> {
        self.games.get(game.name())?.open.values().next().copied()
    }

    pub fn quick_match(&self, game: GameKind) -> Option<TableNumber> {
        let listing = self.waiting.get(&self.games.get(game.name())?.last_quick?)?;
        (listing.quick && listing.game == game && listing.has_free_seat()).then_some(listing.room)
    }

    pub fn queue_announcement(&mut self, room: TableNumber) {
        if self.is_open(room) && !self.text_readers.is_empty() {
            self.unannounced = Some(room);
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        self.unannounced.map(|_| self.announcement_debt.within(limits::ANNOUNCEMENT_CREDIT))
    }

    /// The table to announce now, if any, and to whom.
    pub fn due_announcement(&mut self, now: Time) -> Option<(Rc<Listing>, Vec<PlayerId>)> {
        self.deadline().filter(|&at| at <= now)?;
        let room = self.unannounced.take().filter(|&room| self.is_open(room))?;
        let crowd = limits::ANNOUNCEMENT_GAP_PER_LISTENER * self.text_readers.len() as u32;
        self.announcement_debt.add(limits::ANNOUNCEMENT_GAP + crowd, now);
        Some((self.listing(room)?.clone(), self.text_readers.iter().copied().collect()))
    }

    fn is_open(&self, room: TableNumber) -> bool {
        self.tickets.get(&room).is_some_and(|ticket| self.open.contains_key(ticket))
    }
}
