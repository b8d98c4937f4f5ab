//! One game of the arena. Every entrant is a connection to an engine of the game's own.

use std::io;
use std::net::Ipv4Addr;

use rand::rngs::ChaCha20Rng;
use rand::{Rng, SeedableRng};
use tokio::time::Instant;

use super::foul::Foul;
use super::outcome::{Outcome, SeatResult};
use super::process::{LAST_WORDS, Process};
use super::{Arena, Brain, schedule};
use crate::command::{Command, Level, Setting};
use crate::engine::{
    Change, ClientInput, ConnId, Effect, Engine, Entropy, Finished, Input, JobResult, Message,
    Mode, Origin, Policy, Prompt, Refusal, Snapshot, TableUpdate, Time,
};
use crate::games::{Archived, BotRng, GameKind, Logged};
use crate::limits;
use crate::limits::Limits;
use crate::wire::{Codec, Dialect};

pub struct Bout<'a> {
    pub arena: &'a Arena,
    engine: Engine,
    pub players: Vec<Player<'a>>,
    prompt: Option<Prompt>,
    finished: Option<Box<Finished>>,
    rng: BotRng,
}

pub struct Player<'a> {
    brain: &'a Brain,
    pub process: Option<Process>,
    codec: Codec,
    unsent: Vec<u8>,
    pub is_asked: bool,
    pub refusals: u32,
    /// The last of its lines, if that was refused, with the error's code.
    pub refused: Option<(String, &'static str)>,
    pub result: SeatResult,
}

/// `kept` has each entrant's process, if it is to play on from an earlier game.
pub async fn play(arena: &Arena, number: u64, kept: &mut [Option<Process>]) -> io::Result<Outcome> {
    let outcome = play_once(arena, number, kept).await?;
    // A program that was only slow to exit after its last game is started again, and loses nothing.
    if outcome.results.iter().any(|result| result.had_left) {
        return play_once(arena, number, kept).await;
    }
    Ok(outcome)
}

async fn play_once(
    arena: &Arena,
    number: u64,
    kept: &mut [Option<Process>],
) -> io::Result<Outcome> {
    let mut bout = Bout::new(arena, number, kept)?;
    for seat in 0..bout.players.len() {
        bout.seat(seat).await?;
    }
    bout.on_behalf(0, Command::Start);
    while let Some(prompt) = bout.prompt.take() {
        let (seat, began) = (prompt.seat.index(), Instant::now());
        match bout.players[seat].brain {
            &Brain::House(level) => bout.house_move(&prompt, level)?,
            Brain::Outside(program) => {
                if let Err(foul) = bout.outside_move(seat, program).await {
                    bout.players[seat].result.foul.get_or_insert(foul);
                    bout.on_behalf(seat, Command::Resign);
                }
            }
        }
        bout.players[seat].result.moves += 1;
        bout.players[seat].result.thinking += began.elapsed();
    }
    bout.finish(number, kept).await
}

impl<'a> Bout<'a> {
    fn new(arena: &'a Arena, number: u64, kept: &mut [Option<Process>]) -> io::Result<Self> {
        let mut seeds = ChaCha20Rng::seed_from_u64(arena.seed);
        let sitting = schedule::sitting(number, arena.entrants.len());
        seeds.set_stream(sitting.deal);
        let mut source = || Box::new(ChaCha20Rng::from_rng(&mut seeds));
        let entropy = Entropy { tables: source(), tokens: source() };
        let mut rng = BotRng::from_rng(&mut seeds);
        rng.set_stream(number);
        let player = |entrant: usize| {
            let (brain, mut unsent) = (&arena.entrants[entrant].brain, Vec::new());
            let process = match (brain, kept[entrant].take()) {
                (Brain::Outside(program), None) => Some(program.start()?),
                (_, kept) => kept,
            };
            let codec = Codec::open(Dialect::Main, &mut unsent);
            Ok(Player {
                brain,
                process,
                codec,
                unsent,
                is_asked: false,
                refusals: 0,
                refused: None,
                result: SeatResult { entrant, ..SeatResult::default() },
            })
        };
        Ok(Bout {
            arena,
            engine: Engine::new(Limits::default(), Policy::default(), entropy, Snapshot::default())
                .map_err(io::Error::other)?,
            players: sitting.entrants.into_iter().map(player).collect::<io::Result<_>>()?,
            prompt: None,
            finished: None,
            rng,
        })
    }

    /// Whatever table a program asks for, it gets this one.
    async fn seat(&mut self, seat: usize) -> io::Result<()> {
        let origin = Origin { address: Ipv4Addr::LOCALHOST.into(), encrypted: true };
        self.run(
            Input::Connected(conn(seat), Mode::Json { narrated: false, views: false }, origin),
            None,
        );
        let brain = self.players[seat].brain;
        let stem = match brain {
            Brain::House(level) => level.words().0,
            Brain::Outside(program) => program.name(),
        };
        let stem: String = stem.chars().take(limits::NAME_CHARS - 1).collect();
        // The number stays with the entrant, so that a name means one program in all the records.
        let number = self.players[seat].result.entrant + 1;
        self.on_behalf(seat, Command::Name(format!("{stem}{number}")));
        let has_asked = match brain {
            Brain::House(_) => false,
            Brain::Outside(program) => self.greet(seat, program).await?,
        };
        let game = self.arena.game;
        let mut settings = game.bounded(&self.arena.settings);
        settings
            .extend(["turn", "pause"].map(|key| Setting { key: key.into(), value: "0".into() }));
        settings.push(Setting { key: "seats".into(), value: self.players.len().to_string() });
        let command = match seat {
            0 => Command::Open { game, settings },
            _ => Command::join(None),
        };
        let input = Input::Client(conn(seat), ClientInput::Command(Box::new(command)));
        self.run(input, (!has_asked).then_some(seat));
        Ok(())
    }

    fn house_move(&mut self, prompt: &Prompt, level: Level) -> io::Result<()> {
        let choice = match level {
            Level::Hard => prompt.seat_view.bot_task(self.rng.next_u64())().play,
            _ => prompt.seat_view.quick_move(level, &mut self.rng),
        };
        match self.run(
            Input::Client(conn(prompt.seat.index()), ClientInput::Line(choice.to_string())),
            None,
        ) {
            Some(refusal) => Err(io::Error::other(format!(
                "a house bot's {choice} was refused: {}",
                refusal.code()
            ))),
            None => Ok(()),
        }
    }

    fn on_behalf(&mut self, seat: usize, command: Command<GameKind>) {
        self.run(Input::Client(conn(seat), ClientInput::Command(Box::new(command))), Some(seat));
    }

    /// Returns any refusal. `unasked` is a seat that did not send this, and gets no reply.
    pub fn run(&mut self, input: Input, unasked: Option<usize>) -> Option<Refusal> {
        let mut refused = None;
        for effect in self.engine.handle(input, Time::EPOCH) {
            match effect {
                Effect::Work(job) => {
                    refused = self.run(Input::JobDone(job.owner, JobResult::Busy), None)
                }
                Effect::Send { conn, style, message, .. } => {
                    let player = &mut self.players[conn.0 as usize];
                    match &message {
                        Message::Error(refusal) => refused = Some(refusal.clone()),
                        Message::Table { update: TableUpdate::Prompt(prompt), .. } => {
                            self.prompt = Some(prompt.clone())
                        }
                        Message::Table { update: TableUpdate::PromptClosed, .. } => {
                            self.prompt = None;
                            player.is_asked = false;
                        }
                        _ => {}
                    }
                    let is_reply = matches!(message, Message::Ok(_) | Message::Error(_));
                    if player.process.is_some() && !(is_reply && unasked == Some(conn.0 as usize)) {
                        player.codec.show(&message, style, &mut player.unsent);
                    }
                }
                _ => {}
            }
        }
        if self.engine.has_changes() {
            refused = self.commit(unasked).or(refused);
        }
        refused
    }

    /// Stands in for a store that has nothing in it, and keeps only the finished game.
    fn commit(&mut self, unasked: Option<usize>) -> Option<Refusal> {
        for change in self.engine.take_batch(Time::EPOCH).changes {
            if let Change::Finished(finished) = change {
                self.finished.get_or_insert(finished);
            }
        }
        self.run(Input::Committed(Box::default()), unasked)
    }

    async fn finish(self, number: u64, kept: &mut [Option<Process>]) -> io::Result<Outcome> {
        let mut finished = self
            .finished
            .ok_or_else(|| io::Error::other(format!("game {} did not finish", number + 1)))?;
        let mut results = Vec::new();
        for (mut player, seat) in self.players.into_iter().zip(&mut finished.record.seats) {
            seat.bot = player.process.is_none();
            kept[player.result.entrant] = player.finish(self.arena).await;
            results.push(player.result);
        }
        let log =
            finished.rest_of_log.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
        Ok(Outcome {
            number,
            logged: Logged { game: Archived { record: finished.record, ended_at: 0 }, log },
            results,
        })
    }
}

impl Player<'_> {
    pub fn process(&mut self) -> &mut Process {
        self.process.as_mut().expect("only programs are heard")
    }

    /// Returns its process, if that plays on. After a forfeit it may be out of step, and so does not.
    async fn finish(&mut self, arena: &Arena) -> Option<Process> {
        let mut process = self.process.take()?;
        if !process.has_spoken {
            self.result.foul = self.result.foul.take().map(|foul| Foul::Mute(Box::new(foul)));
        }
        self.result.had_left =
            process.is_silent_since_last_game && matches!(self.result.foul, Some(Foul::Exited(_)));
        let grace = if self.result.foul.is_some() { LAST_WORDS } else { arena.grace };
        let is_reading = process.send(&self.unsent, Instant::now() + grace).await.is_ok();
        (process.has_played, process.is_silent_since_last_game) = (true, true);
        if arena.is_persistent && is_reading && self.result.foul.is_none() {
            return Some(process);
        }
        if self.result.foul.is_some() {
            process.stop(grace).await;
        } else {
            process.stop_gently(grace).await;
        }
        None
    }

    pub async fn flush(&mut self, deadline: Instant) -> Result<&mut Process, Foul> {
        let unsent = std::mem::take(&mut self.unsent);
        self.process().send(&unsent, deadline).await?;
        Ok(self.process())
    }
}

pub fn conn(seat: usize) -> ConnId {
    ConnId(seat as u64)
}
