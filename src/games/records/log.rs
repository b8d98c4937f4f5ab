//! All that was done and told in a game, in order.

use serde::{Deserialize, Serialize};

use crate::games::contract::{Audience, Emitted, Forfeit, Seat};
use crate::limits;
use crate::text::ObjectWriter;

/// What was done, or one of the events that it caused.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Entry {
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
        event: serde_json::Value,
    },
}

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
    pub fn note(&mut self, action: Option<Entry>, events: &[Emitted]) {
        self.cut_short |= self.bytes > limits::GAME_LOG_BYTES;
        if self.cut_short {
            return;
        }
        let before = self.untaken.len();
        if let Some(action) = action {
            ObjectWriter::extending(&action, &mut self.untaken).finish();
        }
        // These are `Entry::Event`s, from JSON that has been made already.
        for Emitted { audience, event } in events {
            let mut entry = ObjectWriter::new(&mut self.untaken);
            entry.raw_field("type", r#""event""#);
            entry.field("to", audience);
            entry.raw_field("event", event.fields());
            entry.finish();
        }
        self.bytes += self.untaken.len() - before;
    }

    pub fn take(&mut self) -> String {
        String::from_utf8(std::mem::take(&mut self.untaken)).expect("JSON is UTF-8")
    }

    /// Of all entries so far, taken or not.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Nothing more is noted.
    pub fn stop(&mut self) {
        self.cut_short = true;
    }

    pub fn is_whole(&self) -> bool {
        !self.cut_short
    }
}
