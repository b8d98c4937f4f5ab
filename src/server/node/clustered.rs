//! What a node does besides, when it is one of several.

use bytes::Bytes;

use super::Node;
use crate::cluster::{Counts, RollCallNews};
use crate::engine::{Input, Letter, NodeId, PlayerId, RollCall, Time};
use crate::limits;

impl Node {
    pub fn receive_packet(&mut self, packet: Bytes, now: Time) {
        let letters = self.peers.as_mut().map(|peers| peers.receive(packet, now));
        self.read_letters(letters.unwrap_or_default(), now);
    }

    pub fn has_packets(&self, now: Time) -> bool {
        self.peers.as_ref().is_some_and(|peers| peers.has_packets(now))
    }

    pub fn take_packets(&mut self, most_bytes: usize, now: Time) -> Vec<(NodeId, Bytes)> {
        self.peers.as_mut().map(|peers| peers.take_packets(most_bytes, now)).unwrap_or_default()
    }

    pub fn set_bus_down(&mut self, is_down: bool) {
        self.peers.iter_mut().for_each(|peers| peers.is_bus_down = is_down);
    }

    pub fn has_lost_its_bus(&self) -> bool {
        self.peers.as_ref().is_some_and(|peers| peers.is_bus_down)
    }

    /// Answers a [`crate::server::turns::Turn::Requests`].
    pub fn serve_requests(&mut self, player: PlayerId, now: Time) {
        self.run(Input::ServeRequests(player), now);
    }

    /// Once the store has been closed.
    pub fn leave_cluster(&mut self) {
        self.peers.iter_mut().for_each(|peers| peers.leave());
    }

    pub fn cluster_counts(&self) -> Option<Counts> {
        self.peers.as_ref().map(|peers| peers.counts())
    }

    pub fn has_lost_its_store(&self, now: Time) -> bool {
        self.peers.is_some() && self.clock.stopped_for(now) >= limits::STORE_LOST
    }

    pub(super) fn tick_peers(&mut self, now: Time) {
        let Some(peers) = &mut self.peers else { return };
        for (node, is_reachable) in peers.tick(self.engine.awaits_adoption(), now) {
            tracing::debug!(node = node.0, is_reachable, "a node's reach has changed");
            self.run(Input::Reachable(node, is_reachable), now);
        }
    }

    pub(super) fn roll_called(&mut self, roll_call: RollCall, now: Time) {
        let Some(peers) = &mut self.peers else { return };
        let RollCallNews { letters, dead } = peers.roll_called(&roll_call, now);
        if let tables @ 1.. = roll_call.adopted.len() {
            tracing::info!(tables, "adopted tables");
        }
        self.read_letters(letters, now);
        self.run(Input::RollCall(Box::new(roll_call)), now);
        for node in dead {
            tracing::info!(node = node.0, "a node has gone");
            for (player, news) in self.peers.as_mut().map(|it| it.bury(node)).unwrap_or_default() {
                self.run(Input::Undelivered(player, news), now);
            }
        }
    }

    pub(super) fn read_early_packets(&mut self, now: Time) {
        let letters = self.peers.as_mut().map(|peers| peers.receive_early(now));
        self.read_letters(letters.unwrap_or_default(), now);
    }

    fn read_letters(&mut self, letters: Vec<(NodeId, Letter)>, now: Time) {
        for (node, letter) in letters {
            self.run(Input::Letter(node, Box::new(letter)), now);
        }
    }
}
