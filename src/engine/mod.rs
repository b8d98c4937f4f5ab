//! Players, the lobby, tables and clocks.
//!
//! The engine is synchronous and does no I/O: it takes an [`Input`] and the time, and yields
//! [`Effect`]s and its next deadline.

mod chat;
mod commands;
mod lines;
mod lobby;
mod message;
mod players;
mod presence;
mod questions;
mod refusal;
mod seating;
mod table;
mod tables;
mod time;

use rand::Rng;

pub use lines::is_understood;
pub use message::*;
pub use players::{PlayerId, Token};
pub use refusal::Refusal;
pub use table::settings as table_settings;
pub use time::Time;

use crate::command::Setting;
use crate::games::Kind;
use crate::limits::Limits;
use crate::text::Lang;
use lobby::Lobby;
use players::Players;
use tables::Tables;

pub enum Input {
    Connected(ConnId, Mode),
    Line(ConnId, String),
    /// Joins the room if it is of this game, or opens it if it is free; `None` opens any.
    Seek {
        conn: ConnId,
        game: Kind,
        room: Option<RoomNumber>,
        settings: Vec<Setting>,
    },
    /// A line arrived that could not be read.
    Garbled(ConnId, Refusal),
    /// The peer will send no more, but may still read.
    HalfClosed(ConnId),
    Disconnected(ConnId),
    /// The deadline has come.
    Tick,
}

/// Where the engine's randomness comes from. The sources are separate so that repeatable deals
/// neither depend on who has connected nor make tokens guessable.
pub struct Entropy {
    pub tables: Box<dyn Rng>,
    pub tokens: Box<dyn Rng>,
}

pub struct Engine {
    now: Time,
    limits: Limits,
    entropy: Entropy,
    players: Players,
    lobby: Lobby,
    tables: Tables,
    effects: Vec<Effect>,
    /// Bare clients whose game has just ended.
    finished: Vec<PlayerId>,
    moves_accepted: u64,
}

impl Engine {
    pub fn new(limits: Limits, entropy: Entropy) -> Self {
        Engine {
            now: Time::EPOCH,
            limits,
            entropy,
            players: Players::default(),
            lobby: Lobby::default(),
            tables: Tables::default(),
            effects: Vec::new(),
            finished: Vec::new(),
            moves_accepted: 0,
        }
    }

    pub fn handle(&mut self, input: Input, now: Time) -> Vec<Effect> {
        self.now = now;
        match input {
            Input::Connected(conn, mode) => self.connect(conn, mode),
            Input::Seek { conn, game, room, settings } => {
                self.answer(conn, |engine, id| Some(engine.seek(id, game, room, &settings)));
            }
            Input::Line(conn, line) => self.answer(conn, |engine, id| engine.line(id, &line)),
            Input::Garbled(conn, refusal) => self.answer(conn, |_, _| Some(Err(refusal))),
            Input::HalfClosed(conn) => self.disconnect(conn, Some(Farewell::EndOfInput)),
            Input::Disconnected(conn) => self.disconnect(conn, None),
            Input::Tick => {
                self.wake_tables();
                self.dismiss_idlers();
                self.players.forget_the_long_absent(now);
            }
        }
        while let Some(id) = self.finished.pop() {
            self.depart(id);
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
        if matches!(&message, Message::Table { news: News::Room, scene } if scene.room.listing.state == State::Playing)
        {
            // Only a game whose name is in neither language can begin before one is chosen.
            let reads_text = self.players[id].reads_text();
            self.guess_language(id, reads_text.then_some(Lang::Zh));
        }
        let player = &mut self.players[id];
        match &message {
            Message::Chat(chat) if player.ignored.contains(&chat.sender) => return,
            Message::Table { news: News::Prompt(prompt), .. } => {
                player.open_prompt = Some(prompt.sight.clone());
            }
            Message::Table { news: News::PromptClosed, .. } | Message::Left { .. } => {
                player.open_prompt = None;
            }
            _ => {}
        }
        if let Some(link) = player.link {
            if link.mode == Mode::Bare && message.ends_a_game() {
                self.finished.push(id);
            }
            self.effects.push(Effect::Send { conn: link.conn, style: player.style(link), message });
        } else if message.ends_a_game() {
            player.missed.push(message);
        }
    }
}
