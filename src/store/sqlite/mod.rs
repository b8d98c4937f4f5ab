//! The store in one SQLite file, or in memory.

mod archive;
mod folder;
mod logs;
mod migrations;
mod players;
mod ratings;
mod salvage;
mod snapshot;
mod sql;
#[cfg(test)]
mod tests;
mod tournaments;
mod writing;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::Connection;

use super::contract::{Error, Retention, Selection, Store};
use crate::engine::{Batch, Committed, Query, Rows, Snapshot};
use crate::games::Logged;
use crate::limits;

/// The format that this version writes.
pub const FORMAT: u32 = migrations::ALL.len() as u32;

/// Nobody is waiting yet, so old games go in larger steps than during play.
const GAMES_FORGOTTEN_AT_START: usize = 10_000;

const PAGE_BYTES: usize = 4096;

#[derive(Clone)]
pub struct Location {
    pub folder: PathBuf,
    /// Whether a commit waits for the disk.
    pub synced: bool,
}

pub struct Sqlite {
    db: Connection,
    retention: Retention,
    wal_frames: usize,
    /// Set for the one connection that writes, with the lock that makes it the only one.
    lock: Option<(PathBuf, File)>,
}

impl Sqlite {
    /// The one connection that writes.
    pub fn open(location: &Location, retention: Retention, now: i64) -> Result<Sqlite, Error> {
        let lock = folder::lock(&location.folder)?;
        let db = migrations::open(&location.folder, migrations::ALL)?;
        // In WAL mode NORMAL still survives a crash, and a power cut loses only the last commits.
        db.pragma_update(None, "synchronous", if location.synced { "FULL" } else { "NORMAL" })?;
        db.pragma_update(None, "journal_size_limit", limits::WAL_BYTES_KEPT)?;
        db.pragma_update(None, "fullfsync", location.synced)?;
        let mut store = Sqlite::prepare(db, retention, Some((location.folder.clone(), lock)))?;
        let forget = |db: &mut Connection| {
            writing::forget_old_games(db, retention, now, GAMES_FORGOTTEN_AT_START)
        };
        while store.despite_damage(forget)? > 0 {}
        store.bytes_written()?;
        Ok(store)
    }

    pub fn in_memory(retention: Retention) -> Result<Sqlite, Error> {
        let mut db = Connection::open_in_memory()?;
        migrations::run(&mut db, migrations::ALL)?;
        Sqlite::prepare(db, retention, None)
    }

    /// A connection that only reads, which works beside a running server.
    pub fn open_to_read(folder: &Path) -> Result<Sqlite, Error> {
        let db = folder::read_only(folder)?;
        match migrations::format(&db, migrations::ALL)? {
            format if format < FORMAT => Err(Error::Older(format)),
            _ => Sqlite::prepare(db, Retention::default(), None),
        }
    }

    /// A consistent copy, even while a server writes.
    pub fn back_up(folder: &Path, to: &Path) -> Result<(), Error> {
        migrations::copy(&folder::read_only(folder)?, to)
    }

    /// The pages of all that is kept of finished games, shared among them. `None` if there are none.
    pub fn bytes_per_game(&self) -> Result<Option<u64>, Error> {
        let sql = "SELECT sum(pgsize) / (SELECT count(*) FROM games)
                   FROM dbstat JOIN sqlite_schema USING (name)
                   WHERE tbl_name IN ('games', 'log_pages', 'seats')";
        Ok(self.db.query_one(sql, [], |row| row.get(0))?)
    }

    /// For an import, and for tests that look at rows or damage them.
    pub fn db(&self) -> &Connection {
        &self.db
    }

    fn prepare(
        db: Connection,
        retention: Retention,
        lock: Option<(PathBuf, File)>,
    ) -> Result<Sqlite, Error> {
        db.busy_timeout(limits::DATABASE_BUSY_WAIT)?;
        db.set_prepared_statement_cache_capacity(48);
        db.pragma_update(None, "foreign_keys", true)?;
        // Nothing may be written outside the data folder.
        db.pragma_update(None, "temp_store", "MEMORY")?;
        Ok(Sqlite { db, retention, wal_frames: 0, lock })
    }

    /// Work that meets a damaged page is done again, once the rest of that table has been saved.
    fn despite_damage<T>(
        &mut self,
        work: impl Fn(&mut Connection) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let is_damaged = |result: &Result<T, Error>| matches!(result, Err(Error::Damaged));
        let mut result = work(&mut self.db);
        let Some((folder, _)) = &self.lock else { return result };
        for tables in salvage::GROUPS {
            if is_damaged(&result)
                && salvage::mend(&mut self.db, &folder::read_only(folder)?, tables)?
            {
                result = work(&mut self.db);
            }
        }
        if is_damaged(&result) {
            salvage::rebuild(&self.db, folder)?;
            result = work(&mut self.db);
        }
        result
    }

    /// What the write-ahead log has gained since this was last called.
    fn bytes_written(&mut self) -> Result<usize, Error> {
        let frames: i64 = self.db.query_one("PRAGMA wal_checkpoint(NOOP)", [], |row| row.get(1))?;
        // A database in memory has no log.
        let Ok(frames) = usize::try_from(frames) else { return Ok(0) };
        let before = std::mem::replace(&mut self.wal_frames, frames);
        // The log starts again after a checkpoint. Frames straddle pages, so one more is written.
        Ok((frames.checked_sub(before).unwrap_or(frames) + 1) * PAGE_BYTES)
    }
}

impl Store for Sqlite {
    fn snapshot(&mut self) -> Result<Snapshot, Error> {
        self.despite_damage(|db| snapshot::read(db))
    }

    fn host_key(&mut self, fresh: &str) -> Result<String, Error> {
        self.despite_damage(|db| {
            db.execute(
                "INSERT INTO ssh_host_key SELECT ?1 WHERE NOT EXISTS (SELECT 1 FROM ssh_host_key)",
                [fresh],
            )?;
            Ok(db.query_one("SELECT pem FROM ssh_host_key", [], |row| row.get(0))?)
        })
    }

    fn commit(&mut self, batch: &Batch, now: i64) -> Result<Committed, Error> {
        let (mut committed, retention) = (Committed::default(), self.retention);
        let only_reads = batch.changes.is_empty() && !batch.lookups.is_empty();
        if !only_reads {
            committed = self.despite_damage(|db| {
                let transaction = db.transaction()?;
                let committed = writing::write(&transaction, batch, retention, now)?;
                transaction.commit()?;
                Ok(committed)
            })?;
            committed.bytes_written = self.bytes_written()?;
        }
        committed.tournament_numbers =
            self.despite_damage(|db| tournaments::next_numbers(db, batch.tournaments_to_number))?;
        for lookup in &batch.lookups {
            committed.found.extend(self.despite_damage(|db| players::find(db, lookup))?);
        }
        Ok(committed)
    }

    fn query(&mut self, query: &Query) -> Result<Rows, Error> {
        match query {
            &Query::Careers(player) => ratings::of_player(&self.db, player).map(Rows::Careers),
            Query::Top { games, places } => {
                let top = |&game| Ok((game, ratings::top(&self.db, game, *places)?));
                games.iter().map(top).collect::<Result<_, _>>().map(Rows::Top)
            }
            &Query::History { player, page } => {
                archive::history(&self.db, player, page).map(Rows::History)
            }
            &Query::Tournaments { page } => {
                tournaments::list(&self.db, page).map(Rows::Tournaments)
            }
            &Query::Tournament(number) => tournaments::find(&self.db, number).map(Rows::Tournament),
            Query::Replay { id, reader, page, .. } => {
                archive::replay(&self.db, id.as_deref(), *reader, *page).map(Rows::Replay)
            }
        }
    }

    fn export(
        &mut self,
        selection: &Selection,
        visit: &mut dyn FnMut(Logged) -> Result<(), Error>,
    ) -> Result<(), Error> {
        archive::export(&self.db, selection, visit)
    }

    fn mend(&mut self) -> Result<bool, Error> {
        let Some((folder, _)) = &self.lock else { return Ok(false) };
        for tables in salvage::GROUPS {
            if salvage::mend(&mut self.db, &folder::read_only(folder)?, tables)? {
                self.bytes_written()?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Leaves everything in the one file, if no reader is in the way.
    fn close(&mut self) -> Result<(), Error> {
        self.db.busy_timeout(Duration::ZERO)?;
        Ok(self.db.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?)
    }
}
