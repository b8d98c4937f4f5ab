//! `tavern replay`

use std::io;
use std::io::Write;
use std::path::PathBuf;

use super::output::Failure;
use super::record_file;
use crate::games::{Logged, Record, Seat, review};
use crate::text::Lang;
use crate::wire;

#[derive(clap::Args)]
pub struct Replay {
    /// Games as JSON Lines, from `tavern export` or `tavern arena --out`; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Show what the hard bot would do at each move of this seat: its number from 0, its name, or the start of that
    #[arg(long, value_name = "SEAT")]
    seat: Option<String>,
    /// Only the game on this line of the file
    #[arg(long, value_name = "N")]
    only: Option<usize>,
    /// Only the games with this id
    #[arg(long, value_name = "ID")]
    id: Option<String>,
    /// The language to tell them in
    #[arg(long, value_parser = ["en", "zh", "tw"], default_value = "en")]
    lang: String,
}

impl Replay {
    pub fn run(self) -> Result<(), Failure> {
        let is_unread = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
        match self.tell() {
            Err(error) if error.downcast_ref().is_some_and(is_unread) => Ok(()),
            told => told,
        }
    }

    fn tell(self) -> Result<(), Failure> {
        let lang = match self.lang.as_str() {
            "zh" => Lang::Zh,
            "tw" => Lang::Tw,
            _ => Lang::En,
        };
        let mut told = 0;
        record_file::each_line(&self.file, |number, line| {
            if self.only.is_some_and(|only| only != number) {
                return Ok(());
            }
            let logged: Logged = serde_json::from_str(line)
                .map_err(|error| format!("line {number} is not an exported game: {error}"))?;
            let record = &logged.game.record;
            if self.id.as_ref().is_some_and(|id| *id != record.id) {
                return Ok(());
            }
            let seat = self.seat.as_deref().map(|typed| {
                find_seat(record, typed).ok_or_else(|| {
                    let names: Vec<_> = record.seats.iter().map(|it| it.name.as_str()).collect();
                    format!("the game on line {number} has no one seat {typed:?}; it has {names:?}")
                })
            });
            let advice = review(&logged, seat.transpose()?)
                .map_err(|flaw| format!("the game on line {number} cannot be replayed: {flaw}"))?;
            // The file may come from anyone.
            let text =
                wire::retell_with_advice(&logged, &advice, lang) + &why_forfeited(line, record)?;
            told += 1;
            Ok(writeln!(
                io::stdout(),
                "{}\n",
                text.replace(|c: char| c.is_control() && c != '\n', "?")
            )?)
        })?;
        if told == 0 { Err("there is no such game in it".into()) } else { Ok(()) }
    }
}

/// Only the arena's records say.
fn why_forfeited(line: &str, record: &Record) -> serde_json::Result<String> {
    let fields: serde_json::Value = serde_json::from_str(line)?;
    let reasons = record.seats.iter().enumerate().filter_map(|(at, seat)| {
        Some(format!("\n@{}: {}", seat.name, fields["seats"][at]["forfeit"]["text"].as_str()?))
    });
    Ok(reasons.collect())
}

fn find_seat(record: &Record, typed: &str) -> Option<Seat> {
    let seats = || Seat::all().zip(&record.seats);
    let exact = seats().find(|(seat, it)| typed.parse() == Ok(seat.0) || it.name.looks_like(typed));
    let mut begun = seats().filter(|(_, it)| it.name.as_str().starts_with(typed));
    exact.or(begun.next().filter(|_| begun.next().is_none())).map(|(seat, _)| seat)
}
