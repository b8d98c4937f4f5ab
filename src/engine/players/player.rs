//! One player, as they are held in memory.

use super::profile::{PROFILE_VERSION, Profile};
use crate::engine::message::{Address, ConnId, NodeId, PlayerRow, SshKey, TableNumber, TokenRow};
use crate::engine::time::Time;
use crate::text::untrusted::Name;

pub struct Player {
    pub name: Name,
    pub profile: Profile,
    /// Oldest first, with their ssh keys. A guest has none until they are shown one.
    pub tokens: Vec<TokenRow>,
    /// Set for a guest who has neither a connection nor a seat.
    pub expires_at: Option<Time>,
    /// Of their latest connection, if addresses are limited.
    pub address: Option<Address>,
    pub is_stored: bool,
    /// The profile is a blank. The player keeps their name, and their row is never written.
    pub is_unreadable: bool,
    /// The rest are for a cluster. This is the node that has their session.
    pub node: Option<NodeId>,
    pub epoch: u64,
    /// Another node has claimed them from this one, which no longer writes their row.
    pub is_lost: bool,
    /// Their latest on this node.
    pub conn: Option<ConnId>,
    /// As of when they were looked up.
    pub table: Option<TableNumber>,
}

impl Player {
    pub fn guest(name: Name, node: Option<NodeId>) -> Self {
        Player {
            name,
            profile: Profile::default(),
            tokens: Vec::new(),
            expires_at: None,
            address: None,
            is_stored: false,
            is_unreadable: false,
            node,
            epoch: 0,
            is_lost: false,
            conn: None,
            table: None,
        }
    }

    pub fn read(row: PlayerRow) -> Self {
        let profile = serde_json::from_str::<Profile>(&row.state).ok().filter(|profile| {
            row.version <= PROFILE_VERSION && profile.account.is_some() == row.registered
        });
        if profile.is_none() {
            tracing::error!(player = row.id.0, "a stored player cannot be read");
        }
        Player {
            is_unreadable: profile.is_none(),
            profile: profile.unwrap_or_default(),
            tokens: row.tokens,
            expires_at: row.expires_at,
            address: row.left_from,
            is_stored: true,
            epoch: row.epoch,
            table: row.table,
            ..Player::guest(row.name, row.node)
        }
    }

    pub fn ssh_keys(&self) -> impl Iterator<Item = SshKey> {
        self.tokens.iter().filter_map(TokenRow::ssh_key)
    }

    /// The table that keeps a place for them, if their session's node has died.
    pub fn unattended_at(&self) -> Option<TableNumber> {
        self.table.filter(|_| self.node.is_none() && !self.is_lost)
    }
}
