//! Applies the engine's changes, and lets old games go.

use std::collections::BTreeSet;

use rusqlite::Connection;

use super::sql::{execute, select, text};
use super::{logs, players, ratings, tournaments};
use crate::engine::{Batch, Change, Committed, Finished, TableId, TableRow, Time};
use crate::limits;
use crate::store::absent::Pool;
use crate::store::contract::{Error, Retention};
use crate::store::games::{self, GAME_VERSION};

pub fn write(
    db: &Connection,
    batch: &Batch,
    retention: Retention,
    now: i64,
) -> Result<Committed, Error> {
    let mut committed = Committed::default();
    let mut games_added = 0;
    let (mut pools, mut left_from) = (BTreeSet::new(), BTreeSet::new());
    for change in &batch.changes {
        if let Change::Player(row) = change {
            players::release_name(db, row.id)?;
            let pool = Pool::of(row, batch.counters.now);
            pools.extend(pool);
            left_from.extend(row.left_from.zip(pool));
        }
    }
    for change in &batch.changes {
        apply(db, change, now, batch.counters.now, &mut committed)?;
        games_added += usize::from(matches!(change, Change::Finished(_)));
    }
    write_counters(db, batch)?;
    players::forget_expired(db, batch.counters.now)?;
    for (address, pool) in left_from {
        players::forget_longest_absent_of(db, address, pool, batch.counters.now)?;
    }
    for pool in pools {
        players::forget_longest_absent(db, pool, batch.counters.now)?;
    }
    if batch.changes.iter().any(|change| matches!(change, Change::Tournament(_))) {
        tournaments::forget_old(db)?;
    }
    if games_added > 0 || batch.changes.is_empty() {
        forget_old_games(db, retention, now, games_added + limits::GAMES_FORGOTTEN_AT_ONCE)?;
    }
    Ok(committed)
}

/// Returns how many were past their time.
pub fn forget_old_games(
    db: &Connection,
    retention: Retention,
    now: i64,
    at_most: usize,
) -> Result<usize, Error> {
    let used = "SELECT (page_count - freelist_count) * page_size
                FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
    let oldest = "DELETE FROM games WHERE serial IN (SELECT serial FROM games LIMIT 16)";
    while let Some(most) = retention.bytes
        && db.prepare_cached(used)?.query_one([], |row| row.get::<_, i64>(0))? > most
        && execute(db, oldest, [])? > 0
    {}
    let Some(age) = retention.age else { return Ok(0) };
    let expired =
        "DELETE FROM games WHERE serial IN (SELECT serial FROM games WHERE ended_at < ?1 LIMIT ?2)";
    execute(db, expired, (now - age.as_secs() as i64, at_most))
}

/// A batch of moves changes only the time, which its tables' rows carry. That saves a quarter of its pages.
fn write_counters(db: &Connection, batch: &Batch) -> Result<usize, Error> {
    let is_move = |change: &Change| matches!(change, Change::Table(_) | Change::Logged(..));
    let sql = if !batch.changes.is_empty() && batch.changes.iter().all(is_move) {
        "REPLACE INTO counters SELECT 1, ?1
         WHERE json_remove(?1, '$.now') IS NOT (SELECT json_remove(state, '$.now') FROM counters)"
    } else {
        "REPLACE INTO counters VALUES (1, ?1)"
    };
    execute(db, sql, [serde_json::to_string(&batch.counters)?])
}

fn apply(
    db: &Connection,
    change: &Change,
    now: i64,
    engine_time: Time,
    committed: &mut Committed,
) -> Result<(), Error> {
    match change {
        Change::Player(row) => return players::write(db, row),
        Change::Table(TableRow { id, number, version, state, .. }) => {
            let sql = "INSERT INTO tables VALUES (?1, ?2, ?3, ?4, ?5)
                       ON CONFLICT (id) DO UPDATE SET version = ?3, state = ?4, stored_at = ?5";
            execute(
                db,
                sql,
                (id.0, number.map(|number| number.0), version, state, engine_time.millis()),
            )?
        }
        Change::Tournament(row) => tournaments::write(db, row, now)?,
        Change::Joined(table, player) => execute(
            db,
            "REPLACE INTO memberships (table_id, player) VALUES (?1, ?2)",
            (table.0, player.0),
        )?,
        Change::Left(table, player) => execute(
            db,
            "DELETE FROM memberships WHERE table_id = ?1 AND player = ?2",
            (table.0, player.0),
        )?,
        Change::Logged(table, entries) => execute(
            db,
            "INSERT INTO journal (table_id, entries) VALUES (?1, ?2)",
            (table.0, entries),
        )?,
        Change::Ban(address) => {
            execute(db, "REPLACE INTO bans VALUES (?1)", [address.to_string()])?
        }
        Change::Unban(address) => {
            execute(db, "DELETE FROM bans WHERE address = ?1", [address.to_string()])?
        }
        Change::Finished(finished) => {
            if !is_archived(db, finished)? {
                let admitted = ratings::admit(db, finished, now, committed)?;
                archive(db, &admitted, now)?;
                ratings::count(db, &admitted, committed)?;
            }
            execute(db, "DELETE FROM journal WHERE table_id = ?1", [finished.table.0])?
        }
        &Change::TableClosed(table) => delete_table(db, table)?,
        Change::TableSetAside { table, rest_of_log } => {
            let sql = "INSERT INTO set_aside VALUES ('table', ?1, ?2, (SELECT state FROM tables WHERE id = ?1), ?3)";
            execute(db, sql, (table.0, now, journal(db, *table)? + rest_of_log))?;
            delete_table(db, *table)?
        }
    };
    Ok(())
}

/// The log so far of the game at the table.
fn journal(db: &Connection, table: TableId) -> Result<String, Error> {
    let sql = "SELECT entries FROM journal WHERE table_id = ?1 ORDER BY part";
    Ok(select(db, sql, [table.0], |row| Ok(text(row, 0)?.to_owned()))?.concat())
}

fn delete_table(db: &Connection, table: TableId) -> Result<usize, Error> {
    execute(db, "DELETE FROM journal WHERE table_id = ?1", [table.0])?;
    execute(db, "DELETE FROM memberships WHERE table_id = ?1", [table.0])?;
    execute(db, "DELETE FROM tables WHERE id = ?1", [table.0])
}

/// Ids are short enough to collide, so the whole commitment decides.
fn is_archived(db: &Connection, Finished { record, .. }: &Finished) -> Result<bool, Error> {
    let sql = "SELECT * FROM games WHERE id = ?1 AND instr(record, ?2)";
    Ok(db.prepare_cached(sql)?.exists((&record.id, &record.commitment))?)
}

fn archive(db: &Connection, finished: &Finished, now: i64) -> Result<(), Error> {
    let log = journal(db, finished.table)? + &finished.rest_of_log;
    let record = games::record(finished, &log)?;
    let serial = logs::write(db, &log, |in_row| {
        let sql = "INSERT INTO games VALUES (NULL, ?1, ?2, ?3, ?4, ?5)";
        execute(db, sql, (&finished.record.id, now, record, in_row, GAME_VERSION))?;
        Ok(db.last_insert_rowid())
    })?;
    for (player, seat) in finished.ranked_players() {
        execute(db, "INSERT INTO seats VALUES (?1, ?2, ?3)", (player.0, serial, seat.0))?;
    }
    Ok(())
}
