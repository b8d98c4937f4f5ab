//! The names that guests are given.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use crate::text::untrusted::Name;

pub struct GuestNames {
    /// The number of the last.
    pub latest: u64,
    /// The nodes of a cluster count in steps, each from a start of its own, and so never meet.
    step: u64,
    /// Numbers that no guest may be given, with how many have chosen a name that looks like it.
    taken: BTreeMap<u64, u32>,
}

impl GuestNames {
    pub fn new(latest: u64, step: u64, taken: Vec<u64>) -> Self {
        let mut names = GuestNames { latest, step, taken: BTreeMap::new() };
        taken.into_iter().for_each(|number| *names.taken.entry(number).or_default() += 1);
        names
    }

    pub fn next(&mut self) -> Name {
        loop {
            self.latest += self.step;
            if self.taken.remove(&self.latest).is_none() {
                return Name::guest(self.latest);
            }
        }
    }

    /// Set if the name looks like one that a later guest would be given.
    pub fn future_number(&self, name: &Name) -> Option<u64> {
        name.guest_number().filter(|&number| number > self.latest)
    }

    pub fn take(&mut self, name: &Name) {
        if let Some(number) = self.future_number(name) {
            *self.taken.entry(number).or_default() += 1;
        }
    }

    pub fn release(&mut self, name: &Name) {
        if let Some(Entry::Occupied(mut holders)) =
            name.guest_number().map(|it| self.taken.entry(it))
        {
            *holders.get_mut() -= 1;
            if *holders.get() == 0 {
                holders.remove();
            }
        }
    }
}
