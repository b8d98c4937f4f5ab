//! What a table remembers of particular players, whether or not they are at it.

use serde::{Deserialize, Serialize};

use crate::engine::message::PlayerId;
use crate::limits;

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GuestList {
    /// Kicked, and not invited since.
    #[serde(skip_serializing_if = "PlayerList::is_empty")]
    pub barred: PlayerList,
    /// They need no password.
    #[serde(skip_serializing_if = "PlayerList::is_empty")]
    pub invited: PlayerList,
    /// Invited, and yet to come.
    #[serde(skip_serializing_if = "PlayerList::is_empty")]
    pub expected: PlayerList,
    #[serde(skip_serializing_if = "PlayerList::is_empty")]
    pub muted: PlayerList,
}

/// Beyond its limit it forgets the oldest.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct PlayerList(Vec<PlayerId>);

impl GuestList {
    pub fn invite(&mut self, id: PlayerId) {
        self.barred.remove(id);
        self.invited.add(id);
        self.expected.add(id);
    }

    pub fn bar(&mut self, id: PlayerId) {
        self.barred.add(id);
        self.invited.remove(id);
    }
}

impl PlayerList {
    pub fn contains(&self, id: PlayerId) -> bool {
        self.0.contains(&id)
    }

    pub fn to_vec(&self) -> Vec<PlayerId> {
        self.0.clone()
    }

    pub fn add(&mut self, id: PlayerId) {
        self.remove(id);
        self.0.push(id);
        if self.0.len() > limits::PLAYERS_REMEMBERED {
            self.0.remove(0);
        }
    }

    pub fn remove(&mut self, id: PlayerId) {
        self.0.retain(|&listed| listed != id);
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
