//! A table's spectators, and those among them who wait for a seat.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::engine::message::{Person, PlayerId};
use crate::engine::time::Time;
use crate::text::untrusted::Name;

/// Only the queue is in the table's state. A crowd would make every move's row large, so each
/// spectator is stored as a membership, and is absent after a restart.
#[derive(Default, Serialize, Deserialize)]
pub struct Gallery {
    #[serde(skip)]
    present: IndexMap<PlayerId, Person>,
    /// Those who have dropped, with when their place is lost. They count for nothing meanwhile.
    #[serde(skip)]
    absent: IndexMap<PlayerId, Time>,
    queue: Vec<Queued>,
}

#[derive(Serialize, Deserialize)]
pub struct Queued {
    pub id: PlayerId,
    pub name: Name,
    /// The one that they asked for.
    pub character: Option<usize>,
}

impl Gallery {
    pub fn has_no_queue(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn present(&self) -> impl ExactSizeIterator<Item = (PlayerId, &Person)> {
        self.present.iter().map(|(&id, person)| (id, person))
    }

    /// All who are present, beginning with this one if they are among them.
    pub fn present_from(&self, first: PlayerId) -> impl Iterator<Item = PlayerId> {
        let at = self.present.get_index_of(&first).unwrap_or(0);
        self.present[at..].keys().chain(self.present[..at].keys()).copied()
    }

    pub fn absent(&self) -> impl Iterator<Item = PlayerId> {
        self.absent.keys().copied()
    }

    pub fn person(&self, id: PlayerId) -> Option<&Person> {
        self.present.get(&id)
    }

    pub fn contains(&self, id: PlayerId) -> bool {
        self.present.contains_key(&id) || self.absent.contains_key(&id)
    }

    pub fn queue(&self) -> &[Queued] {
        &self.queue
    }

    /// From 1.
    pub fn place_in_queue(&self, id: PlayerId) -> Option<usize> {
        self.queue.iter().position(|queued| queued.id == id).map(|at| at + 1)
    }

    /// The absent one who is first to lose their place, and when.
    pub fn next_loss(&self) -> Option<(Time, PlayerId)> {
        self.absent.first().map(|(&id, &at)| (at, id))
    }

    /// Also for one who is back, or appears differently.
    pub fn admit(&mut self, id: PlayerId, person: Person) {
        self.absent.shift_remove(&id);
        if let Some(queued) = self.queue.iter_mut().find(|queued| queued.id == id) {
            queued.name = person.name.clone();
        }
        self.present.insert(id, person);
    }

    pub fn mark_absent(&mut self, id: PlayerId, until: Time) {
        self.present.swap_remove(&id);
        self.absent.shift_remove(&id);
        self.absent.insert_sorted_by(id, until, |_, earlier, _, later| earlier.cmp(later));
    }

    pub fn join_queue(&mut self, queued: Queued) {
        self.queue.push(queued);
    }

    pub fn head_queue(&mut self, queued: Queued) {
        self.queue.insert(0, queued);
    }

    /// The first in the queue who is present. They are still here until they are removed.
    pub fn next_for_a_seat(&self) -> Option<(&Queued, &Person)> {
        self.queue.iter().find_map(|queued| Some((queued, self.present.get(&queued.id)?)))
    }

    pub fn forget_characters(&mut self) {
        self.queue.iter_mut().for_each(|queued| queued.character = None);
    }

    pub fn remove(&mut self, id: PlayerId) {
        self.present.swap_remove(&id);
        self.absent.shift_remove(&id);
        self.queue.retain(|queued| queued.id != id);
    }
}
