//! The numbers that name things.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ConnId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u64);

/// Never used twice, so that a late message cannot reach the wrong table. Players do not see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TableId(pub u64);

/// What players call a table, and the wire calls `room`. It is free again once the table closes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TableNumber(pub u32);

/// Whose line is waiting for an answer. The answer is shown only on the connection that asked.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Asker {
    pub player: PlayerId,
    pub conn: ConnId,
}

/// Names one move that a hard bot is working out.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct BotTaskId {
    pub table: TableId,
    pub seed: u64,
}

impl fmt::Display for TableNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
