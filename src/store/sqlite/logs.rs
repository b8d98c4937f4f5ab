//! A finished game's log, in its row or in `log_pages`.

use rusqlite::Connection;

use super::sql::{execute, select, text};
use crate::engine::Page;
use crate::store::contract::Error;
use crate::store::games;

pub fn write(
    db: &Connection,
    log: &str,
    write_game: impl FnOnce(&str) -> Result<i64, Error>,
) -> Result<i64, Error> {
    if games::is_short(log) {
        return write_game(log);
    }
    let game = write_game("")?;
    for (page, entries) in (1..).zip(games::pages(log)) {
        execute(db, "INSERT INTO log_pages VALUES (?1, ?2, ?3)", (game, page, entries))?;
    }
    Ok(game)
}

/// `in_row` is what the game's own row holds.
pub fn whole(db: &Connection, game: i64, in_row: &str) -> Result<String, Error> {
    if !in_row.is_empty() {
        return Ok(in_row.to_owned());
    }
    let sql = "SELECT entries FROM log_pages WHERE game = ?1 ORDER BY page";
    Ok(select(db, sql, [game], |row| Ok(text(row, 0)?.to_owned()))?.concat())
}

/// Its one row is the page's entries.
pub fn page(db: &Connection, game: i64, in_row: &str, page: u32) -> Result<Page<String>, Error> {
    if !in_row.is_empty() {
        return Ok(games::page(in_row, page));
    }
    let mut last =
        db.prepare_cached("SELECT coalesce(max(page), 0) FROM log_pages WHERE game = ?1")?;
    let (empty, _) = Page::locate(last.query_one([game], |row| row.get(0))?, page, 1);
    let sql = "SELECT entries FROM log_pages WHERE game = ?1 AND page = ?2";
    let rows = select(db, sql, (game, empty.page), |row| Ok(text(row, 0)?.to_owned()))?;
    Ok(Page { rows, ..empty })
}
