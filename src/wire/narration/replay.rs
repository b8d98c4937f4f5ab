//! A finished game told again from its log, with what each seat alone was told.

use std::collections::BTreeMap;

use super::lists::next_page;
use super::records::date;
use super::table::{forfeit, result, salt};
use crate::command::Verb;
use crate::engine::Replay;
use crate::games::{
    Advice, Archived, Audience, Entry, Logged, Occupant, Reader, Record, Seat, SeatRecord, Seats,
};
use crate::text::{Lang, Voice, tr};

pub fn replay(Replay { logged, page, pages, .. }: &Replay, voice: Voice) -> String {
    let (lang, record) = (voice.lang, &logged.game.record);
    let occupants = occupants(record);
    let reader = spectator(record, &occupants, voice);
    let mut lines = Vec::from_iter((*page == 1).then(|| heading(&logged.game, &reader)));
    lines.extend(logged.log.iter().filter_map(|entry| retell(entry, record, &reader)));
    let command = format!("{} {}", Verb::Replay.word(lang), record.id);
    lines.extend(match page < pages {
        true => next_page(*page, *pages, &command, lang),
        false => Some(ending(record, &reader)),
    });
    lines.join("\n")
}

/// The whole game. `advice` is by the place in the log of the move that it stands beside.
pub fn retell_with_advice(logged: &Logged, advice: &BTreeMap<usize, Advice>, lang: Lang) -> String {
    let (record, occupants) = (&logged.game.record, occupants(&logged.game.record));
    let reader = spectator(record, &occupants, Voice { lang, color: false });
    let told =
        logged.log.iter().enumerate().filter_map(|(at, entry)| match (entry, advice.get(&at)) {
            (Entry::Move { spelled, .. }, Some(advice)) => Some(compare(spelled, advice, lang)),
            _ => retell(entry, record, &reader),
        });
    let lines =
        [heading(&logged.game, &reader)].into_iter().chain(told).chain([ending(record, &reader)]);
    lines.collect::<Vec<_>>().join("\n")
}

/// What everyone was told in them.
pub fn retell_entries(entries: &[Entry], record: &Record, lang: Lang) -> Vec<String> {
    let occupants = occupants(record);
    let reader = spectator(record, &occupants, Voice { lang, color: false });
    let is_public =
        |entry: &&Entry| !matches!(entry, Entry::Event { to, .. } if *to != Audience::Everyone);
    entries.iter().filter(is_public).filter_map(|entry| retell(entry, record, &reader)).collect()
}

fn compare(played: &str, advice: &Advice, lang: Lang) -> String {
    match advice.line.get(lang) {
        _ if advice.play.to_string() == played => tr!(
            lang,
            "  >> hard would also play {played}.",
            "  >> 高手也会走 {played}。",
            "  >> 高手也會走 {played}。"
        ),
        line => tr!(
            lang,
            "  >> Instead of {played}, hard would play {line}",
            "  >> 高手不走 {played}，而是 {line}",
            "  >> 高手不走 {played}，而是 {line}"
        ),
    }
}

fn occupants(record: &Record) -> Vec<Occupant> {
    let occupant = |seat: &SeatRecord| Occupant {
        name: seat.name.clone(),
        bot: seat.bot,
        level: None,
        character: seat.character,
    };
    record.seats.iter().map(occupant).collect()
}

fn spectator<'a>(record: &Record, occupants: &'a [Occupant], voice: Voice) -> Reader<'a> {
    Reader { voice, occupants, characters: record.game.about().characters, you: Seats::default() }
}

fn heading(Archived { record, ended_at }: &Archived, reader: &Reader) -> String {
    let lang = reader.lang();
    let (id, title, date) =
        (&record.id, record.game.title(&record.options).get(lang), date(*ended_at));
    let players = lang.list(Seat::all().take(record.seats.len()).map(|seat| reader.name(seat)));
    // The arena's games have no date.
    if *ended_at == 0 {
        return tr!(
            lang,
            "Replay of {title} {id}.\nPlayers: {players}",
            "{title}回放 {id}。\n玩家：{players}",
            "{title}回放 {id}。\n玩家：{players}"
        );
    }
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
