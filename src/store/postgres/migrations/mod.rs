//! Brings a database to this version's format. Nodes of the version before are still running
//! when that happens, so a migration may only add.

use super::db::Db;
use crate::store::contract::Error;

const ALL: &[&str] = &[include_str!("1.sql")];

/// The number of the advisory lock that one node holds while it migrates. It spells `tavern`.
const LOCK: i64 = 0x7461_7665_726e;

pub fn run(db: &mut Db) -> Result<(), Error> {
    db.run("BEGIN")?;
    db.query("SELECT pg_advisory_xact_lock($1)", &[&LOCK])?;
    if db.one::<String>("SELECT current_setting('server_encoding')", &[])? != "UTF8" {
        return Err(Error::NotUtf8);
    }
    let format = format(db)?;
    if format == 0 {
        db.run("CREATE TABLE migrations (format integer PRIMARY KEY, at timestamptz NOT NULL DEFAULT now())")?;
    }
    for (format, sql) in (1..).zip(ALL).skip(format as usize) {
        db.run(sql)?;
        db.run(&format!("INSERT INTO migrations VALUES ({format})"))?;
        tracing::info!(format, "migrated the database");
    }
    db.run("COMMIT")
}

/// For a tool that only reads.
pub fn check(db: &mut Db) -> Result<(), Error> {
    match format(db)? {
        0 => Err(Error::NoTavern),
        format if (format as usize) < ALL.len() => Err(Error::Older(format)),
        _ => Ok(()),
    }
}

fn format(db: &mut Db) -> Result<u32, Error> {
    let exists = "SELECT EXISTS (SELECT FROM pg_tables WHERE tablename = 'migrations' AND schemaname = current_schema)";
    if !db.one::<bool>(exists, &[])? {
        return Ok(0);
    }
    match db.one::<i32>("SELECT max(format) FROM migrations", &[])? as u32 {
        format if format as usize > ALL.len() => Err(Error::Newer(format)),
        format => Ok(format),
    }
}
