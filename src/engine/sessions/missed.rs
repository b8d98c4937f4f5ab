//! How games ended for players who have no session.

use std::collections::HashMap;

use crate::engine::holdings::Holdings;
use crate::engine::message::{Address, News, NodeId, PlayerId};
use crate::engine::time::Time;
use crate::limits;

#[derive(Default)]
pub struct MissedNews {
    by_player: HashMap<PlayerId, Kept>,
    by_address: Holdings<(u64, PlayerId)>,
    entries_made: u64,
    /// Those whom other nodes have lately claimed. News that comes late follows them.
    moves: HashMap<PlayerId, (NodeId, Time)>,
}

struct Kept {
    address: Address,
    serial: u64,
    news: Vec<News>,
}

impl MissedNews {
    pub fn keep(&mut self, player: PlayerId, address: Address, news: Vec<News>) {
        if news.is_empty() {
            return;
        }
        let news = [self.take(player), news].concat();
        self.entries_made += 1;
        self.by_address.insert(address, (self.entries_made, player));
        self.by_player.insert(player, Kept { address, serial: self.entries_made, news });
        if self.by_player.len() > limits::PLAYERS_WITH_MISSED_NEWS
            && let Some((_, oldest)) = self.by_address.take_oldest_of_largest()
        {
            self.by_player.remove(&oldest);
        }
    }

    pub fn note_move(&mut self, player: PlayerId, to: NodeId, now: Time) {
        self.moves.insert(player, (to, now));
    }

    pub fn moved_to(&self, player: PlayerId) -> Option<NodeId> {
        self.moves.get(&player).map(|&(node, _)| node)
    }

    pub fn forget_old_moves(&mut self, now: Time) {
        self.moves.retain(|_, &mut (_, at)| now - at < limits::ADOPTION_WAIT);
    }

    pub fn take(&mut self, player: PlayerId) -> Vec<News> {
        self.moves.remove(&player);
        let Some(entry) = self.by_player.remove(&player) else { return Vec::new() };
        self.by_address.remove(entry.address, (entry.serial, player));
        entry.news
    }
}
