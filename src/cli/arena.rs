//! `tavern arena`

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use super::{Failure, progress};
use crate::command::{Level, Setting};
use crate::games::{BadOption, GameKind, Options, table_options};
use crate::tools::arena::{self, Brain, Entrant, Program, Standings};

#[derive(clap::Args)]
pub struct Arena {
    /// The game, such as dice
    game: GameKind,

    /// easy, normal, hard, or a command in quotes; and any of the game's options, as in rounds=100
    #[arg(value_name = "PLAYER", required = true)]
    players: Vec<String>,

    /// How many games to play; the seats turn by one each game
    #[arg(long, short = 'n', value_name = "N", default_value = "200")]
    games: NonZero<u32>,

    /// The same seed gives the same deals
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Seconds that a program has for a move
    #[arg(long, value_name = "SECONDS", default_value = "10")]
    timeout: NonZero<u16>,

    /// Games played at once [default: one for each core]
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
        let mut out = self.out.as_ref().map(create).transpose()?.map(BufWriter::new);
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let games = self.games.get().into();
        let (bar, mut standings) = (progress(games), Standings::new(&arena));
        arena.run(games, self.jobs.map_or(cores, |jobs| jobs.get().into()), |outcome| {
            for result in &outcome.results {
                if let Some(foul) = &result.foul {
                    let (number, label) =
                        (outcome.number + 1, &arena.entrants[result.entrant].label);
                    bar.suspend(|| eprintln!("game {number}: {label} forfeits: {foul}"));
                }
            }
            standings.add(&outcome);
            bar.inc(1);
            out.iter_mut()
                .try_for_each(|out| writeln!(out, "{}", serde_json::to_string(&outcome.logged)?))
        })?;
        bar.finish_and_clear();
        out.iter_mut().try_for_each(Write::flush)?;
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
        let patience = Duration::from_secs(self.timeout.get().into());
        Ok(arena::Arena { game: self.game, settings, entrants, seed: self.seed, patience })
    }
}

fn brain(word: &str) -> Result<Brain, String> {
    let level = Level::ALL.into_iter().find(|level| level.words().0 == word);
    let brain = level.map(Brain::House).or_else(|| Program::parse(word).map(Brain::Outside));
    brain.ok_or_else(|| format!("{word:?} is not a command that can be run"))
}
