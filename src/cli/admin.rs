//! `tavern admin`

use std::io;
use std::io::Write;
use std::path::{Path, PathBuf};

use rand::rand_core::UnwrapErr;
use rand::rngs::SysRng;

use super::output::Failure;
use super::storage::StorageFlags;
use crate::engine::{AdminCommand, Moderation, TableNumber, Token};
use crate::server::{admin, cluster_admin, passwords};
use crate::store::Sqlite;

#[derive(clap::Subcommand)]
pub enum Admin {
    /// Count connections, accounts, tables and moves
    Status,
    /// List those connected, with their addresses
    Who,
    /// Tell everyone who is connected
    Announce {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Disconnect a player, who forfeits any game
    Kick { name: String },
    /// Stop a player chatting
    Mute { name: String },
    /// Let them chat again
    Unmute { name: String },
    /// Kick an account or an address, and keep it out
    Ban {
        #[arg(value_name = "NAME|ADDRESS")]
        target: String,
    },
    /// Let it in again
    Unban {
        #[arg(value_name = "NAME|ADDRESS")]
        target: String,
    },
    /// List who is banned or muted
    Bans,
    /// Close a table; its game ends with no winner
    Close { room: u32 },
    /// Give an account a new random password, and print it
    ResetPassword { name: String },
    /// Write a consistent copy of the database to a new file
    Backup { file: PathBuf },
}

impl Admin {
    pub fn run(self, storage: &StorageFlags) -> Result<(), Failure> {
        let (folder, cluster) = (&storage.data, storage.cluster()?);
        let mut afterword = String::new();
        let command = match self {
            Admin::Status => AdminCommand::Status,
            Admin::Who => AdminCommand::Who,
            Admin::Announce { text } => AdminCommand::Announce(text.join(" ")),
            Admin::Kick { name } => AdminCommand::Moderate(Moderation::Kick(name)),
            Admin::Mute { name } => AdminCommand::Moderate(Moderation::Mute { name, on: true }),
            Admin::Unmute { name } => AdminCommand::Moderate(Moderation::Mute { name, on: false }),
            Admin::Ban { target } => AdminCommand::Moderate(Moderation::Ban { target, on: true }),
            Admin::Unban { target } => {
                AdminCommand::Moderate(Moderation::Ban { target, on: false })
            }
            Admin::Bans => AdminCommand::Moderate(Moderation::Bans),
            Admin::Close { room } => AdminCommand::Close(TableNumber(room)),
            Admin::ResetPassword { name } => {
                let Token(password) = Token::draw(&mut UnwrapErr(SysRng));
                let hash = passwords::hash(&Default::default(), &password)
                    .ok_or("cannot hash a password")?;
                afterword = format!("; the new password is {password}");
                AdminCommand::Moderate(Moderation::SetPassword { name, hash })
            }
            Admin::Backup { .. } if cluster.is_some() => {
                return Err("back a cluster up with PostgreSQL's own pg_dump".into());
            }
            Admin::Backup { file } => return back_up(folder, &file),
        };
        let text = match cluster {
            Some((postgres, nats)) => cluster_admin::send(&postgres, &nats, &command)?,
            None => admin::send(folder, &command)
                .map_err(|error| format!("no server answers in {}: {error}", folder.display()))??,
        };
        Ok(writeln!(io::stdout(), "{text}{afterword}")?)
    }
}

/// It needs nothing of the server, and so works whether or not one is running.
fn back_up(folder: &Path, file: &Path) -> Result<(), Failure> {
    if file.exists() {
        return Err(format!("{} is already there", file.display()).into());
    }
    let (from, to) = (folder.display(), file.display());
    Sqlite::back_up(folder, file)
        .map_err(|error| format!("cannot back {from} up to {to}: {error}"))?;
    Ok(writeln!(io::stdout(), "wrote {to}")?)
}
