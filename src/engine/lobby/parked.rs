//! Seeks, and tournaments' tables, that wait for a cluster's store.

use std::collections::VecDeque;

use crate::engine::message::{Batch, Change, NumberClaim, Seating, Seek, Seeker};
use crate::engine::time::Time;
use crate::limits;

#[derive(Default)]
pub struct Parked {
    /// For the next batch to ask about, and those of the batch that is being committed.
    pub waiting: VecDeque<Referral>,
    pub claiming: VecDeque<Referral>,
    pub unnumbered: VecDeque<Unnumbered>,
    pub numbering: VecDeque<Unnumbered>,
    /// Those whose tables wait to be adopted.
    pub orphaned: Vec<Referral>,
    /// They give back numbers that were claimed and not used.
    pub changes: Vec<Change>,
}

pub struct Referral {
    pub claim: NumberClaim,
    pub seeker: Seeker,
    pub seek: Seek,
    pub since: Time,
}

pub struct Unnumbered {
    pub claim: NumberClaim,
    pub seating: Box<Seating>,
}

impl Parked {
    pub fn has_changes(&self) -> bool {
        !self.waiting.is_empty() || !self.unnumbered.is_empty() || !self.changes.is_empty()
    }

    pub fn fill(&mut self, batch: &mut Batch) {
        batch.changes.append(&mut self.changes);
        let taken = self.waiting.len().min(limits::CLAIMS_AT_ONCE);
        self.claiming = self.waiting.drain(..taken).collect();
        batch.claims.numbers = self.claiming.iter().map(|referral| referral.claim).collect();
        let taken = self.unnumbered.len().min(limits::CLAIMS_AT_ONCE);
        self.numbering = self.unnumbered.drain(..taken).collect();
        batch.claims.numbers.extend(self.numbering.iter().map(|table| table.claim));
    }
}
