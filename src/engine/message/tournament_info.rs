//! What players are shown of a tournament.

use std::cell::OnceCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::ids::{PlayerId, TableNumber, TournamentNumber};
use super::tournament_record::{EntrantStatus, TournamentState};
use crate::command::Format;
use crate::games::{GameKind, Options};
use crate::text::untrusted::Name;

/// A row of `tournaments`. Its serde form is stored.
#[derive(Clone, Serialize, Deserialize)]
pub struct TournamentListing {
    pub number: TournamentNumber,
    pub game: GameKind,
    pub options: Options,
    pub format: Format,
    pub state: TournamentState,
    /// How many have begun.
    pub round: usize,
    /// A knock-out has as many as it needs.
    pub games: Option<u32>,
    pub entrants: usize,
    pub organiser: Option<(PlayerId, Name)>,
    pub locked: bool,
    pub takes_entries: bool,
    pub cancelled: bool,
    pub champion: Option<Name>,
}

/// Where a tournament stands.
#[derive(Serialize, Deserialize)]
pub struct Board {
    pub listing: TournamentListing,
    /// Best first.
    pub standings: Vec<Standing>,
    pub still_playing: Vec<TableInPlay>,
    /// The present round is the final of a knock-out.
    pub is_final: bool,
    /// The standings as JSON, which are long, and the same for every reader.
    #[serde(skip)]
    pub standings_json: OnceCell<Box<RawValue>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Standing {
    pub player: PlayerId,
    pub name: Name,
    pub is_program: bool,
    pub status: EntrantStatus,
    pub points: u32,
    pub opponents_points: u32,
    pub rounds: Vec<RoundScore>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RoundScore {
    Missed,
    Playing,
    Bye,
    Points(u32),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TableInPlay {
    pub room: TableNumber,
    pub players: Vec<Name>,
}

/// A row of `bracket`: a game, or with one player a bye.
#[derive(Clone, Serialize)]
pub struct BracketRow {
    pub round: usize,
    /// Best first, once there are points.
    pub players: Vec<Name>,
    pub points: Option<Vec<u32>>,
    /// While it is being played.
    pub room: Option<TableNumber>,
    /// For `replay`.
    pub id: Option<String>,
}

/// What a tournament tells one entrant.
#[derive(Clone, Serialize, Deserialize)]
pub struct Bulletin {
    pub reader: PlayerId,
    pub update: TournamentUpdate,
    /// They are no longer entered.
    pub is_last: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum TournamentUpdate {
    Board(Rc<Board>, Occasion),
    Notice(TournamentNumber, Rc<TournamentNotice>),
}

/// Why a board is sent.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Occasion {
    /// The reader has entered, or is back.
    Arrival,
    RoundBegins,
    /// With the seconds until the next.
    RoundEnds(u32),
    End,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum TournamentNotice {
    Entered {
        name: Name,
        entrants: usize,
    },
    Withdrew {
        name: Name,
        reason: WhyWithdrawn,
    },
    Organiser {
        name: Name,
    },
    /// To the one who is.
    KnockedOut {
        absent: bool,
    },
    /// A few of the round's tables, and how many there are.
    StillPlaying {
        tables: Vec<TableInPlay>,
        total: usize,
    },
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WhyWithdrawn {
    Left,
    Removed,
    Absent,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TournamentRefusal {
    NoSuchTournament,
    NoneIsOpen,
    NotEntered,
    AlreadyEntered(TournamentNumber),
    EntriesClosed(TournamentNumber),
    Full,
    Removed,
    Password {
        number: TournamentNumber,
        was_given: bool,
    },
    NotOrganiser(Name),
    NoSuchEntrant,
    AlreadyRunning,
    TooFewPresent(TournamentNumber),
    TooMany,
    /// It cannot be done at a tournament's table.
    NotAtItsTable,
}

impl Board {
    /// With their rank.
    pub fn standing_of(&self, player: PlayerId) -> Option<(usize, &Standing)> {
        (1..).zip(&self.standings).find(|(_, standing)| standing.player == player)
    }
}

impl TournamentRefusal {
    pub fn code(&self) -> &'static str {
        use TournamentRefusal::*;
        match self {
            NoSuchTournament | NoneIsOpen => "no_such_room",
            Full => "room_full",
            Password { .. } => "wrong_password",
            NotOrganiser(_) => "not_host",
            NoSuchEntrant => "bad_argument",
            TooMany => "server_full",
            NotEntered | AlreadyEntered(_) | EntriesClosed(_) | Removed | AlreadyRunning
            | TooFewPresent(_) | NotAtItsTable => "not_allowed",
        }
    }
}
