//! Tournaments, as they are listed and looked up.

use super::db::Db;
use crate::engine::{
    Page, TableId, TournamentListing, TournamentNumber, TournamentRecord, TournamentRow,
};
use crate::limits;
use crate::store::contract::Error;
use crate::store::tournaments::{self, Columns, UNLISTED};

pub fn write(db: &mut Db, row: &TournamentRow, now: i64) -> Result<(), Error> {
    let Columns { stage, ended_at, listing } = tournaments::columns(row, now)?;
    let (number, table) = (i64::from(row.number.0), TableId::of_tournament(row.number).0 as i64);
    let sql = "INSERT INTO tournaments VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (number)
               DO UPDATE SET stage = $3, ended_at = $4, version = $5, listing = $6, last_state = $7";
    let version = row.version as i32;
    db.execute(sql, &[&number, &table, &stage, &ended_at, &version, &listing, &row.last_state])
}

pub fn next_numbers(db: &mut Db, count: usize) -> Result<Vec<TournamentNumber>, Error> {
    let next = |_| {
        let number = db.one::<i64>("SELECT nextval('tournament_numbers')", &[])?;
        Ok(TournamentNumber(number as u32))
    };
    (0..count).map(next).collect()
}

/// A tournament is kept for as long as games of its age are.
pub fn forget_old(db: &mut Db) -> Result<(), Error> {
    let sql = "DELETE FROM tournaments WHERE number = ANY (ARRAY(
                   SELECT number FROM tournaments
                   WHERE ended_at < (SELECT coalesce(min(ended_at), 1) FROM games)
                   FOR UPDATE SKIP LOCKED))";
    db.execute(sql, &[])
}

pub fn list(db: &mut Db, page: u32) -> Result<Page<TournamentListing>, Error> {
    let total = db.one::<i64>("SELECT count(*) FROM tournaments WHERE stage < $1", &[&UNLISTED])?;
    let (empty, wanted) = Page::locate(total as usize, page, limits::PAGE_ROWS);
    let sql = "SELECT listing FROM tournaments WHERE stage < $1
               ORDER BY stage, number DESC LIMIT $2 OFFSET $3";
    let listings: Vec<String> =
        db.column(sql, &[&UNLISTED, &(wanted.len() as i64), &(wanted.start as i64)])?;
    let rows = listings.iter().map(|listing| serde_json::from_str(listing));
    Ok(Page { rows: rows.collect::<Result<_, _>>()?, ..empty })
}

pub fn find(
    db: &mut Db,
    number: Option<TournamentNumber>,
) -> Result<Option<Box<TournamentRecord>>, Error> {
    let sql =
        "SELECT coalesce(last_state, state, '') FROM tournaments LEFT JOIN tables ON id = table_id
               WHERE stage < $1 AND tournaments.number =
                   coalesce($2, (SELECT max(number) FROM tournaments WHERE stage < $1))";
    let number = number.map(|number| i64::from(number.0));
    let state = db.column::<String>(sql, &[&UNLISTED, &number])?.pop();
    state.map(|state| tournaments::record(&state)).transpose()
}
