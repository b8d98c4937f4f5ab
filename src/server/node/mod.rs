//! The game loop's state: the engine, and each connection's output.

mod clustered;

use std::rc::Rc;
use std::task::Waker;

use super::clock::EngineClock;
use super::fair_queue::{Consumer, Payer};
use super::metrics::Metrics;
use super::outbox::{ConnState, Outbox, WritePath};
use super::outboxes::Outboxes;
use super::turns::{Turn, Turns};
use super::write_handle::WriteHandle;
use crate::cluster::Peers;
use crate::command::Place;
use crate::engine::{
    Address, AdminCommand, AdminId, AdminResult, Batch, ClientInput, CloseReason, Committed,
    ConnId, Effect, Engine, Input, Job, JobResult, JobWaiter, LineOutcome, Message, Origin,
    TableId, Time,
};
use crate::limits::{self, Limits};
use crate::wire::{Codec, Dialect, Frame, MsspStatus};

/// Frames go in, and bytes come out. It never waits, and reads no clock.
///
/// It keeps the promise that nothing is shown before it is stored. The engine runs ahead while one
/// batch is committed, and output is held for the batch that has the changes before it. Its driver must:
///
/// - give a connection's next frame only once [`Node::line_outcome`] has one for the last, and
///   not while it [`Node::is_backed_up`];
/// - work for a connection only if it [`Node::may_skip_queue`] or has its turn, and do each [`Node::next_turn`];
/// - do each of [`Node::take_jobs`], and call [`Node::finish_job`];
/// - follow each [`Node::take_batch`] with [`Node::batch_stored`] before it takes the next;
/// - call [`Node::tick`] at [`Node::deadline`];
/// - in a cluster, send [`Node::take_packets`], and pass those that come to [`Node::receive_packet`].
pub struct Node {
    engine: Engine,
    /// Set in a cluster.
    peers: Option<Peers>,
    clock: EngineClock,
    limits: Limits,
    started_unix_seconds: u64,
    outboxes: Outboxes,
    pub turns: Turns,
    connections_opened: u64,
    batches_taken: u64,
    batches_stored: u64,
    jobs: Vec<Job>,
    admin_commands: u64,
    /// Of the latest command to finish.
    admin_result: Option<(AdminId, AdminResult)>,
    pub metrics: Metrics,
    is_shut: bool,
}

impl Node {
    pub fn new(
        engine: Engine,
        peers: Option<Peers>,
        limits: Limits,
        started_unix_seconds: u64,
    ) -> Self {
        Node {
            engine,
            peers,
            clock: EngineClock::default(),
            limits,
            started_unix_seconds,
            outboxes: Outboxes::new(limits),
            turns: Turns::default(),
            connections_opened: 0,
            batches_taken: 0,
            batches_stored: 0,
            jobs: Vec::new(),
            admin_commands: 0,
            admin_result: None,
            metrics: Metrics::default(),
            is_shut: false,
        }
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// Takes the mail that the engine has diverted, after delivering `arrived`.
    #[cfg(test)]
    pub fn exchange_table_mail(
        &mut self,
        arrived: Option<crate::engine::TableMail>,
        now: Time,
    ) -> Vec<crate::engine::TableMail> {
        if let Some(mail) = arrived {
            self.engine.deliver_diverted(mail, self.clock.engine_time(now));
            self.run(Input::Tick, now);
        }
        self.engine.diverted.replace(Vec::new()).unwrap_or_default()
    }

    pub fn connect(
        &mut self,
        dialect: Dialect,
        origin: Origin,
        write_handle: Rc<WriteHandle>,
        now: Time,
    ) -> ConnId {
        self.connections_opened += 1;
        let conn = ConnId(self.connections_opened);
        let outbox =
            Outbox::new(dialect, origin.address, self.limits.max_unsent_bytes, write_handle);
        self.outboxes.insert(conn, outbox);
        self.run(Input::Connected(conn, dialect.first_mode(), origin), now);
        conn
    }

    /// Returns what [`Node::line_outcome`] would.
    pub fn receive(&mut self, conn: ConnId, frame: &Frame, now: Time) -> Option<LineOutcome> {
        let (Some(outbox), Some(status)) =
            (self.outboxes.get_mut(conn), self.engine.conn_status(conn))
        else {
            return Some(LineOutcome::Other);
        };
        let mssp = MsspStatus {
            // The crawler that asks is no player.
            players: self.engine.connected() - 1,
            started_unix_seconds: self.started_unix_seconds,
        };
        let backlog = outbox.backlog();
        let Some(Some(input)) =
            outbox.with_codec(|codec, out| codec.receive(frame, status, mssp, out))
        else {
            self.outboxes.note_growth(conn, backlog);
            return Some(LineOutcome::Other);
        };
        outbox.line_outcome = None;
        self.submit(conn, input, now);
        self.line_outcome(conn)
    }

    pub fn submit(&mut self, conn: ConnId, input: ClientInput, now: Time) {
        self.run(Input::Client(conn, input), now);
    }

    /// `None` while the connection's last line is still being answered.
    pub fn line_outcome(&self, conn: ConnId) -> Option<LineOutcome> {
        self.outboxes.get(conn).map_or(Some(LineOutcome::Other), |outbox| outbox.line_outcome)
    }

    pub fn has_jobs(&self) -> bool {
        !self.jobs.is_empty()
    }

    pub fn take_jobs(&mut self) -> Vec<Job> {
        std::mem::take(&mut self.jobs)
    }

    pub fn finish_job(&mut self, owner: JobWaiter, result: JobResult, now: Time) {
        if matches!((owner, &result), (JobWaiter::Bot(_), JobResult::Busy | JobResult::Failed)) {
            self.metrics.bot_tasks_skipped.inc();
        }
        self.run(Input::JobDone(owner, result), now);
    }

    pub fn finish_greeting(&mut self, conn: ConnId) {
        if let Some(outbox) = self.outboxes.get_mut(conn) {
            outbox.with_codec(Codec::finish_greeting);
        }
    }

    pub fn disconnect(&mut self, conn: ConnId, now: Time) {
        if self.outboxes.remove(conn).is_some_and(|outbox| outbox.state() == ConnState::Dropped) {
            self.metrics.dropped_readers.inc();
        }
        self.run(Input::Disconnected(conn), now);
    }

    pub fn tick(&mut self, now: Time) {
        self.run(Input::Tick, now);
        self.outboxes.flush_crowd(now);
        self.tick_peers(now);
    }

    pub fn deadline(&self) -> Option<Time> {
        let engine = self.engine.deadline().and_then(|at| self.clock.driver_time(at));
        [engine, self.outboxes.crowd_deadline(), self.peers.as_ref().map(Peers::deadline)]
            .into_iter()
            .flatten()
            .min()
    }

    /// Whether the address is within its share of the disk. Nothing is stored after a shutdown.
    pub fn may_store(&self, address: Address, now: Time) -> bool {
        self.is_shut || self.engine.may_store(address, self.clock.engine_time(now))
    }

    pub fn may_skip_queue(&self, address: Address, now: Time) -> bool {
        self.turns.may_skip_queue(address) && self.may_store(address, now)
    }

    /// `conn` is `None` until the handshakes are over.
    pub fn wait_for_turn(&mut self, payer: Payer, conn: Option<ConnId>, task: Waker) {
        let status = conn.and_then(|conn| self.engine.conn_status(conn));
        let is_playing = status.is_some_and(|status| status.place == Place::Playing);
        self.turns.wait(payer, Turn::Connection(task), is_playing);
    }

    /// The caller does the work, and then calls [`Turns::charge`].
    pub fn next_turn(&mut self, now: Time) -> Option<(Payer, Turn)> {
        let now = self.clock.engine_time(now);
        self.turns.next(|address| self.is_shut || self.engine.may_store(address, now))
    }

    /// When [`Node::next_turn`] will have one, unless a commit must come first.
    pub fn next_turn_at(&self) -> Option<Time> {
        let times = self.turns.waiting_addresses().filter_map(|it| self.engine.may_store_at(it));
        self.clock.driver_time(times.min()?)
    }

    pub fn wake_table(&mut self, table: TableId, now: Time) {
        self.run(Input::WakeTable(table), now);
    }

    pub fn set_disk_low(&mut self, is_low: bool, now: Time) {
        self.run(Input::DiskIsLow(is_low), now);
    }

    /// Whether the connection's next frame must wait for a commit, lest a slow disk fill the memory.
    pub fn is_backed_up(&self, conn: ConnId) -> bool {
        let held = self.outboxes.get(conn).map_or(0, Outbox::held_bytes);
        held >= limits::HELD_BYTES
            || self.engine.is_batch_full()
            || self.peers.as_ref().is_some_and(Peers::is_backed_up)
    }

    /// The result may have to wait for a commit.
    pub fn admin(&mut self, command: AdminCommand, now: Time) -> AdminId {
        self.admin_commands += 1;
        let id = AdminId(self.admin_commands);
        self.run(Input::Admin(id, command), now);
        id
    }

    pub fn take_admin_result(&mut self, id: AdminId) -> Option<AdminResult> {
        self.admin_result.take_if(|(finished, _)| *finished == id).map(|(_, result)| result)
    }

    /// The engine takes no input after this, so what is stored next is final.
    pub fn shut_down(&mut self, now: Time) {
        self.run(Input::ShutDown, now);
        self.is_shut = true;
    }

    /// For a node that can store nothing more. What was held for a commit is never shown.
    pub fn abandon(&mut self, _: Time) {
        self.is_shut = true;
        self.outboxes.retract_all(CloseReason::Restart);
    }

    pub fn has_connections(&self) -> bool {
        !self.outboxes.is_empty()
    }

    pub fn state(&self, conn: ConnId) -> ConnState {
        self.outboxes.get(conn).map_or(ConnState::Dropped, |outbox| outbox.state())
    }

    pub fn take_output(&mut self, conn: ConnId) -> Vec<u8> {
        self.outboxes.get_mut(conn).map(|outbox| outbox.take()).unwrap_or_default()
    }

    /// Whether there is anything for the next batch.
    pub fn has_changes(&self) -> bool {
        self.engine.has_changes() || self.peers.as_ref().is_some_and(Peers::has_changes)
    }

    pub fn take_batch(&mut self, now: Time) -> Batch {
        self.batches_taken += 1;
        if self.engine.is_durable() {
            self.clock.commit_began(now);
        }
        let mut batch = self.engine.take_batch(self.clock.engine_time(now));
        if let Some(peers) = &mut self.peers {
            peers.fill(&mut batch, self.is_shut, now);
        }
        batch
    }

    pub fn batch_stored(&mut self, mut committed: Committed, now: Time) {
        self.clock.commit_ended(now);
        self.batches_stored = self.batches_taken;
        self.peers.iter_mut().for_each(Peers::batch_stored);
        let roll_call = committed.roll_call.take();
        // This comes before the release, since it may retract what was held.
        self.run(Input::Committed(Box::new(committed)), now);
        self.outboxes.release(self.batches_stored);
        if let Some(roll_call) = roll_call {
            self.roll_called(roll_call, now);
            self.read_early_packets(now);
        }
    }

    /// The batch that holds, or will hold, the latest change.
    pub fn latest_batch(&self) -> u64 {
        self.batches_taken + u64::from(self.engine.has_changes())
    }

    pub fn is_stored(&self, batch: u64) -> bool {
        batch <= self.batches_stored
    }

    fn run(&mut self, input: Input, now: Time) {
        if self.is_shut {
            return;
        }
        let effects = self.engine.handle(input, self.clock.engine_time(now));
        let latest = self.latest_batch();
        let must_wait =
            self.engine.is_durable() && !self.is_stored(latest) && !self.engine.only_relayed();
        let mut failed = Vec::new();
        // What a move causes is written at once. Other lines often come several together.
        let mut path =
            if self.engine.only_relayed() { WritePath::Direct } else { WritePath::ThroughTask };
        for effect in effects {
            if must_wait && let Effect::Send { conn, .. } | Effect::Close(conn) = effect {
                self.outboxes.hold(conn, latest);
            }
            match effect {
                Effect::Send { conn, style, message, can_wait } => {
                    if let Message::Error(refusal) = &message {
                        self.metrics.refusals.get_or_create(&[("code", refusal.code())]).inc();
                    }
                    let is_rendered = self.outboxes.show(conn, &message, style, can_wait);
                    if !is_rendered && matches!(message, Message::Table { .. }) {
                        failed.push(conn);
                    }
                }
                Effect::Close(conn) => {
                    if let Some(outbox) = self.outboxes.get_mut(conn) {
                        outbox.stop(ConnState::Closing);
                    }
                }
                Effect::LineDone(conn, outcome) => {
                    if outcome == LineOutcome::AcceptedMove {
                        path = WritePath::Direct;
                    }
                    if let Some(outbox) = self.outboxes.get_mut(conn) {
                        outbox.finish_line(outcome);
                    }
                }
                Effect::Work(job) => self.jobs.push(job),
                Effect::TableDue { table, owner } => {
                    let payer = Payer { address: owner, consumer: Consumer::Table(table) };
                    self.turns.wait(payer, Turn::Table(table), true);
                }
                Effect::RequestDue { player, payer: address } => {
                    let payer = Payer { address, consumer: Consumer::Player(player) };
                    self.turns.wait(payer, Turn::Requests(player), true);
                }
                Effect::Letter(node, letter) => {
                    if let Some(peers) = &mut self.peers {
                        peers.post(node, letter);
                    }
                }
                Effect::Retract(conn) => {
                    if let Some(outbox) = self.outboxes.get_mut(conn) {
                        outbox.retract(CloseReason::Replaced);
                    }
                }
                // In a cluster an earlier command may be undone late, when nobody waits for it.
                Effect::AdminDone(id, _)
                    if self.admin_result.as_ref().is_some_and(|(latest, _)| latest.0 > id.0) => {}
                Effect::AdminDone(id, result) => self.admin_result = Some((id, result)),
            }
        }
        self.outboxes.flush_urgent(path);
        for conn in failed {
            self.run(Input::RenderingFailed(conn), now);
        }
    }
}
