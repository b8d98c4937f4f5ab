//! What the engine asks of a store, and what it gets back.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::ids::TournamentNumber;
use super::rows::TournamentRow;
use super::tournament_info::TournamentListing;
use super::tournament_record::TournamentRecord;
use super::{
    Address, Career, Claims, NewRating, NodeId, Page, Played, PlayerId, PlayerRow, RatedSet,
    Replay, RollCall, RollCallRequest, StoredReports, TableId, TableRow, TokenHash, Verdicts,
};
use crate::engine::time::Time;
use crate::games::{GameKind, Record, Seat};
use crate::text::untrusted::{Name, NameKey};

/// The changes are stored in order, all or none. The lookups then see them.
#[derive(Default)]
pub struct Batch {
    pub changes: Vec<Change>,
    pub counters: Counters,
    pub lookups: Vec<Lookup>,
    /// How many new tournaments need a number.
    pub tournaments_to_number: usize,
    /// Only a node of a cluster has the rest. The mail is stored with the changes.
    pub mail: Vec<StoredReports>,
    pub claims: Claims,
    pub roll_call: Option<RollCallRequest>,
}

pub enum Change {
    Player(Box<PlayerRow>),
    Table(TableRow),
    Tournament(Box<TournamentRow>),
    /// They sit at or watch that table, or are entered in that tournament.
    Joined(TableId, PlayerId),
    Left(TableId, PlayerId),
    /// More of the log of the game that is running there.
    Logged(TableId, String),
    /// Archives the game and changes its players' careers, once for each commitment.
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
    pub tournament_numbers: Vec<TournamentNumber>,
    pub ratings: Vec<(TableId, PlayerId, NewRating)>,
    /// Those who have had their last rated game for so long.
    pub spent_sets: Vec<(RatedSet, Duration)>,
    /// To the disk, with all that the store adds to the changes.
    pub bytes_written: usize,
    /// Players whose rows were left out, because another node has claimed them.
    pub superseded: Vec<PlayerId>,
    pub verdicts: Verdicts,
    pub roll_call: Option<RollCall>,
}

/// What a server needs to start. Its size does not grow with accounts or finished games.
#[derive(Default)]
pub struct Snapshot {
    /// A node of a cluster starts with no players and no tables.
    pub node: NodeId,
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

impl Snapshot {
    pub fn of_new_node(node: NodeId, guests_named: u64) -> Self {
        let first = node.first_id();
        let counters = Counters {
            now: Time::EPOCH,
            players_added: first,
            guests_named,
            tables_opened: first,
            starts: node.0,
        };
        Snapshot { node, counters, ..Snapshot::default() }
    }
}

/// To be answered once all changes so far are stored.
#[derive(Clone)]
pub enum Query {
    Careers(PlayerId),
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
        /// A store leaves them to `store::answer`.
        with_positions: bool,
    },
    /// Those that are open, then running, then finished; the newest first.
    Tournaments {
        page: u32,
    },
    /// With no number, the newest.
    Tournament(Option<TournamentNumber>),
}

pub enum Rows {
    Careers(Vec<(GameKind, Career)>),
    /// Best first.
    Top(Vec<(GameKind, Vec<Contestant>)>),
    History(Page<Played>),
    Replay(Option<Box<Replay>>),
    Tournaments(Page<TournamentListing>),
    Tournament(Option<Box<TournamentRecord>>),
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

impl Finished {
    /// `None` unless the game is rated.
    pub fn rated_set(&self) -> Option<RatedSet> {
        self.record
            .rated
            .then(|| RatedSet::new(self.record.game, self.players.iter().flatten().copied()))
    }
}

pub struct Contestant {
    pub name: Name,
    pub is_program: bool,
    pub career: Career,
}

impl Finished {
    /// The people who played, best first, each with the best of their seats.
    pub fn ranked_players(&self) -> Vec<(PlayerId, Seat)> {
        let mut ranked = Vec::new();
        for &seat in &self.record.ranking {
            if let Some(player) = self.players[seat.index()]
                && ranked.iter().all(|&(other, _)| other != player)
            {
                ranked.push((player, seat));
            }
        }
        ranked
    }
}
