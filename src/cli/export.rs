//! `tavern export`

use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::Failure;
use crate::games::GameKind;
use crate::store::{self, Selection, Sqlite, Store};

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
    pub fn run(self, folder: &Path) -> Result<(), Failure> {
        let selection = Selection { game: self.game, id: self.id, with_locked: self.private };
        match (write(folder, &selection), selection.id) {
            (Err(store::Error::Io(error)), _) if error.kind() == io::ErrorKind::BrokenPipe => {
                Ok(())
            }
            (Err(error), _) => {
                Err(format!("cannot export from {}: {error}", folder.display()).into())
            }
            (Ok(0), Some(id)) => Err(format!(
                "no finished game has the id {id}; one at a password table needs --private"
            )
            .into()),
            (Ok(_), _) => Ok(()),
        }
    }
}

/// Returns how many games there were.
fn write(folder: &Path, selection: &Selection) -> Result<usize, store::Error> {
    let (mut out, mut games) = (BufWriter::new(io::stdout().lock()), 0);
    Sqlite::open_to_read(folder)?.export(selection, &mut |game| {
        games += 1;
        Ok(writeln!(out, "{}", serde_json::to_string(&game)?)?)
    })?;
    out.flush()?;
    Ok(games)
}
