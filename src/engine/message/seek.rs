//! Looking for a table, or for another player.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::ssh::SshKey;
use super::{Asker, Home, Listing, NodeId, Opening, Person, PlayerId, TableNumber};
use crate::command::{Arrival, Place, Setting};
use crate::games::GameKind;
use crate::text::untrusted::Name;

#[derive(Clone, Serialize, Deserialize)]
pub struct Seeker {
    pub asker: Asker,
    pub home: Home,
    pub person: Person,
    /// The table that they are at.
    pub here: Option<Rc<Listing>>,
    pub watching: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Seek {
    Open {
        game: GameKind,
        settings: Vec<Setting>,
        opening: Opening,
    },
    QuickMatch {
        game: GameKind,
        settings: Vec<Setting>,
    },
    /// With no number, the table that they most likely mean.
    Enter {
        number: Option<TableNumber>,
        arrival: Arrival,
        settings: Vec<Setting>,
    },
    JoinOrOpen(Box<SeekRequest>),
}

/// A table to join, or to open if its number is free.
#[derive(Clone, Serialize, Deserialize)]
pub struct SeekRequest {
    pub game: GameKind,
    pub number: Option<TableNumber>,
    /// With no number, whether a table that is waiting will do.
    pub takes_any: bool,
    /// A table with a shorter clock will not do.
    pub least_turn_seconds: u32,
    /// Options for the seat, and for the table if it is opened.
    pub own: Vec<Setting>,
    pub if_new: Vec<Setting>,
}

pub enum Whom {
    Name(String),
    Id(PlayerId),
    Key(SshKey),
}

/// What a session needs to know of a player whom its line names.
#[derive(Clone, Serialize, Deserialize)]
pub struct Named {
    pub player: PlayerId,
    pub node: NodeId,
    pub name: Name,
    pub is_connected: bool,
    pub place: Place,
    pub table: Option<TableNumber>,
    pub ignores_asker: bool,
}

impl Seek {
    /// The table that it asks for by number.
    pub fn number(&self) -> Option<TableNumber> {
        match self {
            Seek::Enter { number, .. } => *number,
            Seek::JoinOrOpen(request) => request.number,
            Seek::Open { .. } | Seek::QuickMatch { .. } => None,
        }
    }
}
