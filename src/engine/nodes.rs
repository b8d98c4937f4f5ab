//! The nodes of the cluster, as this one last heard of them. A lone server has no peers.

use std::collections::BTreeMap;

use super::message::NodeId;
use super::time::Time;
use crate::command::GameWords;
use crate::games::GameKind;

pub struct Nodes {
    pub own: NodeId,
    /// The others that are not fenced, each with the time since which it has been out of reach.
    peers: BTreeMap<NodeId, Option<Time>>,
}

impl Nodes {
    pub fn new(own: NodeId) -> Self {
        Nodes { own, peers: BTreeMap::new() }
    }

    pub fn is_cluster(&self) -> bool {
        self.own != NodeId::ALONE
    }

    pub fn is_alive(&self, node: NodeId) -> bool {
        node == self.own || self.peers.contains_key(&node)
    }

    pub fn out_of_reach_since(&self, node: NodeId) -> Option<Time> {
        *self.peers.get(&node)?
    }

    pub fn peers(&self) -> impl Iterator<Item = NodeId> {
        self.peers.keys().copied()
    }

    pub fn reachable_peers(&self) -> impl Iterator<Item = NodeId> {
        self.peers().filter(|&node| self.out_of_reach_since(node).is_none())
    }

    /// The node that seats those who ask for any table of the game. All that reach each other agree on it.
    pub fn matcher(&self, game: GameKind) -> NodeId {
        let mut nodes: Vec<_> = self.reachable_peers().chain([self.own]).collect();
        nodes.sort();
        let rank = GameKind::all().iter().position(|&other| other == game).unwrap_or(0);
        nodes[rank % nodes.len()]
    }

    pub fn set_reachable(&mut self, node: NodeId, is_reachable: bool, now: Time) {
        if let Some(since) = self.peers.get_mut(&node) {
            *since = (!is_reachable).then_some(now);
        }
    }

    /// Returns those that are no longer alive.
    pub fn update(&mut self, alive: &[NodeId]) -> Vec<NodeId> {
        for &node in alive.iter().filter(|&&node| node != self.own) {
            self.peers.entry(node).or_default();
        }
        let dead = self.peers().filter(|node| !alive.contains(node)).collect();
        self.peers.retain(|node, _| alive.contains(node));
        dead
    }
}
