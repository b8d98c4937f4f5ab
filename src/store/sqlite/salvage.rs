//! Keeps a damaged page from costing more than the rows on it.
//!
//! SQLite can neither write to a damaged table nor drop it. So the table is taken out of the schema
//! and made anew from the rows that can still be read. Its old pages stay in the file, unused.

use std::path::Path;

use rusqlite::types::Value;
use rusqlite::{Connection, Statement, params_from_iter};

use super::sql::{execute, select, text};
use crate::store::contract::Error;
use crate::text::untrusted::Name;

/// An SQL table, with an indexed integer by which reading can go on beyond the damage.
type Table = (&'static str, Option<&'static str>);

/// The second group takes long to check, so it is looked at only if mending the first did not help.
pub const GROUPS: [&[Table]; 2] = [
    &[
        ("counters", None),
        ("tables", Some("id")),
        ("memberships", Some("seq")),
        ("journal", Some("part")),
        ("players", Some("id")),
        ("names", None),
        ("tokens", Some("player")),
        ("ratings", Some("player")),
        ("rated_sets", None),
        ("tournaments", Some("number")),
        ("bans", None),
        ("ssh_host_key", None),
        ("set_aside", None),
    ],
    &[("games", Some("serial")), ("seats", Some("player")), ("log_pages", Some("game"))],
];

/// Each deletes what referred to a lost row of its table.
const ORPHANS: [(&str, &str); 4] = [
    ("players", "DELETE FROM names WHERE player NOT IN (SELECT id FROM players)"),
    ("players", "DELETE FROM tokens WHERE player NOT IN (SELECT id FROM players)"),
    ("games", "DELETE FROM seats WHERE game NOT IN (SELECT serial FROM games)"),
    ("games", "DELETE FROM log_pages WHERE game NOT IN (SELECT serial FROM games)"),
];

/// More mean that the page held many others, whose rows an operator can still recover or restore.
const MOST_ORPHANS: usize = 1000;

/// Keys that are tried one by one after damage. Then the step doubles, since damage may have no far side.
const CAREFUL_STEPS: u32 = 50_000;

/// Returns whether any of the tables was damaged. `reader` is a second connection, since a
/// transaction that has met damage may write no more.
pub fn mend(db: &mut Connection, reader: &Connection, tables: &[Table]) -> Result<bool, Error> {
    let damaged: Vec<_> = tables.iter().filter(|(name, _)| !is_sound(reader, name)).collect();
    if damaged.is_empty() {
        return Ok(false);
    }
    db.pragma_update(None, "foreign_keys", false)?;
    let replaced = replace(db, reader, &damaged);
    db.pragma_update(None, "foreign_keys", true)?;
    replaced.map(|()| true)
}

fn replace(db: &mut Connection, reader: &Connection, damaged: &[&Table]) -> Result<(), Error> {
    let transaction = db.transaction()?;
    for &&(name, key) in damaged {
        make_anew(&transaction, name)?;
        let rows_kept = copy_rows(reader, &transaction, (name, key))?;
        tracing::error!(
            table = name,
            rows_kept,
            "a page of the database was damaged, and its rows are lost"
        );
    }
    let was_damaged = |table: &str| damaged.iter().any(|(name, _)| *name == table);
    for (_, sql) in ORPHANS.into_iter().filter(|(table, _)| was_damaged(table)) {
        if execute(&transaction, sql, [])? > MOST_ORPHANS {
            return Err(Error::Damaged);
        }
    }
    if was_damaged("names") {
        claim_names(&transaction)?;
    }
    Ok(transaction.commit()?)
}

/// For damage that is in no table, as in the list of free pages. It writes the whole file again.
pub fn rebuild(db: &Connection, folder: &Path) -> Result<(), Error> {
    tracing::error!("the database is damaged outside its tables, and is being rebuilt");
    db.pragma_update(None, "temp_store", "FILE")?;
    db.pragma_update(None, "temp_store_directory", folder.to_string_lossy())?;
    db.execute_batch("VACUUM; PRAGMA temp_store = MEMORY; PRAGMA temp_store_directory = ''")?;
    Ok(())
}

/// Reads a table key by key, and returns whether it had to step over damage. `read_from` reads
/// the least key that is not below the one given, and returns it.
pub fn read_past_damage(
    mut read_from: impl FnMut(i64) -> Result<Option<i64>, Error>,
) -> Result<bool, Error> {
    let (mut next, mut misses, mut has_missed) = (Some(0), 0u32, false);
    while let Some(from) = next {
        match read_from(from) {
            Ok(found) => (next, misses) = (found.and_then(|key| key.checked_add(1)), 0),
            Err(Error::Damaged) => {
                let step = 2i64.checked_pow(misses.saturating_sub(CAREFUL_STEPS));
                next = step.and_then(|step| from.checked_add(step));
                misses += 1;
                has_missed = true;
            }
            Err(error) => return Err(error),
        }
    }
    Ok(has_missed)
}

/// Its indexes are checked with it.
fn is_sound(db: &Connection, table: &str) -> bool {
    let verdict = db.query_row(&format!("PRAGMA quick_check({table})"), [], |row| row.get(0));
    verdict.is_ok_and(|verdict: String| verdict == "ok")
}

fn make_anew(db: &Connection, table: &str) -> Result<(), Error> {
    let sql = "SELECT sql FROM sqlite_schema WHERE tbl_name = ?1 AND sql IS NOT NULL ORDER BY type != 'table'";
    let definitions = select(db, sql, [table], |row| Ok(text(row, 0)?.to_owned()))?;
    db.pragma_update(None, "writable_schema", "ON")?;
    db.execute("DELETE FROM sqlite_schema WHERE tbl_name = ?1", [table])?;
    db.pragma_update(None, "writable_schema", "RESET")?;
    Ok(db.execute_batch(&definitions.join(";"))?)
}

/// Returns how many there were.
fn copy_rows(from: &Connection, to: &Connection, (table, key): Table) -> Result<usize, Error> {
    let mut all = from.prepare(&format!("SELECT * FROM {table} NOT INDEXED"))?;
    let slots = vec!["?"; all.column_count()].join(", ");
    let mut insert = to.prepare(&format!("INSERT OR IGNORE INTO {table} VALUES ({slots})"))?;
    let mut copied = 0;
    let mut copy = |rows: &mut Statement, key: Option<i64>| -> Result<(), Error> {
        let (columns, mut rows) = (rows.column_count(), rows.query(params_from_iter(key))?);
        while let Some(row) = rows.next()? {
            // Text that is no longer UTF-8 goes with its row.
            if let Ok(values) =
                (0..columns).map(|at| row.get(at)).collect::<Result<Vec<Value>, _>>()
            {
                copied += insert.execute(params_from_iter(values))?;
            }
        }
        Ok(())
    };
    match (copy(&mut all, None), key) {
        (Ok(()), _) | (Err(Error::Damaged), None) => {}
        (Err(Error::Damaged), Some(key)) => {
            let mut least =
                from.prepare(&format!("SELECT min({key}) FROM {table} WHERE {key} >= ?1"))?;
            let mut with_key = from.prepare(&format!("SELECT * FROM {table} WHERE {key} = ?1"))?;
            read_past_damage(|from| {
                let found: Option<i64> = least.query_one([from], |row| row.get(0))?;
                if found.is_some() {
                    copy(&mut with_key, found)?;
                }
                Ok(found)
            })?;
        }
        (Err(error), _) => return Err(error),
    }
    Ok(copied)
}

/// A name's keys follow from the name, so none need be lost.
fn claim_names(db: &Connection) -> Result<(), Error> {
    let sql = "SELECT id, name FROM players ORDER BY registered DESC, id";
    let players =
        select(db, sql, [], |row| Ok((row.get::<_, i64>(0)?, Name::stored(text(row, 1)?))))?;
    for (id, name) in players {
        for key in name.keys() {
            execute(db, "INSERT OR IGNORE INTO names VALUES (?1, ?2)", (key.as_str(), id))?;
        }
    }
    Ok(())
}
