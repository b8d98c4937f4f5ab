//! The flags of the server itself.

use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use tracing_appender::non_blocking::NonBlockingBuilder;

use super::Failure;
use crate::limits::{self, Limits};
use crate::server;
use crate::store::Location;
use crate::wire::Dialect;

const DAY: Duration = Duration::from_secs(24 * 3600);

#[derive(clap::Args)]
pub struct Serve {
    /// The main port; port 0 picks a free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7777")]
    listen: SocketAddr,

    /// Also serve MUD clients here, starting telnet negotiation at once
    #[arg(long, value_name = "ADDR")]
    mud_listen: Option<SocketAddr>,

    /// Also serve the duel's own JSON wire here
    #[arg(long, value_name = "ADDR")]
    duel_listen: Option<SocketAddr>,

    /// Keep nothing on disk
    #[arg(long, conflicts_with = "data")]
    memory: bool,

    /// Do not wait for the disk: a crash still loses nothing, but a power cut may lose the last moves
    #[arg(long)]
    no_sync: bool,

    /// Delete finished games after this many days; 0 keeps them for ever
    #[arg(long, value_name = "N", default_value_t = 0)]
    keep_days: u16,

    /// Make deals repeatable, and games unrated, for tests
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    limits: Limits,
}

impl Serve {
    pub fn run(self, folder: PathBuf) -> Result<(), Failure> {
        // Lines are dropped if nobody reads them: a full pipe must not stop the game loop.
        let (log, _flush_on_exit) = NonBlockingBuilder::default()
            .buffered_lines_limit(limits::LOG_LINES)
            .finish(io::stderr());
        tracing_subscriber::fmt().with_writer(log).with_ansi(io::stderr().is_terminal()).init();
        Ok(server::run(&self.config(folder))?)
    }

    fn config(self, folder: PathBuf) -> server::Config {
        let listeners = [
            (Dialect::Main, Some(self.listen)),
            (Dialect::Mud, self.mud_listen),
            (Dialect::Duel, self.duel_listen),
        ];
        server::Config {
            listeners: listeners
                .into_iter()
                .filter_map(|(dialect, address)| Some((dialect, address?)))
                .collect(),
            location: (!self.memory).then_some(Location { folder, synced: !self.no_sync }),
            games_kept: (self.keep_days > 0).then(|| DAY * self.keep_days.into()),
            seed: self.seed,
            limits: self.limits,
        }
    }
}
