//! Tournaments, as they are listed and looked up.

use rusqlite::Connection;

use super::sql::{execute, select, text};
use crate::engine::{
    Page, TableId, TournamentListing, TournamentNumber, TournamentRecord, TournamentRow,
};
use crate::limits;
use crate::store::contract::Error;
use crate::store::tournaments::{self, Columns, UNLISTED};

pub fn write(db: &Connection, row: &TournamentRow, now: i64) -> Result<usize, Error> {
    let Columns { stage, ended_at, listing } = tournaments::columns(row, now)?;
    let table = TableId::of_tournament(row.number).0;
    let sql = "REPLACE INTO tournaments VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)";
    execute(db, sql, (row.number.0, table, stage, ended_at, row.version, listing, &row.last_state))
}

/// The next batch has a row for each.
pub fn next_numbers(db: &Connection, count: usize) -> Result<Vec<TournamentNumber>, Error> {
    if count == 0 {
        return Ok(Vec::new());
    }
    let sql = "SELECT coalesce(max(number), 0) FROM tournaments";
    let last: u32 = db.query_one(sql, [], |row| row.get(0))?;
    Ok((last + 1..).take(count).map(TournamentNumber).collect())
}

/// A tournament is kept for as long as games of its age are. The last stays, so that no number is used again.
pub fn forget_old(db: &Connection) -> Result<usize, Error> {
    let sql = "DELETE FROM tournaments
               WHERE ended_at < (SELECT coalesce(min(ended_at), 1) FROM games)
               AND number < (SELECT max(number) FROM tournaments)";
    execute(db, sql, [])
}

pub fn list(db: &Connection, page: u32) -> Result<Page<TournamentListing>, Error> {
    let sql = "SELECT count(*) FROM tournaments WHERE stage < ?1";
    let total = db.query_one(sql, [UNLISTED], |row| row.get(0))?;
    let (empty, wanted) = Page::locate(total, page, limits::PAGE_ROWS);
    let sql = "SELECT listing FROM tournaments WHERE stage < ?1
               ORDER BY stage, number DESC LIMIT ?2 OFFSET ?3";
    let rows = select(db, sql, (UNLISTED, wanted.len(), wanted.start), |row| {
        Ok(serde_json::from_str(text(row, 0)?)?)
    })?;
    Ok(Page { rows, ..empty })
}

pub fn find(
    db: &Connection,
    number: Option<TournamentNumber>,
) -> Result<Option<Box<TournamentRecord>>, Error> {
    let sql =
        "SELECT coalesce(last_state, state) FROM tournaments LEFT JOIN tables ON id = table_id
               WHERE stage < ?1 AND tournaments.number =
                   coalesce(?2, (SELECT max(number) FROM tournaments WHERE stage < ?1))";
    let found = select(db, sql, (UNLISTED, number.map(|number| number.0)), |row| {
        tournaments::record(text(row, 0)?)
    });
    Ok(found?.pop())
}
