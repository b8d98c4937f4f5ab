//! A finished game, as it is stored, replayed and exported.

use serde::{Deserialize, Serialize};

use super::Entry;
use crate::games::contract::{GameKind, Options, Seat, Secret};
use crate::text::untrusted::Name;

/// All but the log.
#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub id: String,
    pub game: GameKind,
    #[serde(default = "first_version")]
    pub rules_version: u32,
    /// The game's own options. A record of format 1 lacks those that had their defaults.
    pub options: Options,
    /// The table had a password.
    pub locked: bool,
    pub rated: bool,
    pub seats: Vec<SeatRecord>,
    pub winner: Option<Seat>,
    pub ranking: Vec<Seat>,
    pub commitment: String,
    pub secret: Secret,
    /// False if the log reached its limit before the game ended.
    pub whole: bool,
}

fn first_version() -> u32 {
    1
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SeatRecord {
    pub name: Name,
    pub bot: bool,
    /// Counted from 0, in a game that has characters.
    pub character: Option<usize>,
    pub salt: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Archived {
    #[serde(flatten)]
    pub record: Record,
    /// Seconds since 1970, UTC.
    pub ended_at: i64,
}

/// A game with its log, or with one page of it.
#[derive(Serialize, Deserialize)]
pub struct Logged {
    #[serde(flatten)]
    pub game: Archived,
    pub log: Vec<Entry>,
}
