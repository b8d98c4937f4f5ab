//! What a node of a cluster asks of the store that all nodes share, beyond what a lone server does.

use std::collections::BTreeSet;
use std::time::Duration;

use bytes::Bytes;

use super::{Address, Home, NodeId, PlayerId, PlayerRow, TableId, TableNumber, TableRow};
use crate::text::untrusted::Name;

/// What another node may want at the same moment. The store decides, and the engine acts afterwards.
#[derive(Default)]
pub struct Claims {
    pub players: Vec<Claim>,
    pub numbers: Vec<NumberClaim>,
    /// Tables whose owners are to be found.
    pub tables: Vec<TableId>,
}

/// Each list is in the order of its [`Claims`]. `None` stands for no such table.
#[derive(Default)]
pub struct Verdicts {
    pub players: Vec<Verdict>,
    pub numbers: Vec<Option<TableLocation>>,
    pub tables: Vec<Option<TableLocation>>,
}

#[derive(Clone)]
pub enum Claim {
    /// Takes the player from any other node, which raises their epoch.
    Player(PlayerId),
    /// For a player of this node. An absent guest who has the name is given another.
    Name(PlayerId, Name),
    Guess(Guess),
}

/// A password that has been checked, and whose verdict has not been given.
#[derive(Clone, Copy)]
pub struct Guess {
    pub account: PlayerId,
    pub from: Address,
    pub is_wrong: bool,
}

pub enum Verdict {
    /// With the tables that they are at, oldest first.
    Player(Box<PlayerRow>, Vec<TableRow>),
    Granted,
    /// The name is taken, or the player is gone.
    Denied,
    /// Too many guesses have been made, and so long must pass.
    Wait(Duration),
}

#[derive(Clone, Copy)]
pub struct NumberClaim {
    pub number: TableNumber,
    /// The table that is to have the number if it is free. With none, its owner is only looked up.
    pub table: Option<TableId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TableLocation {
    pub table: TableId,
    /// `None` while it waits to be adopted.
    pub node: Option<NodeId>,
}

/// A part of the stream of reports between two nodes, which outlives its sender.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredReports {
    /// The receiver as it is written, and the sender as it is read.
    pub node: NodeId,
    pub offset: u64,
    pub bytes: Bytes,
}

/// Renews this node's lease, fences those whose leases have run out, and adopts a share of their tables.
#[derive(Default)]
pub struct RollCallRequest {
    /// Of the last roll call.
    pub generation: u64,
    /// How much of its stream each receiver has, which need not be kept.
    pub delivered: Vec<(NodeId, u64)>,
    /// A table that is stored in a later version is left for another node.
    pub table_version: u32,
    pub hearing: Hearing,
}

/// What a node gets from the bus, worst first. One that fares worse than another for a whole lease is
/// fenced, since nobody elsewhere can play at its tables. If all fare alike, they wait.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hearing {
    NoBus,
    NoPeer,
    #[default]
    Peers,
}

/// The cluster at one moment.
#[derive(Default)]
pub struct RollCall {
    /// It rises each time that a node joins or is fenced.
    pub generation: u64,
    /// Those that are not fenced, this one included.
    pub nodes: Vec<NodeId>,
    /// For this node, from those that were fenced since the last roll call, in the order that it was written.
    pub mail: Vec<StoredReports>,
    pub adopted: Vec<Adopted>,
    /// Players whom other nodes have claimed from this one. The bus may not have told it.
    pub taken: Vec<(PlayerId, Home)>,
    /// Tables that still have no owner.
    pub orphans: usize,
    pub banned: BTreeSet<Address>,
    pub accounts: usize,
}

pub struct Adopted {
    /// Its clock is stopped.
    pub row: TableRow,
    /// Who sits or watches there, with their session's node if that is alive.
    pub people: Vec<(PlayerId, Name, Option<Home>)>,
}

impl Claims {
    pub fn is_empty(&self) -> bool {
        self.players.is_empty() && self.numbers.is_empty() && self.tables.is_empty()
    }
}
