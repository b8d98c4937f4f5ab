//! Holds the tables, passes them requests, and keeps a fault in one from reaching the rest.

use std::collections::{BTreeSet, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::lines::Answer;
use super::saving::Unsaved;
use super::table::{Context, Table};
use super::{LeaveReason, Policy, Refusal, TableNumber, Time};

pub struct Tables {
    /// Each with the deadline under which it stands in `alarms`.
    tables: HashMap<TableNumber, (Box<Table>, Option<Time>)>,
    alarms: BTreeSet<(Time, TableNumber)>,
    pub unsaved: Unsaved<TableNumber>,
}

impl Tables {
    pub fn new(policy: Policy) -> Self {
        Tables { tables: HashMap::new(), alarms: BTreeSet::new(), unsaved: Unsaved::new(policy) }
    }

    pub fn insert(&mut self, room: TableNumber, table: Table) {
        self.tables.insert(room, (Box::new(table), None));
    }

    pub fn get_mut(&mut self, room: TableNumber) -> Option<&mut Table> {
        self.tables.get_mut(&room).map(|(table, _)| table.as_mut())
    }

    pub fn deadline(&self) -> Option<Time> {
        self.alarms.first().map(|&(at, _)| at)
    }

    pub fn due(&self, now: Time) -> Vec<TableNumber> {
        self.alarms.iter().take_while(|&&(at, _)| at <= now).map(|&(_, room)| room).collect()
    }

    pub fn call(
        &mut self,
        room: TableNumber,
        context: &mut Context,
        run: impl FnOnce(&mut Table, &mut Context) -> Answer,
    ) -> Answer {
        let (table, alarm) = self.tables.get_mut(&room).ok_or(Refusal::NoSuchRoom)?;
        let answer = catch_unwind(AssertUnwindSafe(|| run(table, context))).unwrap_or_else(|_| {
            tracing::error!(room, "a fault ended this table");
            table.close(LeaveReason::Fault, context);
            Err(Refusal::Fault)
        });
        if let Some(at) = std::mem::replace(alarm, table.deadline()) {
            self.alarms.remove(&(at, room));
        }
        self.alarms.extend(alarm.map(|at| (at, room)));
        if std::mem::take(&mut table.unsaved) {
            self.unsaved.insert(room);
        }
        if table.is_closed() {
            self.tables.remove(&room);
        }
        answer
    }
}
