//! Players, with their names and tokens.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use tokio_postgres::Row;

use super::db::Db;
use super::moment::Moment;
use crate::engine::{Lookup, NodeId, PlayerId, PlayerRow, TableNumber, TokenHash, TokenRow};
use crate::limits;
use crate::store::absent::Pool;
use crate::store::contract::Error;
use crate::text::untrusted::Name;

/// Returns those whom another node has claimed, and who are left as they are.
pub fn write(db: &mut Db, mut rows: Vec<&PlayerRow>, now: Moment) -> Result<Vec<PlayerId>, Error> {
    if rows.is_empty() {
        return Ok(Vec::new());
    }
    let ids: Vec<_> = rows.iter().map(|row| row.id.0 as i64).collect();
    let sql =
        "SELECT id, epoch, registered FROM players WHERE id = ANY ($1) ORDER BY id FOR UPDATE";
    let before: HashMap<i64, (i64, bool)> =
        db.query(sql, &[&ids])?.iter().map(|it| (it.get(0), (it.get(1), it.get(2)))).collect();
    let stored = |row: &PlayerRow| before.get(&(row.id.0 as i64)).copied();
    let is_superseded =
        |row: &mut &PlayerRow| stored(row).is_some_and(|(epoch, _)| epoch != row.epoch as i64);
    let superseded = rows.extract_if(.., is_superseded).map(|row| row.id).collect();

    write_rows(db, &rows, now)?;
    write_keys_and_tokens(db, &rows)?;
    let is_new_account = |row: &&&PlayerRow| row.registered && !stored(row).is_some_and(|it| it.1);
    if let new @ 1.. = rows.iter().filter(is_new_account).count() as i64 {
        db.execute("UPDATE accounts SET count = count + $1", &[&new])?;
    }
    forget_longest_absent(db, &rows, now)?;
    Ok(superseded)
}

pub fn find(db: &mut Db, lookups: &[Lookup], now: Moment) -> Result<Vec<PlayerRow>, Error> {
    if lookups.is_empty() {
        return Ok(Vec::new());
    }
    let (mut ids, mut keys, mut hashes, mut sanctioned) =
        (Vec::new(), Vec::new(), Vec::new(), false);
    for lookup in lookups {
        match lookup {
            Lookup::Id(id) => ids.push(id.0 as i64),
            Lookup::Name(key) => keys.push(key.as_str().as_bytes()),
            Lookup::Token(hash) => hashes.push(&hash.0[..]),
            Lookup::Sanctioned => sanctioned = true,
        }
    }
    let sql = "SELECT id, name, registered, sanctioned, left_from, guest_number, version, state, node, epoch,
                   CASE WHEN NOT EXISTS (SELECT FROM memberships WHERE player = id) THEN expires_at END,
                   ARRAY(SELECT hash FROM tokens WHERE player = id ORDER BY position),
                   ARRAY(SELECT exposed FROM tokens WHERE player = id ORDER BY position),
            (SELECT number FROM memberships JOIN tables ON tables.id = table_id
                WHERE player = players.id AND number IS NOT NULL ORDER BY seq DESC LIMIT 1),
                      ARRAY(SELECT is_ssh_key FROM tokens WHERE player = id ORDER BY position)
               FROM players WHERE id = ANY ($1::bigint[] || ARRAY(
                   SELECT player FROM names WHERE key = ANY ($2)
                   UNION ALL SELECT player FROM tokens WHERE hash = ANY ($3)
                   UNION ALL SELECT id FROM players WHERE sanctioned AND $4
               ))";
    db.query(sql, &[&ids, &keys, &hashes, &sanctioned])?.iter().map(|row| read(row, now)).collect()
}

pub fn forget_expired(db: &mut Db, now: Moment) -> Result<(), Error> {
    let sql = "SELECT id FROM players WHERE expires_at <= $1
               AND NOT EXISTS (SELECT FROM memberships WHERE player = id) FOR UPDATE SKIP LOCKED";
    let expired = db.column(sql, &[&now.unix])?;
    forget(db, expired)
}

pub fn add_keys<'a>(
    db: &mut Db,
    names: impl Iterator<Item = (i64, &'a Name)>,
) -> Result<(), Error> {
    let keys = names.flat_map(|(id, name)| name.keys().map(|key| (Vec::from(key.as_str()), id)));
    let (keys, players): (Vec<_>, Vec<_>) = keys.unzip();
    // Two accounts from an early version can share a key, and neither takes it from the other.
    let sql =
        "INSERT INTO names SELECT * FROM unnest($1::bytea[], $2::bigint[]) ON CONFLICT DO NOTHING";
    db.execute(sql, &[&keys, &players])
}

fn write_rows(db: &mut Db, rows: &[&PlayerRow], now: Moment) -> Result<(), Error> {
    fn each<'a, T>(rows: &[&'a PlayerRow], field: impl Fn(&'a PlayerRow) -> T) -> Vec<T> {
        rows.iter().map(|row| field(row)).collect()
    }
    let sql = "INSERT INTO players SELECT * FROM unnest(
                   $1::bigint[], $2::text[], $3::boolean[], $4::boolean[], $5::bigint[], $6::text[],
                   $7::bigint[], $8::integer[], $9::text[], $10::bigint[], $11::bigint[]
               ) ON CONFLICT (id) DO UPDATE SET name = excluded.name, registered = excluded.registered,
                   sanctioned = excluded.sanctioned, expires_at = excluded.expires_at, left_from = excluded.left_from,
                   guest_number = excluded.guest_number, version = excluded.version, state = excluded.state, node = excluded.node";
    db.execute(
        sql,
        &[
            &each(rows, |row| row.id.0 as i64),
            &each(rows, |row| row.name.as_str()),
            &each(rows, |row| row.registered),
            &each(rows, |row| row.sanctioned),
            &each(rows, |row| row.expires_at.map(|at| now.to_unix(at))),
            &each(rows, |row| row.left_from.map(|address| address.to_string())),
            &each(rows, |row| i64::try_from(row.guest_number?).ok()),
            &each(rows, |row| row.version as i32),
            &each(rows, |row| row.state.as_str()),
            &each(rows, |row| row.node.map(|node| node.0 as i64)),
            &each(rows, |row| row.epoch as i64),
        ],
    )
}

fn write_keys_and_tokens(db: &mut Db, rows: &[&PlayerRow]) -> Result<(), Error> {
    let ids: Vec<_> = rows.iter().map(|row| row.id.0 as i64).collect();
    let sql = "WITH keys AS (DELETE FROM names WHERE player = ANY ($1)) DELETE FROM tokens WHERE player = ANY ($1)";
    db.execute(sql, &[&ids])?;
    add_keys(db, ids.iter().copied().zip(rows.iter().map(|row| &row.name)))?;
    let (mut hashes, mut players, mut positions) = (vec![], vec![], vec![]);
    let (mut exposed, mut are_keys) = (vec![], vec![]);
    for (&id, row) in ids.iter().zip(rows) {
        for (position, token) in (0i32..).zip(&row.tokens) {
            hashes.push(&token.hash.0[..]);
            players.push(id);
            positions.push(position);
            exposed.push(token.exposed);
            are_keys.push(token.is_ssh_key);
        }
    }
    let sql = "INSERT INTO tokens
               SELECT * FROM unnest($1::bytea[], $2::bigint[], $3::integer[], $4::boolean[], $5::boolean[])
               ON CONFLICT (hash) DO UPDATE SET player = excluded.player, position = excluded.position";
    db.execute(sql, &[&hashes, &players, &positions, &exposed, &are_keys])
}

fn forget_longest_absent(db: &mut Db, written: &[&PlayerRow], now: Moment) -> Result<(), Error> {
    let (mut pools, mut left_from) = (BTreeSet::new(), BTreeSet::new());
    for row in written.iter().filter(|row| !row.tokens.is_empty()) {
        let pool = Pool::of(row, now.node);
        pools.extend(pool);
        left_from.extend(row.left_from.zip(pool));
    }
    let mut surplus = Vec::new();
    for (address, pool) in left_from {
        let sql =
            "SELECT id FROM players WHERE left_from = $1 AND expires_at >= $2 AND expires_at < $3
                   ORDER BY expires_at DESC, id DESC OFFSET $4";
        let Range { start, end } = pool.expiries(now.unix);
        let kept = limits::ABSENT_PLAYERS_PER_ADDRESS as i64;
        surplus.extend(db.column::<i64>(sql, &[&address.to_string(), &start, &end, &kept])?);
    }
    for pool in pools {
        // The players of a node that has died must not be crowded out before they can come back.
        let sql = "SELECT id FROM players WHERE expires_at >= $1 AND expires_at < $2
                   AND NOT EXISTS (SELECT FROM memberships WHERE player = id)
                   ORDER BY expires_at DESC, id DESC OFFSET $3";
        let Range { start, end } = pool.expiries(now.unix);
        surplus.extend(db.column::<i64>(sql, &[&start, &end, &pool.size()])?);
    }
    forget(db, surplus)
}

/// One whom another node is just claiming is left alone.
fn forget(db: &mut Db, guests: Vec<i64>) -> Result<(), Error> {
    if guests.is_empty() {
        return Ok(());
    }
    let sql = "WITH gone AS (
                   DELETE FROM players WHERE id = ANY (ARRAY(
                       SELECT id FROM players WHERE id = ANY ($1) AND expires_at IS NOT NULL FOR UPDATE SKIP LOCKED
                   )) RETURNING id
               ) DELETE FROM ratings WHERE player = ANY (ARRAY(SELECT id FROM gone))";
    db.execute(sql, &[&guests])
}

fn read(row: &Row, now: Moment) -> Result<PlayerRow, Error> {
    let tokens = row.get::<_, Vec<&[u8]>>(11).into_iter().zip(row.get::<_, Vec<bool>>(12));
    let tokens = tokens.zip(row.get::<_, Vec<bool>>(14));
    let token = |((hash, exposed), is_ssh_key): ((&[u8], bool), bool)| {
        let hash = TokenHash(hash.try_into().map_err(|_| Error::Damaged)?);
        Ok(TokenRow { hash, exposed, is_ssh_key })
    };
    Ok(PlayerRow {
        id: PlayerId(row.get::<_, i64>(0) as u64),
        name: Name::stored(row.get(1)),
        registered: row.get(2),
        sanctioned: row.get(3),
        left_from: row.get::<_, Option<&str>>(4).and_then(|address| address.parse().ok()),
        guest_number: row.get::<_, Option<i64>>(5).map(|number| number as u64),
        version: row.get::<_, i32>(6) as u32,
        state: row.get(7),
        node: row.get::<_, Option<i64>>(8).map(|node| NodeId(node as u64)),
        epoch: row.get::<_, i64>(9) as u64,
        expires_at: row.get::<_, Option<i64>>(10).map(|at| now.to_node(at)),
        table: row.get::<_, Option<i64>>(13).map(|number| TableNumber(number as u32)),
        tokens: tokens.map(token).collect::<Result<_, Error>>()?,
    })
}
