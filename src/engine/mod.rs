//! Players, the lobby, tables and clocks.
//!
//! The engine is synchronous and does no I/O: it takes an [`Input`] and the time, and yields
//! [`Effect`]s and its next deadline.

mod accounts;
mod chat;
mod commands;
mod jobs;
mod lines;
mod lobby;
mod message;
mod operator;
mod origin;
mod paging;
mod players;
mod presence;
mod profile;
mod questions;
mod ratings;
mod refusal;
mod saving;
mod seating;
mod table;
mod tables;
mod throttle;
mod time;

use std::collections::BTreeSet;

use rand::Rng;

pub use jobs::{BotTaskId, Job, JobResult, PasswordJob, Played, Query, Replay};
pub use message::*;
pub use operator::{AdminCommand, AdminResult};
pub use origin::{Address, Origin};
pub use paging::Page;
pub use players::PlayerId;
pub use profile::{PasswordHash, Token};
pub use ratings::{NewRating, Ranked, Score};
pub use refusal::Refusal;
pub use saving::{Batch, Change, Finished, Snapshot};
pub use seating::SeekRequest;
pub use table::settings as table_settings;
pub use time::Time;

use crate::games::{AnyMove, GameKind};
use crate::limits::Limits;
use crate::text::Lang;
use lobby::Lobby;
use players::{Link, Players};
use ratings::Ladders;
use tables::Tables;
use throttle::Throttle;

pub enum Input {
    Connected(ConnId, Mode, Origin),
    Line(ConnId, String),
    /// For a client that has no lobby commands.
    Seek(ConnId, SeekRequest),
    /// The job that this connection's last line began.
    Done(ConnId, JobResult),
    /// A line arrived that could not be read.
    Garbled(ConnId, Refusal),
    /// The peer will send no more, but may still read.
    HalfClosed(ConnId),
    Disconnected(ConnId),
    /// `None` if nothing was free to think.
    BotTask(BotTaskId, Option<AnyMove>),
    /// The deadline has come.
    Tick,
    ShutDown,
}

/// Where the engine's randomness comes from. The sources are separate so that repeatable deals
/// neither depend on who has connected nor make tokens guessable.
pub struct Entropy {
    pub tables: Box<dyn Rng>,
    pub tokens: Box<dyn Rng>,
}

#[derive(Clone, Copy, Default)]
pub struct Policy {
    /// Whether tables and players are stored, or only finished games.
    pub durable: bool,
    pub rates_games: bool,
    /// Passwords are taken only on encrypted connections.
    pub secure_login: bool,
}

pub struct Engine {
    now: Time,
    starts: u64,
    limits: Limits,
    policy: Policy,
    entropy: Entropy,
    players: Players,
    ladders: Ladders,
    throttle: Throttle,
    banned: BTreeSet<Address>,
    lobby: Lobby,
    tables: Tables,
    effects: Vec<Effect>,
    /// What the next batch holds, besides the tables and players that are unsaved.
    changes: Vec<Change>,
    /// Set by a line whose reply must wait for it.
    deferred: Option<Job>,
    /// Bare clients whose game has just ended.
    finished: Vec<PlayerId>,
    moves_accepted: u64,
}

impl Engine {
    pub fn new(limits: Limits, policy: Policy, entropy: Entropy) -> Self {
        Engine {
            now: Time::EPOCH,
            starts: 0,
            limits,
            policy,
            entropy,
            players: Players::new(policy),
            ladders: Ladders::default(),
            throttle: Throttle::default(),
            banned: BTreeSet::new(),
            lobby: Lobby::default(),
            tables: Tables::new(policy),
            effects: Vec::new(),
            changes: Vec::new(),
            deferred: None,
            finished: Vec::new(),
            moves_accepted: 0,
        }
    }

    pub fn handle(&mut self, input: Input, now: Time) -> Vec<Effect> {
        self.now = now;
        match input {
            Input::Connected(conn, mode, origin) => self.connect(Link { conn, mode, origin }),
            Input::Seek(conn, wanted) => {
                self.answer(conn, |engine, id| Some(engine.seek(id, wanted)))
            }
            Input::Line(conn, line) => self.answer(conn, |engine, id| engine.line(id, &line)),
            Input::Done(conn, done) => {
                self.answer(conn, |engine, id| Some(engine.conclude(id, done)))
            }
            Input::Garbled(conn, refusal) => self.answer(conn, |_, _| Some(Err(refusal))),
            Input::HalfClosed(conn) => self.disconnect(conn, Some(CloseReason::EndOfInput)),
            Input::Disconnected(conn) => self.disconnect(conn, None),
            Input::BotTask(ticket, choice) => {
                self.poke(ticket.room, |table, cx| table.finish_thought(ticket, choice, cx))
            }
            Input::ShutDown => self.shut_down(),
            Input::Tick => {
                self.wake_tables();
                self.dismiss_idlers();
                self.players.forget_the_long_absent(now);
            }
        }
        self.finish_input()
    }

    fn finish_input(&mut self) -> Vec<Effect> {
        while let Some(id) = self.finished.pop() {
            self.expel(id, CloseReason::Quit);
        }
        self.announce();
        std::mem::take(&mut self.effects)
    }

    /// When [`Input::Tick`] is next needed.
    pub fn deadline(&self) -> Option<Time> {
        [
            self.tables.deadline(),
            self.lobby.deadline(),
            self.players.deadline(),
            self.next_idler().map(|(at, _)| at),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    pub fn now(&self) -> Time {
        self.now
    }

    pub fn is_durable(&self) -> bool {
        self.policy.durable
    }

    pub fn table_count(&self) -> usize {
        self.lobby.table_count()
    }

    pub fn tables_of(&self, game: GameKind) -> usize {
        self.lobby.tables_of(game)
    }

    pub fn online(&self) -> usize {
        self.players.online()
    }

    pub fn mode(&self, conn: ConnId) -> Option<Mode> {
        Some(self.players[self.players.on(conn)?].link?.mode)
    }

    pub fn is_seated(&self, conn: ConnId) -> bool {
        self.players.on(conn).is_some_and(|id| self.players[id].spot.is_some())
    }

    /// Moves sent by players and accepted, since the start.
    pub fn moves_accepted(&self) -> u64 {
        self.moves_accepted
    }

    fn send(&mut self, id: PlayerId, message: Message) {
        if matches!(&message, Message::Table { update: TableUpdate::Room, table_view } if table_view.room.listing.state == State::Playing)
        {
            // Only a game whose name is in neither language can begin before one is chosen.
            let reads_text = self.players[id].reads_text();
            self.guess_language(id, reads_text.then_some(Lang::Zh));
        }
        let player = &mut self.players[id];
        match &message {
            Message::Chat(chat) if player.ignored.contains(&chat.sender) => return,
            Message::Table { update: TableUpdate::Prompt(prompt), .. } => {
                player.open_prompt = Some(prompt.seat_view.clone());
            }
            Message::Table { update: TableUpdate::PromptClosed, .. } | Message::Left { .. } => {
                player.open_prompt = None;
            }
            _ => {}
        }
        if let Some(link) = player.link {
            if link.mode == Mode::SingleGame && message.ends_a_game() {
                self.finished.push(id);
            }
            self.effects.push(Effect::Send { conn: link.conn, style: player.style(link), message });
        } else if message.ends_a_game() {
            player.missed.push(message);
        }
    }
}
