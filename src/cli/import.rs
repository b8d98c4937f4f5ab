//! `tavern import`

use std::io::{self, Write};

use super::Failure;
use super::storage::StorageFlags;
use crate::server::unix_seconds;
use crate::store::{self, Location, Retention, Sqlite};

pub fn run(storage: &StorageFlags) -> Result<(), Failure> {
    let url = storage.postgres()?.ok_or("import needs --postgres, for the database to fill")?;
    let (folder, place) = (storage.data.display(), url.place());
    let open = || {
        // Opening it to write would make a folder that is not there. That is done for its lock.
        if let Err(missing @ store::Error::Missing) = Sqlite::open_to_read(&storage.data) {
            return Err(missing);
        }
        let location = Location { folder: storage.data.clone(), synced: true };
        Sqlite::open(&location, Retention::default(), unix_seconds())
    };
    let mut from = open().map_err(|error| format!("cannot import from {folder}: {error}"))?;
    let done = store::import(&mut from, &url, unix_seconds())
        .map_err(|error| format!("cannot import into PostgreSQL at {place}: {error}"))?;
    let (accounts, tables, games) = (done.accounts, done.tables, done.games);
    Ok(writeln!(
        io::stdout(),
        "imported: accounts {accounts}, tables {tables}, finished games {games}"
    )?)
}
