//! The output of all connections: what waits for a commit, what goes to a crowd, and how much there is.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rustc_hash::FxHashMap;

use super::outbox::{Outbox, WritePath};
use crate::engine::{Address, CloseReason, ConnId, Message, Style, Time};
use crate::limits::{self, Limits};

/// The backlogs are added up each time that they have grown by this much.
const AUDIT_BYTES: usize = 1 << 20;

pub struct Outboxes {
    by_conn: FxHashMap<ConnId, Box<Outbox>>,
    limits: Limits,
    /// Connections whose output waits, by batch.
    held: VecDeque<(u64, ConnId)>,
    /// Connections whose output is to go once the present input is done.
    urgent: Vec<ConnId>,
    /// Those with output that can wait. A round of writes takes `crowd_round` from the front.
    crowd: VecDeque<ConnId>,
    crowd_round: usize,
    next_round_at: Time,
    /// Every reader that is far enough behind to count, and some that have caught up.
    behind: BTreeSet<ConnId>,
    grown_since_audit: usize,
}

impl Outboxes {
    pub fn new(limits: Limits) -> Self {
        Outboxes {
            by_conn: FxHashMap::default(),
            limits,
            held: VecDeque::new(),
            urgent: Vec::new(),
            crowd: VecDeque::new(),
            crowd_round: 0,
            next_round_at: Time::EPOCH,
            behind: BTreeSet::new(),
            grown_since_audit: 0,
        }
    }

    pub fn insert(&mut self, conn: ConnId, outbox: Outbox) {
        self.by_conn.insert(conn, Box::new(outbox));
    }

    pub fn remove(&mut self, conn: ConnId) -> Option<Box<Outbox>> {
        self.behind.remove(&conn);
        self.by_conn.remove(&conn)
    }

    pub fn get(&self, conn: ConnId) -> Option<&Outbox> {
        self.by_conn.get(&conn).map(Box::as_ref)
    }

    pub fn get_mut(&mut self, conn: ConnId) -> Option<&mut Outbox> {
        self.by_conn.get_mut(&conn).map(Box::as_mut)
    }

    pub fn is_empty(&self) -> bool {
        self.by_conn.is_empty()
    }

    /// Makes all that is next written to the connection wait for the batch.
    pub fn hold(&mut self, conn: ConnId, batch: u64) {
        if let Some(outbox) = self.by_conn.get_mut(&conn)
            && !outbox.is_held_for(batch)
        {
            outbox.hold(batch);
            self.held.push_back((batch, conn));
        }
    }

    pub fn release(&mut self, stored: u64) {
        while let Some(&(batch, conn)) = self.held.front()
            && batch <= stored
        {
            self.held.pop_front();
            if let Some(outbox) = self.get_mut(conn) {
                outbox.release(stored);
            }
        }
    }

    pub fn retract_all(&mut self, reason: CloseReason) {
        self.by_conn.values_mut().for_each(|outbox| outbox.retract(reason));
    }

    /// Returns false if the message could not be rendered.
    pub fn show(&mut self, conn: ConnId, message: &Message, style: Style, can_wait: bool) -> bool {
        let Some(outbox) = self.by_conn.get_mut(&conn) else { return true };
        let before = outbox.backlog();
        let is_rendered = outbox.show(message, style).is_ok();
        if !can_wait {
            self.urgent.push(conn);
        } else if !std::mem::replace(&mut outbox.is_in_crowd, true) {
            self.crowd.push_back(conn);
        }
        self.note_growth(conn, before);
        is_rendered
    }

    /// To be called after anything is added to a connection's output.
    pub fn note_growth(&mut self, conn: ConnId, backlog_before: usize) {
        let backlog = self.get(conn).map_or(0, Outbox::backlog);
        if backlog < limits::UNSENT_BYTES_UNCOUNTED || self.limits.max_unsent_bytes == 0 {
            return;
        }
        self.behind.insert(conn);
        self.grown_since_audit += backlog.saturating_sub(backlog_before);
        if self.grown_since_audit >= AUDIT_BYTES {
            self.grown_since_audit = 0;
            self.drop_those_furthest_behind();
        }
    }

    pub fn flush_urgent(&mut self, path: WritePath) {
        self.urgent.sort_unstable();
        self.urgent.dedup();
        for conn in self.urgent.drain(..) {
            if let Some(outbox) = self.by_conn.get_mut(&conn) {
                outbox.flush(path);
            }
        }
    }

    pub fn crowd_deadline(&self) -> Option<Time> {
        let at = if self.crowd_round > 0 { Time::EPOCH } else { self.next_round_at };
        self.crowd.front().map(|_| at)
    }

    /// Writes to the next few of the crowd, if it is time.
    pub fn flush_crowd(&mut self, now: Time) {
        if self.crowd_round == 0 && self.next_round_at <= now {
            self.crowd_round = self.crowd.len();
            self.next_round_at = now + limits::CROWD_WRITE_GAP * self.crowd.len() as u32;
        }
        let few = self.crowd_round.min(limits::CROWD_WRITES_AT_ONCE);
        self.crowd_round -= few;
        for conn in self.crowd.drain(..few) {
            if let Some(outbox) = self.by_conn.get_mut(&conn) {
                outbox.is_in_crowd = false;
                outbox.flush(WritePath::ThroughTask);
            }
        }
    }

    /// While there is too much, the address that has most loses its reader that has most.
    fn drop_those_furthest_behind(&mut self) {
        let mut by_address: BTreeMap<Address, Backlogs> = BTreeMap::new();
        self.behind.retain(|&conn| self.by_conn[&conn].backlog() >= limits::UNSENT_BYTES_UNCOUNTED);
        for &conn in &self.behind {
            let outbox = &self.by_conn[&conn];
            let backlogs = by_address.entry(outbox.address).or_default();
            backlogs.readers.insert((outbox.backlog(), conn));
            backlogs.bytes += outbox.backlog();
        }
        let mut in_all: usize = by_address.values().map(|backlogs| backlogs.bytes).sum();
        while let Some(most) = by_address.values_mut().max_by_key(|backlogs| backlogs.bytes)
            && (in_all > limits::UNSENT_BYTES_IN_ALL
                || self.limits.go_by_address() && most.bytes > limits::UNSENT_BYTES_PER_ADDRESS)
            && let Some((bytes, conn)) = most.readers.pop_last()
            && let Some(outbox) = self.by_conn.get_mut(&conn)
        {
            outbox.drop_reader();
            most.bytes -= bytes;
            in_all -= bytes;
        }
    }
}

#[derive(Default)]
struct Backlogs {
    readers: BTreeSet<(usize, ConnId)>,
    bytes: usize,
}
