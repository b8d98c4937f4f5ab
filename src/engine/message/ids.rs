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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TableNumber(pub u32);

/// One run of one node of a cluster. It is never used twice, so it is also the epoch of that node's fence.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct NodeId(pub u64);

/// Where a player's session is. Their epoch rises each time that they move to another node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Home {
    pub node: NodeId,
    pub epoch: u64,
}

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

impl NodeId {
    /// Of a server that is in no cluster.
    pub const ALONE: NodeId = NodeId(0);

    /// The ids of its players and tables count up from here, so no two nodes give out the same one.
    pub fn first_id(self) -> u64 {
        self.0 << 40
    }
}

impl fmt::Display for TableNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
