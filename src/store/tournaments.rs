//! How any store writes down a tournament, beside its row among the tables.

use serde::Deserialize;

use super::contract::Error;
use crate::engine::{TournamentRecord, TournamentRow, TournamentState};

/// The `stage` of one that never began, and is not listed. The others are 0 (open), 1 (running) and 2 (finished).
pub const UNLISTED: i16 = 3;

/// The part of a running tournament's state that a finished one keeps.
#[derive(Deserialize)]
struct State {
    record: TournamentRecord,
}

pub struct Columns {
    pub stage: i16,
    pub ended_at: Option<i64>,
    pub listing: String,
}

pub fn columns(row: &TournamentRow, now: i64) -> Result<Columns, Error> {
    let (stage, ended_at) = match row.listing.as_ref().map(|listing| listing.state) {
        Some(TournamentState::Open) => (0, None),
        Some(TournamentState::Running) => (1, None),
        Some(TournamentState::Finished) => (2, Some(now)),
        None => (UNLISTED, Some(0)),
    };
    Ok(Columns { stage, ended_at, listing: serde_json::to_string(&row.listing)? })
}

pub fn record(state: &str) -> Result<Box<TournamentRecord>, Error> {
    Ok(Box::new(serde_json::from_str::<State>(state)?.record))
}
