//! The command line: serving by default, and the tools as subcommands.

mod export;
mod serve;
mod verify;

use std::path::PathBuf;

use clap::{Parser, Subcommand};

/// What is printed after `tavern:`, in one sentence.
pub type Failure = Box<dyn std::error::Error>;

/// A game server that speaks plain lines over TCP. Connect with nc, telnet or a socket.
#[derive(Parser)]
#[command(version)]
pub struct Cli {
    /// The folder where tables, accounts and finished games are kept
    #[arg(long, value_name = "DIR", default_value = "tavern-data", global = true)]
    data: PathBuf,

    #[command(flatten)]
    serve: serve::Serve,

    #[command(subcommand)]
    tool: Option<Tool>,
}

#[derive(Subcommand)]
enum Tool {
    /// Write finished games to standard output, as JSON Lines
    Export(export::Export),
    /// Check that exported games follow from their secrets, salts and moves
    Verify(verify::Verify),
}

impl Cli {
    pub fn run(self) -> Result<(), Failure> {
        match self.tool {
            None => self.serve.run(self.data),
            Some(Tool::Export(export)) => export.run(&self.data),
            Some(Tool::Verify(verify)) => verify.run(),
        }
    }
}
