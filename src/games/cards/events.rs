//! What the rules tell.

use serde::{Deserialize, Serialize};

use super::card::Card;
use super::view::PlayerView;
use crate::games::contract::Seat;

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Loaded {
        seat: Seat,
        bullet: u8,
    },
    Round {
        round: u32,
        opener: Seat,
        target: Card,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        devil: bool,
    },
    Dealt {
        seat: Seat,
        hand: Vec<Card>,
    },
    Played {
        seat: Seat,
        count: usize,
        left: usize,
        target: Card,
        next: Option<Seat>,
    },
    Kept {
        seat: Seat,
        played: Vec<Card>,
        hand: Vec<Card>,
    },
    Skipped {
        seat: Seat,
    },
    Reveal {
        challenger: Seat,
        player: Seat,
        cards: Vec<Card>,
        target: Card,
        loser: Seat,
    },
    LastCard {
        seat: Seat,
    },
    Shot {
        seat: Seat,
        shots: u8,
        dead: bool,
        players: Vec<PlayerView>,
    },
    RoundVoid,
}
