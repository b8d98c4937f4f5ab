//! The moves, and how `legal` spells them.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::card::Card;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Move {
    /// By id.
    Card(u32),
    Pass,
}

impl From<Card> for Move {
    fn from(card: Card) -> Move {
        Move::Card(card.id())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Card(id) => id.fmt(f),
            Move::Pass => f.write_str("0"),
        }
    }
}
