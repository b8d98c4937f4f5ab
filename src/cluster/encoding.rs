//! Letters as lines of JSON. Reports are most of them, so what they repeat is left out: an update
//! is written once for all its readers on a node, and a table's seats only when they have changed.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::engine::{
    Asker, Bulletin, Chat, Letter, PlayerId, PlayerReport, Refusal, Report, Reports, TableAnswer,
    TableId, TableInfo, TableUpdate, TableView, TournamentUpdate,
};
use crate::games::Seats;
use crate::limits;

/// One end of a stream of reports. Both ends remember the same tables.
#[derive(Default)]
pub struct ReportCodec {
    infos: FxHashMap<TableId, Rc<TableInfo>>,
}

#[derive(Serialize, Deserialize)]
struct Packed(TableId, Option<(Asker, TableAnswer)>, Vec<Item>);

#[derive(Serialize, Deserialize)]
enum Item {
    /// For all the updates that follow.
    Info(Rc<TableInfo>),
    /// With its readers, and whose doing it was.
    Update(Vec<(PlayerId, Seats)>, Option<PlayerId>, TableUpdate),
    Chat(Vec<PlayerId>, Rc<Chat>),
    /// With its readers, and whether it is their last.
    Bulletin(Vec<PlayerId>, bool, TournamentUpdate),
    Other(Report),
    Forget,
    ForgetAll,
}

impl ReportCodec {
    /// If a game's code panics, only what a session waits for is sent.
    pub fn encode(&mut self, Reports { table, answer, reports }: Reports) -> Vec<u8> {
        let mut packed = Packed(table, answer, self.pack(table, reports));
        catch_unwind(AssertUnwindSafe(|| line(&packed))).unwrap_or_else(|_| {
            let Packed(_, answer, items) = &mut packed;
            answer.iter_mut().for_each(|(_, answer)| *answer = Err(Refusal::Fault));
            items.retain(|item| !matches!(item, Item::Update(..)));
            line(&packed)
        })
    }

    pub fn decode(&mut self, line: &[u8]) -> Option<Letter> {
        let Packed(table, answer, items) = parse(line)?;
        let mut reports = Vec::new();
        for item in items {
            match item {
                Item::Info(info) => drop(self.infos.insert(table, info)),
                Item::Update(readers, doer, update) => {
                    let Some(info) = self.infos.get(&table) else { continue };
                    reports.extend(readers.into_iter().map(|(reader, you)| {
                        let (view, update) =
                            (TableView { info: info.clone(), you }, update.clone());
                        let report = match doer {
                            Some(doer) => PlayerReport::UpdateBy(doer, view, update),
                            None => PlayerReport::Update(view, update),
                        };
                        Report::Player(reader, report)
                    }));
                }
                Item::Chat(listeners, chat) => {
                    let report =
                        |listener| Report::Player(listener, PlayerReport::Chat(chat.clone()));
                    reports.extend(listeners.into_iter().map(report));
                }
                Item::Bulletin(readers, is_last, update) => {
                    reports.extend(readers.into_iter().map(|reader| {
                        let bulletin = Bulletin { reader, update: update.clone(), is_last };
                        Report::Player(reader, PlayerReport::Bulletin(bulletin))
                    }));
                }
                Item::Other(report) => reports.push(report),
                Item::Forget => drop(self.infos.remove(&table)),
                Item::ForgetAll => self.infos.clear(),
            }
        }
        Some(Letter::Reports(Reports { table, answer, reports }))
    }

    fn pack(&mut self, table: TableId, reports: Vec<Report>) -> Vec<Item> {
        let mut items = Vec::new();
        if self.infos.len() >= limits::TABLES_REMEMBERED_FOR_NODE {
            self.infos.clear();
            items.push(Item::ForgetAll);
        }
        let mut has_released = false;
        for report in reports {
            match report {
                Report::Player(reader, PlayerReport::Update(view, update)) => {
                    self.pack_update(reader, None, view, update, &mut items)
                }
                Report::Player(reader, PlayerReport::UpdateBy(doer, view, update)) => {
                    self.pack_update(reader, Some(doer), view, update, &mut items)
                }
                Report::Player(listener, PlayerReport::Chat(chat)) => match items.last_mut() {
                    Some(Item::Chat(listeners, last)) if Rc::ptr_eq(last, &chat) => {
                        listeners.push(listener)
                    }
                    _ => items.push(Item::Chat(vec![listener], chat)),
                },
                Report::Player(_, PlayerReport::Bulletin(bulletin)) => {
                    pack_bulletin(bulletin, &mut items)
                }
                other => {
                    has_released |= matches!(other, Report::Player(_, PlayerReport::Released(..)));
                    items.push(Item::Other(other));
                }
            }
        }
        if has_released && self.infos.remove(&table).is_some() {
            items.push(Item::Forget);
        }
        items
    }

    fn pack_update(
        &mut self,
        reader: PlayerId,
        doer: Option<PlayerId>,
        TableView { info, you }: TableView,
        update: TableUpdate,
        items: &mut Vec<Item>,
    ) {
        if self.infos.get(&info.listing.id).is_none_or(|known| !Rc::ptr_eq(known, &info)) {
            self.infos.insert(info.listing.id, info.clone());
            items.push(Item::Info(info));
        }
        match items.last_mut() {
            Some(Item::Update(readers, by, last)) if *by == doer && is_same(last, &update) => {
                readers.push((reader, you))
            }
            _ => items.push(Item::Update(vec![(reader, you)], doer, update)),
        }
    }
}

pub fn line(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("a letter has no map");
    line.push(b'\n');
    line
}

/// The parser's error is not logged, since it may quote a secret.
pub fn parse<T: serde::de::DeserializeOwned>(line: &[u8]) -> Option<T> {
    let parsed = catch_unwind(|| serde_json::from_slice(line).ok()).ok().flatten();
    if parsed.is_none() {
        tracing::error!(
            "a letter from another node cannot be read; is it a later version of tavern?"
        );
    }
    parsed
}

fn pack_bulletin(Bulletin { reader, update, is_last }: Bulletin, items: &mut Vec<Item>) {
    use TournamentUpdate::{Board, Notice};
    let is_same = |last: &TournamentUpdate| match (last, &update) {
        (Board(one, then), Board(other, now)) => Rc::ptr_eq(one, other) && then == now,
        (Notice(_, one), Notice(_, other)) => Rc::ptr_eq(one, other),
        _ => false,
    };
    match items.last_mut() {
        Some(Item::Bulletin(readers, was_last, last)) if *was_last == is_last && is_same(last) => {
            readers.push(reader)
        }
        _ => items.push(Item::Bulletin(vec![reader], is_last, update)),
    }
}

fn is_same(one: &TableUpdate, other: &TableUpdate) -> bool {
    match (one, other) {
        (TableUpdate::Info, TableUpdate::Info) => true,
        (TableUpdate::Notice(one), TableUpdate::Notice(other)) => Rc::ptr_eq(one, other),
        (TableUpdate::Event(one), TableUpdate::Event(other)) => Rc::ptr_eq(one, other),
        (TableUpdate::View(one), TableUpdate::View(other)) => {
            Rc::ptr_eq(&one.seat_view, &other.seat_view)
        }
        (TableUpdate::Over(one), TableUpdate::Over(other)) => Rc::ptr_eq(one, other),
        _ => false,
    }
}
