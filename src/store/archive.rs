//! Reads finished games. No rule is run, so they read the same after a rule is corrected.

use rusqlite::{Connection, OptionalExtension, Row};

use super::Error;
use crate::engine::{JobResult, Page, Played, PlayerId, Query, Replay};
use crate::games::{Archived, Entry, GameKind, Logged, Record, Seat};
use crate::limits;

pub struct Archive<'a>(pub(super) &'a Connection);

/// Which games to export.
#[derive(Default)]
pub struct Selection {
    pub game: Option<GameKind>,
    pub id: Option<String>,
    pub with_locked: bool,
}

impl Selection {
    fn includes(&self, record: &Record) -> bool {
        self.game.is_none_or(|wanted| wanted == record.game) && (self.with_locked || !record.locked)
    }
}

impl Archive<'_> {
    pub fn answer(&self, query: &Query) -> JobResult {
        let done = match query {
            &Query::History { player, page } => self.history(player, page).map(JobResult::History),
            Query::Replay { id, reader, page } => {
                self.replay(id.as_deref(), *reader, *page).map(JobResult::Replay)
            }
        };
        done.unwrap_or_else(|error| {
            tracing::error!(%error, "cannot read the archive");
            JobResult::Failed
        })
    }

    /// Oldest first. A game that cannot be read does not stop the others.
    pub fn each(
        &self,
        selection: &Selection,
        mut visit: impl FnMut(Logged) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let sql = match selection.id {
            Some(_) => "SELECT record, ended_at, log, id FROM games WHERE id = ?1",
            None => "SELECT record, ended_at, log, id FROM games ORDER BY serial",
        };
        let mut statement = self.0.prepare(sql)?;
        let mut rows = statement.query(rusqlite::params_from_iter(&selection.id))?;
        let mut unreadable = Vec::new();
        while let Some(row) = rows.next()? {
            let read = || {
                Ok::<_, Error>(Logged {
                    game: archived(row)?,
                    log: entries(text(row, 2)?.lines())?,
                })
            };
            match read() {
                Ok(logged) if selection.includes(&logged.game.record) => visit(logged)?,
                Ok(_) => {}
                Err(_) => unreadable.push(row.get(3)?),
            }
        }
        if unreadable.is_empty() { Ok(()) } else { Err(Error::Unreadable(unreadable)) }
    }

    fn history(&self, player: PlayerId, page: u32) -> Result<Page<Played>, Error> {
        let mut count = self.0.prepare_cached("SELECT count(*) FROM seats WHERE player = ?1")?;
        let total = count.query_one([player.0], |row| row.get(0))?;
        let (empty, wanted) = Page::locate(total, page, limits::PAGE_ROWS);
        let mut statement = self.0.prepare_cached(
            "SELECT record, ended_at, seat FROM games JOIN
             (SELECT game, seat FROM seats WHERE player = ?1 ORDER BY game DESC LIMIT ?2 OFFSET ?3)
             ON serial = game ORDER BY serial DESC",
        )?;
        let rows = statement.query_and_then((player.0, wanted.len(), wanted.start), |row| {
            Ok(Played { game: archived(row)?, seat: Seat(row.get(2)?) })
        })?;
        Ok(Page { rows: rows.collect::<Result<_, Error>>()?, ..empty })
    }

    fn replay(
        &self,
        id: Option<&str>,
        reader: PlayerId,
        page: u32,
    ) -> Result<Option<Box<Replay>>, Error> {
        let mut statement = self.0.prepare_cached(
            "SELECT record, ended_at, log,
                    EXISTS (SELECT * FROM seats WHERE player = ?2 AND game = serial)
             FROM games WHERE serial = iif(?1 IS NULL,
                 (SELECT max(game) FROM seats WHERE player = ?2),
                 (SELECT max(serial) FROM games WHERE id = ?1))",
        )?;
        let read = |row: &Row| {
            let log = text(row, 2)?;
            let (Page::<()> { page, pages, .. }, wanted) =
                Page::locate(log.lines().count(), page, limits::REPLAY_PAGE_ENTRIES);
            let log = entries(log.lines().skip(wanted.start).take(wanted.len()))?;
            let logged = Logged { game: archived(row)?, log };
            Ok(Box::new(Replay { logged, page, pages, reader_played: row.get(3)? }))
        };
        statement.query_one((id, reader.0), |row| Ok(read(row))).optional()?.transpose()
    }
}

/// From a row that begins `record, ended_at`.
fn archived(row: &Row) -> Result<Archived, Error> {
    Ok(Archived { record: serde_json::from_str(text(row, 0)?)?, ended_at: row.get(1)? })
}

fn entries<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Vec<Entry>, Error> {
    Ok(lines.map(serde_json::from_str).collect::<Result<_, _>>()?)
}

fn text<'a>(row: &'a Row, column: usize) -> Result<&'a str, Error> {
    Ok(row.get_ref(column)?.as_str().map_err(rusqlite::Error::from)?)
}
