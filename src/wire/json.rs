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
use crate::text::Lang;
use crate::text::untrusted::Name;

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
    if let Message::Table { update: TableUpdate::Event(event), .. } = message {
        out.extend_from_slice(br#"{"type":"event","#);
        out.extend_from_slice(&event.fields().as_bytes()[1..]);
    } else if let Message::Table { update: TableUpdate::Prompt(prompt), .. } = message {
        write_prompt(prompt, out);
    } else if let Some(object) = object(message) {
        append(&object, out);
    } else {
        return;
    }
    let has_text = match message {
        Message::Error { .. }
        | Message::Ok(Reply::Help { .. } | Reply::Rules(_) | Reply::Menu | Reply::Hint(_)) => true,
        // Its `text` is what was said.
        Message::Chat(_) | Message::Announcement(_) => false,
        _ => narrated,
    };
    if has_text {
        let style = Style { lang: style.lang.or(Some(Lang::En)), color: Some(false), ..style };
        reopen(out);
        out.extend_from_slice(br#""text":"#);
        append(&narration::narrate(message, style).trim(), out);
        out.push(b'}');
    }
    out.push(b'\n');
}

/// The message under its package's name, as in `Tavern.Room {...}`.
pub fn gmcp(message: &Message, style: Style) -> Option<String> {
    let mut line = Vec::new();
    write(message, style, false, &mut line);
    let object = str::from_utf8(&line).ok()?.trim_end();
    let (initial, rest) = object.strip_prefix(r#"{"type":""#)?.split_once('"')?.0.split_at(1);
    Some(format!("Tavern.{}{rest} {object}", initial.to_ascii_uppercase()))
}

fn write_prompt(
    &Prompt { id, seat, seconds, between_rounds, ref seat_view }: &Prompt,
    out: &mut Vec<u8>,
) {
    append(&Object::Prompt { id, seat, seconds }, out);
    reopen(out);
    if between_rounds {
        out.extend_from_slice(
            format!(r#""legal":["continue"],"view":{}"#, seat_view.view()).as_bytes(),
        );
    } else {
        seat_view.write_prompt(out);
    }
    out.push(b'}');
}

/// Makes the object just written ready for another field.
fn reopen(out: &mut Vec<u8>) {
    out.pop();
    out.push(b',');
}

fn append(value: &impl Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(out, value).expect("every map in a message has text for keys");
}

/// `text` is answered in JSON, as every line is, and then in the mode that it asks for.
pub fn switches_to_text(message: &Message) -> bool {
    matches!(message, Message::Ok(Reply::Text))
}

/// A game's events and prompts are written apart.
fn object(message: &Message) -> Option<Object<'_>> {
    Some(match message {
        Message::Ok(reply) => Object::Ok(ok(reply)),
        Message::Error { refusal, .. } => Object::Error { code: refusal.code() },
        Message::Table { table_view, update } => match update {
            TableUpdate::Room => Object::Room(room(table_view)),
            TableUpdate::Notice(notice) => Object::Event(notice),

            TableUpdate::Over(outcome) => Object::Over(outcome),
            TableUpdate::Event(_)
            | TableUpdate::Prompt(_)
            | TableUpdate::Position(_)
            | TableUpdate::PromptClosed => {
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
        _ => OkFields::None {},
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
