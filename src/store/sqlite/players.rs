//! Players, with their names and tokens.

use std::ops::Range;

use rusqlite::{Connection, Params, Row};

use super::sql::{execute, select, text};
use crate::engine::{Address, Lookup, PlayerId, PlayerRow, Time, TokenHash, TokenRow};

use crate::limits;
use crate::store::contract::Error;

use crate::store::absent::Pool;
use crate::text::untrusted::Name;

/// To be done for a whole batch before any [`write`], since a name can change hands within one.
pub fn release_name(db: &Connection, player: PlayerId) -> Result<(), Error> {
    execute(db, "DELETE FROM names WHERE player = ?1", [player.0]).map(drop)
}

pub fn write(db: &Connection, player: &PlayerRow) -> Result<(), Error> {
    let PlayerRow {
        id,
        name,
        registered,
        sanctioned,
        expires_at,
        left_from,
        guest_number,
        version,
        state,
        ..
    } = player;
    // SQLite's integers are signed.
    let guest_number = guest_number.and_then(|number| i64::try_from(number).ok());
    let left_from = left_from.map(|address| address.to_string());
    execute(
        db,
        "INSERT INTO players VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO UPDATE SET
         name = ?2, registered = ?3, sanctioned = ?4, expires_at = ?5, guest_number = ?6, version = ?7, state = ?8,
         left_from = ?9",
        (id.0, name.as_str(), registered, sanctioned, expires_at.map(Time::millis), guest_number, version, state, left_from),
    )?;
    for key in name.keys() {
        // Two accounts of format 1 can share a key, and neither takes it from the other.
        let sql = "INSERT INTO names VALUES (?1, ?2) ON CONFLICT DO UPDATE SET player = ?2
                   WHERE NOT (SELECT registered FROM players WHERE id = names.player)";
        execute(db, sql, (key.as_str(), id.0))?;
    }
    execute(db, "DELETE FROM tokens WHERE player = ?1", [id.0])?;
    for (position, token) in player.tokens.iter().enumerate() {
        execute(
            db,
            "REPLACE INTO tokens VALUES (?1, ?2, ?3, ?4, ?5)",
            (token.hash.0, id.0, position, token.exposed, token.is_ssh_key),
        )?;
    }
    Ok(())
}

pub fn find(db: &Connection, lookup: &Lookup) -> Result<Vec<PlayerRow>, Error> {
    match lookup {
        Lookup::Id(id) => read(db, "?1", [id.0]),
        Lookup::Name(key) => read(db, "SELECT player FROM names WHERE key = ?1", [key.as_str()]),
        Lookup::Token(hash) => read(db, "SELECT player FROM tokens WHERE hash = ?1", [hash.0]),
        Lookup::Sanctioned => read(db, "SELECT id FROM players WHERE sanctioned", []),
    }
}

pub fn needed_at_start(db: &Connection) -> Result<Vec<PlayerRow>, Error> {
    let ids = "SELECT player FROM memberships
               UNION SELECT id FROM players WHERE registered = 0 AND expires_at IS NULL
               UNION SELECT * FROM (
                   SELECT id FROM players WHERE registered = 1 AND expires_at IS NULL ORDER BY id DESC LIMIT ?1
               )";
    read(db, ids, [limits::ACCOUNTS_SAMPLED])
}

pub fn forget_expired(db: &Connection, now: Time) -> Result<usize, Error> {
    execute(db, "DELETE FROM players WHERE registered = 0 AND expires_at <= ?1", [now.millis()])
}

pub fn forget_longest_absent_of(
    db: &Connection,
    address: Address,
    pool: Pool,
    now: Time,
) -> Result<usize, Error> {
    let sql = "DELETE FROM players WHERE id IN (
                   SELECT id FROM players WHERE left_from = ?1 AND expires_at >= ?2 AND expires_at < ?3
                   ORDER BY expires_at DESC, id DESC LIMIT -1 OFFSET ?4
               )";
    let Range { start, end } = pool.expiries(now.millis() as i64);
    execute(db, sql, (address.to_string(), start, end, limits::ABSENT_PLAYERS_PER_ADDRESS))
}

pub fn forget_longest_absent(db: &Connection, pool: Pool, now: Time) -> Result<usize, Error> {
    let sql = "DELETE FROM players WHERE id IN (
                   SELECT id FROM players WHERE registered = 0 AND expires_at >= ?1 AND expires_at < ?2
                   ORDER BY expires_at DESC, id DESC LIMIT -1 OFFSET ?3
               )";
    let Range { start, end } = pool.expiries(now.millis() as i64);
    execute(db, sql, (start, end, pool.size()))
}

/// `ids` is SQL for a set of them.
fn read(db: &Connection, ids: &str, parameters: impl Params) -> Result<Vec<PlayerRow>, Error> {
    select(db, &format!("SELECT * FROM players WHERE id IN ({ids})"), parameters, |row| {
        let id = PlayerId(row.get(0)?);
        let sql =
            "SELECT hash, exposed, is_ssh_key FROM tokens WHERE player = ?1 ORDER BY position";
        let token = |row: &Row| {
            Ok(TokenRow {
                hash: TokenHash(row.get(0)?),
                exposed: row.get(1)?,
                is_ssh_key: row.get(2)?,
            })
        };
        Ok(PlayerRow {
            id,
            name: Name::stored(text(row, 1)?),
            registered: row.get(2)?,
            sanctioned: row.get(3)?,
            expires_at: row.get::<_, Option<u64>>(4)?.map(Time::from_millis),
            left_from: text(row, 8)?.parse().ok(),
            table: None,
            guest_number: row.get(5)?,
            version: row.get(6)?,
            state: text(row, 7)?.to_owned(),
            tokens: select(db, sql, [id.0], token)?,
            node: None,
            epoch: 0,
        })
    })
}
