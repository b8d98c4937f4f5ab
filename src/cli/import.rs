//! `tavern import`

use std::io;
use std::io::Write;

use super::output::Failure;
use super::storage::StorageFlags;
use crate::server::unix_seconds;
use crate::store;
use crate::store::{Location, Retention, Sqlite};

pub fn run(storage: &StorageFlags) -> Result<(), Failure> {
    let url = storage.postgres()?.ok_or("import needs --postgres, for the database to fill")?;
    let (folder, place) = (storage.data.display(), url.place());
    let open = || {
        // It is opened to write for the sake of its lock, which would create a missing folder.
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
