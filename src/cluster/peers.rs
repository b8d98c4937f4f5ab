//! This node's links to all the others, and when to call the roll.

use std::collections::BTreeMap;
use std::time::Duration;

use bytes::Bytes;

use super::link::Link;
use super::packet::Packet;
use crate::engine::{
    Batch, Claims, Hearing, Letter, News, NodeId, PlayerId, RollCall, RollCallRequest,
    TABLE_VERSION, Time,
};
use crate::limits;

/// How often pings, reach and the roll call are looked at.
const TICK: Duration = Duration::from_millis(100);

/// The longest gap between roll calls. It is also how far bans may lag.
const ROLL_CALL_GAP: Duration = Duration::from_secs(1);

/// The gap while a node may have died, or a table waits to be adopted.
const URGENT_ROLL_CALL_GAP: Duration = Duration::from_millis(200);

/// It does no I/O, and reads no clock.
///
/// The bus promises nothing, so who is alive is the store's word alone. Each packet says how much
/// its sender knows of that. One that knows more waits for a roll call, so a dead node's last
/// reports are always read before those of whoever adopted its tables.
pub struct Peers {
    own: NodeId,
    generation: u64,
    links: BTreeMap<NodeId, Link>,
    early: Vec<Packet>,
    roll_call_gap: Duration,
    last_roll_call: Time,
    is_roll_call_due: bool,
    pub is_bus_down: bool,
    next_tick: Time,
    counts: Counts,
}

/// For the metrics.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub nodes: usize,
    pub out_of_reach: usize,
    pub orphans: usize,
    pub unacknowledged_bytes: u64,
    /// The rest are since the start.
    pub roll_calls: u64,
    pub nodes_lost: u64,
    pub adoptions: u64,
    pub requests_sent: u64,
    pub requests_received: u64,
    pub resends: u64,
}

/// What the engine must be given before the roll call itself.
#[derive(Default)]
pub struct RollCallNews {
    /// The last of those who have died.
    pub letters: Vec<(NodeId, Letter)>,
    pub dead: Vec<NodeId>,
}

impl Peers {
    pub fn new(own: NodeId, lease: Duration) -> Self {
        Peers {
            own,
            generation: 0,
            links: BTreeMap::new(),
            early: Vec::new(),
            roll_call_gap: ROLL_CALL_GAP.min(lease / 5),
            last_roll_call: Time::EPOCH,
            is_roll_call_due: true,
            is_bus_down: false,
            next_tick: Time::EPOCH,
            counts: Counts::default(),
        }
    }

    /// A letter to a node that has died is dropped.
    pub fn post(&mut self, node: NodeId, letter: Letter) {
        self.counts.requests_sent += u64::from(letter.asker().is_some());
        if let Some(link) = self.links.get_mut(&node) {
            link.post(letter);
        }
    }

    pub fn receive(&mut self, bytes: Bytes, now: Time) -> Vec<(NodeId, Letter)> {
        Packet::decode(bytes).map_or_else(Vec::new, |packet| self.open(packet, now))
    }

    /// After a roll call.
    pub fn receive_early(&mut self, now: Time) -> Vec<(NodeId, Letter)> {
        let early = std::mem::take(&mut self.early);
        early.into_iter().flat_map(|packet| self.open(packet, now)).collect()
    }

    pub fn has_packets(&self, now: Time) -> bool {
        self.links.values().any(|link| link.has_packet(now))
    }

    pub fn take_packets(&mut self, most_bytes: usize, now: Time) -> Vec<(NodeId, Bytes)> {
        let mut packets = Vec::new();
        for (&node, link) in &mut self.links {
            while link.has_packet(now) {
                let segments = link.take_segments(most_bytes, now);
                let packet = Packet { from: self.own, generation: self.generation, segments };
                packets.push((node, packet.encode()));
            }
        }
        packets
    }

    pub fn deadline(&self) -> Time {
        self.next_tick
    }

    /// Returns the nodes that have come into reach (`true`), or gone out of it.
    pub fn tick(&mut self, awaits_adoption: bool, now: Time) -> Vec<(NodeId, bool)> {
        if now < self.next_tick {
            return Vec::new();
        }
        self.next_tick = now + TICK;
        let mut changes = Vec::new();
        for (&node, link) in &mut self.links {
            if link.is_reachable(now) != link.was_reachable {
                link.was_reachable = !link.was_reachable;
                changes.push((node, link.was_reachable));
            }
        }
        let Counts { out_of_reach, orphans, .. } = self.counts();
        let is_urgent = awaits_adoption || out_of_reach > 0 || orphans > 0;
        let gap = if is_urgent { URGENT_ROLL_CALL_GAP } else { self.roll_call_gap };
        self.is_roll_call_due |= now - self.last_roll_call >= gap;
        changes
    }

    pub fn has_changes(&self) -> bool {
        self.is_roll_call_due || self.links.values().any(Link::has_unstored)
    }

    /// A node that is leaving calls no roll and claims nothing, since it could not use what it got.
    pub fn fill(&mut self, batch: &mut Batch, is_leaving: bool, now: Time) {
        let links = self.links.iter_mut();
        batch.mail = links.filter_map(|(&node, link)| link.take_unstored(node)).collect();
        if is_leaving {
            batch.claims = Claims::default();
        } else if std::mem::take(&mut self.is_roll_call_due) {
            self.last_roll_call = now;
            batch.roll_call = Some(RollCallRequest {
                generation: self.generation,
                delivered: self
                    .links
                    .iter()
                    .map(|(&id, it)| (id, it.reports_delivered()))
                    .collect(),
                table_version: TABLE_VERSION,
                hearing: self.hearing(),
            });
        }
    }

    pub fn batch_stored(&mut self) {
        self.links.values_mut().for_each(Link::batch_stored);
    }

    /// The links to the dead stay until [`Peers::bury`], since their letters may be answered.
    pub fn roll_called(&mut self, roll_call: &RollCall, now: Time) -> RollCallNews {
        let mut news = RollCallNews::default();
        for mail in &roll_call.mail {
            let link = self.links.entry(mail.node).or_insert_with(|| Link::new(now));
            let letters = link.receive_reports(mail.offset, &mail.bytes);
            news.letters.extend(letters.into_iter().map(|letter| (mail.node, letter)));
        }
        for &node in roll_call.nodes.iter().filter(|&&node| node != self.own) {
            self.links.entry(node).or_insert_with(|| Link::new(now));
        }
        news.dead = self.links.keys().copied().filter(|it| !roll_call.nodes.contains(it)).collect();
        self.spread(roll_call.generation);
        self.is_roll_call_due |= roll_call.adopted.len() >= limits::ADOPTIONS_AT_ONCE;
        self.counts.orphans = roll_call.orphans;
        self.counts.roll_calls += 1;
        self.counts.adoptions += roll_call.adopted.len() as u64;
        news
    }

    /// Returns the news that it never had.
    pub fn bury(&mut self, dead: NodeId) -> Vec<(PlayerId, News)> {
        self.counts.nodes_lost += 1;
        self.links.remove(&dead).into_iter().flat_map(Link::into_undelivered).collect()
    }

    /// Once this node has fenced itself. The others then call the roll without waiting.
    pub fn leave(&mut self) {
        self.spread(self.generation + 1);
    }

    pub fn is_backed_up(&self) -> bool {
        self.unacknowledged_bytes() >= limits::UNACKNOWLEDGED_BYTES
    }

    pub fn counts(&self) -> Counts {
        Counts {
            nodes: self.links.len() + 1,
            out_of_reach: self.links.values().filter(|link| !link.was_reachable).count(),
            unacknowledged_bytes: self.unacknowledged_bytes(),
            ..self.counts
        }
    }

    fn hearing(&self) -> Hearing {
        if self.is_bus_down {
            Hearing::NoBus
        } else if self.links.values().any(|link| link.was_reachable) {
            Hearing::Peers
        } else {
            Hearing::NoPeer
        }
    }

    fn unacknowledged_bytes(&self) -> u64 {
        self.links.values().map(Link::unacknowledged_bytes).sum()
    }

    fn spread(&mut self, generation: u64) {
        if std::mem::replace(&mut self.generation, generation) != generation {
            self.links.values_mut().for_each(Link::ping_now);
        }
    }

    fn open(&mut self, packet: Packet, now: Time) -> Vec<(NodeId, Letter)> {
        if packet.generation > self.generation {
            self.is_roll_call_due = true;
            if self.early.len() < limits::EARLY_PACKETS {
                self.early.push(packet);
            }
            return Vec::new();
        }
        let Some(link) = self.links.get_mut(&packet.from) else { return Vec::new() };
        let (letters, resends) = link.receive(packet.segments, now);
        self.counts.resends += u64::from(resends);
        self.counts.requests_received += letters.iter().filter_map(Letter::asker).count() as u64;
        letters.into_iter().map(|letter| (packet.from, letter)).collect()
    }
}
