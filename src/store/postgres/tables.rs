//! Tables, with their numbers, their people and the logs of their running games.

use std::collections::HashMap;

use indexmap::IndexMap;
use tokio_postgres::Row;

use super::db::Db;
use crate::engine::{
    Change, Finished, NodeId, NumberClaim, TableClock, TableId, TableLocation, TableNumber,
    TableRow, Time,
};
use crate::store::contract::Error;

/// A batch's changes to tables, gathered so that each kind takes one statement.
#[derive(Default)]
struct Gathered<'a> {
    rows: IndexMap<i64, &'a TableRow>,
    logs: HashMap<i64, String>,
    /// Whether each ends up there. The latest is last.
    memberships: IndexMap<(i64, i64), bool>,
    closed: Vec<i64>,
    /// Each with what the batch has of its log.
    finished: Vec<(&'a Finished, String)>,
    set_aside: Vec<(i64, String)>,
}

/// Returns the games that have finished, each with its whole log.
pub fn write<'a>(
    db: &mut Db,
    own: i64,
    changes: &'a [Change],
    now: i64,
) -> Result<Vec<(&'a Finished, String)>, Error> {
    let Gathered { rows, logs, memberships, closed, mut finished, set_aside } = gather(changes);
    let ended = finished.iter().map(|(game, _)| game.table.0 as i64).chain(closed.iter().copied());
    let mut journals = take_journals(db, ended.collect())?;
    for (game, log) in &mut finished {
        log.insert_str(0, &journals.remove(&(game.table.0 as i64)).unwrap_or_default());
    }
    for (table, log) in set_aside {
        let sql = "INSERT INTO set_aside VALUES ('table', $1, $2, (SELECT state FROM tables WHERE id = $1), $3)";
        db.execute(sql, &[&table, &now, &(journals.remove(&table).unwrap_or_default() + &log)])?;
    }
    write_memberships(db, memberships)?;
    if !closed.is_empty() {
        let sql = "WITH people AS (DELETE FROM memberships WHERE table_id = ANY ($1)) DELETE FROM tables WHERE id = ANY ($1)";
        db.execute(sql, &[&closed])?;
    }
    if !rows.is_empty() || !logs.is_empty() {
        write_rows(db, own, rows, logs)?;
    }
    Ok(finished)
}

pub fn claim_number(
    db: &mut Db,
    own: i64,
    claim: NumberClaim,
) -> Result<Option<TableLocation>, Error> {
    let number = i64::from(claim.number.0);
    loop {
        if let Some(table) = claim.table {
            let sql = "INSERT INTO tables (id, number, node) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING id, node";
            if let Some(row) = db.query(sql, &[&(table.0 as i64), &number, &own])?.pop() {
                return Ok(Some(owner(&row)));
            }
        }
        let found = db.query("SELECT id, node FROM tables WHERE number = $1", &[&number])?.pop();
        // The table that had the number may have closed between the two statements.
        if found.is_some() || claim.table.is_none() {
            return Ok(found.as_ref().map(owner));
        }
    }
}

pub fn owners(db: &mut Db, tables: &[TableId]) -> Result<Vec<Option<TableLocation>>, Error> {
    if tables.is_empty() {
        return Ok(Vec::new());
    }
    let ids: Vec<_> = tables.iter().map(|table| table.0 as i64).collect();
    let rows = db.query("SELECT id, node FROM tables WHERE id = ANY ($1)", &[&ids])?;
    let found: HashMap<_, _> = rows.iter().map(owner).map(|it| (it.table, it)).collect();
    Ok(tables.iter().map(|table| found.get(table).copied()).collect())
}

/// Oldest first.
pub fn of_player(db: &mut Db, player: i64) -> Result<Vec<TableRow>, Error> {
    let sql = "SELECT id, number, version, state, behind, stopped_at FROM memberships JOIN tables ON id = table_id
               WHERE player = $1 ORDER BY seq";
    Ok(db.query(sql, &[&player])?.iter().map(row).collect())
}

/// From `id, number, version, state, behind, stopped_at`.
pub fn row(row: &Row) -> TableRow {
    TableRow {
        id: TableId(row.get::<_, i64>(0) as u64),
        number: row.get::<_, Option<i64>>(1).map(|number| TableNumber(number as u32)),
        version: row.get::<_, i32>(2) as u32,
        state: row.get::<_, Option<String>>(3).unwrap_or_default(),
        clock: TableClock {
            millis_behind: row.get(4),
            stopped_at: row.get::<_, Option<i64>>(5).map(|at| Time::from_millis(at as u64)),
        },
    }
}

fn owner(row: &Row) -> TableLocation {
    let node = row.get::<_, Option<i64>>(1).map(|node| NodeId(node as u64));
    TableLocation { table: TableId(row.get::<_, i64>(0) as u64), node }
}

fn gather(changes: &[Change]) -> Gathered<'_> {
    let mut all = Gathered::default();
    for change in changes {
        match change {
            Change::Table(row) => drop(all.rows.insert(row.id.0 as i64, row)),
            Change::Logged(table, log) => all.logs.entry(table.0 as i64).or_default().push_str(log),
            Change::Joined(table, player) | Change::Left(table, player) => {
                let pair = (table.0 as i64, player.0 as i64);
                all.memberships.shift_remove(&pair);
                all.memberships.insert(pair, matches!(change, Change::Joined(..)));
            }
            Change::Finished(game) => {
                let log = all.logs.remove(&(game.table.0 as i64)).unwrap_or_default();
                all.finished.push((game, log + &game.rest_of_log));
            }
            Change::TableClosed(table) | Change::TableSetAside { table, .. } => {
                let table = table.0 as i64;
                let log = all.logs.remove(&table).unwrap_or_default();
                if let Change::TableSetAside { rest_of_log, .. } = change {
                    all.set_aside.push((table, log + rest_of_log));
                }
                all.rows.swap_remove(&table);
                all.closed.push(table);
            }
            Change::Tournament(_) | Change::Player(_) | Change::Ban(_) | Change::Unban(_) => {}
        }
    }
    all
}

fn take_journals(db: &mut Db, tables: Vec<i64>) -> Result<HashMap<i64, String>, Error> {
    if tables.is_empty() {
        return Ok(HashMap::new());
    }
    let sql = "WITH parts AS (DELETE FROM journal WHERE table_id = ANY ($1) RETURNING *)
               SELECT table_id, string_agg(entries, '' ORDER BY part) FROM parts GROUP BY table_id";
    Ok(db.query(sql, &[&tables])?.iter().map(|row| (row.get(0), row.get(1))).collect())
}

fn write_memberships(db: &mut Db, memberships: IndexMap<(i64, i64), bool>) -> Result<(), Error> {
    let going = "DELETE FROM memberships USING unnest($1::bigint[], $2::bigint[]) AS gone (id, who)
                 WHERE table_id = id AND player = who";
    let coming = "INSERT INTO memberships (table_id, player) SELECT * FROM unnest($1::bigint[], $2::bigint[])
                  ON CONFLICT (table_id, player) DO UPDATE SET seq = excluded.seq";
    for (sql, has_come) in [(going, false), (coming, true)] {
        let pairs = memberships.iter().filter(|&(_, &is_there)| is_there == has_come);
        let (tables, players): (Vec<_>, Vec<_>) = pairs.map(|(&pair, _)| pair).unzip();
        if !tables.is_empty() {
            db.execute(sql, &[&tables, &players])?;
        }
    }
    Ok(())
}

fn write_rows(
    db: &mut Db,
    own: i64,
    rows: IndexMap<i64, &TableRow>,
    logs: HashMap<i64, String>,
) -> Result<(), Error> {
    let sql = "WITH logged AS (INSERT INTO journal (table_id, entries) SELECT * FROM unnest($8::bigint[], $9::text[]))
               INSERT INTO tables (node, id, number, version, state, behind, stopped_at)
               SELECT $1, * FROM unnest($2::bigint[], $3::bigint[], $4::integer[], $5::text[], $6::bigint[], $7::bigint[])
               ON CONFLICT (id) DO UPDATE SET version = excluded.version, state = excluded.state,
                   behind = excluded.behind, stopped_at = excluded.stopped_at";
    let (ids, rows): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
    let numbers: Vec<_> = rows.iter().map(|row| Some(i64::from(row.number?.0))).collect();
    let versions: Vec<_> = rows.iter().map(|row| row.version as i32).collect();
    let states: Vec<_> = rows.iter().map(|row| row.state.as_str()).collect();
    let behind: Vec<_> = rows.iter().map(|row| row.clock.millis_behind).collect();
    let stops: Vec<_> =
        rows.iter().map(|row| Some(row.clock.stopped_at?.millis() as i64)).collect();
    let (logged, logs): (Vec<_>, Vec<_>) = logs.into_iter().unzip();
    db.execute(sql, &[&own, &ids, &numbers, &versions, &states, &behind, &stops, &logged, &logs])
}
