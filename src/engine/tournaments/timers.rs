//! When a tournament next acts by itself. None of it is stored, so each wait begins again after a restart.

use std::time::Duration;

use crate::engine::message::{Progress, TournamentRecord, TournamentState};
use crate::engine::time::Time;

/// How long an open tournament waits for another entrant or its start.
const OPEN_FOR: Duration = Duration::from_secs(3600);
/// How long it waits with nobody there, before its start and after.
const DESERTED_WHILE_OPEN: Duration = Duration::from_secs(600);
const DESERTED_WHILE_RUNNING: Duration = Duration::from_secs(3600);
/// When many may have been cut off at once, the first to be back waits so long for the rest: before
/// a round is seated, and before tables that nobody has come back to are given up.
const PATIENCE_FOR_SEATING: Duration = Duration::from_secs(30);
const PATIENCE_FOR_TABLES: Duration = Duration::from_secs(120);
const HURRY_GAP: Duration = Duration::from_secs(30);
/// How long the organiser may be away before another's `start` takes the role.
pub const ORGANISER_AWAY: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Alarm {
    Expire,
    /// The next round, or games of this one that are to be played again.
    Seat,
    Hurry,
}

#[derive(Default)]
pub struct Timers {
    pub last_entry_at: Time,
    pub seats_at: Time,
    pub hurried_at: Time,
    pub has_waited_alone: bool,
    deserted_since: Option<Time>,
    patient_since: Option<Time>,
}

impl Timers {
    pub fn new(now: Time) -> Self {
        Timers {
            last_entry_at: now,
            seats_at: now,
            hurried_at: now,
            has_waited_alone: false,
            deserted_since: Some(now),
            patient_since: None,
        }
    }

    pub fn follow_attendance(&mut self, is_deserted: bool, is_everyone_there: bool, now: Time) {
        if is_deserted {
            self.deserted_since.get_or_insert(now);
        } else if self.deserted_since.take().is_some() {
            self.be_patient(now);
        }
        if is_everyone_there {
            self.stop_waiting();
        }
    }

    pub fn be_patient(&mut self, now: Time) {
        self.patient_since = Some(now);
    }

    pub fn stop_waiting(&mut self) {
        self.patient_since = None;
    }

    pub fn next(&self, record: &TournamentRecord) -> Option<(Time, Alarm)> {
        let after_patience = |at: Time, span| self.patient_since.map_or(at, |it| at.max(it + span));
        let is_playing = record.open_fixtures().any(|fixture| fixture.table().is_some());
        let is_to_seat =
            !is_playing || record.open_fixtures().any(|it| it.progress == Progress::ToBeSeated);
        match (record.state, self.deserted_since) {
            (TournamentState::Finished, _) => None,
            (TournamentState::Open, deserted_since) => {
                let deserted = deserted_since.map(|since| since + DESERTED_WHILE_OPEN);
                Some((
                    deserted.into_iter().fold(self.last_entry_at + OPEN_FOR, Ord::min),
                    Alarm::Expire,
                ))
            }
            (TournamentState::Running, Some(since)) => {
                Some((since + DESERTED_WHILE_RUNNING, Alarm::Expire))
            }
            (TournamentState::Running, None) if is_to_seat => {
                Some((after_patience(self.seats_at, PATIENCE_FOR_SEATING), Alarm::Seat))
            }
            (TournamentState::Running, None) => Some((
                after_patience(self.hurried_at + HURRY_GAP, PATIENCE_FOR_TABLES),
                Alarm::Hurry,
            )),
        }
    }
}
