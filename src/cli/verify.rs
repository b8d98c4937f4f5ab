//! `tavern verify`

use std::io;
use std::io::Write;
use std::path::PathBuf;

use super::output::Failure;
use super::record_file;
use crate::games::{Logged, audit};

#[derive(clap::Args)]
pub struct Verify {
    /// Games as JSON Lines, from `tavern export`; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

impl Verify {
    pub fn run(self) -> Result<(), Failure> {
        let (mut games, mut failed) = (0, 0);
        record_file::each_line(&self.file, |number, line| {
            let verdict = judge(number, line);
            games += 1;
            failed += usize::from(verdict.is_err());
            let (Ok(verdict) | Err(verdict)) = verdict;
            // The file may come from anyone.
            Ok(writeln!(io::stdout(), "{}", verdict.replace(char::is_control, "?"))?)
        })?;
        match (games, failed) {
            (0, _) => Err("there are no games to check".into()),
            (_, 0) => Ok(()),
            _ => Err(format!("{failed} of {games} games failed the check").into()),
        }
    }
}

fn judge(number: usize, line: &str) -> Result<String, String> {
    let logged: Logged = serde_json::from_str(line)
        .map_err(|error| format!("line {number} FAILED: it is not an exported game: {error}"))?;
    let record = &logged.game.record;
    let title = format!("{} {}", record.id, record.game.name());
    match audit(&logged) {
        Ok(()) if record.winner.is_none() => {
            Ok(format!("{title} ok; it ended early, with no winner"))
        }
        Ok(()) if record.whole => Ok(format!("{title} ok")),
        Ok(()) => Ok(format!("{title} ok, as far as its log goes; the result is not checked")),
        Err(flaw) => Err(format!("{title} FAILED: {flaw}")),
    }
}
