//! tavern: a game daemon that speaks plain lines over TCP.
//!
//! Imports run down this list and never back up:
//!
//! - [`cli`]: flags and subcommands.
//! - [`arena`]: bots against bots, with no network.
//! - [`bench`](mod@bench): scripted players, and the bare relay that the server is measured against.
//! - [`server`]: listeners, connections, and the loop that drives the engine.
//! - [`store`]: SQLite and its migrations.
//! - [`wire`]: bytes to lines, and messages to text or JSON.
//! - [`engine`]: players, the lobby, tables and clocks. Synchronous, with no I/O.
//! - [`games`]: the game contract, chance, and a folder for each game.
//! - [`command`]: the lexer, and the table of general commands.
//! - [`text`]: languages, names, display width and colour.
//! - [`limits`]: every bound, in one place.
//! - [`system`]: all that differs between Unix and other systems.
//!
//! The crate exports nothing: its interfaces are its flags and `protocol.md`.

mod arena;
mod bench;
mod cli;
mod command;
mod engine;
mod games;
mod limits;
mod server;
mod store;
mod system;
mod text;
mod wire;

use std::process::ExitCode;

/// The profile of a move showed a tenth of its cost in the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match cli::Cli::read().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("tavern: {error}");
            ExitCode::FAILURE
        }
    }
}
