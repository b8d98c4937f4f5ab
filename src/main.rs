//! tavern: a game daemon that speaks plain lines over TCP.
//!
//! Imports run down this list and never back up:
//!
//! - [`cli`]: flags and subcommands.
//! - [`tools`]: the arena, where bots play bots, and the benchmark.
//! - [`server`]: listeners, connections, and the loop that drives the engine.
//! - [`cluster`]: the links between the nodes of a cluster, and the bus that carries them.
//! - [`store`]: the contract for a database, and SQLite and PostgreSQL behind it.
//! - [`wire`]: bytes to lines, and messages to text or JSON.
//! - [`engine`]: sessions, players, the lobby and tables. Synchronous, with no I/O.
//! - [`games`]: the game contract, chance, and a folder for each game.
//! - [`command`]: the lexer, and the catalog of general commands.
//! - [`text`]: languages, names, display width and colour.
//! - [`limits`]: every bound, in one place.
//! - [`system`]: all that differs between Unix and other systems.
//!
//! The crate exports nothing: its interfaces are its flags and `protocol.md`.

mod cli;
mod cluster;
mod command;
mod engine;
mod games;
mod limits;
mod server;
mod store;
mod system;
#[cfg(test)]
mod tests;
mod text;
mod tools;
mod wire;

use std::process::ExitCode;

/// The system's allocator would add a tenth to the cost of a move.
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
