//! The data folder: private to its owner, and used by one server at a time.

use std::fs::{File, TryLockError};
use std::path::Path;

use super::Error;
use crate::system;

pub const DATABASE: &str = "tavern.db";
const LOCK: &str = "lock";

/// The folder is ours for as long as the file stays open, or until the process dies.
pub fn claim(folder: &Path) -> Result<File, Error> {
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
