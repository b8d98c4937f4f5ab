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

/// What players call a tournament. It is never used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TournamentNumber(pub u32);

/// One run of one node of a cluster. It is never used twice, so a fenced node cannot return under it.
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

/// A tournament is stored, found and adopted as a table is, and so has a table's id. Those of its
/// tables follow its own, which lets a store keep them all on one node.
impl TableId {
    pub const FIRST_OF_TOURNAMENTS: u64 = 1 << 62;
    pub const PER_TOURNAMENT: u64 = 1 << 20;

    pub fn of_tournament(number: TournamentNumber) -> TableId {
        TableId(Self::FIRST_OF_TOURNAMENTS + u64::from(number.0) * Self::PER_TOURNAMENT)
    }

    /// The one that this is, or is a table of.
    pub fn tournament(self) -> Option<TournamentNumber> {
        let offset = self.0.checked_sub(Self::FIRST_OF_TOURNAMENTS)?;
        Some(TournamentNumber((offset / Self::PER_TOURNAMENT) as u32))
    }

    /// `None` for any table.
    pub fn as_tournament(self) -> Option<TournamentNumber> {
        self.tournament().filter(|&number| TableId::of_tournament(number) == self)
    }
}

impl fmt::Display for TournamentNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for TableNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
