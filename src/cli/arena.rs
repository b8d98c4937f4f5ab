//! `tavern arena`

use std::fs::File;
use std::io;
use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde_json::json;

use super::output::{Failure, progress};
use crate::command::{Level, Setting};
use crate::games::{BadOption, GameKind, Options, table_options};
use crate::system::Signals;
use crate::tools::arena;
use crate::tools::arena::{Brain, Entrant, Program, Standings};

#[derive(clap::Args)]
pub struct Arena {
    /// The game, such as dice
    game: GameKind,

    /// easy, normal, hard, or a command in quotes; and any of the game's options, as in rounds=100
    #[arg(value_name = "PLAYER", required = true)]
    players: Vec<String>,

    /// How many games to play; each deal is played from each seat, and the seats go through every order
    #[arg(long, short = 'n', value_name = "N", default_value = "200")]
    games: NonZero<u32>,

    /// The same seed gives the same deals
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Seconds that a program has for a move
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,

    /// Keep each program running from game to game
    #[arg(long)]
    persistent: bool,
    /// Seconds that a program has to exit, after its bye
    #[arg(long, value_name = "SECONDS", default_value_t = 5)]
    grace: u16,
    /// Refused lines that a program may send in one game before it forfeits
    #[arg(long, value_name = "N", default_value_t = 0)]
    refusals: u32,
    /// Play only this game of the run, counted from 1
    #[arg(long, value_name = "N")]
    only: Option<NonZero<u32>>,
    /// Print the standings as JSON
    #[arg(long)]
    json: bool,
    /// Games played at once [default: one for each core, or with --persistent one]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<u8>>,

    /// Also write the games here, as JSON Lines
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Arena {
    pub fn run(self) -> Result<(), Failure> {
        let arena = self.arena()?;
        let create = |path: &PathBuf| {
            File::create(path).map_err(|error| format!("cannot write {}: {error}", path.display()))
        };
        let mut out = self.out.as_ref().map(create).transpose()?;
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let jobs =
            self.jobs.map_or(if self.persistent { 1 } else { cores }, |jobs| jobs.get().into());
        let numbers = match self.only.map(|only| u64::from(only.get())) {
            Some(only) => only - 1..only,
            None => 0..self.games.get().into(),
        };
        let (bar, mut standings) = (progress(numbers.end - numbers.start), Standings::new(&arena));
        let is_interrupted = watch_for_interruption()?;
        arena.run(numbers, jobs, &is_interrupted, |outcome| {
            for result in &outcome.results {
                if let Some(foul) = &result.foul {
                    let (number, label) =
                        (outcome.number + 1, &arena.entrants[result.entrant].label);
                    bar.suspend(|| eprintln!("game {number}: {label} forfeits: {foul}"));
                }
            }
            standings.add(&outcome);
            bar.inc(1);
            // One write for each record, so that the file is whole however the run ends.
            out.iter_mut().try_for_each(|out| {
                out.write_all(format!("{}\n", outcome.record(&arena)).as_bytes())
            })
        })?;
        bar.finish_and_clear();
        let games = standings.games;
        if self.json {
            let standings = json!({"game": self.game, "games": games, "seed": self.seed, "players": standings.to_json()});
            return Ok(writeln!(io::stdout(), "{standings}")?);
        }
        Ok(write!(
            io::stdout(),
            "{}, {games} games, seed {}\n{standings}",
            self.game.name(),
            self.seed
        )?)
    }

    fn arena(&self) -> Result<arena::Arena, String> {
        let (mut settings, mut entrants) = (Vec::new(), Vec::new());
        for word in &self.players {
            match word
                .split_once('=')
                .filter(|(key, _)| key.chars().all(char::is_alphabetic) && !word.contains(' '))
            {
                Some((key, value)) => {
                    settings.push(Setting { key: key.into(), value: value.into() })
                }
                None => entrants.push(Entrant { label: word.clone(), brain: brain(word)? }),
            }
        }
        let (name, specs, seats) = (self.game.name(), self.game.about().options, self.game.seats());
        let size = table_options::seats(self.game);
        let options = Options::parse(&settings, &specs.iter().chain([size]).collect::<Vec<_>>())
            .map_err(|bad| {
                let valid = match bad {
                    BadOption::Key { valid } => valid,
                    BadOption::Value(spec) => vec![spec],
                };
                let valid: Vec<_> = valid.iter().map(|spec| spec.usage()).collect();
                format!("{name} takes {}", valid.join(", "))
            })?;
        let size_given = options.given(size).and(options.number(size)).map(|size| size as usize);
        let seats = options.lineup_size(specs).or(size_given).map_or(seats, |size| size..=size);
        if !seats.contains(&entrants.len()) {
            return Err(match seats.into_inner() {
                (least, most) if least == most => format!("this game needs {least} players"),
                (least, most) => format!("this game needs {least} to {most} players"),
            });
        }

        Ok(arena::Arena {
            game: self.game,
            settings,
            entrants,
            seed: self.seed,
            patience: self.timeout,
            grace: Duration::from_secs(self.grace.into()),
            refusals: self.refusals,
            is_persistent: self.persistent,
        })
    }
}

fn seconds(typed: &str) -> Result<Duration, &'static str> {
    let seconds = typed.parse().ok().filter(|it| (0.001..=f64::from(u16::MAX)).contains(it));
    seconds.map(Duration::from_secs_f64).ok_or("it must be from 0.001 to 65535")
}

/// The first Ctrl-C ends the run in good order, so that programs can save. The second ends it at once.
fn watch_for_interruption() -> io::Result<Arc<AtomicBool>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let mut signals = runtime.block_on(async { Signals::listen() })?;
    let is_interrupted = Arc::new(AtomicBool::new(false));
    let flag = is_interrupted.clone();
    std::thread::spawn(move || {
        let interrupt = || flag.store(true, Ordering::Relaxed);
        runtime.block_on(signals.until_stop(interrupt));
        interrupt();
        eprintln!("stopping after the games under way; press Ctrl-C again to stop at once");
        runtime.block_on(signals.until_stop(|| {}));
        std::process::exit(1);
    });
    Ok(is_interrupted)
}

fn brain(word: &str) -> Result<Brain, String> {
    let level = Level::ALL.into_iter().find(|level| level.words().0 == word);
    let brain = level.map(Brain::House).or_else(|| Program::parse(word).map(Brain::Outside));
    brain.ok_or_else(|| format!("{word:?} is not a command that can be run"))
}
