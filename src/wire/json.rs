//! Messages as JSON objects, one to a line.

use std::collections::BTreeMap;
use std::rc::Rc;

use bytes::{BufMut, BytesMut};
use indexmap::IndexMap;
use serde::Serialize;

use super::narration;
use crate::command::GameWords;
use crate::engine::{
    Chat, Farewell, LeaveReason, Listing, Message, News, Outcome, Page, Presence, Ranked, Reply,
    RoomNumber, Scene, Score, State, Style, Token,
};
use crate::games::{Archived, Kind, Logged, Seat, Seats, Value};
use crate::text::Lang;
use crate::text::untrusted::Name;

pub const PROTOCOL: u32 = 1;

type Fields<'a> = &'a dyn erased_serde::Serialize;

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    object: Object<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Object<'a> {
    Ok(OkFields<'a>),
    Error { code: &'static str },
    Room(RoomFields<'a>),
    Left { room: RoomNumber, reason: LeaveReason },
    Event(Fields<'a>),
    Prompt { id: u64, seat: Seat, seconds: Option<u64>, legal: Fields<'a>, view: Fields<'a> },
    Over(&'a Outcome),
    Chat(&'a Chat),
    Announcement { text: &'a str },
    Bye { reason: Farewell },
}

#[derive(Serialize)]
#[serde(untagged)]
enum OkFields<'a> {
    None {},
    Pong {
        pong: bool,
    },
    Json {
        protocol: u32,
        name: &'a Name,
        token: &'a Token,
    },
    Named {
        name: &'a Name,
    },
    Menu {
        games: &'static [Kind],
    },
    Rooms {
        rooms: &'a [Rc<Listing>],
        #[serde(flatten)]
        paging: Paging,
    },
    Who {
        players: &'a [Presence],
        #[serde(flatten)]
        paging: Paging,
    },
    Entered {
        room: RoomNumber,
        seat: Option<Seat>,
    },
    Look {
        #[serde(flatten)]
        room: RoomFields<'a>,
        spectators: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        view: Option<Fields<'a>>,
    },
    Panel {
        view: Fields<'a>,
    },
    Resumed {
        name: &'a Name,
        room: Option<RoomNumber>,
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
        game: Kind,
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
struct Paging {
    page: usize,
    pages: usize,
    total: usize,
}

#[derive(Serialize)]
struct PlayedFields<'a> {
    #[serde(flatten)]
    game: &'a Archived,
    seat: Seat,
}

#[derive(Serialize)]
struct RoomFields<'a> {
    room: RoomNumber,
    game: Kind,
    state: State,
    host: Option<&'a Name>,
    seats: Vec<SeatFields<'a>>,
    you: Seats,
    capacity: usize,
    locked: bool,
    options: BTreeMap<&'static str, Option<&'a Value>>,
    rated: bool,
    commitment: &'a str,
}

#[derive(Serialize)]
struct SeatFields<'a> {
    seat: Seat,
    name: &'a Name,
    bot: bool,
    wins: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    salt: Option<&'a str>,
}

pub fn write(message: &Message, style: Style, narrated: bool, out: &mut BytesMut) {
    if let Some(line) = line(message, style, narrated) {
        serde_json::to_writer(out.writer(), &line).expect("every message is an object");
        out.put_u8(b'\n');
    }
}

/// The message under its package's name, as in `Tavern.Room {...}`.
pub fn gmcp(message: &Message, style: Style) -> Option<String> {
    let object = serde_json::to_value(line(message, style, false)?).ok()?;
    let (initial, rest) = object["type"].as_str()?.split_at(1);
    Some(format!("Tavern.{}{rest} {object}", initial.to_ascii_uppercase()))
}

fn line(message: &Message, style: Style, narrated: bool) -> Option<Line<'_>> {
    let object = object(message)?;
    let has_text = match message {
        Message::Error { .. }
        | Message::Ok(Reply::Help { .. } | Reply::Rules(_) | Reply::Menu | Reply::Hint(_)) => true,
        // Its `text` is what was said.
        Message::Chat(_) | Message::Announcement(_) => false,
        _ => narrated,
    };
    let style = Style { lang: style.lang.or(Some(Lang::En)), color: Some(false), ..style };
    let text = has_text.then(|| narration::narrate(message, style).trim().to_owned());
    Some(Line { object, text })
}

/// `text` is answered in JSON, as every line is, and then in the mode that it asks for.
pub fn switches_to_text(message: &Message) -> bool {
    matches!(message, Message::Ok(Reply::Text))
}

fn object(message: &Message) -> Option<Object<'_>> {
    Some(match message {
        Message::Ok(reply) => Object::Ok(ok(reply)),
        Message::Error { refusal, .. } => Object::Error { code: refusal.code() },
        Message::Table { scene, news } => match news {
            News::Room => Object::Room(room(scene)),
            News::Notice(notice) => Object::Event(notice),
            News::Event(event) => Object::Event(event.fields()),
            News::Prompt(prompt) => Object::Prompt {
                id: prompt.id,
                seat: prompt.seat,
                seconds: prompt.seconds,
                legal: if prompt.between_rounds { &["continue"] } else { prompt.sight.legal() },
                view: prompt.sight.view(),
            },
            News::Over(outcome) => Object::Over(outcome),
            News::Position(_) | News::PromptClosed => return None,
        },
        &Message::Left { room, reason } => Object::Left { room, reason },
        Message::Chat(chat) => Object::Chat(chat),
        Message::Announcement(text) => Object::Announcement { text },
        Message::Rated(rating) => Object::Event(rating),
        &Message::Goodbye(reason) => Object::Bye { reason },
        Message::Aside(_) => return None,
    })
}

fn ok(reply: &Reply) -> OkFields<'_> {
    match reply {
        Reply::Json { name, token } => OkFields::Json { protocol: PROTOCOL, name, token },
        Reply::Named(name) | Reply::Ignoring { name, .. } => OkFields::Named { name },
        Reply::Hint(advice) => OkFields::Hint { spelled: advice.play.to_string() },
        Reply::Pong => OkFields::Pong { pong: true },
        Reply::Menu => OkFields::Menu { games: Kind::all() },
        Reply::Rooms(list) => OkFields::Rooms { rooms: &list.rows, paging: paging(list) },
        Reply::Who(list) => OkFields::Who { players: &list.rows, paging: paging(list) },
        Reply::Entered(scene) => {
            OkFields::Entered { room: scene.room.listing.room, seat: scene.you.first() }
        }
        Reply::Look { scene, sight, spectators, .. } => OkFields::Look {
            room: room(scene),
            spectators: *spectators,
            view: sight.as_ref().map(|sight| sight.view()),
        },
        Reply::Panel { sight, .. } => OkFields::Panel { view: sight.view() },
        Reply::Resumed { name, room, token } => {
            OkFields::Resumed { name, room: *room, token: token.as_ref() }
        }
        Reply::Registered { name, token }
        | Reply::PasswordChanged { name, token }
        | Reply::LoggedOut { name, token, .. } => OkFields::Identity { name, token },
        Reply::Stats { name, registered, games } => OkFields::Stats {
            name,
            registered: *registered,
            games: games.iter().map(|&(game, score)| (game.name(), score)).collect(),
        },
        Reply::Top { game, page } => {
            OkFields::Top { game: *game, players: &page.rows, paging: paging(page) }
        }
        Reply::History(page) => OkFields::History {
            games: page
                .rows
                .iter()
                .map(|it| PlayedFields { game: &it.game, seat: it.seat })
                .collect(),
            paging: paging(page),
        },
        Reply::Replay(replay) => {
            OkFields::Replay { logged: &replay.logged, page: replay.page, pages: replay.pages }
        }
        _ => OkFields::None {},
    }
}

fn paging<T>(&Page { page, pages, total, .. }: &Page<T>) -> Paging {
    Paging { page, pages, total }
}

fn room(Scene { room, you }: &Scene) -> RoomFields<'_> {
    let listing = &room.listing;
    let seats = Seat::all().zip(&room.sitters).zip(&room.wins);
    RoomFields {
        room: listing.room,
        game: listing.game,
        state: listing.state,
        host: listing.host.as_ref(),
        seats: seats
            .map(|((seat, sitter), &wins)| SeatFields {
                seat,
                name: &sitter.name,
                bot: sitter.bot,
                wins,
                salt: room.salts[seat.index()].as_deref(),
            })
            .collect(),
        you: *you,
        capacity: listing.capacity,
        locked: listing.locked,
        options: room.options.iter().map(|(spec, value)| (spec.name(), value.as_ref())).collect(),
        rated: room.rated,
        commitment: &room.commitment,
    }
}
