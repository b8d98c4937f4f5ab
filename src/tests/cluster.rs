//! Several whole nodes but their sockets, with a fake database and a fake bus, on one fake clock.

use std::rc::Rc;
use std::time::Duration;

use bytes::Bytes;
use serde_json::Value;

use super::harness::{self, TURN_COST, UNIX_SECONDS};
use super::schema::read_message;
use crate::cluster::Peers;
use crate::engine::{Batch, Committed, ConnId, Engine, Job, NodeId, Origin, Policy, Time};
use crate::limits::Limits;
use crate::server::node::Node;
use crate::server::turns::Turn;
use crate::store::tests::fake::{FakeDatabase, FakeStore};
use crate::store::{Error, Store};
use crate::wire::{Dialect, Frame};

pub const LEASE: Duration = Duration::from_secs(5);

/// Small, so that letters span packets.
const PACKET_BYTES: usize = 1500;

pub struct Cluster {
    pub machines: Vec<Machine>,
    pub database: FakeDatabase,
    /// Under way, each with its sender and its receiver.
    pub packets: Vec<(NodeId, NodeId, Bytes)>,
    pub now: Time,
    pub is_bus_down: bool,
    pub is_database_down: bool,
    /// Where the next connection comes from.
    pub origin: Origin,
    seed: u64,
    limits: Limits,
}

pub struct Machine {
    pub node: Node,
    pub id: NodeId,
    pub state: MachineState,
    pub is_off_the_bus: bool,
    store: FakeStore,
    started: Time,
    commit: Option<Commit>,
    /// Each may be done once its batch is stored.
    jobs: Vec<(Job, u64)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MachineState {
    Running,
    /// Its packets wait for it.
    Paused,
    /// It has said goodbye, and its last output can still be read.
    Exited,
    Dead,
}

enum Commit {
    Writing(Batch),
    /// The node has yet to hear of it.
    Written(Committed),
}

/// A connection to one of the machines.
#[derive(Clone)]
pub struct Visitor {
    pub at: usize,
    pub conn: ConnId,
    pub token: String,
}

impl Cluster {
    pub fn new(nodes: usize, seed: u64, limits: Limits) -> Self {
        let mut cluster = Cluster {
            machines: Vec::new(),
            database: FakeDatabase::new(LEASE),
            packets: Vec::new(),
            now: Time::EPOCH,
            is_bus_down: false,
            is_database_down: false,
            origin: Origin { address: [192, 0, 2, 1].into(), encrypted: false },
            seed,
            limits,
        };
        cluster.machines = (0..nodes).map(|_| cluster.new_machine()).collect();
        cluster.settle();
        cluster
    }

    /// As a real one does, it calls the roll before it lets anyone in.
    pub fn new_machine(&self) -> Machine {
        let mut store = self.database.connect();
        let snapshot = store.snapshot().unwrap();
        let (id, entropy) = (snapshot.node, harness::entropy(self.seed, &snapshot));
        let policy = Policy { durable: true, rates_games: true, ..Policy::default() };
        let engine = Engine::new(self.limits, policy, entropy, snapshot).unwrap();
        let mut node = Node::new(engine, Some(Peers::new(id, LEASE)), self.limits, 0);
        let committed = store.commit(&node.take_batch(Time::EPOCH), UNIX_SECONDS).unwrap();
        node.batch_stored(committed, Time::EPOCH);
        let (state, started) = (MachineState::Running, self.now);
        Machine {
            node,
            id,
            state,
            is_off_the_bus: false,
            store,
            started,
            commit: None,
            jobs: Vec::new(),
        }
    }

    /// With the time by its own clock.
    pub fn node(&mut self, at: usize) -> (&mut Node, Time) {
        let machine = &mut self.machines[at];
        (&mut machine.node, Time::EPOCH + (self.now - machine.started))
    }

    pub fn is_running(&self, at: usize) -> bool {
        self.machines[at].state == MachineState::Running
    }

    /// What SIGTERM does.
    pub fn terminate(&mut self, at: usize) {
        self.finish_commit(at);
        let (node, now) = self.node(at);
        node.shut_down(now);
        let batch = node.take_batch(now);
        self.machines[at].commit = Some(Commit::Writing(batch));
        self.finish_commit(at);
        if self.is_running(at) {
            self.machines[at].store.close().unwrap();
            self.machines[at].node.leave_cluster();
            self.send_packets(at);
            self.machines[at].state = MachineState::Exited;
        }
    }

    /// Takes a batch, writes it, or tells the node so. Returns whether there was any of that to do.
    pub fn advance_commit(&mut self, at: usize) -> bool {
        let (now, machine) = (self.node(at).1, &mut self.machines[at]);
        match machine.commit.take() {
            None if machine.node.has_changes() => {
                machine.commit = Some(Commit::Writing(machine.node.take_batch(now)))
            }
            None => return false,
            Some(writing @ Commit::Writing(_)) if self.is_database_down => {
                machine.commit = Some(writing);
                return false;
            }
            Some(Commit::Writing(batch)) => match machine.store.commit(&batch, UNIX_SECONDS) {
                Ok(committed) => machine.commit = Some(Commit::Written(committed)),
                Err(error) => {
                    assert!(matches!(error, Error::Fenced), "{error}");
                    machine.node.abandon(now);
                    machine.state = MachineState::Exited;
                }
            },
            Some(Commit::Written(committed)) => machine.node.batch_stored(committed, now),
        }
        true
    }

    fn finish_commit(&mut self, at: usize) {
        while self.machines[at].commit.is_some() {
            self.advance_commit(at);
        }
    }

    /// Its timers, its turns and its jobs. Returns whether there were any.
    pub fn work(&mut self, at: usize) -> bool {
        let (now, machine) = (self.node(at).1, &mut self.machines[at]);
        let node = &mut machine.node;
        let mut has_worked = node.deadline().is_some_and(|deadline| deadline <= now);
        if has_worked {
            node.tick(now);
        }
        while let Some((payer, turn)) = node.next_turn(now) {
            match turn {
                Turn::Table(table) => node.wake_table(table, now),
                Turn::Requests(player) => node.serve_requests(player, now),
                Turn::Connection(_) => unreachable!("there are no tasks here"),
            }
            node.turns.charge(payer, TURN_COST, now);
            has_worked = true;
        }
        let batch = node.latest_batch();
        machine.jobs.extend(node.take_jobs().into_iter().map(|job| (job, batch)));
        let ready: Vec<_> =
            machine.jobs.extract_if(.., |(_, batch)| node.is_stored(*batch)).collect();
        for (Job { owner, work, .. }, _) in ready {
            node.finish_job(owner, harness::do_work(work, &mut machine.store), now);
            has_worked = true;
        }
        has_worked
    }

    pub fn send_packets(&mut self, at: usize) {
        let from = self.machines[at].id;
        let is_bus_down = self.is_bus_down || self.machines[at].is_off_the_bus;
        let (node, now) = self.node(at);
        node.set_bus_down(is_bus_down);
        let packets = node.take_packets(PACKET_BYTES, now);
        if !is_bus_down {
            self.packets.extend(packets.into_iter().map(|(to, bytes)| (from, to, bytes)));
        }
    }

    /// Returns false if its receiver is paused.
    pub fn deliver(&mut self, to: NodeId, packet: Bytes) -> bool {
        let Some(at) = self.machines.iter().position(|machine| machine.id == to) else {
            return true;
        };
        if self.is_running(at) && !self.machines[at].is_off_the_bus {
            let (node, now) = self.node(at);
            node.receive_packet(packet, now);
        }
        self.machines[at].state != MachineState::Paused
    }

    pub fn let_pass(&mut self, time: Duration) {
        self.now += time;
        self.database.data().now = self.now;
    }

    /// Does all that can be done without time passing.
    pub fn settle(&mut self) {
        let mut is_busy = true;
        while std::mem::take(&mut is_busy) {
            for at in 0..self.machines.len() {
                if self.is_running(at) {
                    is_busy |= self.work(at) | self.advance_commit(at);
                    self.send_packets(at);
                }
            }
            for (from, to, packet) in std::mem::take(&mut self.packets) {
                if self.deliver(to, packet.clone()) {
                    is_busy = true;
                } else {
                    self.packets.push((from, to, packet));
                }
            }
        }
    }

    pub fn wait(&mut self, seconds: f64) {
        for _ in 0..(seconds * 10.0).round() as u32 {
            self.let_pass(Duration::from_millis(100));
            self.settle();
        }
    }

    pub fn connect(&mut self, at: usize, dialect: Dialect) -> Visitor {
        let origin = self.origin;
        let (node, now) = self.node(at);
        Visitor {
            at,
            conn: node.connect(dialect, origin, Rc::default(), now),
            token: String::new(),
        }
    }

    /// A guest in JSON mode.
    pub fn visitor(&mut self, at: usize) -> Visitor {
        let visitor = self.connect(at, Dialect::Main);
        let token = self.ok(&visitor, "json")[0]["token"].as_str().unwrap().to_owned();
        Visitor { token, ..visitor }
    }

    /// Gives the node a line, and does no more.
    pub fn feed(&mut self, visitor: &Visitor, line: &str) {
        let (node, now) = self.node(visitor.at);
        node.receive(visitor.conn, &Frame::Line(line.into()), now);
    }

    pub fn screen(&mut self, visitor: &Visitor) -> String {
        String::from_utf8(self.node(visitor.at).0.take_output(visitor.conn)).unwrap()
    }

    pub fn heard(&mut self, visitor: &Visitor) -> Vec<Value> {
        let screen = self.screen(visitor);
        let messages = screen.lines().filter(|line| line.starts_with('{'));
        messages.map(read_message).collect()
    }

    /// The reply to a line, then what it caused. Anything unread before it is dropped.
    pub fn send(&mut self, visitor: &Visitor, line: &str) -> Vec<Value> {
        self.settle();
        self.heard(visitor);
        self.feed(visitor, line);
        self.settle();
        self.heard(visitor)
    }

    #[track_caller]
    pub fn ok(&mut self, visitor: &Visitor, line: &str) -> Vec<Value> {
        let heard = self.send(visitor, line);
        assert_eq!(heard.first().map(|it| &it["type"]), Some(&"ok".into()), "{line}: {heard:?}");
        heard
    }

    pub fn hang_up(&mut self, visitor: &Visitor) {
        let (node, now) = self.node(visitor.at);
        node.disconnect(visitor.conn, now);
    }
}
