//! The cards, and the deck that they make.

use std::fmt;

use serde::{Deserialize, Serialize};

pub const HAND: usize = 5;
pub const TARGETS: [Card; 3] = [Card::Queen, Card::King, Card::Ace];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Card {
    #[serde(rename = "Q")]
    Queen,
    #[serde(rename = "K")]
    King,
    #[serde(rename = "A")]
    Ace,
    #[serde(rename = "*")]
    Joker,
    /// It is in no deck: a card of the target's rank becomes it once the hands are dealt.
    #[serde(rename = "D")]
    Devil,
}

impl Card {
    pub fn matches(self, target: Card) -> bool {
        self == target || self >= Card::Joker
    }
}

/// Each card with its copies. It goes by those who began the game, however many are left.
pub fn deck(seats: usize) -> [(Card, usize); 4] {
    let jokers = seats.div_ceil(2).max(2);
    let of_each_rank = 3 * jokers;
    [
        (Card::Queen, of_each_rank),
        (Card::King, of_each_rank),
        (Card::Ace, of_each_rank),
        (Card::Joker, jokers),
    ]
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Card::Queen => "Q",
            Card::King => "K",
            Card::Ace => "A",
            Card::Joker => "*",
            Card::Devil => "D",
        })
    }
}
