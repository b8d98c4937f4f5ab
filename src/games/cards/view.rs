//! The game as one seat sees it.

use serde::{Deserialize, Serialize};

use super::card::Card;
use crate::games::contract::Seat;

#[derive(Clone, Serialize, Deserialize)]
pub struct View {
    pub round: u32,
    pub turn: Seat,
    pub between_rounds: bool,
    pub target: Card,
    /// Whether someone may hold the Devil.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub devil: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand: Option<Vec<Card>>,
    /// The viewer's own cards that went down this round.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spent: Option<Vec<Card>>,
    pub play: Option<Play>,
    pub plays: Vec<Play>,
    pub players: Vec<PlayerView>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Play {
    pub seat: Seat,
    pub count: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlayerView {
    pub seat: Seat,
    pub cards: usize,
    pub shots: u8,
    pub alive: bool,
}

impl View {
    /// Whether only the player to move holds cards.
    pub fn is_alone(&self) -> bool {
        self.players.iter().all(|player| player.seat == self.turn || player.cards == 0)
    }
}
