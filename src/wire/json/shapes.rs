//! The objects of JSON mode. Their names and fields are promised to programs.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::value::RawValue;

use super::tournaments::{BoardFields, TournamentFields};
use crate::command::Level;
use crate::engine::{
    BracketRow, CloseReason, LeaveReason, NewRating, Notice, Outcome, Ranked, Scope, Score, State,
    TableNumber, Token, TournamentNotice, TournamentNumber,
};
use crate::games::{Archived, GameKind, Logged, Options, Position, Seat, Seats, Value};
use crate::text::Lang;
use crate::text::untrusted::Name;

type Fields = Box<RawValue>;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Object<'a> {
    Ok(OkFields<'a>),
    Error {
        code: &'static str,
    },
    Room(RoomFields<'a>),
    Left {
        room: TableNumber,
        reason: LeaveReason,
    },
    Event(&'a Notice),
    #[serde(rename = "event")]
    Rated(&'a NewRating),
    Prompt {
        id: u64,
        seat: Seat,
        seconds: Option<u64>,
    },
    Over(&'a Outcome),
    View {
        view: Fields,
        deciding: Option<Seat>,
        seconds: Option<u64>,
        prompt: Option<u64>,
    },
    Tournament(BoardFields<'a>),
    #[serde(rename = "event")]
    TournamentEvent {
        #[serde(flatten)]
        notice: &'a TournamentNotice,
        tournament: TournamentNumber,
    },
    Chat {
        from: &'a Name,
        #[serde(skip_serializing_if = "Option::is_none")]
        to: Option<&'a Name>,
        scope: Scope,
        text: &'a str,
    },
    Invitation {
        from: &'a Name,
        room: TableNumber,
        game: GameKind,
    },
    Announcement {
        text: &'a str,
    },
    Bye {
        reason: CloseReason,
    },
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum OkFields<'a> {
    None {},
    Language {
        lang: Lang,
    },
    Pong {
        pong: bool,
    },
    Keys {
        keys: Vec<KeyFields>,
    },
    Tournament {
        tournament: TournamentNumber,
    },
    Tournaments {
        tournaments: Vec<TournamentFields<'a>>,
        #[serde(flatten)]
        paging: Paging,
    },
    Standings(BoardFields<'a>),
    Bracket {
        tournament: TournamentNumber,
        games: &'a [BracketRow],
        #[serde(flatten)]
        paging: Paging,
    },
    Json {
        protocol: u32,
        name: &'a Name,
        token: &'a Token,
    },
    Fingerprint {
        commitment: &'a str,
    },
    Named {
        name: &'a Name,
    },
    Menu {
        games: &'static [GameKind],
    },
    Rooms {
        rooms: Vec<ListingFields<'a>>,
        #[serde(flatten)]
        paging: Paging,
    },
    Who {
        players: Vec<OnlineFields<'a>>,
        #[serde(flatten)]
        paging: Paging,
    },
    Entered {
        room: TableNumber,
        seat: Option<Seat>,
    },
    Look {
        #[serde(flatten)]
        room: RoomFields<'a>,
        spectators: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        view: Option<Fields>,
    },
    Panel {
        view: Fields,
    },
    Resumed {
        name: &'a Name,
        room: Option<TableNumber>,
        #[serde(skip_serializing_if = "Option::is_none")]
        token: Option<&'a Token>,
    },
    Identity {
        name: &'a Name,
        token: &'a Token,
    },
    Hint {
        #[serde(rename = "move")]
        spelled: String,
    },
    Stats {
        name: &'a Name,
        registered: bool,
        games: IndexMap<&'static str, Score>,
    },
    Top {
        game: GameKind,
        players: &'a [Ranked],
        #[serde(flatten)]
        paging: Paging,
    },
    History {
        games: Vec<PlayedFields<'a>>,
        #[serde(flatten)]
        paging: Paging,
    },
    Replay {
        #[serde(flatten)]
        logged: &'a Logged,
        page: usize,
        pages: usize,
    },
}

#[derive(Serialize)]
pub struct StepFields<'a> {
    #[serde(flatten)]
    pub position: &'a Position,
    pub told: Vec<String>,
}

#[derive(Serialize)]
pub struct Paging {
    pub page: usize,
    pub pages: usize,
    pub total: usize,
}

#[derive(Serialize)]
pub struct ListingFields<'a> {
    pub room: TableNumber,
    pub game: GameKind,
    pub state: State,
    pub host: Option<&'a Name>,
    pub seated: usize,
    pub capacity: usize,
    pub locked: bool,
    pub quick: bool,
    pub games_played: u32,
    pub options: &'a Options,
}

#[derive(Serialize)]
pub struct OnlineFields<'a> {
    pub name: &'a Name,
    pub room: Option<TableNumber>,
    pub bot: bool,
}

#[derive(Serialize)]
pub struct PlayedFields<'a> {
    #[serde(flatten)]
    pub game: &'a Archived,
    pub seat: Seat,
}

#[derive(Serialize)]
pub struct RoomFields<'a> {
    pub room: TableNumber,
    pub game: GameKind,
    pub state: State,
    pub host: Option<&'a Name>,
    pub seats: Vec<SeatFields<'a>>,
    pub you: Seats,
    pub capacity: usize,
    pub locked: bool,
    pub options: BTreeMap<&'static str, Option<Value>>,
    pub rated: bool,
    pub commitment: &'a str,
    pub queue: &'a [Name],
    pub tournament: Option<TournamentNumber>,
}

#[derive(Serialize)]
pub struct SeatFields<'a> {
    pub seat: Seat,
    pub name: &'a Name,
    pub bot: bool,
    pub wins: u32,
    pub away: bool,
    pub auto: bool,
    pub level: Option<Level>,
    pub character: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub salt: Option<&'a str>,
}

impl Object<'_> {
    /// Its name in GMCP.
    pub fn package(&self) -> &'static str {
        match self {
            Object::Ok(_) => "Ok",
            Object::Error { .. } => "Error",
            Object::Room(_) => "Room",
            Object::Left { .. } => "Left",
            Object::Event(_) | Object::Rated(_) | Object::TournamentEvent { .. } => "Event",
            Object::Prompt { .. } => "Prompt",
            Object::Over(_) => "Over",
            Object::View { .. } => "View",
            Object::Tournament(_) => "Tournament",
            Object::Chat { .. } => "Chat",
            Object::Invitation { .. } => "Invitation",
            Object::Announcement { .. } => "Announcement",
            Object::Bye { .. } => "Bye",
        }
    }
}

#[derive(Serialize)]
pub struct KeyFields {
    pub fingerprint: String,
    pub current: bool,
}
