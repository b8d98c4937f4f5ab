//! How many absent guests are kept.

use std::ops::Range;

use crate::engine::{PlayerRow, Time};
use crate::limits;

/// Guests with an ssh key are kept far longer than the rest, whom they would crowd out if the two were
/// counted together. When a guest expires tells which kind they are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pool {
    Brief,
    Lasting,
}

impl Pool {
    /// `None` for a player who does not expire.
    pub fn of(row: &PlayerRow, now: Time) -> Option<Pool> {
        let is_brief = row.expires_at? < now + limits::ABSENT_PLAYER_KEPT * 2;
        Some(if is_brief { Pool::Brief } else { Pool::Lasting })
    }

    /// In milliseconds, by the same clock as `now`.
    pub fn expiries(self, now: i64) -> Range<i64> {
        let border = now + (limits::ABSENT_PLAYER_KEPT * 2).as_millis() as i64;
        match self {
            Pool::Brief => i64::MIN..border,
            Pool::Lasting => border..i64::MAX,
        }
    }

    pub fn size(self) -> i64 {
        match self {
            Pool::Brief => limits::ABSENT_PLAYERS as i64,
            Pool::Lasting => limits::ABSENT_PLAYERS_WITH_KEYS as i64,
        }
    }
}
