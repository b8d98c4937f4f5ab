//! How any store packs a game's log, and divides it into the pages of a replay.

use std::io;

use super::contract::Error;
use super::games::GAME_VERSION;
use crate::engine::Page;
use crate::games::Entry;
use crate::limits;

/// Zstandard's quickest. Higher levels save little on so short a log.
const COMPRESSION_LEVEL: i32 = 1;

pub fn entries(log: &str) -> Result<Vec<Entry>, Error> {
    Ok(log.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

pub fn compress(log: &str) -> Result<Vec<u8>, Error> {
    Ok(zstd::bulk::compress(log.as_bytes(), COMPRESSION_LEVEL)?)
}

pub fn decompress(stored: &[u8], version: u32) -> Result<String, Error> {
    Ok(match version {
        1 => io::read_to_string(stored)?,
        ..=GAME_VERSION => io::read_to_string(zstd::Decoder::with_buffer(stored)?)?,
        _ => return Err(Error::NewerGame),
    })
}

/// A short log is kept in its game's row. A long one is kept by pages, so that one can be read alone.
pub fn is_short(log: &str) -> bool {
    log.len() <= limits::REPLAY_PAGE_BYTES
}

/// Its one row is the page's entries.
pub fn page(short_log: &str, page: u32) -> Page<String> {
    let pages = pages(short_log);
    let (empty, wanted) = Page::locate(pages.len(), page, 1);
    Page { rows: vec![pages.get(wanted.start).copied().unwrap_or_default().to_owned()], ..empty }
}

pub fn pages(mut log: &str) -> Vec<&str> {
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
