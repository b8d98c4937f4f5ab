//! What any database must do for a server. `tests/contract.rs` holds each to it.

use std::io;
use std::time::Duration;

use crate::engine::{Batch, Committed, Query, Rows, Snapshot};
use crate::games::{GameKind, Logged, Record};

/// Each method may block, so a server calls them from worker threads. Times are in seconds since 1970.
pub trait Store: Send {
    /// What a server starts from. In a store that a cluster shares, it makes the caller a new node.
    fn snapshot(&mut self) -> Result<Snapshot, Error>;

    /// The ssh host key, as a PEM file. If the store has none yet, it keeps `fresh`.
    fn host_key(&mut self, fresh: &str) -> Result<String, Error>;

    /// Stores all of the batch or none, and returns only once it would survive a crash.
    ///
    /// It gives new tournaments numbers that none has had. An ssh key in a player's row leaves any other player.
    /// In the same transaction it changes the careers of those who finished a game. A game whose
    /// log has lost a part is archived as not whole. Then it does the claims, the lookups and the
    /// roll call, in that order. Guests who have expired and games that are past their time are
    /// deleted along the way, at the latest by a batch that has only a roll call.
    fn commit(&mut self, batch: &Batch, now: i64) -> Result<Committed, Error>;

    fn query(&mut self, query: &Query) -> Result<Rows, Error>;

    /// Oldest first. A game that cannot be read is named in the error, and does not stop the others.
    /// However long `visit` takes, it holds up no other connection.
    fn export(
        &mut self,
        selection: &Selection,
        visit: &mut dyn FnMut(Logged) -> Result<(), Error>,
    ) -> Result<(), Error>;

    /// For the store that commits, after a query has met damage. Returns whether it found some to mend.
    fn mend(&mut self) -> Result<bool, Error>;

    /// After the last commit.
    fn close(&mut self) -> Result<(), Error>;
}

/// How long finished games are kept, and how large the database may grow with them.
#[derive(Clone, Copy, Default)]
pub struct Retention {
    pub age: Option<Duration>,
    pub bytes: Option<i64>,
}

/// Which games to export.
#[derive(Default)]
pub struct Selection {
    pub game: Option<GameKind>,
    pub id: Option<String>,
    pub with_locked: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("another tavern is already using it")]
    Locked,
    #[error("it holds format {0}, from a later version of tavern; upgrade, or restore a backup")]
    Newer(u32),
    #[error("it holds format {0}, from an earlier version of tavern; start the server once")]
    Older(u32),
    #[error("its tavern.db is not a tavern database")]
    Foreign,
    #[error("it holds no tavern.db")]
    Missing,
    #[error("these games cannot be read, and were left out: {}", .0.join(" "))]
    Unreadable(Vec<String>),
    #[error("a game in it is from a later version of tavern")]
    NewerGame,
    #[error("it is too damaged to mend; restore a backup")]
    Damaged,
    #[error(
        "--postgres is not a URL such as postgres://USER:PASSWORD@HOST/DATABASE?sslmode=require; in a password, write @ as %40"
    )]
    Url,
    /// It may work if it is tried again.
    #[error("{0}")]
    Unavailable(String),
    #[error("the database's encoding is not UTF8")]
    NotUtf8,
    #[error("it holds no tavern")]
    NoTavern,
    #[error("the database is not empty, or a node is running on it")]
    NotEmpty,
    #[error("the cluster has {} nodes already", crate::limits::NODES)]
    TooManyNodes,
    #[error("this node lost touch with the others, and they have taken its tables")]
    Fenced,
    #[error("the database has lost commits; its replication must be synchronous")]
    LostCommits,
    #[error("a record in it cannot be read")]
    Record(#[from] serde_json::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Database(Box<dyn std::error::Error + Send + Sync>),
}

impl Selection {
    pub fn includes(&self, record: &Record) -> bool {
        self.game.is_none_or(|wanted| wanted == record.game) && (self.with_locked || !record.locked)
    }
}
