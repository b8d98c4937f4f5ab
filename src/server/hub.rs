//! The game loop's state: the engine, and each connection's output. It does no I/O itself.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use bytes::BytesMut;
use tokio::sync::Notify;

use crate::engine::{ConnId, Effect, Engine, Input, Refusal, Time};
use crate::limits;
use crate::wire::{Dialect, Frame, Session};

pub struct Hub {
    engine: Engine,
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
    pub fn new(engine: Engine) -> Self {
        Hub { engine, outboxes: HashMap::new(), connections_opened: 0 }
    }

    pub fn connect(&mut self, dialect: Dialect, bell: Rc<Notify>, now: Time) -> ConnId {
        self.connections_opened += 1;
        let conn = ConnId(self.connections_opened);
        let session = Session::new(dialect);
        let mode = session.first_mode();
        self.outboxes
            .insert(conn, Outbox { session, unsent: BytesMut::new(), state: Flow::Open, bell });
        self.run(Input::Connected(conn, mode), now);
        conn
    }

    /// Returns whether the frame was an accepted move.
    pub fn receive(&mut self, conn: ConnId, frame: &Frame, now: Time) -> bool {
        let input = match frame {
            Frame::TooLong => Input::Garbled(conn, Refusal::LineTooLong),
            Frame::Line(line) => match str::from_utf8(line) {
                Ok(line) => {
                    let session = self.outboxes.get_mut(&conn).map(|outbox| &mut outbox.session);
                    let input = session
                        .and_then(|session| session.read(conn, line, self.engine.is_seated(conn)));
                    let Some(input) = input else { return false };
                    input
                }
                Err(_) => Input::Garbled(conn, Refusal::NotUtf8),
            },
        };
        let moves_before = self.engine.moves_accepted();
        self.run(input, now);
        self.engine.moves_accepted() > moves_before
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
            if let Some(outbox) =
                self.outboxes.get_mut(&conn).filter(|outbox| outbox.state == Flow::Open)
            {
                outbox.apply(&effect);
            }
        }
    }
}

impl Outbox {
    fn apply(&mut self, effect: &Effect) {
        let before = self.unsent.len();
        match effect {
            Effect::Close(_) => self.state = Flow::Closing,
            Effect::Send { message, style, conn } => {
                let show =
                    AssertUnwindSafe(|| self.session.show(message, *style, &mut self.unsent));
                if catch_unwind(show).is_err() {
                    tracing::error!(conn = conn.0, "a message could not be rendered");
                    self.unsent.truncate(before);
                }
                if self.unsent.len() > limits::UNSENT_BYTES {
                    tracing::info!(conn = conn.0, "dropped a reader that fell behind");
                    (self.unsent, self.state) = (BytesMut::new(), Flow::Dropped);
                }
            }
        }
        if self.unsent.len() > before || self.state != Flow::Open {
            self.bell.notify_one();
        }
    }
}
