//! The position. Richman has no secrets, so this is both the heart of the state and everyone's view.

use serde::{Deserialize, Serialize};

use super::board::{Cell, Hazard, Land, TOP_LEVEL, Tools};
use crate::games::contract::Seat;

#[derive(Clone, Serialize, Deserialize)]
pub struct View {
    pub round: u32,
    /// The last round, if the game has a cap.
    pub rounds: Option<u32>,
    pub turn: Seat,
    pub phase: Phase,
    pub players: Vec<Player>,
    /// In the order of their cells, as are `hazards`.
    pub land: Vec<Land>,
    pub hazards: Vec<Hazard>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Move,
    Buy,
    Upgrade,
    Shop,
    Gift,
    Magic,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Player {
    pub seat: Seat,
    pub symbol: char,
    pub cash: i64,
    pub points: u64,
    pub at: Cell,
    /// Of two players on a cell, the one with the higher number came later.
    pub arrival: u64,
    pub tools: Tools,
    pub held: u8,
    pub held_in: Option<Hold>,
    pub blessing: u8,
    pub alive: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hold {
    Hospital,
    Prison,
    Sleep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Exemption {
    Blessing,
    Hospital,
    Prison,
}

impl View {
    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }

    pub fn mover(&self) -> &Player {
        self.player(self.turn)
    }

    pub fn living(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| player.alive)
    }

    pub fn rivals(&self) -> impl Iterator<Item = &Player> {
        self.living().filter(|player| player.seat != self.turn)
    }

    pub fn land_at(&self, cell: Cell) -> Option<Land> {
        self.land.iter().find(|land| land.cell == cell).copied()
    }

    pub fn land_of(&self, seat: Seat) -> impl Iterator<Item = Land> {
        self.land.iter().filter(move |land| land.owner == seat).copied()
    }

    pub fn hazard_at(&self, cell: Cell) -> Option<Hazard> {
        self.hazards.iter().find(|hazard| hazard.cell == cell).copied()
    }

    /// Cash, and what the land would sell for.
    pub fn worth(&self, seat: Seat) -> i64 {
        self.player(seat).cash + self.land_of(seat).map(Land::sale_price).sum::<i64>()
    }

    pub fn exemption(&self, walker: Seat, land: Land) -> Option<Exemption> {
        match self.player(land.owner).held_in {
            _ if self.player(walker).blessing > 0 => Some(Exemption::Blessing),
            Some(Hold::Hospital) => Some(Exemption::Hospital),
            Some(Hold::Prison) => Some(Exemption::Prison),
            Some(Hold::Sleep) | None => None,
        }
    }

    /// The land that the first spell would raise.
    pub fn land_to_raise(&self) -> Option<Land> {
        let unfinished = self.land_of(self.turn).filter(|land| land.level < TOP_LEVEL);
        unfinished.min_by_key(|land| (-land.cell.price(), land.cell))
    }

    /// The rival whom the second spell would put to sleep.
    pub fn rival_to_lull(&self) -> Option<Seat> {
        let awake = self.rivals().filter(|rival| rival.held == 0);
        awake.min_by_key(|rival| (-rival.cash, rival.seat)).map(|rival| rival.seat)
    }
}

/// By character.
pub const SYMBOLS: [char; 4] = ['Q', 'A', 'S', 'J'];
impl Player {
    pub fn character(&self) -> usize {
        SYMBOLS.iter().position(|&symbol| symbol == self.symbol).unwrap_or_default()
    }
}
