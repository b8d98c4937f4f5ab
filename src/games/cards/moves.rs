//! The moves, how `legal` spells them, and why one is refused.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::card::Card;

pub const MOST_PLAYED: usize = 3;
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Move {
    /// At least one card, in order.
    Play(Vec<Card>),
    Challenge,
}

#[derive(Debug, PartialEq)]
pub enum Illegal {
    TooMany,
    DevilNotAlone,
    NotInHand { hand: Vec<Card> },
    NoPlayYet,
    OwnPlay,
}

/// Whether the cards could go down together, if they were held.
pub fn check_play(cards: &[Card]) -> Result<(), Illegal> {
    if cards.len() > MOST_PLAYED {
        Err(Illegal::TooMany)
    } else if cards.len() > 1 && cards.contains(&Card::Devil) {
        Err(Illegal::DevilNotAlone)
    } else {
        Ok(())
    }
}

/// `hand` less `cards`, if it holds them all.
pub fn without(hand: &[Card], cards: &[Card]) -> Option<Vec<Card>> {
    let mut left = hand.to_vec();
    for card in cards {
        left.remove(left.iter().position(|held| held == card)?);
    }
    Some(left)
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Play(cards) => cards.iter().try_for_each(|card| card.fmt(f)),
            Move::Challenge => f.write_str("challenge"),
        }
    }
}
