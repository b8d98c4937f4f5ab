//! How games ended for players who have no session.

use std::collections::HashMap;

use crate::engine::holdings::Holdings;
use crate::engine::message::{Address, Message, PlayerId};
use crate::limits;

#[derive(Default)]
pub struct MissedNews {
    by_player: HashMap<PlayerId, Entry>,
    by_address: Holdings<(u64, PlayerId)>,
    entries_made: u64,
}

struct Entry {
    address: Address,
    serial: u64,
    news: Vec<Message>,
}

impl MissedNews {
    pub fn keep(&mut self, player: PlayerId, address: Address, news: Vec<Message>) {
        if news.is_empty() {
            return;
        }
        let news = [self.take(player), news].concat();
        self.entries_made += 1;
        self.by_address.insert(address, (self.entries_made, player));
        self.by_player.insert(player, Entry { address, serial: self.entries_made, news });
        if self.by_player.len() > limits::PLAYERS_WITH_MISSED_NEWS
            && let Some((_, oldest)) = self.by_address.take_oldest_of_largest()
        {
            self.by_player.remove(&oldest);
        }
    }

    pub fn take(&mut self, player: PlayerId) -> Vec<Message> {
        let Some(entry) = self.by_player.remove(&player) else { return Vec::new() };
        self.by_address.remove(entry.address, (entry.serial, player));
        entry.news
    }
}
