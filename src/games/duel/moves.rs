//! The moves, how `legal` spells them, and why one is refused.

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

#[derive(Debug, PartialEq)]
pub enum Illegal {
    NoSuchCard,
    NotInHand(Card),
    NoAnswer(Card),
    NotAmongThem(Card),
    MustChoose,
}
