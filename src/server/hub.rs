//! The game loop's state: the engine, and each connection's output. It does no I/O itself.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use bytes::BytesMut;
use tokio::sync::Notify;

use crate::engine::{ConnId, Effect, Engine, Input, Time};
use crate::limits::{Limits, reached};
use crate::wire::{Census, Dialect, Frame, Session};

pub struct Hub {
    engine: Engine,
    limits: Limits,
    started_unix_seconds: u64,
    outboxes: HashMap<ConnId, Outbox>,
    connections_opened: u64,
}

struct Outbox {
    session: Session,
    unsent: BytesMut,
    state: Flow,
    /// Tells the connection's task that there is something to take.
    bell: Rc<Notify>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Open,
    /// Nothing will follow what is unsent.
    Closing,
    /// The reader fell too far behind.
    Dropped,
}

impl Hub {
    pub fn new(engine: Engine, limits: Limits, started_unix_seconds: u64) -> Self {
        Hub {
            engine,
            limits,
            started_unix_seconds,
            outboxes: HashMap::new(),
            connections_opened: 0,
        }
    }

    pub fn connect(&mut self, dialect: Dialect, bell: Rc<Notify>, now: Time) -> ConnId {
        self.connections_opened += 1;
        let conn = ConnId(self.connections_opened);
        let mut unsent = BytesMut::new();
        let session = Session::open(dialect, &mut unsent);
        self.outboxes.insert(conn, Outbox { session, unsent, state: Flow::Open, bell });
        self.run(Input::Connected(conn, dialect.first_mode()), now);
        conn
    }

    /// Returns whether the frame was an accepted move.
    pub fn receive(&mut self, conn: ConnId, frame: &Frame, now: Time) -> bool {
        let census = Census {
            players: self.engine.online(),
            started_unix_seconds: self.started_unix_seconds,
        };
        let receive = |session: &mut Session, out: &mut BytesMut| {
            session.receive(conn, frame, &self.engine, census, out)
        };
        let input = self
            .outboxes
            .get_mut(&conn)
            .and_then(|outbox| outbox.write(&self.limits, receive))
            .flatten();
        let moves_before = self.engine.moves_accepted();
        if let Some(input) = input {
            self.run(input, now);
        }
        self.engine.moves_accepted() > moves_before
    }

    pub fn finish_greeting(&mut self, conn: ConnId) {
        if let Some(outbox) = self.outboxes.get_mut(&conn) {
            outbox.write(&self.limits, Session::finish_greeting);
        }
    }

    pub fn end_of_input(&mut self, conn: ConnId, now: Time) {
        self.run(Input::HalfClosed(conn), now);
    }

    pub fn disconnect(&mut self, conn: ConnId, now: Time) {
        self.outboxes.remove(&conn);
        self.run(Input::Disconnected(conn), now);
    }

    pub fn tick(&mut self, now: Time) {
        self.run(Input::Tick, now);
    }

    pub fn deadline(&self) -> Option<Time> {
        self.engine.deadline()
    }

    pub fn flow(&self, conn: ConnId) -> Flow {
        self.outboxes.get(&conn).map_or(Flow::Dropped, |outbox| outbox.state)
    }

    /// All that has gathered for the connection, to be written at once.
    pub fn take_output(&mut self, conn: ConnId) -> BytesMut {
        let Some(outbox) = self.outboxes.get_mut(&conn) else { return BytesMut::new() };
        outbox.session.finish(&mut outbox.unsent);
        std::mem::take(&mut outbox.unsent)
    }

    fn run(&mut self, input: Input, now: Time) {
        for effect in self.engine.handle(input, now) {
            let (Effect::Send { conn, .. } | Effect::Close(conn)) = effect;
            let Some(outbox) = self.outboxes.get_mut(&conn) else { continue };
            match effect {
                Effect::Close(_) => outbox.stop(Flow::Closing),
                Effect::Send { message, style, .. } => {
                    outbox.write(&self.limits, |session, out| session.show(&message, style, out));
                }
            }
        }
    }
}

impl Outbox {
    /// Lets the session add output. `None` if the connection takes no more.
    fn write<T>(
        &mut self,
        limits: &Limits,
        run: impl FnOnce(&mut Session, &mut BytesMut) -> T,
    ) -> Option<T> {
        if self.state != Flow::Open {
            return None;
        }
        let before = self.unsent.len();
        let result = catch_unwind(AssertUnwindSafe(|| run(&mut self.session, &mut self.unsent)));
        if result.is_err() {
            tracing::error!("a line or a message could not be handled");
            self.unsent.truncate(before);
        }
        if reached(self.unsent.len(), limits.max_unsent_bytes) {
            tracing::info!("dropped a reader that fell behind");
            self.unsent = BytesMut::new();
            self.stop(Flow::Dropped);
        } else if self.unsent.len() > before {
            self.bell.notify_one();
        }
        result.ok()
    }

    fn stop(&mut self, state: Flow) {
        if self.state == Flow::Open {
            self.state = state;
            self.bell.notify_one();
        }
    }
}
