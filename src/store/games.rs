//! How any store writes down a finished game, and divides its log into the pages of a replay.

use std::borrow::Cow;
use std::io;
use std::time::Duration;

use super::contract::Error;
use crate::engine::{
    Career, Contestant, Finished, NewRating, Page, PlayerId, TableId, update_careers,
};
use crate::games::{Archived, Entry, Record};
use crate::limits;
use crate::text::untrusted::Name;

/// Of a game's record and log. In version 1 the log is plain text, and is always in the game's row.
pub const GAME_VERSION: u32 = 2;

/// Zstandard's quickest. Higher levels save little on so short a log.
const COMPRESSION_LEVEL: i32 = 1;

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

/// `log` is all that the store has of it.
pub fn record(finished: &Finished, log: &str) -> Result<String, Error> {
    let whole = finished.record.whole && log.len() >= finished.log_bytes;
    Ok(serde_json::to_string(&Record { whole, ..finished.record.clone() })?)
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

pub fn archived(record: &str, ended_at: i64, version: u32) -> Result<Archived, Error> {
    if version > GAME_VERSION {
        return Err(Error::NewerGame);
    }
    Ok(Archived { record: serde_json::from_str(record)?, ended_at })
}

pub fn entries(log: &str) -> Result<Vec<Entry>, Error> {
    Ok(log.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

pub fn compress(log: &str) -> Result<Vec<u8>, Error> {
    Ok(zstd::bulk::compress(log.as_bytes(), COMPRESSION_LEVEL)?)
}

pub fn decompress(stored: &[u8], version: u32) -> Result<String, Error> {
    Ok(match version {
        1 => io::read_to_string(stored)?,
        ..=GAME_VERSION => io::read_to_string(zstd::Decoder::with_buffer(stored)?)?,
        _ => return Err(Error::NewerGame),
    })
}

/// A short log is kept in its game's row. A long one is kept by pages, so that one can be read alone.
pub fn is_short(log: &str) -> bool {
    log.len() <= limits::REPLAY_PAGE_BYTES
}

/// Its one row is the page's entries.
pub fn page(short_log: &str, page: u32) -> Page<String> {
    let pages = pages(short_log);
    let (empty, wanted) = Page::locate(pages.len(), page, 1);
    Page { rows: vec![pages.get(wanted.start).copied().unwrap_or_default().to_owned()], ..empty }
}

pub fn pages(mut log: &str) -> Vec<&str> {
    let mut pages = Vec::new();
    while !log.is_empty() {
        let mut bytes = 0;
        for entry in log.split_inclusive('\n').take(limits::REPLAY_PAGE_ENTRIES) {
            bytes += entry.len();
            if bytes >= limits::REPLAY_PAGE_BYTES {
                break;
            }
        }
        let (page, rest) = log.split_at(bytes);
        pages.push(page);
        log = rest;
    }
    pages
}
