//! A finished game's log, in its row or in `log_pages`.

use rusqlite::{Connection, Row};

use super::sql::{execute, select};
use crate::engine::Page;
use crate::store::contract::Error;
use crate::store::games::GAME_VERSION;
use crate::store::logs;

/// `write_game` is given what the game's own row is to hold, and returns its serial.
pub fn write(
    db: &Connection,
    log: &str,
    write_game: impl FnOnce(&[u8]) -> Result<i64, Error>,
) -> Result<i64, Error> {
    if logs::is_short(log) {
        return write_game(&logs::compress(log)?);
    }
    let game = write_game(&[])?;
    for (page, entries) in (1..).zip(logs::pages(log)) {
        execute(
            db,
            "INSERT INTO log_pages VALUES (?1, ?2, ?3)",
            (game, page, logs::compress(entries)?),
        )?;
    }
    Ok(game)
}

/// `row` is the game's, with its `serial`, `version` and `log`.
pub fn whole(db: &Connection, row: &Row) -> Result<String, Error> {
    if let Some(log) = in_row(row)? {
        return Ok(log);
    }
    let sql = "SELECT entries FROM log_pages WHERE game = ?1 ORDER BY page";
    Ok(select(db, sql, [row.get::<_, i64>("serial")?], read_page)?.concat())
}

/// Its one row is the page's entries.
pub fn page(db: &Connection, row: &Row, page: u32) -> Result<Page<String>, Error> {
    if let Some(log) = in_row(row)? {
        return Ok(logs::page(&log, page));
    }
    let game: i64 = row.get("serial")?;
    let mut last =
        db.prepare_cached("SELECT coalesce(max(page), 0) FROM log_pages WHERE game = ?1")?;
    let (empty, _) = Page::locate(last.query_one([game], |row| row.get(0))?, page, 1);
    let sql = "SELECT entries FROM log_pages WHERE game = ?1 AND page = ?2";
    Ok(Page { rows: select(db, sql, (game, empty.page), read_page)?, ..empty })
}

fn in_row(row: &Row) -> Result<Option<String>, Error> {
    let (stored, version) = (bytes(row, "log")?, row.get("version")?);
    (!stored.is_empty()).then(|| logs::decompress(stored, version)).transpose()
}

fn read_page(row: &Row) -> Result<String, Error> {
    logs::decompress(bytes(row, "entries")?, GAME_VERSION)
}

fn bytes<'a>(row: &'a Row, column: &str) -> rusqlite::Result<&'a [u8]> {
    Ok(row.get_ref(column)?.as_bytes()?)
}
