//! How any store counts a finished game toward ratings.

use std::borrow::Cow;
use std::time::Duration;

use crate::engine::{Career, Contestant, Finished, NewRating, PlayerId, TableId, update_careers};
use crate::limits;
use crate::text::untrusted::Name;

const DAY_SECONDS: i64 = 24 * 3600;

/// How many rated games a set of accounts has played in its present day.
#[derive(Clone, Copy, Default)]
pub struct DailyCount {
    pub games: i64,
    /// In seconds since 1970.
    pub ends_at: i64,
}

impl DailyCount {
    /// Counts a rated game, and returns it as it is to be archived.
    pub fn admit<'a>(&mut self, finished: &'a Finished, now: i64) -> Cow<'a, Finished> {
        if self.ends_at <= now {
            *self = DailyCount { games: 0, ends_at: now + DAY_SECONDS };
        }
        let mut admitted = Cow::Borrowed(finished);
        if self.games < limits::RATED_GAMES_A_DAY {
            self.games += 1;
        } else {
            admitted.to_mut().record.rated = false;
        }
        admitted
    }

    /// How long until the next rated game, if none is left today.
    pub fn wait(self, now: i64) -> Option<Duration> {
        (self.games >= limits::RATED_GAMES_A_DAY)
            .then(|| Duration::from_secs((self.ends_at - now) as u64))
    }
}

/// The careers are in the order of [`Finished::ranked_players`]. Returns the new ratings, if the game is rated.
pub fn count(finished: &Finished, careers: &mut [Career]) -> Vec<(TableId, PlayerId, NewRating)> {
    let before: Vec<_> = careers.iter().map(|career| career.score().rating).collect();
    update_careers(finished, careers);
    let players = finished.ranked_players().into_iter().filter(|_| finished.record.rated);
    let new = players.zip(careers).zip(before).map(|(((player, _), career), before)| {
        let rating = career.score().rating;
        (
            finished.table,
            player,
            NewRating { game: finished.record.game, rating, change: rating - before },
        )
    });
    new.collect()
}

/// One that is damaged begins afresh, since it must not keep every game of that player from being stored.
pub fn career(state: &str) -> Career {
    serde_json::from_str(state).unwrap_or_else(|_| {
        tracing::error!("a stored rating cannot be read");
        Career::default()
    })
}

/// `profile` is the state of their row among the players.
pub fn contestant(name: &str, profile: &str, career: Career) -> Contestant {
    let profile: serde_json::Value = serde_json::from_str(profile).unwrap_or_default();
    Contestant { name: Name::stored(name), is_program: profile["is_program"] == true, career }
}
