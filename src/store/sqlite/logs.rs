//! Where a finished game's log is kept, and how it divides into the pages of a replay.
//!
//! A short log is in its game's row. A long one is in `log_pages`, so that one page can be read alone.

use rusqlite::Connection;

use super::sql::{execute, select, text};
use crate::engine::Page;
use crate::limits;
use crate::store::contract::Error;

pub fn write(
    db: &Connection,
    log: &str,
    write_game: impl FnOnce(&str) -> Result<i64, Error>,
) -> Result<i64, Error> {
    if log.len() <= limits::REPLAY_PAGE_BYTES {
        return write_game(log);
    }
    let game = write_game("")?;
    for (page, entries) in (1..).zip(pages(log)) {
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
        let pages = pages(in_row);
        let (empty, wanted) = Page::locate(pages.len(), page, 1);
        return Ok(Page { rows: vec![pages[wanted.start].to_owned()], ..empty });
    }
    let mut last =
        db.prepare_cached("SELECT coalesce(max(page), 0) FROM log_pages WHERE game = ?1")?;
    let (empty, _) = Page::locate(last.query_one([game], |row| row.get(0))?, page, 1);
    let sql = "SELECT entries FROM log_pages WHERE game = ?1 AND page = ?2";
    let rows = select(db, sql, (game, empty.page), |row| Ok(text(row, 0)?.to_owned()))?;
    Ok(Page { rows, ..empty })
}

fn pages(mut log: &str) -> Vec<&str> {
    let mut pages = Vec::new();
    while !log.is_empty() {
        let mut bytes = 0;
        for entry in log.split_inclusive('\n').take(limits::REPLAY_PAGE_ENTRIES) {
            bytes += entry.len();
            if bytes >= limits::REPLAY_PAGE_BYTES {
                break;
            }
        }
        let (page, rest) = log.split_at(bytes);
        pages.push(page);
        log = rest;
    }
    pages
}
