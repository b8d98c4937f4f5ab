//! tavern: a game daemon that speaks plain lines over TCP.
//!
//! Imports run down this list and never back up:
//!
//! - [`cli`]: the flags.
//! - [`server`]: listeners, connections, and the loop that drives the engine.
//! - [`wire`]: bytes to lines, and messages to text or JSON.
//! - [`engine`]: players, the lobby, tables and clocks. Synchronous, with no I/O.
//! - [`games`]: the game contract, chance, and a folder for each game.
//! - [`command`]: the lexer, and the table of general commands.
//! - [`text`]: languages, names, display width and colour.
//! - [`limits`]: every bound, in one place.
//!
//! The crate exports nothing: its interfaces are its flags and `protocol.md`.

mod cli;
mod command;
mod engine;
mod games;
mod limits;
mod server;
mod text;
mod wire;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::Parser;
use tracing_appender::non_blocking::NonBlockingBuilder;

fn main() -> ExitCode {
    let config = cli::Cli::parse().config();
    // Lines are dropped if nobody reads them: a full pipe must not stop the game loop.
    let (log, _flush_on_exit) =
        NonBlockingBuilder::default().buffered_lines_limit(limits::LOG_LINES).finish(io::stderr());
    tracing_subscriber::fmt().with_writer(log).with_ansi(io::stderr().is_terminal()).init();
    match server::run(&config) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("tavern: {error}");
            ExitCode::FAILURE
        }
    }
}
