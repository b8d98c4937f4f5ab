//! Commits the engine's batches, and lets old games go.

use rusqlite::{Connection, Params};

use super::{Error, Store};
use crate::engine::{Batch, Change, Finished};

/// Games forgotten in one commit, beyond those that it adds, so that no commit takes long.
const FORGOTTEN_AT_ONCE: usize = 200;

/// The log so far of the game in room `?1`.
macro_rules! journal {
    () => {
        "(SELECT coalesce(group_concat(entries, '' ORDER BY part), '') FROM journal WHERE room = ?1)"
    };
}

impl Store {
    /// `now` is in seconds since 1970.
    pub fn commit(&mut self, batch: &Batch, now: i64) -> Result<(), Error> {
        let transaction = self.db.unchecked_transaction()?;
        for change in &batch.changes {
            apply(&transaction, change, now)?;
        }
        let counters = serde_json::to_string(&batch.counters)?;
        run(&transaction, "REPLACE INTO counters VALUES (1, ?1)", [counters])?;
        let added = batch.changes.iter().filter(|it| matches!(it, Change::Finished(_))).count();
        if added > 0 || batch.changes.is_empty() {
            self.forget_old_games(now, added + FORGOTTEN_AT_ONCE)?;
        }
        Ok(transaction.commit()?)
    }

    /// Leaves everything in the one file, if no reader is in the way.
    pub fn checkpoint(&self) -> Result<(), Error> {
        self.db.busy_timeout(std::time::Duration::ZERO)?;
        Ok(self.db.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?)
    }

    /// Returns how many were past their time.
    pub fn forget_old_games(&self, now: i64, at_most: usize) -> Result<usize, Error> {
        let used = "SELECT (page_count - freelist_count) * page_size
                    FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        let oldest = "DELETE FROM games WHERE serial IN (SELECT serial FROM games LIMIT 16)";
        while let Some(most) = self.most_bytes
            && self.db.prepare_cached(used)?.query_one([], |row| row.get::<_, i64>(0))? > most
            && run(&self.db, oldest, [])? > 0
        {}
        let Some(kept_for) = self.kept_for else { return Ok(0) };
        let expired = "DELETE FROM games
                       WHERE serial IN (SELECT serial FROM games WHERE ended_at < ?1 LIMIT ?2)";
        run(&self.db, expired, (now - kept_for.as_secs() as i64, at_most))
    }
}

fn apply(db: &Connection, change: &Change, now: i64) -> Result<usize, Error> {
    match change {
        Change::Player(id, state) => run(db, "REPLACE INTO players VALUES (?1, ?2)", (id.0, state)),
        Change::PlayerForgotten(id) => run(db, "DELETE FROM players WHERE id = ?1", [id.0]),
        Change::Table(room, state) => {
            let sql = "INSERT INTO tables VALUES (?1, ?2) ON CONFLICT DO UPDATE SET state = ?2";
            run(db, sql, (room, state))
        }
        Change::Logged(room, entries) => {
            run(db, "INSERT INTO journal (room, entries) VALUES (?1, ?2)", (room, entries))
        }
        Change::Ban(address, true) => {
            run(db, "REPLACE INTO bans VALUES (?1)", [address.to_string()])
        }
        Change::Ban(address, false) => {
            run(db, "DELETE FROM bans WHERE address = ?1", [address.to_string()])
        }
        Change::Finished(finished) => archive(db, finished, now),
        Change::TableClosed(room) => {
            run(db, "DELETE FROM journal WHERE room = ?1", [room])?;
            run(db, "DELETE FROM tables WHERE room = ?1", [room])
        }
        &Change::PlayerSetAside(id) => {
            let sql = "INSERT INTO set_aside SELECT 'player', id, ?2, state, NULL FROM players WHERE id = ?1";
            run(db, sql, (id.0, now))?;
            apply(db, &Change::PlayerForgotten(id), now)
        }
        &Change::TableSetAside(room) => {
            let sql = concat!(
                "INSERT INTO set_aside SELECT 'table', room, ?2, state, ",
                journal!(),
                " FROM tables WHERE room = ?1"
            );
            run(db, sql, (room, now))?;
            apply(db, &Change::TableClosed(room), now)
        }
    }
}

fn archive(db: &Connection, finished: &Finished, now: i64) -> Result<usize, Error> {
    let Finished { room, record, players, rest_of_log } = finished;
    let sql = concat!("INSERT INTO games VALUES (NULL, ?2, ?3, ?4, ", journal!(), " || ?5)");
    run(db, sql, (room, &record.id, now, serde_json::to_string(record)?, rest_of_log))?;
    let serial = db.last_insert_rowid();
    // Someone who played several seats is listed with the best of them.
    for seat in &record.ranking {
        if let Some(player) = players[seat.index()] {
            run(db, "INSERT OR IGNORE INTO seats VALUES (?1, ?2, ?3)", (player.0, serial, seat.0))?;
        }
    }
    run(db, "DELETE FROM journal WHERE room = ?1", [room])
}

fn run(db: &Connection, sql: &str, parameters: impl Params) -> Result<usize, Error> {
    Ok(db.prepare_cached(sql)?.execute(parameters)?)
}
