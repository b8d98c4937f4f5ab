//! The command line: serving by default, and the tools as subcommands.

mod arena;
mod export;
mod serve;
mod verify;

use std::path::PathBuf;

use clap::{Parser, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};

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
    /// Play house bots and outside programs against each other, and show their win rates
    Arena(arena::Arena),
    /// Write finished games to standard output, as JSON Lines
    Export(export::Export),
    /// Check that exported games follow from their secrets, salts and moves
    Verify(verify::Verify),
}

impl Cli {
    pub fn run(self) -> Result<(), Failure> {
        match self.tool {
            None => self.serve.run(self.data),
            Some(Tool::Arena(arena)) => arena.run(),
            Some(Tool::Export(export)) => export.run(&self.data),
            Some(Tool::Verify(verify)) => verify.run(),
        }
    }
}

/// On standard error, if that is a terminal.
fn progress(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg}{wide_bar} {pos}/{len}, {eta} left");
    ProgressBar::new(steps).with_style(style.expect("the template is valid"))
}
