//! The command line.

use std::net::SocketAddr;

use clap::Parser;

use crate::wire::Dialect;
use crate::{limits, server};

/// A game server that speaks plain lines over TCP. Connect with nc, telnet or a socket.
#[derive(Parser)]
#[command(version)]
pub struct Cli {
    /// The main port; port 0 picks a free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7777")]
    listen: SocketAddr,

    /// Also serve the duel's own JSON wire here
    #[arg(long, value_name = "ADDR")]
    duel_listen: Option<SocketAddr>,

    /// Keep nothing on disk
    #[arg(long)]
    memory: bool,

    /// Make deals repeatable, for tests
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Connections from one address; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = limits::CONNECTIONS_PER_ADDRESS, help_heading = "Limits")]
    max_per_address: usize,

    /// Lines a second from one connection, accepted moves aside; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = limits::LINES_PER_SECOND, help_heading = "Limits")]
    max_lines_per_second: u32,
}

impl Cli {
    pub fn config(self) -> server::Config {
        let listeners = [(Dialect::Main, Some(self.listen)), (Dialect::Duel, self.duel_listen)];
        server::Config {
            listeners: listeners
                .into_iter()
                .filter_map(|(dialect, address)| Some((dialect, address?)))
                .collect(),
            seed: self.seed,
            max_per_address: self.max_per_address,
            max_lines_per_second: self.max_lines_per_second,
        }
    }
}
