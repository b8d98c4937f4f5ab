//! Finished games.

use std::borrow::Cow;
use std::collections::HashMap;

use tokio_postgres::Row;

use super::db::Db;
use crate::engine::{Finished, Page, Played, PlayerId, Replay};
use crate::games::{Archived, Logged, Seat};
use crate::limits;
use crate::store::contract::{Error, Retention, Selection};
use crate::store::games::GAME_VERSION;
use crate::store::{games, logs};

/// Leaves out the games that are archived already.
pub fn keep_new<'a>(
    db: &mut Db,
    mut finished: Vec<(&'a Finished, String)>,
) -> Result<Vec<(&'a Finished, String)>, Error> {
    if !finished.is_empty() {
        let ids: Vec<_> = finished.iter().map(|(game, _)| game.record.id.as_str()).collect();
        let old: Vec<String> =
            db.column("SELECT commitment FROM games WHERE id = ANY ($1)", &[&ids])?;
        finished.retain(|(game, _)| !old.contains(&game.record.commitment));
    }
    Ok(finished)
}

/// There is a whole log for each game.
pub fn write(
    db: &mut Db,
    finished: &[Cow<Finished>],
    whole_logs: &[String],
    now: i64,
) -> Result<(), Error> {
    let (mut ids, mut commitments, mut records, mut logs) = (vec![], vec![], vec![], vec![]);
    for (game, log) in finished.iter().zip(whole_logs) {
        ids.push(game.record.id.as_str());
        commitments.push(game.record.commitment.as_str());
        records.push(games::record(game, log)?);
        logs.push(if logs::is_short(log) { logs::compress(log)? } else { Vec::new() });
    }
    let sql = "INSERT INTO games (ended_at, version, id, commitment, record, log)
               SELECT $1, $2, * FROM unnest($3::text[], $4::text[], $5::text[], $6::bytea[])
               RETURNING commitment, serial";
    let rows =
        db.query(sql, &[&now, &(GAME_VERSION as i32), &ids, &commitments, &records, &logs])?;
    let serials: HashMap<&str, i64> = rows.iter().map(|row| (row.get(0), row.get(1))).collect();

    let (mut players, mut serials_played, mut seats) = (vec![], vec![], vec![]);
    for (game, log) in finished.iter().zip(whole_logs) {
        let serial = serials[game.record.commitment.as_str()];
        if !logs::is_short(log) {
            let sql = "INSERT INTO log_pages SELECT $1, page, entries FROM unnest($2::bytea[]) WITH ORDINALITY AS pages (entries, page)";
            let pages: Result<Vec<_>, _> =
                logs::pages(log).into_iter().map(logs::compress).collect();
            db.execute(sql, &[&serial, &pages?])?;
        }
        for (player, seat) in game.ranked_players() {
            players.push(player.0 as i64);
            serials_played.push(serial);
            seats.push(i16::from(seat.0));
        }
    }
    let sql = "INSERT INTO seats SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::smallint[]) ON CONFLICT DO NOTHING";
    db.execute(sql, &[&players, &serials_played, &seats])
}

pub fn forget_old(
    db: &mut Db,
    retention: Retention,
    now: i64,
    at_most: usize,
) -> Result<(), Error> {
    let Some(age) = retention.age else { return Ok(()) };
    let sql = "WITH old AS (SELECT ARRAY(SELECT serial FROM games WHERE ended_at < $1 LIMIT $2 FOR UPDATE SKIP LOCKED) AS serials),
               pages AS (DELETE FROM log_pages USING old WHERE game = ANY (serials)),
               people AS (DELETE FROM seats USING old WHERE game = ANY (serials))
               DELETE FROM games USING old WHERE serial = ANY (serials)";
    db.execute(sql, &[&(now - age.as_secs() as i64), &(at_most as i64)])
}

pub fn history(db: &mut Db, player: PlayerId, page: u32) -> Result<Page<Played>, Error> {
    let player = player.0 as i64;
    let total = db.one::<i64>("SELECT count(*) FROM seats WHERE player = $1", &[&player])?;
    let (empty, wanted) = Page::locate(total as usize, page, limits::PAGE_ROWS);
    let sql = "SELECT record, ended_at, version, seat FROM games JOIN
                   (SELECT game, seat FROM seats WHERE player = $1 ORDER BY game DESC LIMIT $2 OFFSET $3) AS played
               ON serial = game ORDER BY serial DESC";
    let rows = db.query(sql, &[&player, &(wanted.len() as i64), &(wanted.start as i64)])?;
    let played = |row| Ok(Played { game: archived(row)?, seat: Seat(row.get::<_, i16>(3) as u8) });
    Ok(Page { rows: rows.iter().map(played).collect::<Result<_, Error>>()?, ..empty })
}

pub fn replay(
    db: &mut Db,
    id: Option<&str>,
    reader: PlayerId,
    page: u32,
) -> Result<Option<Box<Replay>>, Error> {
    // PostgreSQL refuses such text, and no id has it.
    if id.is_some_and(|id| id.contains('\0')) {
        return Ok(None);
    }
    let sql = "SELECT record, ended_at, version, log, serial,
                   EXISTS (SELECT FROM seats WHERE player = $2 AND game = serial),
                   (SELECT coalesce(max(page), 0) FROM log_pages WHERE game = serial)
               FROM games WHERE serial = CASE WHEN $1::text IS NULL
                   THEN (SELECT max(game) FROM seats WHERE player = $2)
                   ELSE (SELECT max(serial + 0) FROM games WHERE id = $1) END";
    let Some(row) = db.query(sql, &[&id, &(reader.0 as i64)])?.pop() else { return Ok(None) };
    let Page { rows, page, pages, .. } = match row.get::<_, &[u8]>(3) {
        [] => {
            let (empty, _) = Page::locate(row.get::<_, i32>(6) as usize, page, 1);
            let sql = "SELECT entries FROM log_pages WHERE game = $1 AND page = $2";
            let stored: Vec<Vec<u8>> =
                db.column(sql, &[&row.get::<_, i64>(4), &(empty.page as i32)])?;
            Page { rows: vec![decompress(&row, &stored.concat())?], ..empty }
        }
        log => logs::page(&decompress(&row, log)?, page),
    };
    let logged = Logged { game: archived(&row)?, log: logs::entries(&rows.concat())? };
    Ok(Some(Box::new(Replay { logged, page, pages, reader_played: row.get(5), positions: None })))
}

pub fn export(
    db: &mut Db,
    selection: &Selection,
    visit: &mut dyn FnMut(Logged) -> Result<(), Error>,
) -> Result<(), Error> {
    let next = match selection.id {
        Some(_) => "SELECT serial FROM games WHERE id = $2 AND serial + 0 > $1 ORDER BY serial + 0",
        None => {
            "SELECT serial FROM games WHERE serial > $1 AND $2::text IS NULL ORDER BY serial LIMIT 100"
        }
    };
    let whole = "SELECT record, ended_at, version, id,
                     log || coalesce((SELECT string_agg(entries, '' ORDER BY page) FROM log_pages WHERE game = serial), '')
                 FROM games WHERE serial = $1";
    let (mut after, mut unreadable) = (0i64, Vec::new());
    while let serials = db.column::<i64>(next, &[&after, &selection.id])?
        && let Some(&last) = serials.last()
    {
        after = last;
        for serial in serials {
            let Some(row) = db.query(whole, &[&serial])?.pop() else { continue };
            // Frames in a row are read as one.
            let log = decompress(&row, row.get(4)).and_then(|log| logs::entries(&log));
            match (archived(&row), log) {
                (Ok(game), Ok(log)) if selection.includes(&game.record) => {
                    visit(Logged { game, log })?
                }
                (Ok(_), Ok(_)) => {}
                _ => unreadable.push(row.get(3)),
            }
        }
    }
    if unreadable.is_empty() { Ok(()) } else { Err(Error::Unreadable(unreadable)) }
}

/// From a row that begins `record, ended_at, version`.
fn archived(row: &Row) -> Result<Archived, Error> {
    games::archived(row.get(0), row.get(1), row.get::<_, i32>(2) as u32)
}

fn decompress(row: &Row, stored: &[u8]) -> Result<String, Error> {
    logs::decompress(stored, row.get::<_, i32>(2) as u32)
}
