//! A tournament with all that its node keeps beside it.

use super::board;
use super::tournament::Tournament;
use crate::engine::alarms::Alarm;
use crate::engine::message::{Change, TABLE_VERSION, TableRow, TournamentRow};
use crate::engine::time::TableClock;
use crate::limits;

pub struct Slot {
    pub tournament: Tournament,
    pub alarm: Alarm,
    /// Of its state, when that was last stored.
    pub state_bytes: usize,
}

impl Slot {
    pub fn new(tournament: Tournament) -> Self {
        Slot { tournament, alarm: Alarm::default(), state_bytes: limits::TABLE_ROW_BYTES }
    }

    /// It is written even with `--memory`, since lookups read it from the store.
    pub fn write(&mut self, changes: &mut Vec<Change>) {
        let (id, record) = (self.tournament.id(), &self.tournament.record);
        let (number, version) = (record.number, TABLE_VERSION);
        let mut row = TournamentRow {
            number,
            listing: Some(board::listing(record)),
            version,
            last_state: None,
        };
        if !self.tournament.is_finished() {
            let state = serde_json::to_string(&self.tournament).expect("a tournament has no map");
            self.state_bytes = state.len();
            changes.push(Change::Table(TableRow {
                id,
                number: None,
                version,
                state,
                clock: TableClock::default(),
            }));
        } else {
            changes.push(Change::TableClosed(id));
            match record.rounds.is_empty() {
                true => row.listing = None,
                false => row.last_state = Some(serde_json::json!({ "record": record }).to_string()),
            }
        }
        changes.push(Change::Tournament(Box::new(row)));
    }
}
