//! Messages as JSON objects, one to a line.

mod about;
mod shapes;
mod tournaments;

use std::collections::BTreeMap;

use super::narration;
use crate::command::GameWords;
use crate::engine::{
    LeaveReason, Listing, Message, Mode, Notice, Occasion, OnlinePlayer, Page, Prompt, Replay,
    Reply, Style, TableUpdate, TableView, TournamentUpdate, ViewUpdate, WhyUnrated,
};
use crate::games::{GameKind, Seat, Value, table_options};
use crate::text::{Lang, ObjectWriter};
use shapes::{
    KeyFields, ListingFields, Object, OkFields, OnlineFields, Paging, PlayedFields, RoomFields,
    SeatFields, StepFields,
};

pub const PROTOCOL: u32 = 1;

pub fn write(message: &Message, style: Style, narrated: bool, out: &mut Vec<u8>) {
    let Some(mut object) = begin(message, out) else { return };
    let has_text = match message {
        Message::Error(_)
        | Message::Ok(Reply::Help { .. } | Reply::Rules(..) | Reply::Menu | Reply::Hint(_)) => true,
        // The `text` of these is what was said.
        Message::Chat(_) | Message::Announcement(_) => false,
        Message::Table { update: TableUpdate::View(_), .. } => false,
        _ => narrated,
    };
    add_for_drawing(message, style, &mut object);
    if has_text {
        let style = Style { lang: style.lang.or(Some(Lang::En)), color: Some(false), ..style };
        object.field("text", narration::narrate(message, style).trim());
    }
    object.finish();
}

/// What only a client with `views=on` is sent, as it is long and in the reader's language.
fn add_for_drawing(message: &Message, style: Style, object: &mut ObjectWriter) {
    let Style { mode: Mode::Json { views: true, .. }, lang, .. } = style else { return };
    let lang = lang.unwrap_or(Lang::En);
    match message {
        &Message::Ok(Reply::Rules(game, variant)) => {
            object.field("about", &about::game(game, variant, lang))
        }
        Message::Ok(Reply::Replay(replay)) => object.field("steps", &steps(replay, lang)),
        Message::Table { table_view, update: TableUpdate::Prompt(prompt) } => object
            .field("labels", &BTreeMap::from_iter(narration::labels(prompt, table_view, lang))),
        _ => {}
    }
}

fn steps(replay: &Replay, lang: Lang) -> Option<Vec<StepFields<'_>>> {
    let mut rest = &replay.logged.log[..];
    let steps = replay.positions.as_ref()?.iter().map(|position| {
        let entries = rest.split_off(..position.entries).unwrap_or_default();
        StepFields {
            position,
            told: narration::retell_entries(entries, &replay.logged.game.record, lang),
        }
    });
    Some(steps.collect())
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
            writer.field("legal", &["continue"]);
            writer.field("view", &prompt.seat_view.view());
        } else {
            prompt.seat_view.write_prompt(&mut writer);
        }
    }
    Some(writer)
}

/// `text` is answered in JSON, as every line is, and then in the mode that it asks for.
pub fn switches_to_text(message: &Message) -> bool {
    matches!(message, Message::Ok(Reply::Text))
}

/// A game's events, and the rest of a prompt, are written apart.
fn object(message: &Message) -> Option<Object<'_>> {
    Some(match message {
        Message::Ok(reply) => Object::Ok(ok(reply)),
        Message::Error(refusal) => Object::Error { code: refusal.code() },
        Message::Table { table_view, update } => match update {
            TableUpdate::Info => Object::Room(room(table_view)),
            TableUpdate::Notice(notice) => Object::Event(notice),
            &TableUpdate::Prompt(Prompt { id, seat, seconds, .. }) => {
                Object::Prompt { id, seat, seconds }
            }
            TableUpdate::Over(outcome) => Object::Over(outcome),
            &TableUpdate::View(ViewUpdate { ref seat_view, deciding, seconds, prompt }) => {
                Object::View { view: seat_view.view(), deciding, seconds, prompt }
            }
            TableUpdate::Event(_) | TableUpdate::Position(_) | TableUpdate::PromptClosed => {
                return None;
            }
        },
        &Message::Left { number, reason: LeaveReason::Finished } => {
            Object::Left { room: number, reason: LeaveReason::Closed }
        }
        &Message::Left { number, reason } => Object::Left { room: number, reason },
        Message::Chat(chat) => Object::Chat {
            from: &chat.from,
            to: chat.to.as_ref(),
            scope: chat.scope,
            text: &chat.text,
        },
        Message::Invitation { from, listing } => {
            Object::Invitation { from, room: listing.number, game: listing.game }
        }
        Message::Tournament(bulletin) => match &bulletin.update {
            TournamentUpdate::Board(board, occasion) => {
                Object::Tournament(tournaments::board(board, *occasion))
            }
            TournamentUpdate::Notice(number, notice) => {
                Object::TournamentEvent { notice, tournament: *number }
            }
        },
        Message::Announcement(text) => Object::Announcement { text },
        Message::RatedEnough => Object::Event(&Notice::Unrated { reason: WhyUnrated::DailyLimit }),
        Message::Rated(rating) => Object::Rated(rating),
        &Message::Goodbye(reason) => Object::Bye { reason },
        Message::Tip(_) => return None,
    })
}

fn ok(reply: &Reply) -> OkFields<'_> {
    match reply {
        Reply::Json { name, token } => OkFields::Json { protocol: PROTOCOL, name, token },
        Reply::Named(name) | Reply::Invited(name) | Reply::Ignoring { name, .. } => {
            OkFields::Named { name }
        }
        Reply::Hint(advice) => OkFields::Hint { spelled: advice.play.to_string() },
        Reply::Fingerprint(commitment) => OkFields::Fingerprint { commitment },
        &Reply::EnteredTournament(tournament) | &Reply::Withdrawn(tournament) => {
            OkFields::Tournament { tournament }
        }
        Reply::Tournaments(page) => OkFields::Tournaments {
            tournaments: page.rows.iter().map(tournaments::listing).collect(),
            paging: paging(page),
        },
        Reply::Standings { board, .. } => {
            OkFields::Standings(tournaments::board(board, Occasion::Arrival))
        }
        Reply::Bracket(listing, page) => OkFields::Bracket {
            tournament: listing.number,
            games: &page.rows,
            paging: paging(page),
        },
        &Reply::Language(lang) => OkFields::Language { lang },
        Reply::Pong => OkFields::Pong { pong: true },
        Reply::Menu => OkFields::Menu { games: GameKind::all() },
        Reply::Tables(list) => OkFields::Rooms {
            rooms: list.rows.iter().map(|it| listing(it)).collect(),
            paging: paging(list),
        },
        Reply::Who(list) | Reply::Bots(list) => OkFields::Who {
            players: list
                .rows
                .iter()
                .map(|OnlinePlayer { name, table, is_program }| OnlineFields {
                    name,
                    room: *table,
                    bot: *is_program,
                })
                .collect(),
            paging: paging(list),
        },
        Reply::Entered(table_view) => {
            OkFields::Entered { room: table_view.info.listing.number, seat: table_view.you.first() }
        }
        Reply::Look { table_view, seat_view, spectators, .. } => OkFields::Look {
            room: room(table_view),
            spectators: *spectators,
            view: seat_view.as_ref().map(|seat_view| seat_view.view()),
        },
        Reply::Panel { seat_view, .. } => OkFields::Panel { view: seat_view.view() },
        Reply::Resumed { name, table, token } => {
            OkFields::Resumed { name, room: *table, token: token.as_ref() }
        }
        Reply::Registered { name, token }
        | Reply::PasswordChanged { name, token }
        | Reply::LoggedOut { name, token, .. } => OkFields::Identity { name, token },
        Reply::Keys { keys, own } => OkFields::Keys {
            keys: keys
                .iter()
                .map(|key| KeyFields { fingerprint: key.to_string(), current: Some(*key) == *own })
                .collect(),
        },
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
        | Reply::Color(_)
        | Reply::Bell(_)
        | Reply::Charset(_)
        | Reply::Telnet
        | Reply::Help { .. }
        | Reply::Rules(..)
        | Reply::Told(_)
        | Reply::Leaders(_)
        | Reply::Staying
        | Reply::Cancelled => OkFields::None {},
    }
}

fn listing(listing: &Listing) -> ListingFields<'_> {
    let &Listing {
        number,
        game,
        state,
        ref host,
        seated,
        capacity,
        locked,
        quick,
        games_played,
        ..
    } = listing;
    ListingFields {
        room: number,
        game,
        state,
        host: host.as_ref(),
        seated,
        capacity,
        locked,
        quick,
        games_played,
        options: &listing.options,
    }
}

fn paging<T>(&Page { page, pages, total, .. }: &Page<T>) -> Paging {
    Paging { page, pages, total }
}

fn room(TableView { info, you }: &TableView) -> RoomFields<'_> {
    let listing = &info.listing;
    let seats = Seat::all().zip(&info.occupants).zip(&info.wins);
    let mut options = listing.game.effective(&listing.options);
    options.set(table_options::seats(listing.game), Value::Number(listing.capacity as u32));
    RoomFields {
        room: listing.number,
        game: listing.game,
        state: listing.state,
        host: listing.host.as_ref(),
        seats: seats
            .map(|((seat, occupant), &wins)| SeatFields {
                seat,
                name: &occupant.name,
                bot: occupant.bot,
                wins,
                away: info.away.contains(seat),
                auto: info.auto.contains(seat),
                level: occupant.level,
                character: occupant.character.or(info.choices[seat.index()]),
                salt: info.salts[seat.index()].as_deref(),
            })
            .collect(),
        you: *you,
        capacity: listing.capacity,
        locked: listing.locked,
        options: table_options::shown(listing.game)
            .into_iter()
            .map(|spec| (spec.name(), options.get(spec)))
            .collect(),
        rated: info.rated,
        commitment: &info.commitment,
        queue: &info.queue,
        tournament: listing.id.tournament(),
    }
}
