//! Messages as JSON objects, one to a line.

use std::collections::BTreeMap;
use std::rc::Rc;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::value::RawValue;

use super::narration;
use crate::command::GameWords;
use crate::engine::{
    Chat, CloseReason, LeaveReason, Listing, Message, NewRating, Notice, Outcome, Page, Presence,
    Prompt, Ranked, Reply, Score, State, Style, TableNumber, TableUpdate, TableView, Token,
};
use crate::games::{Archived, GameKind, Logged, Seat, Seats, Value};
use crate::text::untrusted::Name;
use crate::text::{Lang, ObjectWriter};

pub const PROTOCOL: u32 = 1;

type Fields = Box<RawValue>;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Object<'a> {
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
    Chat(&'a Chat),
    Announcement {
        text: &'a str,
    },
    Bye {
        reason: CloseReason,
    },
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
        games: &'static [GameKind],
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
    room: TableNumber,
    game: GameKind,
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

pub fn write(message: &Message, style: Style, narrated: bool, out: &mut Vec<u8>) {
    let Some(mut object) = begin(message, out) else { return };
    let has_text = match message {
        Message::Error { .. }
        | Message::Ok(Reply::Help { .. } | Reply::Rules(_) | Reply::Menu | Reply::Hint(_)) => true,
        // The `text` of these is what was said.
        Message::Chat(_) | Message::Announcement(_) => false,
        _ => narrated,
    };
    if has_text {
        let style = Style { lang: style.lang.or(Some(Lang::En)), color: Some(false), ..style };
        object.field("text", narration::narrate(message, style).trim());
    }
    object.finish();
}

/// The message under its package's name, as in `Tavern.Room {...}`.
pub fn gmcp(message: &Message, style: Style) -> Option<Vec<u8>> {
    let package = match message {
        Message::Table { update: TableUpdate::Event(_), .. } => "Event",
        _ => object(message)?.package(),
    };
    let mut line = format!("Tavern.{package} ").into_bytes();
    write(message, style, false, &mut line);
    line.pop();
    Some(line)
}

/// `None` for a message that programs are not sent.
fn begin<'a>(message: &Message, out: &'a mut Vec<u8>) -> Option<ObjectWriter<'a>> {
    if let Message::Table { update: TableUpdate::Event(event), .. } = message {
        let mut writer = ObjectWriter::new(out);
        writer.raw_field("type", r#""event""#);
        writer.merge(event.fields());
        return Some(writer);
    }
    let mut writer = ObjectWriter::extending(&object(message)?, out);
    if let Message::Table { update: TableUpdate::Prompt(prompt), .. } = message {
        if prompt.between_rounds {
            writer.words("legal", &["continue"]);
            writer.field("view", &prompt.seat_view.view());
        } else {
            prompt.seat_view.write_prompt(&mut writer);
        }
    }
    Some(writer)
}

impl Object<'_> {
    fn package(&self) -> &'static str {
        match self {
            Object::Ok(_) => "Ok",
            Object::Error { .. } => "Error",
            Object::Room(_) => "Room",
            Object::Left { .. } => "Left",
            Object::Event(_) | Object::Rated(_) => "Event",
            Object::Prompt { .. } => "Prompt",
            Object::Over(_) => "Over",
            Object::Chat(_) => "Chat",
            Object::Announcement { .. } => "Announcement",
            Object::Bye { .. } => "Bye",
        }
    }
}

/// `text` is answered in JSON, as every line is, and then in the mode that it asks for.
pub fn switches_to_text(message: &Message) -> bool {
    matches!(message, Message::Ok(Reply::Text))
}

/// A game's events, and the rest of a prompt, are written apart.
fn object(message: &Message) -> Option<Object<'_>> {
    Some(match message {
        Message::Ok(reply) => Object::Ok(ok(reply)),
        Message::Error { refusal, .. } => Object::Error { code: refusal.code() },
        Message::Table { table_view, update } => match update {
            TableUpdate::Room => Object::Room(room(table_view)),
            TableUpdate::Notice(notice) => Object::Event(notice),
            &TableUpdate::Prompt(Prompt { id, seat, seconds, .. }) => {
                Object::Prompt { id, seat, seconds }
            }
            TableUpdate::Over(outcome) => Object::Over(outcome),
            TableUpdate::Event(_) | TableUpdate::Position(_) | TableUpdate::PromptClosed => {
                return None;
            }
        },
        &Message::Left { room, reason } => Object::Left { room, reason },
        Message::Chat(chat) => Object::Chat(chat),
        Message::Announcement(text) => Object::Announcement { text },
        Message::Rated(rating) => Object::Rated(rating),
        &Message::Goodbye(reason) => Object::Bye { reason },
        Message::Tip(_) => return None,
    })
}

fn ok(reply: &Reply) -> OkFields<'_> {
    match reply {
        Reply::Json { name, token } => OkFields::Json { protocol: PROTOCOL, name, token },
        Reply::Named(name) | Reply::Ignoring { name, .. } => OkFields::Named { name },
        Reply::Hint(advice) => OkFields::Hint { spelled: advice.play.to_string() },
        Reply::Pong => OkFields::Pong { pong: true },
        Reply::Menu => OkFields::Menu { games: GameKind::all() },
        Reply::Rooms(list) => OkFields::Rooms { rooms: &list.rows, paging: paging(list) },
        Reply::Who(list) => OkFields::Who { players: &list.rows, paging: paging(list) },
        Reply::Entered(table_view) => {
            OkFields::Entered { room: table_view.room.listing.room, seat: table_view.you.first() }
        }
        Reply::Look { table_view, seat_view, spectators, .. } => OkFields::Look {
            room: room(table_view),
            spectators: *spectators,
            view: seat_view.as_ref().map(|seat_view| seat_view.view()),
        },
        Reply::Panel { seat_view, .. } => OkFields::Panel { view: seat_view.view() },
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
        Reply::Done
        | Reply::Text
        | Reply::Language
        | Reply::Color(_)
        | Reply::Charset(_)
        | Reply::Telnet
        | Reply::Help { .. }
        | Reply::Rules(_)
        | Reply::Told(_)
        | Reply::ConfirmLeave
        | Reply::Staying
        | Reply::Cancelled => OkFields::None {},
    }
}

fn paging<T>(&Page { page, pages, total, .. }: &Page<T>) -> Paging {
    Paging { page, pages, total }
}

fn room(TableView { room, you }: &TableView) -> RoomFields<'_> {
    let listing = &room.listing;
    let seats = Seat::all().zip(&room.occupants).zip(&room.wins);
    RoomFields {
        room: listing.room,
        game: listing.game,
        state: listing.state,
        host: listing.host.as_ref(),
        seats: seats
            .map(|((seat, occupant), &wins)| SeatFields {
                seat,
                name: &occupant.name,
                bot: occupant.bot,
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
