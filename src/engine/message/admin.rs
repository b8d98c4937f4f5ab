//! What the operator can ask, and the facts that come back.

use serde::{Deserialize, Serialize};

use super::{Address, NodeId, PasswordHash, TableNumber};
use crate::games::GameKind;
use crate::text::untrusted::Name;

/// Pairs a command with its result.
#[derive(Clone, Copy, PartialEq)]
pub struct AdminId(pub u64);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AdminCommand {
    Status,
    Who,
    Announce(String),
    Close(TableNumber),
    #[serde(untagged)]
    Moderate(Moderation),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Moderation {
    Kick(String),
    Mute {
        name: String,
        on: bool,
    },
    /// An address, or the name of an account.
    Ban {
        target: String,
        on: bool,
    },
    Bans,
    SetPassword {
        name: String,
        hash: PasswordHash,
    },
}

pub type AdminResult = Result<AdminReply, AdminError>;

#[derive(Clone, Serialize, Deserialize)]
pub enum AdminReply {
    Status(Status),
    Who(Vec<Connected>),
    Announced { listeners: usize },
    Kicked(Name),
    Muted { name: Name, on: bool },
    BannedAccount { name: Name, on: bool },
    BannedAddress { address: Address, disconnected: usize },
    UnbannedAddress(Address),
    Sanctions { addresses: Vec<Address>, banned: Vec<Name>, muted: Vec<Name> },
    Closed(TableNumber),
    PasswordSet(Name),
}

#[derive(Serialize, Deserialize)]
pub enum AdminError {
    NoSuchPlayer(String),
    Unreadable(Name),
    NoSuchTable(TableNumber),
    NothingToAnnounce,
    BanOfRange,
    BanOfGuest {
        name: Name,
        address: Option<Address>,
    },
    NotBanned(Address),
    PasswordOfGuest(Name),
    /// The player or the table is on another node, which is to be asked instead. `None` if they are just moving.
    Elsewhere(Option<NodeId>),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Status {
    pub connected: usize,
    pub accounts: usize,
    /// This node's own.
    pub tables: Vec<(GameKind, usize)>,
    /// Sent by players and accepted, since the start.
    pub moves: u64,
    pub is_disk_low: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Connected {
    pub name: Name,
    pub registered: bool,
    pub muted: bool,
    pub table: Option<TableNumber>,
    pub address: Address,
}
