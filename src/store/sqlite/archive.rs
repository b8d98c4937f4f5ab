//! Reads finished games. No rule is run, so they read the same after a rule is corrected.

use rusqlite::{Connection, OptionalExtension, Row};

use super::sql::{select, text};
use super::{logs, salvage};
use crate::engine::{Page, Played, PlayerId, Replay};
use crate::games::{Archived, Logged, Seat};
use crate::limits;
use crate::store::contract::{Error, Selection};
use crate::store::games;
use crate::store::logs::entries;

/// Each game is read in a transaction of its own, since one that stays open keeps the write-ahead
/// log from starting again.
pub fn export(
    db: &Connection,
    selection: &Selection,
    visit: &mut dyn FnMut(Logged) -> Result<(), Error>,
) -> Result<(), Error> {
    let next = match selection.id {
        Some(_) => {
            "SELECT serial, id FROM games INDEXED BY games_by_id WHERE serial >= ?1 AND id = ?2 ORDER BY serial LIMIT 1"
        }
        None => {
            "SELECT serial, id FROM games WHERE serial >= ?1 AND ?2 IS NULL ORDER BY serial LIMIT 1"
        }
    };
    let mut unreadable = Vec::new();
    let met_damage = salvage::read_past_damage(|from| {
        let transaction = db.unchecked_transaction()?;
        let found = select(db, next, (from, &selection.id), |row| {
            Ok((row.get(0)?, text(row, 1)?.to_owned()))
        });
        let Some((serial, id)) = found?.pop() else { return Ok(None) };
        let logged = read_whole(db, serial);
        drop(transaction);
        match logged {
            Ok(logged) if selection.includes(&logged.game.record) => visit(logged)?,
            Ok(_) => {}
            Err(_) => unreadable.push(id),
        }
        Ok(Some(serial))
    })?;
    if met_damage {
        unreadable.push("(those on a damaged page)".into());
    }
    if unreadable.is_empty() { Ok(()) } else { Err(Error::Unreadable(unreadable)) }
}

fn read_whole(db: &Connection, serial: i64) -> Result<Logged, Error> {
    let mut statement = db.prepare_cached(
        "SELECT record, ended_at, version, log, serial FROM games WHERE serial = ?1",
    )?;
    let read =
        |row: &Row| Ok(Logged { game: archived(row)?, log: entries(&logs::whole(db, row)?)? });
    statement.query_one([serial], |row| Ok(read(row)))?
}

pub fn history(db: &Connection, player: PlayerId, page: u32) -> Result<Page<Played>, Error> {
    let mut count = db.prepare_cached("SELECT count(*) FROM seats WHERE player = ?1")?;
    let total = count.query_one([player.0], |row| row.get(0))?;
    let (empty, wanted) = Page::locate(total, page, limits::PAGE_ROWS);
    let mut statement = db.prepare_cached(
        "SELECT record, ended_at, version, seat FROM games JOIN
             (SELECT game, seat FROM seats WHERE player = ?1 ORDER BY game DESC LIMIT ?2 OFFSET ?3)
             ON serial = game ORDER BY serial DESC",
    )?;
    let rows = statement.query_and_then((player.0, wanted.len(), wanted.start), |row| {
        Ok(Played { game: archived(row)?, seat: Seat(row.get(3)?) })
    })?;
    Ok(Page { rows: rows.collect::<Result<_, Error>>()?, ..empty })
}

pub fn replay(
    db: &Connection,
    id: Option<&str>,
    reader: PlayerId,
    page: u32,
) -> Result<Option<Box<Replay>>, Error> {
    let mut statement = db.prepare_cached(
        "SELECT record, ended_at, version, log,
                    EXISTS (SELECT * FROM seats WHERE player = ?2 AND game = serial), serial
             FROM games WHERE serial = iif(?1 IS NULL,
                 (SELECT max(game) FROM seats WHERE player = ?2),
                 (SELECT max(serial) FROM games WHERE id = ?1))",
    )?;
    let read = |row: &Row| {
        let Page { rows, page, pages, .. } = logs::page(db, row, page)?;
        let log = entries(&rows.concat())?;
        let logged = Logged { game: archived(row)?, log };
        Ok(Box::new(Replay { logged, page, pages, reader_played: row.get(4)?, positions: None }))
    };
    statement.query_one((id, reader.0), |row| Ok(read(row))).optional()?.transpose()
}

/// From a row that begins `record, ended_at, version`.
fn archived(row: &Row) -> Result<Archived, Error> {
    games::archived(text(row, 0)?, row.get(1)?, row.get(2)?)
}
