//! How the people at a table follow a game that they are all out of.

use serde::{Deserialize, Serialize};

use crate::limits;

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Onlookers {
    #[default]
    Following,
    /// They have been told that they can skip the rest.
    Offered,
    Skipping {
        moves_left: u32,
    },
}

impl Onlookers {
    pub fn are_skipping(&self) -> bool {
        matches!(self, Onlookers::Skipping { .. })
    }

    /// Asking again does not renew the moves that may be skipped.
    pub fn begin_skipping(&mut self) {
        if !self.are_skipping() {
            *self = Onlookers::Skipping { moves_left: limits::MOVES_SKIPPED };
        }
    }

    /// Skipped moves are counted, since some games never end by themselves.
    pub fn allow_another_move(&mut self) -> bool {
        match self {
            Onlookers::Skipping { moves_left: 0 } => false,
            Onlookers::Skipping { moves_left } => {
                *moves_left -= 1;
                true
            }
            Onlookers::Following | Onlookers::Offered => true,
        }
    }
}
