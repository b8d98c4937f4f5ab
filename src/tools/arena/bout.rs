//! One game of the arena. Every entrant is a connection to an engine of the game's own.

use std::io;
use std::net::Ipv4Addr;
use std::time::Duration;

use rand::rngs::ChaCha20Rng;
use rand::{Rng, SeedableRng};
use tokio::time::Instant;

use super::program::{Foul, Process, Program};
use super::{Arena, Brain};
use crate::command::{self, Command, Level, Setting, Verb};
use crate::engine::{
    Change, ClientInput, ConnId, Effect, Engine, Entropy, Finished, Input, JobResult, Message,
    Mode, Origin, Policy, Prompt, Refusal, Snapshot, TableUpdate, Time,
};
use crate::games::{Archived, BotRng, GameKind, Logged};
use crate::limits::Limits;
use crate::wire::{Codec, Dialect};

const NONSENSE: [&str; 3] = ["unknown_command", "bad_argument", "illegal_move"];

pub struct Outcome {
    pub number: u64,
    pub logged: Logged,
    /// By seat.
    pub results: Vec<SeatResult>,
}

#[derive(Default)]
pub struct SeatResult {
    /// Its place in the arena's list.
    pub entrant: usize,
    pub foul: Option<Foul>,
    pub moves: u32,
    pub thinking: Duration,
}

struct Bout<'a> {
    arena: &'a Arena,
    engine: Engine,
    players: Vec<Player<'a>>,
    prompt: Option<Prompt>,
    finished: Option<Box<Finished>>,
    rng: BotRng,
}

struct Player<'a> {
    brain: &'a Brain,
    process: Option<Process>,
    codec: Codec,
    unsent: Vec<u8>,
    is_asked: bool,
    result: SeatResult,
}

pub async fn play(arena: &Arena, number: u64) -> io::Result<Outcome> {
    let mut bout = Bout::new(arena, number)?;
    for seat in 0..bout.players.len() {
        bout.seat(seat).await;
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
    bout.finish(number).await
}

impl<'a> Bout<'a> {
    fn new(arena: &'a Arena, number: u64) -> io::Result<Self> {
        let mut seeds = ChaCha20Rng::seed_from_u64(arena.seed);
        seeds.set_stream(number);
        let mut source = || Box::new(ChaCha20Rng::from_rng(&mut seeds));
        let entropy = Entropy { tables: source(), tokens: source() };
        let player = |seat: usize| {
            let entrant = (seat + number as usize) % arena.entrants.len();
            let (brain, mut unsent) = (&arena.entrants[entrant].brain, Vec::new());
            let process =
                if let Brain::Outside(program) = brain { Some(program.start()?) } else { None };
            let codec = Codec::open(Dialect::Main, &mut unsent);
            Ok(Player {
                brain,
                process,
                codec,
                unsent,
                is_asked: false,
                result: SeatResult { entrant, ..SeatResult::default() },
            })
        };
        Ok(Bout {
            arena,
            engine: Engine::new(Limits::default(), Policy::default(), entropy, Snapshot::default())
                .map_err(io::Error::other)?,
            players: (0..arena.entrants.len()).map(player).collect::<io::Result<_>>()?,
            prompt: None,
            finished: None,
            rng: BotRng::from_rng(&mut seeds),
        })
    }

    /// Whatever table a program asks for, it gets this one.
    async fn seat(&mut self, seat: usize) {
        let origin = Origin { address: Ipv4Addr::LOCALHOST.into(), encrypted: true };
        self.run(Input::Connected(conn(seat), Mode::Json { narrated: false }, origin), None);
        let mut has_asked = false;
        match self.players[seat].brain {
            Brain::House(level) => {
                self.on_behalf(seat, Command::Name(format!("{}{}", level.words().0, seat + 1)))
            }
            Brain::Outside(program) => match self.hear_opening(seat, program).await {
                Ok(asked) => has_asked = asked,
                Err(foul) => self.players[seat].result.foul = Some(foul),
            },
        }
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
    }

    /// Answers its lines until it asks for a table, and returns whether it did.
    async fn hear_opening(&mut self, seat: usize, program: &Program) -> Result<bool, Foul> {
        let deadline = Instant::now() + self.arena.patience;
        for heard in 0.. {
            let process = self.players[seat].flush(deadline + self.arena.patience).await?;
            let Some(line) = program.opening_line(process, heard, deadline).await? else { break };
            if asks_for_table(&line) {
                return Ok(true);
            }
            self.relay(seat, line)?;
        }
        Ok(false)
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
            Some(code) => {
                Err(io::Error::other(format!("a house bot's {choice} was refused: {code}")))
            }
            None => Ok(()),
        }
    }

    /// Its lines are read only while it must move, so that a seed repeats the game.
    async fn outside_move(&mut self, seat: usize, program: &Program) -> Result<(), Foul> {
        if let Some(foul) = self.players[seat].result.foul.take() {
            return Err(foul);
        }
        let deadline = Instant::now() + self.arena.patience;
        self.players[seat].is_asked = true;
        while self.players[seat].is_asked {
            let line = self.players[seat].flush(deadline).await?.line(deadline).await?;
            if asks_for_table(&line) {
                program.forget_silence();
            }
            self.relay(seat, line)?;
        }
        Ok(())
    }

    fn relay(&mut self, seat: usize, line: String) -> Result<(), Foul> {
        let input = match command::parse::<GameKind>(&line).map(|parsed| parsed.verb) {
            Ok(Verb::Quit) => return Err(Foul::Exited("it sent quit".to_owned())),
            Ok(Verb::Hint | Verb::Auto) => ClientInput::Garbled(Refusal::Rated),
            _ => ClientInput::Line(line.clone()),
        };
        match self
            .run(Input::Client(conn(seat), input), None)
            .filter(|code| NONSENSE.contains(code))
        {
            Some(code) if !asks_for_table(&line) => {
                Err(Foul::Nonsense(line.chars().take(80).collect(), code))
            }
            _ => Ok(()),
        }
    }

    fn on_behalf(&mut self, seat: usize, command: Command<GameKind>) {
        self.run(Input::Client(conn(seat), ClientInput::Command(Box::new(command))), Some(seat));
    }

    /// Returns the code of a refusal. `unasked` is a seat that did not send this, and gets no reply.
    fn run(&mut self, input: Input, unasked: Option<usize>) -> Option<&'static str> {
        let mut refused = None;
        for effect in self.engine.handle(input, Time::EPOCH) {
            match effect {
                Effect::Work(job) => {
                    refused = self.run(Input::JobDone(job.owner, JobResult::Busy), None)
                }
                Effect::Send { conn, style, message, .. } => {
                    let player = &mut self.players[conn.0 as usize];
                    match &message {
                        Message::Error(refusal) => refused = Some(refusal.code()),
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
    fn commit(&mut self, unasked: Option<usize>) -> Option<&'static str> {
        for change in self.engine.take_batch(Time::EPOCH).changes {
            if let Change::Finished(finished) = change {
                self.finished.get_or_insert(finished);
            }
        }
        self.run(Input::Committed(Box::default()), unasked)
    }

    async fn finish(self, number: u64) -> io::Result<Outcome> {
        let mut finished = self
            .finished
            .ok_or_else(|| io::Error::other(format!("game {} did not finish", number + 1)))?;
        let mut results = Vec::new();
        for (player, seat) in self.players.into_iter().zip(&mut finished.record.seats) {
            seat.bot = player.process.is_none();
            if let Some(process) = player.process.filter(|_| player.result.foul.is_none()) {
                process.finish(&player.unsent).await;
            }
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
    async fn flush(&mut self, deadline: Instant) -> Result<&mut Process, Foul> {
        let process = self.process.as_mut().expect("only programs are written to");
        process.send(&std::mem::take(&mut self.unsent), deadline).await?;
        Ok(process)
    }
}

fn conn(seat: usize) -> ConnId {
    ConnId(seat as u64)
}

fn asks_for_table(line: &str) -> bool {
    let verb = command::parse::<GameKind>(line).map(|parsed| parsed.verb);
    matches!(verb, Ok(Verb::Play | Verb::Solo | Verb::Create | Verb::Join))
}
