//! Things that are kept for those who have gone, of which there can only be so many.

use std::collections::{BTreeMap, BTreeSet};

use super::message::Address;

/// Whoever has most gives one up, so one who fills the server loses their own and nobody else's.
/// The least key is the oldest.
pub struct Holdings<K>(BTreeMap<Address, BTreeSet<K>>);

impl<K> Default for Holdings<K> {
    fn default() -> Self {
        Holdings(BTreeMap::new())
    }
}

impl<K: Ord + Copy> Holdings<K> {
    pub fn insert(&mut self, holder: Address, key: K) {
        self.0.entry(holder).or_default().insert(key);
    }

    pub fn remove(&mut self, holder: Address, key: K) {
        if let Some(keys) = self.0.get_mut(&holder) {
            keys.remove(&key);
            if keys.is_empty() {
                self.0.remove(&holder);
            }
        }
    }

    pub fn has_any_of(&self, holder: Address) -> bool {
        self.0.contains_key(&holder)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn take_oldest_of(&mut self, holder: Address) -> Option<K> {
        let oldest = *self.0.get(&holder)?.first()?;
        self.remove(holder, oldest);
        Some(oldest)
    }

    /// Among holders of equally many, the one whose oldest is oldest.
    pub fn take_oldest_of_largest(&mut self) -> Option<K> {
        let (&holder, _) =
            self.0.iter().max_by_key(|(_, keys)| (keys.len(), std::cmp::Reverse(keys.first())))?;
        self.take_oldest_of(holder)
    }
}
