//! What everyone may know of a table.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Address, TableId, TableNumber};
use crate::games::{GameKind, Occupant, Options, Seat, Seats};
use crate::text::untrusted::Name;

/// A table as one reader finds it.
#[derive(Clone, Serialize, Deserialize)]
pub struct TableView {
    pub info: Rc<TableInfo>,
    pub you: Seats,
}

#[derive(Serialize, Deserialize)]
pub struct TableInfo {
    pub listing: Rc<Listing>,
    /// `None` while house bots play on for spectators alone.
    pub host: Option<Seat>,
    pub occupants: Vec<Occupant>,
    pub wins: Vec<u32>,
    pub salts: Vec<Option<String>>,
    /// Whether the host plays any seat that is free at the start.
    pub lends_seats: bool,
    /// The password is never among them.
    pub options: Options,
    pub rated: bool,
    pub commitment: String,
}

/// All that the lobby knows of a table.
#[derive(Clone, Serialize, Deserialize)]
pub struct Listing {
    pub id: TableId,
    pub number: TableNumber,
    pub game: GameKind,
    pub state: State,
    pub host: Option<Name>,
    pub seated: usize,
    pub capacity: usize,
    pub locked: bool,
    /// A quick match that has not begun.
    pub quick: bool,
    pub games_played: u32,
    /// `None` with no clock.
    pub turn_seconds: Option<u32>,
    /// The address that it counts against.
    pub owner: Address,
    /// All the players of its unrated game have dropped.
    pub deserted: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    #[default]
    Waiting,
    Playing,
}

impl Listing {
    pub fn has_free_seat(&self) -> bool {
        self.state == State::Waiting && self.seated < self.capacity
    }
}
