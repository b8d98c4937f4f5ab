//! Reads finished games. No rule is run, so they read the same after a rule is corrected.

use rusqlite::{Connection, OptionalExtension, Row};

use super::sql::text;
use crate::engine::{Page, Played, PlayerId, Replay};
use crate::games::{Archived, Entry, Logged, Seat};
use crate::limits;
use crate::store::contract::{Error, Selection};

/// Of a game's record and log.
pub const GAME_VERSION: u32 = 1;

pub fn export(
    db: &Connection,
    selection: &Selection,
    visit: &mut dyn FnMut(Logged) -> Result<(), Error>,
) -> Result<(), Error> {
    let sql = match selection.id {
        Some(_) => "SELECT record, ended_at, version, log, id FROM games WHERE id = ?1",
        None => "SELECT record, ended_at, version, log, id FROM games ORDER BY serial",
    };
    let mut statement = db.prepare(sql)?;
    let mut rows = statement.query(rusqlite::params_from_iter(&selection.id))?;
    let mut unreadable = Vec::new();
    while let Some(row) = rows.next()? {
        let read = || {
            Ok::<_, Error>(Logged { game: archived(row)?, log: entries(text(row, 3)?.lines())? })
        };
        match read() {
            Ok(logged) if selection.includes(&logged.game.record) => visit(logged)?,
            Ok(_) => {}
            Err(_) => unreadable.push(row.get(4)?),
        }
    }
    if unreadable.is_empty() { Ok(()) } else { Err(Error::Unreadable(unreadable)) }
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
                    EXISTS (SELECT * FROM seats WHERE player = ?2 AND game = serial)
             FROM games WHERE serial = iif(?1 IS NULL,
                 (SELECT max(game) FROM seats WHERE player = ?2),
                 (SELECT max(serial) FROM games WHERE id = ?1))",
    )?;
    let read = |row: &Row| {
        let log = text(row, 3)?;
        let (Page::<()> { page, pages, .. }, wanted) =
            Page::locate(log.lines().count(), page, limits::REPLAY_PAGE_ENTRIES);
        let log = entries(log.lines().skip(wanted.start).take(wanted.len()))?;
        let logged = Logged { game: archived(row)?, log };
        Ok(Box::new(Replay { logged, page, pages, reader_played: row.get(4)? }))
    };
    statement.query_one((id, reader.0), |row| Ok(read(row))).optional()?.transpose()
}

/// From a row that begins `record, ended_at, version`.
fn archived(row: &Row) -> Result<Archived, Error> {
    if row.get::<_, u32>(2)? > GAME_VERSION {
        return Err(Error::NewerGame);
    }
    Ok(Archived { record: serde_json::from_str(text(row, 0)?)?, ended_at: row.get(1)? })
}

fn entries<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Vec<Entry>, Error> {
    Ok(lines.map(serde_json::from_str).collect::<Result<_, _>>()?)
}
