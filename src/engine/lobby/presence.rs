//! Who is connected, and which of them are at no table.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};

use crate::engine::message::{OnlinePlayer, Page, PlayerId, TableNumber, Whereabouts};
use crate::engine::time::Time;

#[derive(Default)]
pub struct Presence {
    online: IndexMap<PlayerId, OnlinePlayer>,
    in_lobby: IndexMap<PlayerId, Visitor>,
    /// Those in the lobby, by when they were last heard from.
    silent: BTreeSet<(Time, PlayerId)>,
    text_readers: IndexSet<PlayerId>,
}

struct Visitor {
    last_heard: Time,
    last_announced: Option<TableNumber>,
}

impl Presence {
    /// Also counts as hearing from the player.
    pub fn update(
        &mut self,
        id: PlayerId,
        Whereabouts { name, table, reads_text }: Whereabouts,
        now: Time,
    ) {
        self.online.insert(id, OnlinePlayer { name, table });
        if table.is_some() {
            return self.leave_lobby(id);
        }
        self.in_lobby.entry(id).or_insert(Visitor { last_heard: now, last_announced: None });
        self.hear(id, now);
        if reads_text {
            self.text_readers.insert(id);
        } else {
            self.text_readers.swap_remove(&id);
        }
    }

    pub fn remove(&mut self, id: PlayerId) {
        self.online.swap_remove(&id);
        self.leave_lobby(id);
    }

    pub fn hear(&mut self, id: PlayerId, now: Time) {
        if let Some(visitor) = self.in_lobby.get_mut(&id) {
            self.silent.remove(&(visitor.last_heard, id));
            visitor.last_heard = now;
            self.silent.insert((now, id));
        }
    }

    pub fn longest_silent(&self) -> Option<(Time, PlayerId)> {
        self.silent.first().copied()
    }

    pub fn in_lobby(&self) -> impl ExactSizeIterator<Item = PlayerId> {
        self.in_lobby.keys().copied()
    }

    pub fn text_readers(&self) -> impl ExactSizeIterator<Item = PlayerId> {
        self.text_readers.iter().copied()
    }

    pub fn last_announced(&self, id: PlayerId) -> Option<TableNumber> {
        self.in_lobby.get(&id)?.last_announced
    }

    pub fn note_announcement(&mut self, number: TableNumber) {
        for id in &self.text_readers {
            self.in_lobby[id].last_announced = Some(number);
        }
    }

    pub fn page(&self, page: u32) -> Page<OnlinePlayer> {
        Page::of(self.online.len(), page, |row| Some(self.online.get_index(row)?.1.clone()))
    }

    fn leave_lobby(&mut self, id: PlayerId) {
        if let Some(visitor) = self.in_lobby.swap_remove(&id) {
            self.silent.remove(&(visitor.last_heard, id));
            self.text_readers.swap_remove(&id);
        }
    }
}
