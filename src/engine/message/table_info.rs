//! What everyone may know of a table.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Address, PlayerId, TableId, TableNumber};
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
    /// By seat, the character that its player has asked for.
    pub choices: Vec<Option<usize>>,
    pub away: Seats,
    /// Those that a house bot keeps for their players.
    pub auto: Seats,
    pub queue: Vec<Name>,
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
    /// The password is never among them.
    pub options: Options,
    pub people: People,
    /// The address that it counts against.
    pub owner: Address,
    /// All its players have dropped, and no rated game is running.
    pub deserted: bool,
}

/// What the lobby goes by when it picks a table for someone. No player is shown it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct People {
    pub host: Option<PlayerId>,
    pub seated: Vec<PlayerId>,
    /// Whom the seated ignore, at a quick match.
    pub ignored: Vec<PlayerId>,
    pub barred: Vec<PlayerId>,
    /// Invited, and yet to come.
    pub expected: Vec<PlayerId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    #[default]
    Waiting,
    Playing,
}

impl TableView {
    pub fn is_host(&self) -> bool {
        self.info.host.is_some_and(|host| self.you.contains(host))
    }

    /// Whether a rating or a tournament depends on the game, so that nobody may have help.
    pub fn counts(&self) -> bool {
        self.info.rated || self.info.listing.id.tournament().is_some()
    }

    /// Whether another person has a seat, or waits for one.
    pub fn has_company(&self) -> bool {
        self.info.listing.people.seated.len() + self.info.queue.len() > 1
    }
}

impl Listing {
    pub fn has_free_seat(&self) -> bool {
        self.state == State::Waiting && self.seated < self.capacity
    }
}
