//! What the engine needs stored, and how it starts again from that.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::{Deserialize, Serialize};

use super::players::Spot;
use super::profile::Profile;
use super::table::Table;
use super::{Address, Engine, PlayerId, Policy, TableNumber, Time};
use crate::games::Record;

/// Changes that must be stored all together or not at all, in order.
pub struct Batch {
    pub changes: Vec<Change>,
    pub counters: Counters,
}

/// States are JSON, which the store does not look into.
pub enum Change {
    Player(PlayerId, String),
    PlayerForgotten(PlayerId),
    Table(TableNumber, String),
    /// More of the log of the game that is running there.
    Logged(TableNumber, String),
    Finished(Box<Finished>),
    /// The log of an unfinished game goes with it.
    TableClosed(TableNumber),
    /// It is banned, or is no longer.
    Ban(Address, bool),
    /// These could not be read, and are to be kept out of the way for someone to look at.
    PlayerSetAside(PlayerId),
    TableSetAside(TableNumber),
}

pub struct Finished {
    pub room: TableNumber,
    pub record: Record,
    /// By seat; `None` for a house bot.
    pub players: Vec<Option<PlayerId>>,
    pub rest_of_log: String,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Counters {
    pub now: Time,
    pub players_added: u64,
    /// How many times the server has started on this data.
    pub starts: u64,
}

/// All that has been stored, but finished games and logs.
#[derive(Default)]
pub struct Snapshot {
    pub counters: Counters,
    pub players: Vec<(PlayerId, String)>,
    pub tables: Vec<(TableNumber, String)>,
    pub banned: BTreeSet<Address>,
}

/// The keys of what has changed since the last batch. It stays empty where nothing is stored.
pub struct Unsaved<K>(Option<BTreeSet<K>>);

impl<K: Ord> Unsaved<K> {
    pub fn new(policy: Policy) -> Self {
        Unsaved(policy.durable.then(BTreeSet::new))
    }

    pub fn insert(&mut self, key: K) {
        if let Some(keys) = &mut self.0 {
            keys.insert(key);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.as_ref().is_none_or(BTreeSet::is_empty)
    }

    pub fn take(&mut self) -> BTreeSet<K> {
        self.0.as_mut().map(std::mem::take).unwrap_or_default()
    }
}

impl Engine {
    /// Whether anything has happened that the last batch does not hold.
    pub fn has_changes(&self) -> bool {
        !(self.changes.is_empty()
            && self.players.unsaved.is_empty()
            && self.tables.unsaved.is_empty())
    }

    /// A table or a player is written once, however often it changed since the last batch.
    pub fn take_batch(&mut self) -> Batch {
        let mut changes = std::mem::take(&mut self.changes);
        for id in self.players.unsaved.take() {
            changes.push(match self.players.exists(id) {
                true => Change::Player(id, json::<Profile>(&self.players[id])),
                false => Change::PlayerForgotten(id),
            });
        }
        for room in self.tables.unsaved.take() {
            if let Some(table) = self.tables.get_mut(room) {
                changes.extend(table.take_log().map(|log| Change::Logged(room, log)));
                changes.push(Change::Table(room, json(table)));
            }
        }
        let players_added = self.players.ids_issued;
        Batch { changes, counters: Counters { now: self.now, players_added, starts: self.starts } }
    }

    pub fn restore(&mut self, Snapshot { counters, players, tables, banned }: Snapshot) {
        self.banned = banned;
        (self.now, self.starts) = (counters.now, counters.starts + 1);
        self.players.ids_issued = counters.players_added;
        let mut restored = Vec::new();
        for (id, state) in players {
            match serde_json::from_str::<Profile>(&state) {
                Ok(profile) => {
                    self.ladders.enrol(id, &profile);
                    self.players.insert(id, profile);
                    restored.push(id);
                }
                Err(_) => {
                    tracing::error!(player = id.0, "set aside a player who cannot be read");
                    self.changes.push(Change::PlayerSetAside(id));
                }
            }
        }
        for (room, state) in tables {
            match self.read_table(&state) {
                Some(table) => self.reopen(room, table),
                None => {
                    tracing::error!(room, "set aside a table that cannot be read");
                    self.changes.push(Change::TableSetAside(room));
                }
            }
        }
        restored.into_iter().for_each(|id| self.settle(id));
    }

    /// The parser's error is not logged, since it may quote a secret.
    fn read_table(&self, state: &str) -> Option<Table> {
        let table: Table = serde_json::from_str(state).ok()?;
        let is_free = |id| self.players.exists(id) && self.players[id].spot.is_none();
        let is_sound = catch_unwind(AssertUnwindSafe(|| table.is_sound())).unwrap_or(false);
        (is_sound && table.member_ids().all(is_free)).then_some(table)
    }

    fn reopen(&mut self, room: TableNumber, table: Table) {
        for id in table.member_ids() {
            self.players[id].spot = Some(Spot { room, watching: false });
        }
        self.tables.insert(room, table);
        self.poke(room, Table::reopen);
    }
}

fn json<S: Serialize>(state: &S) -> String {
    serde_json::to_string(state).expect("every map in a state has text for keys")
}
