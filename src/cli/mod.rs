//! The command line: serving by default, and the tools as subcommands.

mod admin;
mod arena;
mod bench;
mod export;
mod import;
mod output;
mod record_file;
mod replay;
mod serve;
mod storage;
mod verify;

use std::io::Write;

use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, CommandFactory, FromArgMatches, Parser, Subcommand};

use output::Failure;

/// A game server that speaks plain lines over TCP. Connect with nc, telnet or a socket.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 110,
    after_help = "Each flag is also a variable: --tls-cert is TAVERN_TLS_CERT."
)]
pub struct Cli {
    #[command(flatten)]
    storage: storage::StorageFlags,

    #[command(flatten)]
    serve: serve::Serve,

    #[command(subcommand)]
    tool: Option<Tool>,
}

#[derive(Subcommand)]
enum Tool {
    /// Look after a running server
    #[command(subcommand)]
    Admin(admin::Admin),
    /// Play house bots and outside programs against each other, and show their win rates
    Arena(arena::Arena),
    /// Measure a server under scripted players, beside a bare relay
    Bench(bench::Bench),
    /// Write finished games to standard output, as JSON Lines
    Export(export::Export),
    /// Copy a stopped server's --data, running games included, into an empty --postgres
    Import,
    /// Tell exported games in words, with what the hard bot would have done
    Replay(replay::Replay),
    /// Check that exported games follow from their secrets, salts and moves
    Verify(verify::Verify),
    /// Write a completion script for your shell
    Completions { shell: clap_complete::Shell },
}

impl Cli {
    /// Exits if the arguments are wrong.
    pub fn read() -> Cli {
        let matches = Cli::command().mut_args(with_variable).get_matches();
        Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }

    pub fn run(self) -> Result<(), Failure> {
        match self.tool {
            None => self.serve.run(&self.storage),
            Some(Tool::Admin(admin)) => admin.run(&self.storage),
            Some(Tool::Completions { shell }) => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "tavern", &mut script);
                Ok(std::io::stdout().write_all(&script)?)
            }
            Some(Tool::Arena(arena)) => arena.run(),
            Some(Tool::Bench(bench)) => bench.run(&self.storage),
            Some(Tool::Export(export)) => export.run(&self.storage),
            Some(Tool::Import) => import::run(&self.storage),
            Some(Tool::Replay(replay)) => replay.run(),
            Some(Tool::Verify(verify)) => verify.run(),
        }
    }
}

fn with_variable(flag: Arg) -> Arg {
    let variable = format!("TAVERN_{}", flag.get_id().as_str().to_uppercase());
    let flag = flag.env(variable).hide_env(true);
    match flag.get_action() {
        ArgAction::SetTrue => flag.value_parser(BoolishValueParser::new()),
        _ => flag,
    }
}
