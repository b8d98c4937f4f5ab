//! A finished game told again from its log, with what each seat alone was told.

use super::lobby::next_page;
use super::records::date;
use super::table::{forfeit, result, salt};
use crate::command::Verb;
use crate::engine::Replay;
use crate::games::{Archived, Audience, Entry, Occupant, Reader, Record, Seat, SeatRecord, Seats};
use crate::text::{Voice, tr};

pub fn replay(Replay { logged, page, pages, .. }: &Replay, voice: Voice) -> String {
    let (lang, record) = (voice.lang, &logged.game.record);
    let occupant = |seat: &SeatRecord| Occupant {
        name: seat.name.clone(),
        bot: seat.bot,
        level: None,
        character: seat.character,
    };
    let occupants: Vec<_> = record.seats.iter().map(occupant).collect();
    let reader = Reader {
        voice,
        occupants: &occupants,
        characters: record.game.about().characters,
        you: Seats::default(),
    };
    let mut lines = Vec::from_iter((*page == 1).then(|| heading(&logged.game, &reader)));
    lines.extend(logged.log.iter().filter_map(|entry| retell(entry, record, &reader)));
    let command = format!("{} {}", Verb::Replay.word(lang), record.id);
    lines.extend(match page < pages {
        true => next_page(*page, *pages, &command, lang),
        false => Some(ending(record, &reader)),
    });
    lines.join("\n")
}

fn heading(Archived { record, ended_at }: &Archived, reader: &Reader) -> String {
    let lang = reader.lang();
    let (id, title, date) =
        (&record.id, record.game.title(&record.options).get(lang), date(*ended_at));
    let players = lang.list(Seat::all().take(record.seats.len()).map(|seat| reader.name(seat)));
    tr!(
        lang,
        "Replay of {title} {id}, which ended {date}.\nPlayers: {players}",
        "{title}回放 {id}，结束于 {date}。\n玩家：{players}",
        "{title}回放 {id}，結束於 {date}。\n玩家：{players}",
    )
}

fn retell(entry: &Entry, record: &Record, reader: &Reader) -> Option<String> {
    let (to, event) = match entry {
        Entry::Event { to, event } => (*to, record.game.event(event)?),
        &Entry::Forfeit { seat, .. } => return Some(forfeit(seat, reader)),
        Entry::Move { .. } | Entry::NextRound => return None,
    };
    let told = (!event.is_redundant(to)).then(|| event.narrate(reader))?;
    let Audience::Only(seat) = to else { return Some(told) };
    let (name, told) = (&reader.occupants[seat.index()].name, told.trim_start());
    Some(tr!(
        reader.lang(),
        "  (to @{name}) {told}",
        "  （只给@{name}看）{told}",
        "  （只給@{name}看）{told}"
    ))
}

fn ending(record: &Record, reader: &Reader) -> String {
    let (lang, commitment, secret) = (reader.lang(), &record.commitment, record.secret.reveal());
    let cut = tr!(
        lang,
        "The rest was too long to keep.",
        "后面的内容太长，没有保存。",
        "後面的內容太長，沒有保存。"
    );
    let mut lines = Vec::from_iter((!record.whole).then_some(cut));
    lines.push(format!("\n{}", result(record.winner, reader)));
    lines.push(tr!(
        lang,
        "Fingerprint: {commitment}\nSecret:      {secret}",
        "开局前的指纹：{commitment}\n揭晓的密钥：  {secret}",
        "開局前的指紋：{commitment}\n揭曉的金鑰：  {secret}",
    ));
    lines.extend(
        record.seats.iter().filter_map(|seat| Some(salt(&seat.name, seat.salt.as_ref()?, lang))),
    );
    lines.join("\n")
}
