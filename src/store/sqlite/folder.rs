//! The data folder: private to its owner, and used by one server at a time.

use std::fs::{File, TryLockError};
use std::path::Path;

use crate::store::contract::Error;
use crate::system;
use rusqlite::{Connection, OpenFlags};

pub const DATABASE: &str = "tavern.db";
const LOCK: &str = "lock";

/// The folder is ours for as long as the file stays open, or until the process dies.
pub fn lock(folder: &Path) -> Result<File, Error> {
    system::create_private_folder(folder)?;
    let lock = system::open_private_file(&folder.join(LOCK))?;
    lock.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => Error::Locked,
        TryLockError::Error(error) => Error::Io(error),
    })?;
    // SQLite gives its other files the permissions of this one.
    system::open_private_file(&folder.join(DATABASE))?;
    Ok(lock)
}

pub fn read_only(folder: &Path) -> Result<Connection, Error> {
    let path = folder.join(DATABASE);
    if !path.try_exists()? {
        return Err(Error::Missing);
    }
    Ok(Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?)
}
