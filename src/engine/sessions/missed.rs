//! How games ended for players who have no session.

use std::collections::{BTreeMap, HashMap};

use crate::engine::message::{Message, PlayerId};
use crate::limits;

#[derive(Default)]
pub struct MissedNews {
    /// Each with its key in `by_age`.
    by_player: HashMap<PlayerId, (u64, Vec<Message>)>,
    by_age: BTreeMap<u64, PlayerId>,
    entries_made: u64,
}

impl MissedNews {
    pub fn keep(&mut self, player: PlayerId, news: Vec<Message>) {
        if news.is_empty() {
            return;
        }
        let mut all = self.take(player);
        all.extend(news);
        self.entries_made += 1;
        self.by_age.insert(self.entries_made, player);
        self.by_player.insert(player, (self.entries_made, all));
        if self.by_age.len() > limits::PLAYERS_WITH_MISSED_NEWS
            && let Some((_, oldest)) = self.by_age.pop_first()
        {
            self.by_player.remove(&oldest);
        }
    }

    pub fn take(&mut self, player: PlayerId) -> Vec<Message> {
        let Some((age, news)) = self.by_player.remove(&player) else { return Vec::new() };
        self.by_age.remove(&age);
        news
    }
}
