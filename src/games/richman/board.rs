//! The 70 cells, and what land and tools cost.

use serde::{Deserialize, Serialize};

use crate::games::contract::Seat;

pub const CELLS: u8 = 70;
pub const HOSPITAL: Cell = Cell(14);
pub const SHOP: Cell = Cell(28);
pub const GIFT_HOUSE: Cell = Cell(35);
pub const TOP_LEVEL: u8 = 3;
/// How far a tool can be placed, and how far the robot sweeps.
pub const REACH: i64 = 10;
pub const MOST_TOOLS: u32 = 10;

const MINES: [u64; 6] = [20, 80, 100, 40, 80, 60];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Cell(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Start,
    Land { price: i64 },
    Hospital,
    Shop,
    Gifts,
    Prison,
    Magic,
    Mine { points: u64 },
}

/// Land that someone owns.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Land {
    pub cell: Cell,
    pub owner: Seat,
    pub level: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tool {
    Block,
    Robot,
    Bomb,
}

/// A tool that lies on the road.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trap {
    Block,
    Bomb,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hazard {
    pub cell: Cell,
    pub kind: Trap,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tools {
    pub block: u8,
    pub robot: u8,
    pub bomb: u8,
}

impl Cell {
    pub fn numbered(number: u32) -> Option<Cell> {
        u8::try_from(number).ok().filter(|&number| number < CELLS).map(Cell)
    }

    pub fn offset(self, steps: i64) -> Cell {
        Cell((i64::from(self.0) + steps).rem_euclid(CELLS.into()) as u8)
    }

    /// Steps clockwise to `other`.
    pub fn steps_to(self, other: Cell) -> i64 {
        (i64::from(other.0) - i64::from(self.0)).rem_euclid(CELLS.into())
    }

    pub fn ground(self) -> Ground {
        match self.0 {
            1..=13 | 15..=27 => Ground::Land { price: 200 },
            14 => Ground::Hospital,
            28 => Ground::Shop,
            29..=34 => Ground::Land { price: 500 },
            35 => Ground::Gifts,
            36..=48 | 50..=62 => Ground::Land { price: 300 },
            49 => Ground::Prison,
            63 => Ground::Magic,
            mine @ 64..=69 => Ground::Mine { points: MINES[usize::from(mine - 64)] },
            _ => Ground::Start,
        }
    }

    /// 0 for a cell that is not land.
    pub fn price(self) -> i64 {
        match self.ground() {
            Ground::Land { price } => price,
            _ => 0,
        }
    }
}

impl std::fmt::Display for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl Land {
    pub fn toll(self) -> i64 {
        (self.cell.price() / 2) << self.level
    }

    pub fn sale_price(self) -> i64 {
        2 * self.cell.price() * (i64::from(self.level) + 1)
    }
}

impl Tool {
    /// In the order of their numbers, from 1.
    pub const ALL: [Tool; 3] = [Tool::Block, Tool::Robot, Tool::Bomb];
    pub const CHEAPEST: Tool = Tool::Robot;

    pub fn numbered(number: u32) -> Option<Tool> {
        Tool::ALL.into_iter().find(|tool| tool.number() == number)
    }

    pub fn number(self) -> u32 {
        self as u32 + 1
    }

    pub fn price(self) -> u64 {
        match self {
            Tool::Block | Tool::Bomb => 50,
            Tool::Robot => 30,
        }
    }
}

impl Trap {
    pub fn tool(self) -> Tool {
        match self {
            Trap::Block => Tool::Block,
            Trap::Bomb => Tool::Bomb,
        }
    }
}

impl Tools {
    pub fn count(mut self, tool: Tool) -> u8 {
        *self.of(tool)
    }

    pub fn of(&mut self, tool: Tool) -> &mut u8 {
        match tool {
            Tool::Block => &mut self.block,
            Tool::Robot => &mut self.robot,
            Tool::Bomb => &mut self.bomb,
        }
    }

    pub fn total(self) -> u32 {
        Tool::ALL.into_iter().map(|tool| u32::from(self.count(tool))).sum()
    }
}
