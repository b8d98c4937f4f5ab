//! What a table tells those who are at it.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::games::{AnyEvent, Seat, SeatView, Secret};
use crate::text::untrusted::Name;

#[derive(Clone, Serialize, Deserialize)]
pub enum TableUpdate {
    /// The seats or the state have changed.
    Info,
    /// Where things stand, for a person who has just arrived. A program asks with `look`.
    Position(Option<Rc<dyn SeatView>>),
    Notice(Rc<Notice>),
    Event(Rc<dyn AnyEvent>),
    Prompt(Prompt),
    PromptClosed,
    View(ViewUpdate),
    Over(Rc<Outcome>),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Prompt {
    pub id: u64,
    pub seat: Seat,
    pub seconds: Option<u64>,
    pub between_rounds: bool,
    pub seat_view: Rc<dyn SeatView>,
}

/// The position after a change, for a client that draws it.
#[derive(Clone, Serialize, Deserialize)]
pub struct ViewUpdate {
    pub seat_view: Rc<dyn SeatView>,
    /// `None` between rounds, and once the game is over.
    pub deciding: Option<Seat>,
    pub seconds: Option<u64>,
    /// The reader's own.
    pub prompt: Option<u64>,
}

/// What happens at every table, whatever its game.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Notice {
    Opened {
        seat: Seat,
        name: Name,
    },
    Joined {
        seat: Seat,
        name: Name,
    },
    Departed {
        name: Name,
        reason: LeaveReason,
    },
    Host {
        seat: Seat,
        name: Name,
    },
    Renamed {
        seat: Seat,
        from: Name,
        name: Name,
    },
    Salted {
        seat: Seat,
        salt: String,
    },
    Starting {
        seconds: u64,
    },
    Held {
        seat: Seat,
        seconds: u64,
    },
    Ready {
        seat: Seat,
    },
    /// To the host, who has so long to answer.
    StartAsked {
        seat: Seat,
        seconds: u64,
    },
    /// The options have changed, or with `switched` the game.
    Changed {
        switched: bool,
    },
    Queued {
        name: Name,
        place: usize,
    },
    /// Someone has given up their seat for the head of the queue.
    Unseated {
        name: Name,
    },
    Muted {
        name: Name,
        on: bool,
    },
    /// To the two seats alone.
    Nudged {
        seat: Seat,
        by: Seat,
    },
    Closing {
        seconds: u64,
    },
    Started,
    Unrated {
        reason: WhyUnrated,
    },
    /// Seats that nobody took, and that the host plays.
    Lent {
        seats: Vec<Seat>,
    },
    Intermission {
        seconds: u64,
    },
    /// `forfeits` is set if the time-out costs the game, and not only the turn.
    ClockWarning {
        seat: Seat,
        seconds: u64,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        forfeits: bool,
    },
    Timeout {
        seat: Seat,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        forfeits: bool,
    },
    Auto {
        seat: Seat,
        on: bool,
    },
    Disconnected {
        seat: Seat,
        seconds: u64,
    },
    Reconnected {
        seat: Seat,
    },
    Paused,
    /// To a person in text mode who is out, once no other is left in the game.
    OnlyBotsLeft,
    Forfeit {
        seat: Seat,
    },
    Waiting,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WhyUnrated {
    Players,
    Options,
    DailyLimit,
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub id: String,
    pub winner: Option<Seat>,
    pub ranking: Vec<Seat>,
    pub secret: Secret,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LeaveReason {
    Left,
    Kicked,
    Dropped,
    Expired,
    Closed,
    Operator,
    /// It was a tournament's, and is done with.
    Finished,
    Fault,
}

impl Notice {
    /// All but those that mark the course of a game.
    pub fn is_chatter(&self) -> bool {
        use Notice::*;
        !matches!(
            self,
            Started
                | Lent { .. }
                | Intermission { .. }
                | ClockWarning { .. }
                | Timeout { .. }
                | OnlyBotsLeft
                | Forfeit { .. }
                | Waiting
        )
    }
}
