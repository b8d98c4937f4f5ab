//! What the engine asks of a store, and the rows that it gets back. A `state` is JSON that the
//! store does not look into, and its `version` says how to read it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    Address, NewRating, Page, Played, PlayerId, Replay, Standing, TableId, TableNumber, TokenHash,
};
use crate::engine::time::Time;
use crate::games::{GameKind, Record};
use crate::text::untrusted::{Name, NameKey};

/// The changes are stored in order, all or none. The lookups then see them.
#[derive(Default)]
pub struct Batch {
    pub changes: Vec<Change>,
    pub counters: Counters,
    pub lookups: Vec<Lookup>,
}

pub enum Change {
    Player(Box<PlayerRow>),
    Table(TableRow),
    /// They sit or watch there.
    Seated(TableId, PlayerId),
    Unseated(TableId, PlayerId),
    /// More of the log of the game that is running there.
    Logged(TableId, String),
    /// Archives the game and changes its players' standings, once for each commitment.
    Finished(Box<Finished>),
    /// Its memberships and the log of any unfinished game go with it.
    TableClosed(TableId),
    /// Closes a table that failed or cannot be read, but keeps its state and log for someone to look at.
    TableSetAside {
        table: TableId,
        rest_of_log: String,
    },
    Ban(Address),
    Unban(Address),
}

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
}

pub struct Finished {
    pub table: TableId,
    pub record: Record,
    /// By seat; `None` for a house bot.
    pub players: Vec<Option<PlayerId>>,
    pub rest_of_log: String,
    /// Of the whole log, so that a store can tell if it has lost a part.
    pub log_bytes: usize,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Counters {
    pub now: Time,
    pub players_added: u64,
    pub guests_named: u64,
    pub tables_opened: u64,
    /// How many times the server has started on this data.
    pub starts: u64,
}

/// Players to load.
#[derive(Clone)]
pub enum Lookup {
    Id(PlayerId),
    Name(NameKey),
    Token(TokenHash),
    Sanctioned,
}

#[derive(Default)]
pub struct Committed {
    pub found: Vec<PlayerRow>,
    pub ratings: Vec<(TableId, PlayerId, NewRating)>,
    /// To the disk, with all that the store adds to the changes.
    pub bytes_written: usize,
}

/// What a server needs to start. Its size does not grow with accounts or finished games.
#[derive(Default)]
pub struct Snapshot {
    pub counters: Counters,
    pub accounts: usize,
    /// Those who were seated, guests who were connected, and a sample of the accounts.
    pub players: Vec<PlayerRow>,
    pub guest_numbers: Vec<u64>,
    pub tables: Vec<TableRow>,
    /// Oldest first.
    pub memberships: Vec<(TableId, PlayerId)>,
    pub banned: BTreeSet<Address>,
}

/// To be answered once all changes so far are stored.
#[derive(Clone)]
pub enum Query {
    Standings(PlayerId),
    /// For each of the games, so many places.
    Top {
        games: Vec<GameKind>,
        places: usize,
    },
    History {
        player: PlayerId,
        page: u32,
    },
    /// With no id, the reader's last game.
    Replay {
        id: Option<String>,
        reader: PlayerId,
        page: u32,
    },
}

pub enum Rows {
    Standings(Vec<(GameKind, Standing)>),
    /// Best first.
    Top(Vec<(GameKind, Vec<(Name, Standing)>)>),
    History(Page<Played>),
    Replay(Option<Box<Replay>>),
}

#[derive(Debug, thiserror::Error)]
pub enum RestoreError {
    #[error("it holds {0} from a later version of tavern; upgrade, or restore a backup")]
    Newer(&'static str),
    #[error(
        "{unreadable} of {total} {kind} in it cannot be read; restore a backup, or pass --skip-unreadable to start without them"
    )]
    Unreadable { kind: &'static str, unreadable: usize, total: usize },
}
