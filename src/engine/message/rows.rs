//! Players and tables as they are stored. A `state` is JSON that the store does not look into, and
//! its `version` says how to read it.

use super::{Address, NodeId, PlayerId, TableId, TableNumber, TokenHash};
use crate::engine::time::{TableClock, Time};
use crate::text::untrusted::Name;

#[derive(Clone)]
pub struct PlayerRow {
    pub id: PlayerId,
    /// The player claims all its keys.
    pub name: Name,
    pub registered: bool,
    /// Banned or muted.
    pub sanctioned: bool,
    /// When an absent guest is to be deleted.
    pub expires_at: Option<Time>,
    /// Where an absent guest was connected from, if addresses are limited.
    pub left_from: Option<Address>,
    /// Set if the name looks like one that a later guest would be given.
    pub guest_number: Option<u64>,
    /// Oldest first.
    pub tokens: Vec<TokenRow>,
    pub version: u32,
    pub state: String,
    /// In a cluster, the node that has their session.
    pub node: Option<NodeId>,
    /// A cluster's store takes the row only if no node has claimed the player since this.
    pub epoch: u64,
    /// Where they sit or watch. It is never written, and only a cluster's lookups give it.
    pub table: Option<TableNumber>,
}

#[derive(Clone, Copy)]
pub struct TokenRow {
    pub hash: TokenHash,
    /// It has crossed the network in clear.
    pub exposed: bool,
}

#[derive(Clone)]
pub struct TableRow {
    pub id: TableId,
    pub number: TableNumber,
    pub version: u32,
    pub state: String,
    /// It is the node's own, except in a cluster.
    pub clock: TableClock,
}
