//! What can happen, and why a move can be refused. Every event is public.

use serde::{Deserialize, Serialize};

use super::board::{Cell, Hazard, Tool, Trap};
use super::view::{Exemption, Hold, Phase};
use crate::games::contract::Seat;

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// `to` is where the walk ended, which a hazard may have cut short.
    Rolled {
        seat: Seat,
        steps: u32,
        to: Cell,
    },
    Stepped {
        seat: Seat,
        steps: u32,
    },
    Blocked {
        seat: Seat,
        cell: Cell,
    },
    Bombed {
        seat: Seat,
        cell: Cell,
        turns: u8,
    },
    Mined {
        seat: Seat,
        cell: Cell,
        points: u64,
    },
    Jailed {
        seat: Seat,
        turns: u8,
    },
    Missed {
        seat: Seat,
        held_in: Hold,
        left: u8,
    },
    Bought {
        seat: Seat,
        cell: Cell,
        price: i64,
    },
    Upgraded {
        seat: Seat,
        cell: Cell,
        level: u8,
        price: i64,
    },
    Declined {
        seat: Seat,
        cell: Cell,
    },
    CannotAfford {
        seat: Seat,
        cell: Cell,
        price: i64,
    },
    Sold {
        seat: Seat,
        cell: Cell,
        price: i64,
    },
    Toll {
        seat: Seat,
        owner: Seat,
        cell: Cell,
        amount: i64,
    },
    TollWaived {
        seat: Seat,
        owner: Seat,
        cell: Cell,
        reason: Exemption,
    },
    Bankrupt {
        seat: Seat,
        owed: i64,
    },
    LandFreed {
        seat: Seat,
        cells: Vec<Cell>,
    },
    ToolBought {
        seat: Seat,
        tool: Tool,
        points: u64,
    },
    ToolSold {
        seat: Seat,
        tool: Tool,
        points: u64,
    },
    ShopClosed {
        seat: Seat,
        points: u64,
    },
    LeftHouse {
        seat: Seat,
        house: Phase,
    },
    Placed {
        seat: Seat,
        kind: Trap,
        cell: Cell,
    },
    Swept {
        seat: Seat,
        hazards: Vec<Hazard>,
    },
    Gift {
        seat: Seat,
        gift: Gift,
    },
    BlessingEnded {
        seat: Seat,
    },
    Raised {
        seat: Seat,
        cell: Cell,
        level: u8,
    },
    Lulled {
        seat: Seat,
        sleeper: Seat,
    },
    Teleported {
        seat: Seat,
        to: Cell,
    },
    TimeUp {
        rounds: u32,
        worth: Vec<Worth>,
    },
    Setup,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gift {
    Cash,
    Points,
    Blessing,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Worth {
    pub seat: Seat,
    pub worth: i64,
}
