//! A table with all that its node keeps beside it.

use super::table::Table;
use crate::engine::alarms::Alarm;
use crate::engine::context::Context;
use crate::engine::homes::Homes;
use crate::engine::message::{Change, TABLE_VERSION, TableId, TableRow};
use crate::engine::time::{TableClock, Time};
use crate::limits;

pub struct Slot {
    pub table: Table,
    pub clock: TableClock,
    pub homes: Homes,
    pub alarm: Alarm,
    /// Of its state, when that was last stored.
    pub state_bytes: usize,
}

impl Slot {
    pub fn new(table: Table, clock: TableClock) -> Box<Self> {
        Box::new(Slot {
            table,
            clock,
            homes: Homes::default(),
            alarm: Alarm::default(),
            state_bytes: limits::TABLE_ROW_BYTES,
        })
    }

    pub fn deadline(&self) -> Option<Time> {
        self.clock.node_time(self.table.deadline()?)
    }

    /// Its clock stands while anyone who is seated is on a node that is out of reach. Returns whether that is a change.
    pub fn follow_reach(&mut self, cx: &Context) -> bool {
        let mut nodes = self.table.members().filter_map(|member| self.homes.node_of(member, cx));
        let must_stand = nodes.any(|node| cx.nodes.out_of_reach_since(node).is_some());
        self.clock.set_stopped(must_stand, cx.now)
    }

    pub fn log_bytes(&mut self) -> usize {
        self.table.log().map_or(0, |log| log.bytes())
    }

    /// It is seldom much longer than the last, so room is made for it at once.
    pub fn state(&self) -> serde_json::Result<String> {
        let mut state = Vec::with_capacity(self.state_bytes + self.state_bytes / 4);
        serde_json::to_writer(&mut state, &self.table)?;
        Ok(String::from_utf8(state).expect("JSON is UTF-8"))
    }

    pub fn write(&mut self, id: TableId, state: String, changes: &mut Vec<Change>) {
        self.state_bytes = state.len();
        let log = self.table.take_log();
        if !log.is_empty() {
            changes.push(Change::Logged(id, log));
        }
        let (number, clock) = (Some(self.table.number()), self.clock);
        changes.push(Change::Table(TableRow { id, number, version: TABLE_VERSION, state, clock }));
    }
}
