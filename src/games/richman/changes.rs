//! What `setup JSON` takes, and what can be wrong with it.

use serde::{Deserialize, Serialize};

use super::board::{Cell, Hazard, Land};
use super::view::Hold;
use crate::games::contract::Seat;

/// Any part of a view. The narrow number types keep later sums from overflowing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    pub turn: Option<Seat>,
    #[serde(default)]
    pub players: Vec<PlayerChanges>,
    pub land: Option<Vec<Land>>,
    pub hazards: Option<Vec<Hazard>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerChanges {
    pub seat: Seat,
    pub cash: Option<i32>,
    pub points: Option<u32>,
    pub at: Option<Cell>,
    #[serde(default)]
    pub tools: ToolChanges,
    pub held: Option<u8>,
    pub held_in: Option<Hold>,
    pub blessing: Option<u8>,
    pub alive: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ToolChanges {
    pub block: Option<u8>,
    pub robot: Option<u8>,
    pub bomb: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BadSetup {
    NoSuchSeat,
    NoSuchCell,
    NotLand,
    DeadOwner,
    Level,
    CellTwice,
    TooManyTools,
    NegativeCash,
    DeadTurn,
    TooFewAlive,
}
