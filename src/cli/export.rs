//! `tavern export`

use std::io;
use std::io::{BufWriter, Write};

use super::output::Failure;
use super::storage::StorageFlags;
use crate::games::GameKind;
use crate::store;
use crate::store::{Postgres, Selection, Sqlite, Store};

#[derive(clap::Args)]
pub struct Export {
    /// Only this game, such as dice
    #[arg(long)]
    game: Option<GameKind>,

    /// Only the game with this id
    #[arg(long)]
    id: Option<String>,

    /// Include games at password tables, which are otherwise for their players alone
    #[arg(long)]
    private: bool,
}

impl Export {
    pub fn run(self, storage: &StorageFlags) -> Result<(), Failure> {
        let selection = Selection { game: self.game, id: self.id, with_locked: self.private };
        let (written, source) = match storage.postgres()? {
            Some(url) => (
                Postgres::open_to_read(&url).and_then(|store| write(store, &selection)),
                format!("PostgreSQL at {}", url.place()),
            ),
            None => (
                Sqlite::open_to_read(&storage.data).and_then(|store| write(store, &selection)),
                storage.data.display().to_string(),
            ),
        };
        match (written, selection.id) {
            (Err(store::Error::Io(error)), _) if error.kind() == io::ErrorKind::BrokenPipe => {
                Ok(())
            }
            (Err(error), _) => Err(format!("cannot export from {source}: {error}").into()),
            (Ok(0), Some(id)) => Err(format!(
                "no finished game has the id {id}; one at a password table needs --private"
            )
            .into()),
            (Ok(_), _) => Ok(()),
        }
    }
}

/// Returns how many games there were.
fn write(mut store: impl Store, selection: &Selection) -> Result<usize, store::Error> {
    let (mut out, mut games) = (BufWriter::new(io::stdout().lock()), 0);
    store.export(selection, &mut |game| {
        games += 1;
        Ok(writeln!(out, "{}", serde_json::to_string(&game)?)?)
    })?;
    out.flush()?;
    Ok(games)
}
