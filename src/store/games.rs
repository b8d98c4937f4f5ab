//! How any store writes down a finished game, and divides its log into the pages of a replay.

use super::contract::Error;
use crate::engine::{Finished, NewRating, Page, PlayerId, Standing, standings_after};
use crate::games::{Archived, Entry, Record};
use crate::limits;

/// Of a game's record and log.
pub const GAME_VERSION: u32 = 1;

/// What a game has done to one who played it.
pub struct GameResult {
    pub player: PlayerId,
    pub standing: Standing,
    /// If the game was rated.
    pub rating: Option<NewRating>,
}

/// `log` is all that the store has of it.
pub fn record(finished: &Finished, log: &str) -> Result<String, Error> {
    let whole = finished.record.whole && log.len() >= finished.log_bytes;
    Ok(serde_json::to_string(&Record { whole, ..finished.record.clone() })?)
}

/// `before` is in the order of [`Finished::ranked_players`].
pub fn results(finished: &Finished, before: &[Standing]) -> Vec<GameResult> {
    let players = finished.ranked_players().into_iter().zip(before);
    let result = |(((player, _), old), standing): ((_, &Standing), Standing)| {
        let rating = standing.score().rating;
        let new =
            NewRating { game: finished.record.game, rating, change: rating - old.score().rating };
        GameResult { player, standing, rating: finished.record.rated.then_some(new) }
    };
    players.zip(standings_after(finished, before)).map(result).collect()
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

/// A short log is kept in its game's row. A long one is kept by pages, so that one can be read alone.
pub fn is_short(log: &str) -> bool {
    log.len() <= limits::REPLAY_PAGE_BYTES
}

/// Its one row is the page's entries.
pub fn page(short_log: &str, page: u32) -> Page<String> {
    let pages = pages(short_log);
    let (empty, wanted) = Page::locate(pages.len(), page, 1);
    Page { rows: vec![pages[wanted.start].to_owned()], ..empty }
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
