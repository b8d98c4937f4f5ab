//! What can happen. The names are the message keys of the duel's own wire.

use serde::{Deserialize, Serialize};

use super::card::{Card, Threat};
use super::view::Side;
use crate::games::contract::Seat;

/// `seat` is the one whom the sentence is about, and `enemy` the other.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "camelCase")]
pub enum Event {
    FirstAttack {
        seat: Seat,
        #[serde(skip_serializing_if = "Option::is_none")]
        hand: Option<Vec<Card>>,
    },
    TurnNumber {
        seat: Seat,
        turn: u32,
    },
    Draw {
        seat: Seat,
        card: Card,
    },
    Left {
        seat: Seat,
        cards: usize,
    },
    DrawEne {
        seat: Seat,
    },
    PoisonDamaged {
        seat: Seat,
        damage: i32,
    },
    /// Seen from `seat`'s side. `now` is whose turn begins, or `None` at the end.
    State {
        seat: Seat,
        now: Option<Seat>,
        player: Side,
        enemy: Side,
    },
    Use {
        seat: Seat,
        card: Card,
    },
    Pass {
        seat: Seat,
    },
    Gained {
        seat: Seat,
        cards: Vec<Card>,
    },
    Dropped {
        seat: Seat,
        card: Card,
    },

    Attack {
        seat: Seat,
        enemy: Seat,
    },
    Surprise {
        seat: Seat,
    },
    Sweep {
        seat: Seat,
        enemy: Seat,
        damage: i32,
    },
    Damaged {
        seat: Seat,
        damage: i32,
    },
    Surprised {
        seat: Seat,
        damage: i32,
    },
    SurNoCard {
        seat: Seat,
        damage: i32,
    },
    Defended {
        seat: Seat,
    },
    Awared {
        seat: Seat,
        enemy: Seat,
        against: Threat,
    },
    Countered {
        seat: Seat,
        enemy: Seat,
        damage: i32,
    },
    CounteredSur {
        seat: Seat,
        enemy: Seat,
        damage: i32,
    },

    Rob {
        seat: Seat,
        enemy: Seat,
    },
    CantRob {
        seat: Seat,
    },
    Robbed {
        seat: Seat,
        card: Card,
    },
    Trade {
        seat: Seat,
        enemy: Seat,
    },
    TradeChoose {
        seat: Seat,
        card: Card,
    },
    TradeNoCard {
        seat: Seat,
    },
    Plan {
        seat: Seat,
    },

    Defend {
        seat: Seat,
    },
    Heal {
        seat: Seat,
    },
    Supply {
        seat: Seat,
    },
    Aware {
        seat: Seat,
    },
    Bless {
        seat: Seat,
    },
    Poison {
        seat: Seat,
        enemy: Seat,
    },
    Curse {
        seat: Seat,
        enemy: Seat,
    },
    CurseNoCard {
        seat: Seat,
        enemy: Seat,
    },
    Counter {
        seat: Seat,
        enemy: Seat,
    },
    Chaos {
        seat: Seat,
        enemy: Seat,
    },
    Reverse {
        seat: Seat,
    },

    NoCard {
        seat: Seat,
    },
    Surrender {
        seat: Seat,
    },
    Win {
        seat: Seat,
    },
    /// `seat` wins, as the other is gone.
    EneDisconn {
        seat: Seat,
    },
}
