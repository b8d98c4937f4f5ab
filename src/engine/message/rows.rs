//! Players and tables as they are stored. A `state` is JSON that the store passes back as it is, and
//! its `version` says how to read it.

use super::ids::TournamentNumber;
use super::tournament_info::TournamentListing;
use super::{Address, NodeId, Origin, PlayerId, SshKey, TableId, TableNumber, Token, TokenHash};
use crate::engine::time::{TableClock, Time};
use crate::text::untrusted::Name;

/// Of the state of a table or a tournament. Raise it when an earlier tavern would misread or lose something.
pub const TABLE_VERSION: u32 = 1;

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
    /// The hash is a public key's, so no token that is typed may match it.
    pub is_ssh_key: bool,
}

#[derive(Clone)]
pub struct TableRow {
    pub id: TableId,
    /// `None` for a tournament.
    pub number: Option<TableNumber>,
    pub version: u32,
    pub state: String,
    /// It is the node's own, except in a cluster.
    pub clock: TableClock,
}

/// What is kept of a tournament for others to look up. Until it ends it also has a [`TableRow`].
#[derive(Clone)]
pub struct TournamentRow {
    pub number: TournamentNumber,
    /// `None` for one that has ended without a round.
    pub listing: Option<TournamentListing>,
    pub version: u32,
    /// Once it has ended.
    pub last_state: Option<String>,
}

impl TokenRow {
    pub fn new(token: &Token, origin: Origin) -> Self {
        TokenRow { hash: token.hash(), exposed: !origin.encrypted, is_ssh_key: false }
    }

    pub fn ssh_key(&self) -> Option<SshKey> {
        self.is_ssh_key.then_some(SshKey(self.hash))
    }
}
