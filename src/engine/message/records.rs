//! Ratings and finished games, as they are stored and shown.

use serde::{Deserialize, Serialize};

use super::PlayerId;
use crate::games::{Archived, GameKind, Logged, Position, Seat};
use crate::text::untrusted::Name;

/// All that one player has done at one game. Its serde form is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Career {
    pub mu: f64,
    pub sigma: f64,
    /// Rated games.
    pub played: u32,
    pub won: u32,
    pub unrated: u32,
    pub unrated_won: u32,
    /// The first few accounts that they played rated games against.
    pub rivals: Vec<PlayerId>,
}

/// A career as it is shown.
#[derive(Clone, Copy, Serialize)]
pub struct Score {
    pub played: u32,
    pub won: u32,
    pub rating: i32,
    pub unrated: u32,
    pub unrated_won: u32,
    pub deviation: i32,
    pub provisional: bool,
}

#[derive(Clone, Serialize)]
pub struct Ranked {
    pub rank: usize,
    pub name: Name,
    /// A program of someone's.
    pub bot: bool,
    #[serde(flatten)]
    pub score: Score,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(tag = "event", rename = "rated")]
pub struct NewRating {
    pub game: GameKind,
    pub rating: i32,
    pub change: i32,
}

/// A game in someone's history.
#[derive(Clone)]
pub struct Played {
    pub game: Archived,
    pub seat: Seat,
}

pub struct Replay {
    /// With one page of its log.
    pub logged: Logged,
    pub page: usize,
    pub pages: usize,
    pub reader_played: bool,
    pub positions: Option<Vec<Position>>,
}
