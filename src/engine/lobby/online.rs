//! Who is connected, and which of them are at no table.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};

use crate::engine::message::{NodeId, OnlinePlayer, Page, PlayerId, TableNumber, Whereabouts};
use crate::engine::time::Time;

#[derive(Default)]
pub struct Online {
    online: IndexMap<PlayerId, OnlinePlayer>,
    in_lobby: IndexMap<PlayerId, Visitor>,
    /// Those in the lobby who wait for no tournament, by when they were last heard from.
    silent: BTreeSet<(Time, PlayerId)>,
    text_readers: IndexSet<PlayerId>,
    /// Those on other nodes. One who is moving between two may be here twice for a moment.
    elsewhere: IndexMap<(NodeId, PlayerId), OnlinePlayer>,
    in_lobby_elsewhere: usize,
}

struct Visitor {
    last_heard: Time,
    last_announced: Option<TableNumber>,
    is_entered: bool,
}

impl Online {
    /// Also counts as hearing from the player.
    pub fn update(
        &mut self,
        id: PlayerId,
        Whereabouts { name, table, reads_text, is_program, is_entered }: Whereabouts,
        now: Time,
    ) {
        self.online.insert(id, OnlinePlayer { name, table, is_program });
        if table.is_some() {
            return self.leave_lobby(id);
        }
        let visitor = Visitor { last_heard: now, last_announced: None, is_entered };
        self.in_lobby.entry(id).or_insert(visitor).is_entered = is_entered;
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
            self.silent.extend((!visitor.is_entered).then_some((now, id)));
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
        let own = self.online.len();
        Page::of(own + self.elsewhere.len(), page, |row| match self.online.get_index(row) {
            Some((_, player)) => Some(player.clone()),
            None => Some(self.elsewhere.get_index(row - own)?.1.clone()),
        })
    }

    /// Those that are at no table, on any node.
    pub fn free_programs(&self, page: u32) -> Page<OnlinePlayer> {
        let all = self.online.values().chain(self.elsewhere.values());
        let free: Vec<_> =
            all.filter(|player| player.is_program && player.table.is_none()).collect();
        Page::of(free.len(), page, |row| free.get(row).copied().cloned())
    }

    pub fn get(&self, id: PlayerId) -> Option<&OnlinePlayer> {
        self.online.get(&id)
    }

    pub fn own(&self) -> impl Iterator<Item = (PlayerId, &OnlinePlayer)> {
        self.online.iter().map(|(&id, player)| (id, player))
    }

    /// On all nodes.
    pub fn count_in_lobby(&self) -> usize {
        self.in_lobby.len() + self.in_lobby_elsewhere
    }

    /// `None` for one who has gone.
    pub fn update_copy(&mut self, node: NodeId, id: PlayerId, player: Option<OnlinePlayer>) {
        self.in_lobby_elsewhere += player.iter().filter(|it| it.table.is_none()).count();
        let old = match player {
            Some(player) => self.elsewhere.insert((node, id), player),
            None => self.elsewhere.swap_remove(&(node, id)),
        };
        self.in_lobby_elsewhere -= old.iter().filter(|it| it.table.is_none()).count();
    }

    pub fn forget_node(&mut self, node: NodeId) {
        self.elsewhere.retain(|&(owner, _), _| owner != node);
        self.in_lobby_elsewhere = self.elsewhere.values().filter(|it| it.table.is_none()).count();
    }

    fn leave_lobby(&mut self, id: PlayerId) {
        if let Some(visitor) = self.in_lobby.swap_remove(&id) {
            self.silent.remove(&(visitor.last_heard, id));
            self.text_readers.swap_remove(&id);
        }
    }
}
