//! How many unfinished tournaments each address has opened, on all nodes.

use std::collections::BTreeMap;

use crate::engine::message::{Address, NodeId};

type Counts = BTreeMap<Address, usize>;

#[derive(Default)]
pub struct TournamentCounts {
    own: Counts,
    elsewhere: BTreeMap<NodeId, Counts>,
    /// The other nodes are yet to be told.
    pub has_changed: bool,
}

impl TournamentCounts {
    pub fn add(&mut self, owner: Address) {
        *self.own.entry(owner).or_default() += 1;
        self.has_changed = true;
    }

    pub fn remove(&mut self, owner: Address) {
        if let Some(count @ 2..) = self.own.remove(&owner) {
            self.own.insert(owner, count - 1);
        }
        self.has_changed = true;
    }

    pub fn own(&self) -> Vec<(Address, usize)> {
        self.own.clone().into_iter().collect()
    }

    pub fn copy(&mut self, node: NodeId, counts: &[(Address, usize)]) {
        self.elsewhere.insert(node, counts.iter().copied().collect());
    }

    pub fn forget_node(&mut self, node: NodeId) {
        self.elsewhere.remove(&node);
    }

    pub fn of(&self, owner: Address) -> usize {
        self.by_node().filter_map(|counts| counts.get(&owner)).sum()
    }

    pub fn total(&self) -> usize {
        self.by_node().flat_map(Counts::values).sum()
    }

    fn by_node(&self) -> impl Iterator<Item = &Counts> {
        self.elsewhere.values().chain([&self.own])
    }
}
