//! The game as one seat sees it.

use serde::{Deserialize, Serialize};

use super::bidding::{Bidding, Claim, Cup, Style};
use super::bottles::{are_usual, usual_bottles};
use super::moves::Bid;
use crate::games::contract::Seat;

#[derive(Clone, Serialize, Deserialize)]
pub struct View {
    pub round: u32,
    pub turn: Seat,
    pub between_rounds: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dice: Option<Vec<u8>>,
    pub dice_in_play: u8,
    pub bid: Option<Bid>,
    pub bids: Vec<Bid>,
    pub wild: bool,
    /// Whether the round began with wild ones.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub wild_table: bool,
    pub players: Vec<PlayerView>,
    #[serde(default, skip_serializing_if = "Style::is_standard")]
    pub style: Style,
    #[serde(default = "usual_bottles", skip_serializing_if = "are_usual")]
    pub bottles_each: u8,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PlayerView {
    pub seat: Seat,
    pub bottles: u8,
}

impl View {
    pub fn bidding(&self) -> Bidding {
        let View { style, dice_in_play, wild, .. } = *self;
        Bidding { style, dice_in_play, last: self.bid.map(|bid| bid.claim(wild)), wild }
    }

    /// The bidding as it was before the round's first bid.
    pub fn opening(&self) -> Bidding {
        Bidding { last: None, wild: self.wild_table || self.style == Style::Bar, ..self.bidding() }
    }

    /// The round's bids, each with its bidder and the bidding that it answered.
    pub fn history(&self) -> impl Iterator<Item = (Seat, Bidding, Claim)> {
        self.bids.iter().scan(self.opening(), |bidding, bid| {
            let (before, claim) = (*bidding, bid.claim(bidding.wild && bid.face != 1));
            *bidding = before.after(claim);
            Some((bid.seat, before, claim))
        })
    }

    /// The viewer's own.
    pub fn cup(&self) -> Cup {
        Cup::of(self.dice.as_deref().unwrap_or_default())
    }
}
