//! What the rules tell.

use serde::{Deserialize, Serialize};

use super::bidding::{Claim, Style};
use super::bottles::{are_usual, usual_bottles};
use crate::games::contract::Seat;

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Round {
        round: u32,
        opener: Seat,
        dice_in_play: u8,
        wild: bool,
        #[serde(default, skip_serializing_if = "Style::is_standard")]
        style: Style,
    },
    Dealt {
        seat: Seat,
        dice: Vec<u8>,
    },
    Bid {
        seat: Seat,
        count: u8,
        face: u8,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pure: Option<bool>,
        /// It is wild, and the bid before it was pure.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        flies: bool,
        next: Seat,
    },
    WildEnded,
    Reveal(Reveal),
    RoundVoid,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Reveal {
    pub challenger: Seat,
    pub bidder: Seat,
    pub count: u8,
    pub face: u8,
    pub wild: bool,
    pub dice: Vec<Vec<u8>>,
    pub found: u8,
    pub loser: Seat,
    pub bottles: Vec<u8>,
    #[serde(default = "usual_bottles", skip_serializing_if = "are_usual")]
    pub bottles_each: u8,
    #[serde(flatten)]
    pub bar: Option<BarReveal>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct BarReveal {
    pub pure: bool,
    pub double: bool,
    /// By seat, what each cup was worth.
    pub counts: Vec<u8>,
}

impl Reveal {
    pub fn claim(&self) -> Claim {
        Claim { count: self.count, face: self.face, wild: self.wild }
    }

    pub fn style(&self) -> Style {
        if self.bar.is_some() { Style::Bar } else { Style::Standard }
    }
}
