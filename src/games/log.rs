//! All that was done and told in a game, in order.

use serde::{Deserialize, Serialize};

use super::{Audience, Forfeit, Seat, Told};
use crate::limits;

/// What was done, or one of the events that it caused.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Entry<E = serde_json::Value> {
    Move {
        seat: Seat,
        #[serde(rename = "move")]
        spelled: String,
        /// A house bot chose it, in its own seat or for a person.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        bot: bool,
    },
    NextRound,
    Forfeit {
        seat: Seat,
        cause: Forfeit,
    },
    Event {
        to: Audience,
        event: E,
    },
}

pub type Action<'a> = Entry<&'a dyn erased_serde::Serialize>;

/// Entries as JSON, one to a line. Only those not yet taken for storage are held here.
#[derive(Default, Serialize, Deserialize)]
pub struct Log {
    #[serde(skip)]
    untaken: Vec<u8>,
    bytes: usize,
    cut_short: bool,
}

impl Log {
    /// `action` is `None` for the start of the game.
    pub fn note(&mut self, action: Option<Action>, told: &[Told]) {
        self.cut_short |= self.bytes > limits::GAME_LOG_BYTES;
        if self.cut_short {
            return;
        }
        let before = self.untaken.len();
        let events =
            told.iter().map(|told| Entry::Event { to: told.audience, event: told.event.fields() });
        for entry in action.into_iter().chain(events) {
            serde_json::to_writer(&mut self.untaken, &entry).expect("every event is an object");
            self.untaken.push(b'\n');
        }
        self.bytes += self.untaken.len() - before;
    }

    pub fn take(&mut self) -> String {
        String::from_utf8(std::mem::take(&mut self.untaken)).expect("JSON is UTF-8")
    }

    pub fn is_whole(&self) -> bool {
        !self.cut_short
    }
}
