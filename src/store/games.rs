//! How any store writes down a finished game's record.

use super::contract::Error;
use crate::engine::Finished;
use crate::games::{Archived, Record};

/// Of a game's record and log. In version 1 the log is plain text, and is always in the game's row.
pub const GAME_VERSION: u32 = 2;

/// `log` is all that the store has of it.
pub fn record(finished: &Finished, log: &str) -> Result<String, Error> {
    let whole = finished.record.whole && log.len() >= finished.log_bytes;
    Ok(serde_json::to_string(&Record { whole, ..finished.record.clone() })?)
}

pub fn archived(record: &str, ended_at: i64, version: u32) -> Result<Archived, Error> {
    if version > GAME_VERSION {
        return Err(Error::NewerGame);
    }
    Ok(Archived { record: serde_json::from_str(record)?, ended_at })
}
