//! The whole server but its sockets, on a fake clock.

mod bytes;
mod chaos;
mod charsets;
mod clocks;
mod duel_wire;
mod limits;
mod lobby;
mod properties;
mod richman;
mod tables;
mod telnet;
mod typing;

use std::rc::Rc;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use serde_json::Value;

use super::hub::Hub;
use crate::engine::{ConnId, Engine, Entropy, Time};
use crate::limits::Limits;
use crate::wire::{Dialect, Frame};

pub struct Tavern {
    hub: Hub,
    now: Time,
}

/// A connection in JSON mode.
#[derive(Clone)]
pub struct Script {
    pub conn: ConnId,
    pub token: String,
}

impl Tavern {
    pub fn new() -> Self {
        Self::seeded(1)
    }

    pub fn seeded(seed: u64) -> Self {
        Self::limited(seed, Limits::default())
    }

    pub fn limited(seed: u64, limits: Limits) -> Self {
        let source = |stream| Box::new(ChaCha8Rng::seed_from_u64(seed * 2 + stream));
        Tavern {
            hub: Hub::new(
                Engine::new(limits, Entropy { tables: source(0), tokens: source(1) }),
                limits,
                1_700_000_000,
            ),
            now: Time::EPOCH,
        }
    }

    /// Connects in text mode, past the greeting.
    pub fn person(&mut self) -> ConnId {
        let conn = self.hub.connect(Dialect::Main, Rc::default(), self.now);
        self.types(conn, "color off");
        conn
    }

    pub fn script(&mut self, name: &str) -> Script {
        let conn = self.person();
        let hello: Value = serde_json::from_str(&self.types(conn, "json")).unwrap();
        let script = Script { conn, token: hello["token"].as_str().unwrap().to_owned() };
        self.ok(&script, &format!("name {name}"));
        script
    }

    /// Scripts `ann`, `bob`, ... at a waiting table that `ann` opened with `opening`.
    pub fn seated<const N: usize>(&mut self, opening: &str) -> ([Script; N], u64) {
        let scripts: [Script; N] =
            std::array::from_fn(|at| self.script(["ann", "bob", "cy", "di"][at]));
        let room = self.ok(&scripts[0], opening)[0]["room"].as_u64().unwrap();
        let password = opening.split(' ').find(|word| word.starts_with("password=")).unwrap_or("");
        for script in &scripts[1..] {
            self.ok(script, &format!("join {room} {password}"));
        }
        for script in &scripts {
            self.heard(script);
        }
        (scripts, room)
    }

    /// Sends a line, and returns all that the connection has not yet read.
    pub fn types(&mut self, conn: ConnId, line: &str) -> String {
        self.hub.receive(conn, &Frame::Line(line.into()), self.now);
        self.screen(conn)
    }

    pub fn screen(&mut self, conn: ConnId) -> String {
        String::from_utf8(self.hub.take_output(conn).to_vec()).unwrap()
    }

    pub fn heard(&mut self, script: &Script) -> Vec<Value> {
        self.screen(script.conn).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The reply to a line, then what it caused. Anything unread before it is dropped.
    pub fn send(&mut self, script: &Script, line: &str) -> Vec<Value> {
        self.heard(script);
        self.hub.receive(script.conn, &Frame::Line(line.into()), self.now);
        self.heard(script)
    }

    #[track_caller]
    pub fn ok(&mut self, script: &Script, line: &str) -> Vec<Value> {
        let heard = self.send(script, line);
        assert_eq!(heard[0]["type"], "ok", "{line}: {}", heard[0]);
        heard
    }

    #[track_caller]
    pub fn refused(&mut self, script: &Script, line: &str, code: &str) {
        let heard = self.send(script, line);
        assert_eq!((heard.len(), &heard[0]["code"]), (1, &code.into()), "{line}: {heard:?}");
    }

    pub fn look(&mut self, script: &Script) -> Value {
        self.ok(script, "look").remove(0)
    }

    /// The seat whose turn it is.
    pub fn turn(&mut self, script: &Script) -> usize {
        self.look(script)["view"]["turn"].as_u64().unwrap() as usize
    }

    pub fn hang_up(&mut self, conn: ConnId) {
        self.hub.disconnect(conn, self.now);
    }

    pub fn wait(&mut self, seconds: f64) {
        let until = self.now + Duration::from_secs_f64(seconds);
        while let Some(deadline) = self.hub.deadline().filter(|&deadline| deadline <= until) {
            self.now = self.now.max(deadline);
            self.hub.tick(self.now);
        }
        self.now = until;
    }
}

/// Each message's event name, or else its type.
pub fn kinds(messages: &[Value]) -> Vec<&str> {
    messages
        .iter()
        .map(|message| message.get("event").unwrap_or(&message["type"]).as_str().unwrap())
        .collect()
}

#[track_caller]
pub fn find<'a>(messages: &'a [Value], kind: &str) -> &'a Value {
    let at = kinds(messages).iter().rposition(|&found| found == kind);
    &messages[at.unwrap_or_else(|| panic!("no {kind} among {:?}", kinds(messages)))]
}

pub fn has(messages: &[Value], kind: &str) -> bool {
    kinds(messages).contains(&kind)
}
