//! When each table or tournament is next to be woken.

use std::collections::BTreeSet;

use super::time::Time;

pub struct Alarms<K>(BTreeSet<(Time, K)>);

/// What each keeps of its own.
#[derive(Default)]
pub struct Alarm {
    /// The time under which it stands among the [`Alarms`].
    at: Option<Time>,
    awaits_turn: bool,
}

impl<K> Default for Alarms<K> {
    fn default() -> Self {
        Alarms(BTreeSet::new())
    }
}

impl<K: Copy + Ord> Alarms<K> {
    pub fn set(&mut self, key: K, deadline: Option<Time>, alarm: &mut Alarm) {
        if deadline == alarm.at {
            return;
        }
        if let Some(at) = std::mem::replace(&mut alarm.at, deadline) {
            self.0.remove(&(at, key));
        }
        self.0.extend(deadline.map(|at| (at, key)));
    }

    pub fn first(&self) -> Option<Time> {
        self.0.first().map(|&(at, _)| at)
    }

    /// The caller then calls [`Alarm::ring`].
    pub fn pop_due(&mut self, now: Time) -> Option<K> {
        self.first().filter(|&at| at <= now)?;
        self.0.pop_first().map(|(_, key)| key)
    }
}

impl Alarm {
    /// Returns whether a turn must be asked for, which it need not be twice.
    pub fn ring(&mut self) -> bool {
        self.at = None;
        !std::mem::replace(&mut self.awaits_turn, true)
    }

    pub fn take_turn(&mut self) {
        self.awaits_turn = false;
    }
}
