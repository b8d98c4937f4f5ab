//! Reads what a server needs to start.

use rusqlite::Connection;

use super::players;
use super::sql::{select, text};
use crate::engine::{
    Counters, NodeId, PlayerId, Snapshot, TableClock, TableId, TableNumber, TableRow, Time,
};
use crate::store::contract::Error;

pub fn read(db: &Connection) -> Result<Snapshot, Error> {
    let mut counters = select(db, "SELECT state FROM counters", [], |row| {
        Ok(serde_json::from_str::<Counters>(text(row, 0)?)?)
    })?;
    let tables = select(db, "SELECT id, number, version, state FROM tables", [], |row| {
        Ok(TableRow {
            id: TableId(row.get(0)?),
            number: row.get::<_, Option<u32>>(1)?.map(TableNumber),
            version: row.get(2)?,
            state: text(row, 3)?.to_owned(),
            clock: TableClock::default(),
        })
    })?;
    let memberships =
        select(db, "SELECT table_id, player FROM memberships ORDER BY seq", [], |row| {
            Ok((TableId(row.get(0)?), PlayerId(row.get(1)?)))
        })?;
    let mut counters = counters.pop().map_or_else(|| recount(db), Ok)?;
    let last_move =
        db.query_one("SELECT coalesce(max(stored_at), 0) FROM tables", [], |row| row.get(0))?;
    counters.now = counters.now.max(Time::from_millis(last_move));
    let guest_numbers = select(
        db,
        "SELECT guest_number FROM players WHERE guest_number > ?1",
        [counters.guests_named],
        |row| Ok(row.get::<_, u64>(0)?),
    )?;
    let banned = select(db, "SELECT address FROM bans", [], |row| Ok(text(row, 0)?.parse().ok()))?;
    Ok(Snapshot {
        node: NodeId::ALONE,
        counters,
        accounts: db
            .query_one("SELECT count(*) FROM players WHERE registered = 1", [], |row| row.get(0))?,
        players: players::needed_at_start(db)?,
        guest_numbers,
        tables,
        memberships,
        banned: banned.into_iter().flatten().collect(),
    })
}

/// For a new database, or one whose counters were lost: no id may be given out again.
fn recount(db: &Connection) -> Result<Counters, Error> {
    let sql = "SELECT (SELECT coalesce(max(id), 0) FROM players), (SELECT coalesce(max(id), 0) FROM tables WHERE id < ?1)";
    let (players_added, tables_opened) =
        db.query_one(sql, [TableId::FIRST_OF_TOURNAMENTS], |row| <(u64, u64)>::try_from(row))?;
    Ok(Counters {
        players_added,
        guests_named: players_added,
        tables_opened,
        ..Counters::default()
    })
}
