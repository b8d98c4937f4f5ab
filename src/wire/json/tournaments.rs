//! The JSON of tournaments. Its names and fields are promised to programs.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::command::Format;
use crate::engine::{
    Board, EntrantStatus, Occasion, TableInPlay, TournamentListing, TournamentNumber,
    TournamentState,
};
use crate::games::{GameKind, Options};
use crate::text::untrusted::Name;

#[derive(Serialize)]
pub struct TournamentFields<'a> {
    tournament: TournamentNumber,
    game: GameKind,
    format: Format,
    state: TournamentState,
    round: usize,
    games: Option<u32>,
    entrants: usize,
    organiser: Option<&'a Name>,
    locked: bool,
    options: &'a Options,
    takes_entries: bool,
    cancelled: bool,
    champion: Option<&'a Name>,
}

#[derive(Serialize)]
pub struct BoardFields<'a> {
    #[serde(flatten)]
    tournament: TournamentFields<'a>,
    standings: &'a RawValue,
    playing: &'a [TableInPlay],
    /// Until the next round, as one ends.
    seconds: Option<u32>,
}

#[derive(Serialize)]
struct StandingFields<'a> {
    rank: usize,
    name: &'a Name,
    bot: bool,
    points: u32,
    opponents_points: u32,
    status: EntrantStatus,
}

pub fn listing(listing: &TournamentListing) -> TournamentFields<'_> {
    TournamentFields {
        tournament: listing.number,
        game: listing.game,
        format: listing.format,
        state: listing.state,
        round: listing.round,
        games: listing.games,
        entrants: listing.entrants,
        organiser: listing.organiser.as_ref().map(|(_, name)| name),
        locked: listing.locked,
        options: &listing.options,
        takes_entries: listing.takes_entries,
        cancelled: listing.cancelled,
        champion: listing.champion.as_ref(),
    }
}

pub fn board(board: &Board, occasion: Occasion) -> BoardFields<'_> {
    let standings = board.standings_json.get_or_init(|| {
        let rows = (1..).zip(&board.standings).map(|(rank, row)| StandingFields {
            rank,
            name: &row.name,
            bot: row.is_program,
            points: row.points,
            opponents_points: row.opponents_points,
            status: row.status,
        });
        to_raw_value(&rows.collect::<Vec<_>>()).expect("a standing has no map")
    });
    BoardFields {
        tournament: listing(&board.listing),
        standings,
        playing: &board.still_playing,
        seconds: if let Occasion::RoundEnds(seconds) = occasion { Some(seconds) } else { None },
    }
}
