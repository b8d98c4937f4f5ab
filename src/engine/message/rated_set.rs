//! The same accounts at the same game, who may play only so many rated games a day.

use super::PlayerId;
use crate::games::GameKind;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RatedSet(String);

impl RatedSet {
    pub fn new(game: GameKind, players: impl IntoIterator<Item = PlayerId>) -> Self {
        let mut ids: Vec<_> = players.into_iter().map(|player| player.0).collect();
        ids.sort_unstable();
        RatedSet(format!("{} {ids:?}", game.name()))
    }

    /// As it is stored.
    pub fn key(&self) -> &str {
        &self.0
    }
}
