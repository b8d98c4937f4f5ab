//! When each table is next to be woken.

use std::collections::BTreeSet;

use super::slot::Slot;
use crate::engine::message::TableId;
use crate::engine::time::Time;

#[derive(Default)]
pub struct Alarms(BTreeSet<(Time, TableId)>);

impl Alarms {
    pub fn set(&mut self, id: TableId, slot: &mut Slot) {
        let deadline = slot.deadline();
        if deadline == slot.alarm {
            return;
        }
        if let Some(at) = slot.alarm {
            self.0.remove(&(at, id));
        }
        if let Some(at) = deadline {
            self.0.insert((at, id));
        }
        slot.alarm = deadline;
    }

    pub fn first(&self) -> Option<Time> {
        self.0.first().map(|&(at, _)| at)
    }

    pub fn pop_due(&mut self, now: Time) -> Option<TableId> {
        self.first().filter(|&at| at <= now)?;
        self.0.pop_first().map(|(_, table)| table)
    }
}
