//! The game loop's state: the engine, and each connection's output. It never waits.
//!
//! Nothing is shown before it is stored. The engine runs ahead while one batch is committed, and
//! output waits for the batch that holds the changes before it.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::metrics::Metrics;
use super::outbox::{ConnState, Outbox};
use super::write_handle::WriteHandle;
use crate::engine::{
    AdminCommand, AdminResult, Batch, BotTaskId, ConnId, Effect, Engine, Input, Job, JobResult,
    Message, Origin, Time,
};
use crate::games::{AnyMove, BotTask};
use crate::limits::{self, Limits};
use crate::wire::{Codec, Dialect, Frame, MsspStatus};

pub struct Node {
    engine: Engine,
    limits: Limits,
    started_unix_seconds: u64,
    outboxes: FxHashMap<ConnId, Box<Outbox>>,
    connections_opened: u64,
    batches_taken: u64,
    batches_stored: u64,
    /// Connections whose output waits, by batch.
    held: VecDeque<(u64, ConnId)>,
    /// Hard bots' thoughts that the driver has yet to start.
    pub bot_tasks: Vec<(BotTaskId, BotTask)>,
    pub metrics: Metrics,
    is_shut: bool,
    /// Spectators with output, and when they may next be written to.
    coalescing: Vec<ConnId>,
    coalesce_until: Time,
}

/// What a frame turned out to be.
pub enum Received {
    AcceptedMove,
    /// It has no reply until this is done, and the connection's next frame must wait.
    Job(Box<Job>),
    Other,
}

impl Node {
    pub fn new(engine: Engine, limits: Limits, started_unix_seconds: u64) -> Self {
        Node {
            engine,
            limits,
            started_unix_seconds,
            outboxes: FxHashMap::default(),
            connections_opened: 0,
            batches_taken: 0,
            batches_stored: 0,
            held: VecDeque::new(),
            bot_tasks: Vec::new(),
            metrics: Metrics::default(),
            is_shut: false,
            coalescing: Vec::new(),
            coalesce_until: Time::EPOCH,
        }
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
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
        self.outboxes.insert(
            conn,
            Box::new(Outbox::new(dialect, self.limits.max_unsent_bytes, write_handle)),
        );
        self.run(Input::Connected(conn, dialect.first_mode(), origin), now);
        conn
    }

    pub fn receive(&mut self, conn: ConnId, frame: &Frame, now: Time) -> Received {
        let mssp = MsspStatus {
            players: self.engine.online(),
            started_unix_seconds: self.started_unix_seconds,
        };
        let receive = |codec: &mut Codec, out: &mut Vec<u8>| {
            codec.receive(conn, frame, &self.engine, mssp, out)
        };
        let input =
            self.outboxes.get_mut(&conn).and_then(|outbox| outbox.with_codec(receive)).flatten();
        let moves_before = self.engine.moves_accepted();
        match input.and_then(|input| self.run(input, now)) {
            Some(job) => Received::Job(Box::new(job)),
            None if self.engine.moves_accepted() > moves_before => Received::AcceptedMove,
            None => Received::Other,
        }
    }

    pub fn finish_job(&mut self, conn: ConnId, done: JobResult, now: Time) {
        self.run(Input::Done(conn, done), now);
    }

    pub fn finish_bot_task(&mut self, id: BotTaskId, choice: Option<AnyMove>, now: Time) {
        self.run(Input::BotTask(id, choice), now);
    }

    pub fn finish_greeting(&mut self, conn: ConnId) {
        if let Some(outbox) = self.outboxes.get_mut(&conn) {
            outbox.with_codec(Codec::finish_greeting);
        }
    }

    pub fn end_of_input(&mut self, conn: ConnId, now: Time) {
        self.run(Input::HalfClosed(conn), now);
    }

    pub fn disconnect(&mut self, conn: ConnId, now: Time) {
        if self.outboxes.remove(&conn).is_some_and(|outbox| outbox.state() == ConnState::Dropped) {
            self.metrics.dropped_readers.inc();
        }
        self.run(Input::Disconnected(conn), now);
    }

    pub fn tick(&mut self, now: Time) {
        self.run(Input::Tick, now);
        if self.coalesce_until <= now {
            self.coalesce_until = now + limits::SPECTATOR_WRITE_GAP * self.coalescing.len() as u32;
            for conn in self.coalescing.drain(..) {
                if let Some(outbox) = self.outboxes.get_mut(&conn) {
                    outbox.is_coalescing = false;
                    outbox.flush(false);
                }
            }
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        let spectators = self.coalescing.first().map(|_| self.coalesce_until);
        self.engine.deadline().into_iter().chain(spectators).min()
    }

    pub fn admin(&mut self, order: AdminCommand, now: Time) -> AdminResult {
        let (verdict, effects) = self.engine.admin(order, now);
        self.carry_out(effects, false);
        verdict
    }

    /// The engine takes no input after this, so what is stored next is final.
    pub fn shut_down(&mut self, now: Time) {
        self.run(Input::ShutDown, now);
        self.is_shut = true;
    }

    pub fn has_connections(&self) -> bool {
        !self.outboxes.is_empty()
    }

    pub fn state(&self, conn: ConnId) -> ConnState {
        self.outboxes.get(&conn).map_or(ConnState::Dropped, |outbox| outbox.state())
    }

    pub fn take_output(&mut self, conn: ConnId) -> Vec<u8> {
        self.outboxes.get_mut(&conn).map(|outbox| outbox.take()).unwrap_or_default()
    }

    /// To be followed by [`Node::batch_stored`] before the next is taken.
    pub fn take_batch(&mut self) -> Batch {
        self.batches_taken += 1;
        self.engine.take_batch()
    }

    pub fn batch_stored(&mut self) {
        self.batches_stored = self.batches_taken;
        while let Some(&(batch, conn)) = self.held.front()
            && self.is_stored(batch)
        {
            self.held.pop_front();
            if let Some(outbox) = self.outboxes.get_mut(&conn) {
                outbox.release(self.batches_stored);
            }
        }
    }

    /// The batch that holds, or will hold, the latest change.
    pub fn latest_batch(&self) -> u64 {
        self.batches_taken + u64::from(self.engine.has_changes())
    }

    pub fn is_stored(&self, batch: u64) -> bool {
        batch <= self.batches_stored
    }

    fn run(&mut self, input: Input, now: Time) -> Option<Job> {
        let moves_before = self.engine.moves_accepted();
        let effects = if self.is_shut { Vec::new() } else { self.engine.handle(input, now) };
        self.carry_out(effects, self.engine.moves_accepted() > moves_before)
    }

    /// What a move causes is written at once. Other lines often come several together.
    fn carry_out(&mut self, effects: Vec<Effect>, is_move: bool) -> Option<Job> {
        let awaited = Some(self.latest_batch())
            .filter(|&batch| self.engine.is_durable() && !self.is_stored(batch));
        let (mut job, mut to_flush) = (None, Vec::with_capacity(effects.len()));
        for effect in effects {
            let (conn, sent) = match effect {
                Effect::Send { conn, style, message } => (conn, Some((message, style))),
                Effect::Close(conn) => (conn, None),
                Effect::Think(id, task) => {
                    self.bot_tasks.push((id, task));
                    continue;
                }
                Effect::Work(work) => {
                    job = Some(work);
                    continue;
                }
            };
            let Some(outbox) = self.outboxes.get_mut(&conn) else { continue };
            self.held
                .extend(awaited.filter(|&batch| outbox.hold(batch)).map(|batch| (batch, conn)));
            match sent {
                Some((message, style)) => {
                    if let Message::Error { refusal, .. } = &message {
                        self.metrics.refusals.get_or_create(&[("code", refusal.code())]).inc();
                    }
                    outbox.show(&message, style);
                    if !message.is_for_a_spectator() {
                        to_flush.push(conn);
                    } else if !std::mem::replace(&mut outbox.is_coalescing, true) {
                        self.coalescing.push(conn);
                    }
                }
                None => outbox.stop(ConnState::Closing),
            }
        }
        to_flush.sort_unstable_by_key(|conn| conn.0);
        to_flush.dedup();
        for conn in to_flush {
            if let Some(outbox) = self.outboxes.get_mut(&conn) {
                outbox.flush(is_move);
            }
        }
        job
    }
}
