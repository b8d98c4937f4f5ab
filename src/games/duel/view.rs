//! What one side can see, in the shapes of the duel's own wire.

use serde::{Deserialize, Serialize};

use super::card::{Card, Threat};
use crate::games::contract::Seat;

#[derive(Clone, Serialize, Deserialize)]
pub struct View {
    pub round: u32,
    pub turn: Seat,
    /// Whose side `player` is.
    pub seat: Seat,
    pub player: Side,
    pub enemy: Side,
    /// By seat: the cards played so far, answers included.
    pub used: [Vec<Card>; 2],
    /// Cards that the viewer has seen in the enemy's hand and not seen leave, though they may have been dropped.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seen: Vec<Card>,
    /// The viewer's own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dropped: Vec<Card>,
    /// The first pick of a trade that is under way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offered: Option<Card>,
    /// Shown only to the one who must answer.
    #[serde(flatten)]
    pub request: Option<Question>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Side {
    pub turn: u32,
    pub hand: Hand,
    pub deck_left: usize,
    pub life: i32,
    pub poison: i32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Hand {
    Seen(Vec<Card>),
    Counted(usize),
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "action", content = "value", from = "QuestionFields")]
pub enum Question {
    #[serde(rename = "toDefend")]
    Defend {
        damage: i32,
        #[serde(rename = "type")]
        strike: Threat,
    },
    #[serde(rename = "toRob")]
    Rob { enemy_card: Vec<Card> },
    #[serde(rename = "toBeRobbed")]
    BeRobbed,
    #[serde(rename = "toTrade")]
    Offer { hand: Vec<Card> },
    #[serde(rename = "toTrade")]
    GiveBack,
    #[serde(rename = "toAdd")]
    Add { cards: Vec<Card> },
}

/// The wire calls both halves of a trade `toTrade`, so a derive alone cannot read a request back.
#[derive(Deserialize)]
#[serde(tag = "action", content = "value")]
enum QuestionFields {
    #[serde(rename = "toDefend")]
    Defend { damage: i32, r#type: Threat },
    #[serde(rename = "toRob")]
    Rob { enemy_card: Vec<Card> },
    #[serde(rename = "toBeRobbed")]
    BeRobbed,
    #[serde(rename = "toTrade")]
    Trade(Option<Offered>),
    #[serde(rename = "toAdd")]
    Add { cards: Vec<Card> },
}

#[derive(Deserialize)]
struct Offered {
    hand: Vec<Card>,
}

impl From<QuestionFields> for Question {
    fn from(fields: QuestionFields) -> Self {
        match fields {
            QuestionFields::Defend { damage, r#type: strike } => {
                Question::Defend { damage, strike }
            }
            QuestionFields::Rob { enemy_card } => Question::Rob { enemy_card },
            QuestionFields::BeRobbed => Question::BeRobbed,
            QuestionFields::Trade(Some(Offered { hand })) => Question::Offer { hand },
            QuestionFields::Trade(None) => Question::GiveBack,
            QuestionFields::Add { cards } => Question::Add { cards },
        }
    }
}

impl Hand {
    pub fn cards(&self) -> &[Card] {
        match self {
            Hand::Seen(cards) => cards,
            Hand::Counted(_) => &[],
        }
    }

    pub fn count(&self) -> usize {
        match self {
            Hand::Seen(cards) => cards.len(),
            Hand::Counted(count) => *count,
        }
    }
}
