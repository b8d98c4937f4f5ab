//! The command line.

use std::net::SocketAddr;

use clap::Parser;

use crate::limits::Limits;
use crate::server;
use crate::wire::Dialect;

/// A game server that speaks plain lines over TCP. Connect with nc, telnet or a socket.
#[derive(Parser)]
#[command(version)]
pub struct Cli {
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
    #[arg(long)]
    memory: bool,

    /// Make deals repeatable, for tests
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    limits: Limits,
}

impl Cli {
    pub fn config(self) -> server::Config {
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
            seed: self.seed,
            limits: self.limits,
        }
    }
}
