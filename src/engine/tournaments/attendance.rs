//! Which of a tournament's entrants are connected, and where. Their sessions tell it again after a restart.

use rustc_hash::FxHashMap;

use crate::engine::context::Context;
use crate::engine::homes::Homes;
use crate::engine::message::{Attendee, Home, Person, PlayerId};
use crate::engine::time::Time;

#[derive(Default)]
pub struct Attendance {
    pub homes: Homes,
    connected: FxHashMap<PlayerId, Attendee>,
    dropped_at: FxHashMap<PlayerId, Time>,
    /// Those who have not been heard from count as away since then.
    began_at: Time,
}

impl Attendance {
    pub fn new(now: Time) -> Self {
        Attendance { began_at: now, ..Attendance::default() }
    }

    pub fn note(&mut self, id: PlayerId, attendee: Attendee) {
        self.dropped_at.remove(&id);
        self.connected.insert(id, attendee);
    }

    pub fn note_drop(&mut self, id: PlayerId, now: Time) {
        if self.connected.remove(&id).is_some() {
            self.dropped_at.insert(id, now);
        }
    }

    pub fn forget(&mut self, id: PlayerId) {
        self.connected.remove(&id);
        self.dropped_at.remove(&id);
    }

    pub fn person(&self, id: PlayerId) -> Option<&Person> {
        self.connected.get(&id).map(|attendee| &attendee.person)
    }

    pub fn is_deserted(&self) -> bool {
        self.connected.is_empty()
    }

    /// Whether they can be seated.
    pub fn is_free(&self, id: PlayerId) -> bool {
        self.connected.get(&id).is_some_and(|attendee| attendee.is_free)
    }

    /// `None` while they are connected.
    pub fn away_since(&self, id: PlayerId) -> Option<Time> {
        let since = self.dropped_at.get(&id).copied().unwrap_or(self.began_at);
        self.person(id).is_none().then_some(since)
    }

    pub fn is_out_of_reach(&self, id: PlayerId, cx: &Context) -> bool {
        self.homes.node_of(id, cx).is_some_and(|node| cx.nodes.out_of_reach_since(node).is_some())
    }

    /// What a table needs to seat them.
    pub fn for_seating(&self, id: PlayerId, cx: &Context) -> Option<(PlayerId, Person, Home)> {
        Some((id, self.person(id)?.clone(), self.homes.of(id, cx)?))
    }
}
