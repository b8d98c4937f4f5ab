//! Whose changes are not yet on the disk. It bounds a batch, and says who pays for its commit.

use std::collections::HashMap;

use super::message::Address;
use crate::limits;

/// Bytes are those of rows and logs, without what the store adds.
#[derive(Default)]
pub struct Unstored {
    next: Shares,
    committing: Shares,
}

#[derive(Default)]
struct Shares {
    by_address: HashMap<Address, usize>,
    total: usize,
}

impl Unstored {
    /// With no address, it counts only toward the total.
    pub fn add(&mut self, address: Option<Address>, bytes: usize) {
        self.next.total += bytes;
        if let Some(address) = address {
            *self.next.by_address.entry(address).or_default() += bytes;
        }
    }

    pub fn is_full(&self) -> bool {
        self.next.total >= limits::BATCH_BYTES
    }

    /// The batch that is being committed counts too, so one address's large commits never come
    /// two in a row.
    pub fn is_full_for(&self, address: Address) -> bool {
        let of = |shares: &Shares| shares.by_address.get(&address).copied().unwrap_or(0);
        of(&self.next) + of(&self.committing) >= limits::UNSTORED_BYTES_PER_ADDRESS
    }

    pub fn batch_taken(&mut self) {
        self.committing = std::mem::take(&mut self.next);
    }

    /// Divides what the commit wrote among those who had changes in it.
    pub fn batch_stored(
        &mut self,
        bytes_written: usize,
    ) -> impl Iterator<Item = (Address, usize)> + use<> {
        let Shares { by_address, total } = std::mem::take(&mut self.committing);
        let scale = bytes_written as f64 / total as f64;
        by_address.into_iter().map(move |(address, own)| (address, (own as f64 * scale) as usize))
    }
}
