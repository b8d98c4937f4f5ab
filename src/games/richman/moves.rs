//! The moves, how `legal` spells them, and why one is refused.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::board::{Cell, Tool, Trap};
use super::changes::{BadSetup, Changes};
use super::view::Phase;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Move {
    Roll,
    Place(Trap, i64),
    Robot,
    Sell(u32),
    SellTool(u32),
    Yes,
    No,
    /// A tool, a gift or a spell, by number.
    Choose(u32),
    /// Leaves the shop.
    Finish,
    Step(u32),
    Setup(Box<Changes>),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Roll => f.write_str("roll"),
            Move::Place(Trap::Block, offset) => write!(f, "block {offset}"),
            Move::Place(Trap::Bomb, offset) => write!(f, "bomb {offset}"),
            Move::Robot => f.write_str("robot"),
            Move::Sell(cell) => write!(f, "sell {cell}"),
            Move::SellTool(tool) => write!(f, "selltool {tool}"),
            Move::Yes => f.write_str("y"),
            Move::No => f.write_str("n"),
            Move::Choose(number) => write!(f, "{number}"),
            Move::Finish => f.write_str("f"),
            Move::Step(steps) => write!(f, "step {steps}"),
            Move::Setup(position) => write!(f, "setup {}", serde_json::json!(position)),
        }
    }
}

#[derive(Debug, PartialEq)]
pub enum Illegal {
    /// Not an answer to what is being asked.
    Expected(Phase),
    NoTool(Tool),
    NoSuchTool,
    OutOfReach,
    PlayerThere(Cell),
    HazardThere(Cell),
    NoSuchCell,
    NotYourLand(Cell),
    TooFewPoints {
        tool: Tool,
        points: u64,
    },
    ToolsFull,
    NothingToCastOn,
    PracticeOnly,
    Steps,
    Setup(BadSetup),
}
