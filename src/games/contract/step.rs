//! What the rules are given, and how they tell what happened.

use serde::{Deserialize, Serialize};

use super::{Draws, Seat, Seats};

pub struct Setup<'a> {
    pub seats: usize,
    /// By seat, the character that its player asked for.
    pub characters: &'a [Option<usize>],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Forfeit {
    GaveUp,
    /// The connection was lost, and did not come back.
    Vanished,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// One clock runs for as long as both `seat` and `turn` stay the same.
    Deciding { seat: Seat, turn: u32 },
    /// Between rounds, until the host continues.
    Intermission,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    Everyone,
    Only(Seat),
    Except(Seat),
    Spectators,
    /// It comes out only in the replay.
    Nobody,
}

impl Audience {
    /// The one filter between a game's events and their readers.
    pub fn includes(self, reader: Seats) -> bool {
        match self {
            Audience::Everyone => true,
            Audience::Only(seat) => reader.contains(seat),
            Audience::Except(seat) => !reader.contains(seat),
            Audience::Spectators => reader.first().is_none(),
            Audience::Nobody => false,
        }
    }
}

/// What the rules have at hand during one move: chance to draw on, and events to tell.
pub struct Step<'a, E> {
    pub chance: Draws<'a>,
    pub events: Vec<(Audience, E)>,
    /// Nobody hears of a game that a bot only simulates.
    pub is_simulated: bool,
}

impl<'a, E> Step<'a, E> {
    pub fn new(chance: Draws<'a>) -> Self {
        Step { chance, events: Vec::new(), is_simulated: false }
    }

    pub fn announce(&mut self, event: E) {
        self.tell(Audience::Everyone, event);
    }

    pub fn tell(&mut self, audience: Audience, event: E) {
        if !self.is_simulated {
            self.events.push((audience, event));
        }
    }
}
