//! Those who have had their rated games for the day, as far as this node has heard.
//!
//! The store has the last word. This copy only lets a table say at the start that a game will not count.

use std::collections::HashMap;
use std::time::Duration;

use super::message::RatedSet;
use super::time::Time;

#[derive(Default)]
pub struct SpentSets {
    until: HashMap<RatedSet, Time>,
    len_after_sweep: usize,
}

impl SpentSets {
    pub fn contains(&self, set: &RatedSet, now: Time) -> bool {
        self.until.get(set).is_some_and(|&until| now < until)
    }

    pub fn add(&mut self, sets: Vec<(RatedSet, Duration)>, now: Time) {
        self.until.extend(sets.into_iter().map(|(set, left)| (set, now + left)));
        if self.until.len() > 2 * self.len_after_sweep {
            self.until.retain(|_, &mut until| now < until);
            self.len_after_sweep = self.until.len();
        }
    }
}
