//! What players are shown, as pure functions of what has happened.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::scoring;
use crate::command::Format;
use crate::engine::message::{
    Board, BracketRow, EntrantStatus, Page, PlayerId, Progress, TableInPlay, TournamentListing,
    TournamentRecord, TournamentState,
};
use crate::limits;
use crate::text::untrusted::Name;

pub fn listing(record: &TournamentRecord) -> TournamentListing {
    let has_champion = record.state == TournamentState::Finished && !record.cancelled;

    let organiser = record.organiser.and_then(|id| record.entrant(id));
    TournamentListing {
        number: record.number,
        game: record.game,
        options: record.options.clone(),
        format: record.format,
        state: record.state,
        round: record.rounds.len(),
        games: (record.format == Format::Swiss).then_some(record.games),
        entrants: record.entrants.iter().filter(|it| it.status != EntrantStatus::Removed).count(),
        organiser: organiser.map(|entrant| (entrant.id, entrant.name.clone())),
        locked: record.locked,
        takes_entries: record.takes_entries(),
        cancelled: record.cancelled,
        champion: has_champion
            .then(|| scoring::champion(record))
            .flatten()
            .map(|standing| standing.name),
    }
}

pub fn board(record: &TournamentRecord) -> Board {
    Board {
        listing: listing(record),
        standings: scoring::standings(record),
        still_playing: still_playing(record).collect(),
        is_final: record.is_at_final(),
        standings_json: OnceCell::new(),
    }
}

pub fn still_playing(record: &TournamentRecord) -> impl Iterator<Item = TableInPlay> {
    let names = Names::of(record);
    record.open_fixtures().filter_map(move |fixture| match fixture.progress {
        Progress::Playing(_, room) => {
            Some(TableInPlay { room, players: names.get(&fixture.players) })
        }
        _ => None,
    })
}

pub fn bracket(record: &TournamentRecord, page: u32) -> Page<BracketRow> {
    let (names, mut rows) = (Names::of(record), Vec::new());
    for (number, round) in (1..).zip(&record.rounds) {
        let games = round.fixtures.iter().map(|it| (&it.players[..], Some(&it.progress)));
        let byes = round.byes.chunks(1).map(|player| (player, None));
        rows.extend(games.chain(byes).map(|(players, progress)| (number, players, progress)));
    }
    let (empty, wanted) = Page::locate(rows.len(), page, limits::PAGE_ROWS);
    let shown =
        rows.into_iter().take(wanted.end).skip(wanted.start).map(|(round, players, progress)| {
            let mut row = BracketRow {
                round,
                players: names.get(players),
                points: None,
                room: None,
                id: None,
            };
            match progress {
                None => row.points = Some(vec![scoring::points(0, 2)]),
                Some(Progress::Playing(_, room)) => row.room = Some(*room),
                Some(Progress::Decided(id)) => {
                    let places = 0..players.len();
                    row.points =
                        Some(places.map(|place| scoring::points(place, players.len())).collect());
                    row.id.clone_from(id);
                }
                Some(Progress::ToBeSeated | Progress::Opening(_)) => {}
            }
            row
        });
    Page { rows: shown.collect(), ..empty }
}

struct Names<'a>(FxHashMap<PlayerId, &'a Name>);

impl<'a> Names<'a> {
    fn of(record: &'a TournamentRecord) -> Self {
        Names(record.entrants.iter().map(|entrant| (entrant.id, &entrant.name)).collect())
    }

    fn get(&self, players: &[PlayerId]) -> Vec<Name> {
        players.iter().filter_map(|id| self.0.get(id)).map(|&name| name.clone()).collect()
    }
}
