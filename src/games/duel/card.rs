//! The sixteen cards.

use serde::{Deserialize, Serialize};

/// In the order of their ids, from 1. On the wire a card is its id as a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Card {
    Attack,
    Defend,
    Heal,
    Supply,
    Rob,
    Surprise,
    Trade,
    Aware,
    Plan,
    Bless,
    Sweep,
    Poison,
    Curse,
    Counter,
    Chaos,
    Reverse,
}

use Card::*;

/// Each card with its copies in a deck.
pub const DECK: [(Card, usize); 16] = [
    (Attack, 7),
    (Defend, 7),
    (Heal, 7),
    (Supply, 4),
    (Rob, 4),
    (Surprise, 4),
    (Trade, 4),
    (Aware, 2),
    (Plan, 2),
    (Bless, 2),
    (Sweep, 2),
    (Poison, 1),
    (Curse, 1),
    (Counter, 1),
    (Chaos, 1),
    (Reverse, 1),
];

/// What can be answered: the three strikes, and a robbery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Threat {
    Attack,
    Surprise,
    Sweep,
    Rob,
}

impl Card {
    pub fn all() -> impl Iterator<Item = Card> {
        DECK.into_iter().map(|(card, _)| card)
    }

    pub fn with_id(id: u32) -> Option<Card> {
        Card::all().find(|card| card.id() == id)
    }

    pub fn id(self) -> u32 {
        self as u32 + 1
    }

    pub fn answers(self, threat: Threat) -> bool {
        self == Aware || (threat != Threat::Rob && matches!(self, Defend | Counter))
    }
}

impl Threat {
    pub fn card(self) -> Card {
        match self {
            Threat::Attack => Attack,
            Threat::Surprise => Surprise,
            Threat::Sweep => Sweep,
            Threat::Rob => Rob,
        }
    }
}

impl From<Card> for String {
    fn from(card: Card) -> String {
        card.id().to_string()
    }
}

impl TryFrom<String> for Card {
    type Error = &'static str;

    fn try_from(id: String) -> Result<Card, Self::Error> {
        id.parse().ok().and_then(Card::with_id).ok_or("no such card")
    }
}
