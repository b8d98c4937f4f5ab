//! SQLite: what the engine asks to have stored, and the archive of finished games.

mod archive;
mod folder;
mod migrations;
#[cfg(test)]
mod tests;
mod writing;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, OptionalExtension, Row};

pub use archive::{Archive, Selection};

use crate::engine::{PlayerId, Snapshot};

/// The format that this version writes.
pub const FORMAT: u32 = migrations::ALL.len() as u32;

/// How long to wait for another program that is using the database.
const BUSY_WAIT: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Location {
    pub folder: PathBuf,
    /// Whether a commit waits for the disk.
    pub synced: bool,
}

/// The one connection that writes.
pub struct Store {
    db: Connection,
    /// How long finished games are kept, and how large the database may grow with them.
    kept_for: Option<Duration>,
    most_bytes: Option<i64>,
    _lock: Option<File>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("another tavern is already using it")]
    Locked,
    #[error("it holds format {0}, from a later version of tavern; upgrade, or restore a backup")]
    Newer(u32),
    #[error("it holds format {0}, from an earlier version of tavern; start the server once")]
    Older(u32),
    #[error("its {} is not a tavern database", folder::DATABASE)]
    Foreign,
    #[error("it holds no {}", folder::DATABASE)]
    Missing,
    #[error("these games cannot be read, and were left out: {}", .0.join(" "))]
    Unreadable(Vec<String>),
    #[error("a record in it cannot be read")]
    Record(#[from] serde_json::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
}

impl Store {
    pub fn open(location: &Location, kept_for: Option<Duration>) -> Result<Store, Error> {
        let lock = folder::claim(&location.folder)?;
        let mut db = migrations::open(&location.folder, migrations::ALL)?;
        // In WAL mode NORMAL still survives a crash, and a power cut loses only the last commits.
        db.pragma_update(None, "synchronous", if location.synced { "FULL" } else { "NORMAL" })?;
        db.pragma_update(None, "fullfsync", location.synced)?;
        prepare(&mut db)?;
        Ok(Store { db, kept_for, most_bytes: None, _lock: Some(lock) })
    }

    pub fn in_memory(kept_for: Option<Duration>, most_bytes: Option<i64>) -> Result<Store, Error> {
        let mut db = Connection::open_in_memory()?;
        migrations::run(&mut db, migrations::ALL)?;
        prepare(&mut db)?;
        Ok(Store { db, kept_for, most_bytes, _lock: None })
    }

    /// A connection that only reads, which works beside a running server.
    pub fn open_to_read(folder: &Path) -> Result<Store, Error> {
        let mut db = read_only(folder)?;
        match migrations::format(&db, migrations::ALL)? {
            format if format < FORMAT => return Err(Error::Older(format)),
            _ => prepare(&mut db)?,
        }
        Ok(Store { db, kept_for: None, most_bytes: None, _lock: None })
    }

    /// A consistent copy, even while a server writes.
    pub fn back_up(folder: &Path, to: &Path) -> Result<(), Error> {
        migrations::copy(&read_only(folder)?, to)
    }

    pub fn snapshot(&self) -> Result<Snapshot, Error> {
        let counters = self.db.query_one("SELECT state FROM counters", [], |row| state(row, 0));
        let mut players = self.db.prepare("SELECT id, state FROM players")?;
        let mut tables = self.db.prepare("SELECT room, state FROM tables")?;
        let players = players.query_map([], |row| Ok((PlayerId(row.get(0)?), state(row, 1)?)))?;
        let tables = tables.query_map([], |row| Ok((row.get(0)?, state(row, 1)?)))?;
        let counters = counters.optional()?.as_deref().map(serde_json::from_str).transpose()?;
        let mut bans = self.db.prepare("SELECT address FROM bans")?;
        let bans: Vec<_> = bans.query_map([], |row| state(row, 0))?.collect::<Result<_, _>>()?;
        Ok(Snapshot {
            banned: bans.iter().filter_map(|address| address.parse().ok()).collect(),
            counters: counters.unwrap_or_default(),
            players: players.collect::<Result<_, _>>()?,
            tables: tables.collect::<Result<_, _>>()?,
        })
    }

    pub fn archive(&self) -> Archive<'_> {
        Archive(&self.db)
    }
}

fn read_only(folder: &Path) -> Result<Connection, Error> {
    let path = folder.join(folder::DATABASE);
    if !path.try_exists()? {
        return Err(Error::Missing);
    }
    Ok(Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?)
}

fn prepare(db: &mut Connection) -> rusqlite::Result<()> {
    db.busy_timeout(BUSY_WAIT)?;
    db.set_prepared_statement_cache_capacity(32);
    db.pragma_update(None, "foreign_keys", true)?;
    // So that nothing is written outside the data folder.
    db.pragma_update(None, "temp_store", "MEMORY")
}

/// A state that is not even text comes out empty, and is set aside like any other.
fn state(row: &Row, column: usize) -> rusqlite::Result<String> {
    Ok(row.get_ref(column)?.as_str().unwrap_or_default().to_owned())
}
