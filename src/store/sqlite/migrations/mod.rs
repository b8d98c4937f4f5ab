//! The formats of the database, and the steps from each to the next.

mod format_2;

use std::io;
use std::path::Path;

use rusqlite::{Connection, ErrorCode};

use super::folder::{DATABASE, read_only};
use crate::store::contract::Error;
use crate::system;

pub type Migration = fn(&Connection) -> Result<(), Error>;

/// Format N is what the first N of these make. One that has been released never changes.
pub const ALL: &[Migration] =
    &[|db| Ok(db.execute_batch(include_str!("1.sql"))?), format_2::migrate];

/// "TVRN"
const APPLICATION_ID: u32 = 0x5456_524e;

/// Opens the database in the latest format. An older one is copied first.
pub fn open(folder: &Path, migrations: &[Migration]) -> Result<Connection, Error> {
    // Merely closing a connection that may write can change the file.
    let found = format(&read_only(folder)?, migrations)?;
    let mut db = Connection::open(folder.join(DATABASE))?;
    db.pragma_update(None, "journal_mode", "WAL")?;
    if (1..migrations.len()).contains(&(found as usize)) {
        let backup = folder.join(format!("format-{found}.backup.db"));
        copy(&db, &backup)?;
        tracing::info!(from = found, to = migrations.len(), backup = %backup.display(), "upgrading the data");
    }
    // Format 1 held tables' passwords in clear, and freed pages would go on holding them.
    db.pragma_update(None, "secure_delete", true)?;
    run(&mut db, migrations)?;
    db.pragma_update(None, "secure_delete", false)?;
    if (found as usize) < migrations.len() {
        db.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?;
    }
    Ok(db)
}

/// 0 for an empty database.
pub fn format(db: &Connection, migrations: &[Migration]) -> Result<u32, Error> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                 FROM pragma_application_id, pragma_user_version";
    match db.query_one(query, [], |row| <(u32, u32, u32)>::try_from(row)) {
        Ok((0, 0, 0)) => Ok(0),
        Ok((APPLICATION_ID, format, _)) if format as usize <= migrations.len() => Ok(format),
        Ok((APPLICATION_ID, format, _)) => Err(Error::Newer(format)),
        Err(error) if error.sqlite_error_code() != Some(ErrorCode::NotADatabase) => {
            Err(error.into())
        }
        _ => Err(Error::Foreign),
    }
}

/// All the steps succeed, or none does.
pub fn run(db: &mut Connection, migrations: &[Migration]) -> Result<(), Error> {
    let transaction = db.transaction()?;
    for (format, migrate) in (1..).zip(migrations).skip(format(&transaction, migrations)? as usize)
    {
        migrate(&transaction)?;
        transaction.pragma_update(None, "user_version", format)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    }
    Ok(transaction.commit()?)
}

/// Writes a consistent copy, which gets its name only once it is whole and on the disk.
pub fn copy(db: &Connection, to: &Path) -> Result<(), Error> {
    let to = std::path::absolute(to)?;
    let folder = to.parent().unwrap_or(&to);
    let partial =
        tempfile::Builder::new().prefix("tavern-").suffix(".partial").tempfile_in(folder)?;
    db.execute("VACUUM INTO ?1", [partial.path().to_string_lossy()])?;
    partial.as_file().sync_all()?;
    partial.persist(&to).map_err(io::Error::from)?;
    Ok(system::sync_folder(folder)?)
}
