//! One table. It is reached only through a [`Request`], and answers only with [`Report`]s.

mod bots;
mod clock;
mod members;
mod news;
mod play;
mod restart;
mod result;
pub mod settings;

use std::rc::Rc;

use indexmap::IndexMap;
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::lines::Answer;
use super::{
    BotTaskId, Chat, Finished, Job, LeaveReason, Listing, Message, Mode, PlayerId, Reply,
    TableInfo, TableNumber, Time,
};
use crate::command::Level;
use crate::games::{Advice, AnyMove, BotTask, GameKind, Options, Secret};
use crate::text::untrusted::Name;
use play::Play;

pub enum Request {
    Open {
        person: Person,
        opening: Opening,
    },
    Enter {
        person: Person,
        options: Options,
        watching: bool,
    },
    Leave {
        confirmed: bool,
    },
    Dropped,
    /// The player is back, or reads in another mode: show them where things stand.
    Returned(Person),
    /// They have a new name, or an account.
    Rename(Person),
    Salt(String),
    AddBot(Level),
    Kick(String),
    Start,
    Move {
        prompt: Option<u64>,
        play: AnyMove,
    },
    Direct {
        prompt: Option<u64>,
        play: AnyMove,
    },
    Continue {
        prompt: Option<u64>,
    },
    Auto(bool),
    /// Asks for a hint, or hands over the one that was thought up for this prompt.
    Hint(Option<(u64, Advice)>),
    Resign,
    /// The whole table, or one of its game's panels.
    Look(Option<&'static str>),
    Say(Rc<Chat>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Opening {
    Wait,
    /// House bots fill the table, and it starts.
    WithBots(Level),
    AtOnce,
    /// Others may come for a short while; then house bots fill it, and it starts.
    Quick,
}

pub enum Report {
    Tell(PlayerId, Message),
    Released(PlayerId, LeaveReason),
    Listed(Rc<Listing>),
    Finished(Box<Finished>),
    /// The request has no reply until this is done.
    Deferred(Job),
    Thinking(BotTaskId, BotTask),
    Closed,
}

pub struct Context<'a> {
    pub now: Time,
    pub entropy: &'a mut dyn Rng,
    pub rates_games: bool,
    pub reports: Vec<Report>,
}

#[derive(Clone)]
pub struct Person {
    pub name: Name,
    pub mode: Mode,
    pub registered: bool,
}

/// Its fields, and theirs, are the stored format.
#[derive(Serialize, Deserialize)]
pub struct Table {
    number: TableNumber,
    game: GameKind,
    options: Options,
    chairs: Vec<Chair>,
    /// In the order that they sat down, so the first is the host.
    members: Vec<Member>,
    #[serde(skip)]
    spectators: IndexMap<PlayerId, Person>,
    phase: Phase,
    /// Of the running or next game.
    secret: Secret,
    games_played: u32,
    prompts_issued: u64,
    /// The public face of all the above, kept until any of it changes.
    #[serde(skip)]
    room: Option<Rc<TableInfo>>,
    #[serde(skip)]
    pub unsaved: bool,
}

#[derive(Serialize, Deserialize)]
struct Chair {
    name: Name,
    holder: Holder,
    wins: u32,
    /// The one that its player asked for.
    character: Option<usize>,
    /// For the running or next game.
    salt: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Holder {
    Person(PlayerId),
    Bot(Level),
    /// Its player left mid-game. The chair stays so that seats keep their numbers.
    Nobody,
}

#[derive(Serialize, Deserialize)]
struct Member {
    id: PlayerId,
    mode: Mode,
    registered: bool,
    /// Set while they have no connection.
    forfeits_at: Option<Time>,
    timeouts_in_a_row: u8,
    auto: bool,
    resigned: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Phase {
    Waiting {
        expires_at: Time,
        starts_at: Option<Time>,
        /// House bots take the free seats at the start.
        quick: bool,
    },
    Playing(Box<Play>),
    Closed,
}

impl Table {
    pub fn new(
        number: TableNumber,
        game: GameKind,
        options: Options,
        now: Time,
        entropy: &mut dyn Rng,
    ) -> Self {
        Table {
            number,
            game,
            options,
            chairs: Vec::new(),
            members: Vec::new(),
            spectators: IndexMap::new(),
            phase: Phase::waiting(now),
            secret: Secret::draw(entropy),
            games_played: 0,
            prompts_issued: 0,
            room: None,
            unsaved: true,
        }
    }

    pub fn handle(&mut self, id: PlayerId, request: Request, cx: &mut Context) -> Answer {
        let changes_table =
            !matches!(request, Request::Look(_) | Request::Say(_) | Request::Hint(_));
        let reply = match request {
            Request::Open { person, opening } => self.open(id, person, opening, cx),
            Request::Enter { person, options, watching } => {
                self.enter(id, person, &options, watching, cx)?
            }
            Request::Leave { confirmed: false } if self.is_in_game(id) => Reply::ConfirmLeave,
            Request::Leave { .. } => self.release(id, LeaveReason::Left, cx),
            Request::Dropped => self.dropped(id, cx),
            Request::Returned(person) => self.returned(id, person, cx),
            Request::Rename(person) => self.rename(id, person, cx),
            Request::Salt(salt) => self.salt(id, salt, cx)?,
            Request::AddBot(level) => self.add_bot(id, level, cx)?,
            Request::Kick(name) => self.kick(id, &name, cx)?,
            Request::Start => self.start_by(id, cx)?,
            Request::Move { prompt, play } => self.move_by(id, prompt, &play, cx)?,
            Request::Continue { prompt } => self.continue_by(id, prompt, cx)?,
            Request::Auto(on) => self.auto_by(id, on, cx)?,
            Request::Hint(advice) => self.hint(id, advice, cx)?,
            Request::Resign => self.resign(id, cx)?,
            Request::Direct { prompt, play } => self.direct(id, prompt, &play, cx)?,
            Request::Look(panel) => self.look(id, panel, cx.now),
            Request::Say(chat) => self.say(chat, cx),
        };
        self.unsaved |= changes_table;
        self.wake(cx);
        Ok(reply)
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.phase, Phase::Closed)
    }

    /// Runs none of the game's code, so that it works after that code has panicked.
    pub fn close(&mut self, reason: LeaveReason, cx: &mut Context) {
        let members = self.members.drain(..).map(|member| member.id);
        let everyone = members.chain(self.spectators.drain(..).map(|(id, _)| id));
        cx.reports.extend(everyone.map(|id| Report::Released(id, reason)));
        cx.reports.push(Report::Closed);
        self.phase = Phase::Closed;
    }
}

impl Holder {
    fn person(self) -> Option<PlayerId> {
        match self {
            Holder::Person(id) => Some(id),
            Holder::Bot(_) | Holder::Nobody => None,
        }
    }
}

impl Phase {
    fn waiting(now: Time) -> Phase {
        Phase::Waiting { expires_at: now + settings::WAITING_EXPIRY, starts_at: None, quick: false }
    }
}
