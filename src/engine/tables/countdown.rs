//! When a waiting table starts by itself.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::timing::{HOLD, LEAVING};
use crate::engine::message::PlayerId;
use crate::engine::time::Time;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Countdown {
    /// The table is to start once nobody is away and nobody holds it.
    pub is_wanted: bool,
    ends_at: Option<Time>,
    /// Who holds it, and until when.
    holds: Vec<(PlayerId, Time)>,
    /// Who is asking for a place at another table, and until when that puts the start off.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    leaving: Vec<(PlayerId, Time)>,
}

impl Countdown {
    pub fn ends_at(&self) -> Option<Time> {
        Some(self.leaving.iter().fold(self.ends_at?, |at, &(_, until)| at.max(until)))
    }

    pub fn someone_leaving(&self, now: Time) -> Option<PlayerId> {
        self.leaving.iter().find(|&&(_, until)| until > now).map(|&(id, _)| id)
    }

    pub fn mark_leaving(&mut self, id: PlayerId, now: Time) {
        self.keep_leaving(|other| other != id);
        self.leaving.push((id, now + LEAVING));
    }

    pub fn keep_leaving(&mut self, is_kept: impl Fn(PlayerId) -> bool) {
        self.leaving.retain(|&(id, _)| is_kept(id));
    }

    pub fn is_held(&self) -> bool {
        !self.holds.is_empty()
    }

    /// Returns false if it was running already.
    pub fn run(&mut self, span: Duration, now: Time) -> bool {
        let is_new = self.ends_at.is_none();
        self.ends_at.get_or_insert(now + span);
        is_new
    }

    /// The next time that it runs, it runs in full.
    pub fn stop(&mut self) {
        self.ends_at = None;
    }

    pub fn hold(&mut self, id: PlayerId, now: Time) {
        self.keep_holds(|holder| holder != id);
        self.holds.push((id, now + HOLD));
    }

    pub fn keep_holds(&mut self, is_kept: impl Fn(PlayerId) -> bool) {
        self.holds.retain(|&(holder, _)| is_kept(holder));
    }

    pub fn next_hold_to_end(&self) -> Option<(Time, PlayerId)> {
        self.holds.first().map(|&(holder, at)| (at, holder))
    }

    pub fn postpone_holds(&mut self, by: Duration) {
        self.holds.iter_mut().for_each(|(_, at)| *at += by);
    }
}
