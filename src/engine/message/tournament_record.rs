//! All that has happened in a tournament. Its serde form is stored, and holds no secret.

use serde::{Deserialize, Serialize};

use super::ids::{PlayerId, TableId, TableNumber, TournamentNumber};
use crate::command::Format;
use crate::games::{GameKind, Options};
use crate::text::untrusted::Name;

#[derive(Clone, Serialize, Deserialize)]
pub struct TournamentRecord {
    pub number: TournamentNumber,
    pub game: GameKind,
    /// Of its tables.
    pub options: Options,
    pub format: Format,
    /// How many rounds it has, if it is Swiss.
    pub games: u32,
    pub locked: bool,
    pub state: TournamentState,
    pub cancelled: bool,
    pub organiser: Option<PlayerId>,
    /// In the order that they entered. One who goes is kept only if a round has counted them.
    pub entrants: Vec<Entrant>,
    pub rounds: Vec<Round>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TournamentState {
    Open,
    Running,
    Finished,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Entrant {
    pub id: PlayerId,
    pub name: Name,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_program: bool,
    pub status: EntrantStatus,
    /// Whether they are still told how it goes, as those who are knocked out may be.
    pub follows: bool,
    /// Drawn as they enter. It makes the first round, and breaks the last tie.
    pub lot: u32,
    /// How many rounds had begun when they entered. Those do not count as missed.
    pub entered_after: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EntrantStatus {
    In,
    /// Of a knock-out.
    Out,
    Withdrawn,
    Removed,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Round {
    pub fixtures: Vec<Fixture>,
    pub byes: Vec<PlayerId>,
    /// Of a knock-out, as it was paired.
    pub is_final: bool,
}

/// One game of a round.
#[derive(Clone, Serialize, Deserialize)]
pub struct Fixture {
    /// By seat, and once it is decided, best first.
    pub players: Vec<PlayerId>,
    pub progress: Progress,
    /// How many tables it has had.
    pub attempts: u8,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Progress {
    ToBeSeated,
    /// The table is waiting for its number.
    Opening(TableId),
    Playing(TableId, TableNumber),
    /// With the id of its game, unless lots were drawn.
    Decided(Option<String>),
}

impl TournamentRecord {
    pub fn entrant(&self, id: PlayerId) -> Option<&Entrant> {
        self.entrants.iter().find(|entrant| entrant.id == id)
    }

    pub fn entrant_mut(&mut self, id: PlayerId) -> Option<&mut Entrant> {
        self.entrants.iter_mut().find(|entrant| entrant.id == id)
    }

    pub fn followers(&self) -> impl Iterator<Item = PlayerId> {
        self.entrants.iter().filter(|entrant| entrant.follows).map(|entrant| entrant.id)
    }

    /// Those whom the next round may seat.
    pub fn contenders(&self) -> impl Iterator<Item = PlayerId> {
        self.entrants.iter().filter(|it| it.status == EntrantStatus::In).map(|it| it.id)
    }

    /// Those of the present round that are not decided.
    pub fn open_fixtures(&self) -> impl Iterator<Item = &Fixture> {
        let fixtures = self.rounds.last().into_iter().flat_map(|round| &round.fixtures);
        fixtures.filter(|fixture| !fixture.is_decided())
    }

    pub fn is_at_final(&self) -> bool {
        self.rounds.last().is_some_and(|round| round.is_final)
    }

    pub fn is_in_last_round(&self) -> bool {
        match self.format {
            Format::Swiss => self.rounds.len() >= self.games as usize,
            Format::Knockout => self.is_at_final(),
        }
    }

    /// A Swiss tournament takes latecomers until half its rounds have begun.
    pub fn takes_entries(&self) -> bool {
        match self.state {
            TournamentState::Open => true,
            TournamentState::Running => {
                self.format == Format::Swiss && 2 * self.rounds.len() < self.games as usize
            }
            TournamentState::Finished => false,
        }
    }
}

impl Round {
    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.fixtures.iter().flat_map(|fixture| &fixture.players).chain(&self.byes).copied()
    }
}

impl Fixture {
    pub fn is_decided(&self) -> bool {
        matches!(self.progress, Progress::Decided(_))
    }

    pub fn table(&self) -> Option<TableId> {
        match self.progress {
            Progress::Opening(table) | Progress::Playing(table, _) => Some(table),
            Progress::ToBeSeated | Progress::Decided(_) => None,
        }
    }
}
