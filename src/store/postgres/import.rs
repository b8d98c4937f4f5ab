//! Copies a lone server's data into an empty database, all or none.

use std::io::Write;

use rusqlite::types::ValueRef;

use super::db::{Db, PostgresUrl};
use super::migrations;
use crate::limits;
use crate::store::contract::{Error, Store};
use crate::store::sqlite::Sqlite;

/// Rows are sent each time that they come to this size.
const CHUNK_BYTES: usize = 4 << 20;

/// Where rows go, and where they come from. `:time` is the server's own clock when it stopped, `:now`
/// is the present, and `:kept` and `:kept_with_key` are how long a guest is kept without and with an ssh
/// key. All are in milliseconds.
const COPIES: [(&str, &str); 15] = [
    (
        "players (id, name, registered, sanctioned, left_from, guest_number, version, state, expires_at)",
        "SELECT id, name, registered, sanctioned, left_from, guest_number, version, state,
                iif(registered, NULL, :now + coalesce(expires_at - :time,
                    iif(id IN (SELECT player FROM tokens WHERE is_ssh_key), :kept_with_key, :kept))) FROM players",
    ),
    ("names", "SELECT CAST(key AS BLOB), player FROM names"),
    ("tokens", "SELECT hash, player, position, exposed, is_ssh_key FROM tokens"),
("ssh_host_key", "SELECT pem FROM ssh_host_key"),
    ("ratings", "SELECT player, game, played, established, low_estimate, state FROM ratings"),
    ("rated_sets", "SELECT key, games, ends_at FROM rated_sets"),
    (
        "tables (id, number, version, state, stopped_at, orphaned_at)",
        "SELECT id, number, version, state, :time, 'epoch' FROM tables",
    ),
    ("memberships", "SELECT seq, table_id, player FROM memberships"),
    ("journal", "SELECT part, table_id, entries FROM journal"),
    (
        "games (serial, id, ended_at, version, record, log, commitment)",
        "SELECT serial, id, ended_at, version, record, CAST(log AS BLOB),
                coalesce(iif(json_valid(record), record ->> 'commitment', NULL), '') FROM games",
    ),
    ("log_pages", "SELECT game, page, entries FROM log_pages"),
    ("seats", "SELECT player, game, seat FROM seats"),
    ("tournaments", "SELECT * FROM tournaments"),
    ("bans", "SELECT address FROM bans"),
    ("set_aside", "SELECT kind, key, at, CAST(state AS TEXT), CAST(log AS TEXT) FROM set_aside"),
];

pub struct Imported {
    pub accounts: usize,
    pub tables: usize,
    pub games: i64,
}

/// `now` is in seconds since 1970.
pub fn import(from: &mut Sqlite, to: &PostgresUrl, now: i64) -> Result<Imported, Error> {
    let snapshot = from.snapshot()?;
    let db = &mut Db::connect(&to.clone().for_writing())?;
    migrations::run(db)?;
    // The lock keeps any node from joining until the data is there.
    db.run("BEGIN; LOCK TABLE cluster")?;
    let is_used = "SELECT EXISTS (SELECT FROM players) OR EXISTS (SELECT FROM tables) OR EXISTS (SELECT FROM games)
                   OR EXISTS (SELECT FROM bans) OR EXISTS (SELECT FROM nodes WHERE fenced_in IS NULL AND renewed_at + lease > now())";
    if db.one(is_used, &[])? {
        return Err(Error::NotEmpty);
    }
    let values = [
        (":time", snapshot.counters.now.millis() as i64),
        (":now", now * 1000),
        (":kept", limits::ABSENT_PLAYER_KEPT.as_millis() as i64),
        (":kept_with_key", limits::ABSENT_PLAYER_WITH_KEY_KEPT.as_millis() as i64),
    ];
    // A node may have been tried on the database, but players know the old server's key.
    db.run("DELETE FROM ssh_host_key")?;
    for (into, select) in COPIES {
        copy(from, select, &values, db, into)?;
    }
    db.execute(
        "UPDATE cluster SET guests_named = $1",
        &[&(snapshot.counters.guests_named as i64)],
    )?;
    db.run(
        "UPDATE accounts SET count = (SELECT count(*) FROM players WHERE registered);
         SELECT setval(pg_get_serial_sequence('memberships', 'seq'), max(seq)) FROM memberships;
         SELECT setval(pg_get_serial_sequence('journal', 'part'), max(part)) FROM journal;
         SELECT setval(pg_get_serial_sequence('games', 'serial'), max(serial)) FROM games;
         SELECT setval('tournament_numbers', max(number)) FROM tournaments;
         ANALYZE players, names, tokens, ratings, games, seats",
    )?;
    let games = db.one("SELECT count(*) FROM games", &[])?;
    db.run("COMMIT")?;
    Ok(Imported { accounts: snapshot.accounts, tables: snapshot.tables.len(), games })
}

fn copy(
    from: &Sqlite,
    select: &str,
    values: &[(&str, i64)],
    db: &mut Db,
    into: &str,
) -> Result<(), Error> {
    let mut statement = from.db().prepare(select)?;
    for &(name, value) in values {
        if let Some(index) = statement.parameter_index(name)? {
            statement.raw_bind_parameter(index, value)?;
        }
    }
    let (columns, mut chunk) = (statement.column_count(), Vec::new());
    let mut rows = statement.raw_query();
    while let Some(row) = rows.next()? {
        for column in 0..columns {
            write_value(row.get_ref(column)?, &mut chunk)?;
            chunk.push(if column + 1 < columns { b'\t' } else { b'\n' });
        }
        if chunk.len() >= CHUNK_BYTES {
            db.copy_in(into, std::mem::take(&mut chunk))?;
        }
    }
    db.copy_in(into, chunk)
}

/// In the text format of `COPY`.
fn write_value(value: ValueRef, out: &mut Vec<u8>) -> std::io::Result<()> {
    match value {
        ValueRef::Null => write!(out, r"\N"),
        ValueRef::Integer(number) => write!(out, "{number}"),
        ValueRef::Real(number) => write!(out, "{number}"),
        ValueRef::Blob(bytes) => write!(out, r"\\x{}", hex::encode(bytes)),
        ValueRef::Text(text) => text.iter().try_for_each(|&byte| match byte {
            b'\\' | b'\n' | b'\r' | b'\t' => write!(out, r"\{byte:03o}"),
            _ => out.write_all(&[byte]),
        }),
    }
}
