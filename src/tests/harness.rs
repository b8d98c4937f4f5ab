//! The whole server but its sockets, on a fake clock.

use std::rc::Rc;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use serde_json::Value;

use crate::engine::{ConnId, Engine, Entropy, Job, JobResult, Origin, Policy, Time};
use crate::games::Logged;
use crate::limits::Limits;
use crate::server::node::{Node, Received};
use crate::server::passwords;
use crate::store::{Selection, Store};
use crate::wire::{Dialect, Frame};

pub const UNIX_SECONDS: i64 = 1_700_000_000;

pub struct Tavern {
    pub node: Node,
    pub now: Time,
    pub store: Store,
    seed: u64,
    limits: Limits,
    /// Where the next connection comes from.
    pub origin: Origin,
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
        Self::start(seed, limits, false, Store::in_memory(None, None).unwrap())
    }

    /// One whose store outlives a [`Tavern::crash`].
    pub fn durable(seed: u64) -> Self {
        Self::start(seed, Limits::default(), true, Store::in_memory(None, None).unwrap())
    }

    pub fn start(seed: u64, limits: Limits, durable: bool, store: Store) -> Self {
        let snapshot = store.snapshot().unwrap();
        let source = |which| {
            let mut source = ChaCha8Rng::seed_from_u64(seed * 2 + which);
            source.set_stream(snapshot.counters.starts);
            Box::new(source)
        };
        let entropy = Entropy { tables: source(0), tokens: source(1) };
        let mut engine = Engine::new(
            limits,
            Policy { durable, rates_games: true, secure_login: false },
            entropy,
        );
        engine.restore(snapshot);
        let origin = Origin { address: [192, 0, 2, 1].into(), encrypted: false };
        let now = engine.now();
        Tavern {
            node: Node::new(engine, limits, UNIX_SECONDS as u64),
            now,
            store,
            seed,
            limits,
            origin,
        }
    }

    /// Starts again from what was committed.
    pub fn crash(self) -> Self {
        Self::start(self.seed, self.limits, true, self.store)
    }

    pub fn commit(&mut self) {
        if self.node.engine().has_changes() {
            self.store.commit(&self.node.take_batch(), UNIX_SECONDS).unwrap();
            self.node.batch_stored();
        }
    }

    pub fn work(&self, job: impl Into<Box<Job>>) -> JobResult {
        let cheap = argon2::Params::new(8, 1, 1, None).unwrap();
        match *job.into() {
            Job::Passwords(job) => passwords::work(&cheap.into(), job),
            Job::Hint { prompt, bot_task } => JobResult::Hint { prompt, advice: bot_task() },
            Job::Query(query) => self.store.archive().answer(&query),
        }
    }

    pub fn feed(&mut self, conn: ConnId, frame: &Frame) {
        if let Received::Job(job) = self.node.receive(conn, frame, self.now) {
            self.commit();
            self.node.finish_job(conn, self.work(job), self.now);
        }
    }

    pub fn connect(&mut self, dialect: Dialect) -> ConnId {
        self.node.connect(dialect, self.origin, Rc::default(), self.now)
    }

    pub fn archive(&self) -> Vec<Logged> {
        let (mut games, all) =
            (Vec::new(), Selection { with_locked: true, ..Selection::default() });
        let keep = |game| {
            games.push(game);
            Ok(())
        };
        self.store.archive().each(&all, keep).unwrap();
        games
    }

    /// Connects in text mode, past the greeting.
    pub fn person(&mut self) -> ConnId {
        let conn = self.connect(Dialect::Main);
        self.types(conn, "color off");
        conn
    }

    pub fn script(&mut self, name: &str) -> Script {
        let script = self.guest();
        self.ok(&script, &format!("name {name}"));
        script
    }

    pub fn guest(&mut self) -> Script {
        let conn = self.person();
        let hello: Value = serde_json::from_str(&self.types(conn, "json")).unwrap();
        Script { conn, token: hello["token"].as_str().unwrap().to_owned() }
    }

    /// Gives `script` a new connection, and returns what `resume` brings.
    #[track_caller]
    pub fn resume(&mut self, script: &mut Script) -> Vec<Value> {
        script.conn = self.guest().conn;
        self.ok(script, &format!("resume {}", script.token))
    }

    /// Everyone takes their first legal move until the game ends. Returns `over`.
    pub fn play_out(&mut self, scripts: &[Script]) -> Value {
        let resume = |script: &Script| format!("resume {}", script.token);
        for script in scripts {
            self.feed(script.conn, &Frame::Line(resume(script).into()));
        }
        for script in scripts.iter().cycle().take(100_000) {
            let heard = self.heard(script);
            if has(&heard, "over") {
                return find(&heard, "over").clone();
            } else if has(&heard, "prompt") {
                let line = find(&heard, "prompt")["legal"][0].as_str().unwrap();
                self.feed(script.conn, &Frame::Line(line.into()));
            } else {
                self.wait(0.01);
            }
        }
        panic!("the game did not end");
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
        self.feed(conn, &Frame::Line(line.into()));
        self.screen(conn)
    }

    pub fn screen(&mut self, conn: ConnId) -> String {
        self.commit();
        String::from_utf8(self.node.take_output(conn)).unwrap()
    }

    pub fn heard(&mut self, script: &Script) -> Vec<Value> {
        self.screen(script.conn).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The reply to a line, then what it caused. Anything unread before it is dropped.
    pub fn send(&mut self, script: &Script, line: &str) -> Vec<Value> {
        self.heard(script);
        self.feed(script.conn, &Frame::Line(line.into()));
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
        self.node.disconnect(conn, self.now);
    }

    pub fn wait(&mut self, seconds: f64) {
        let until = self.now + Duration::from_secs_f64(seconds);
        while let Some(deadline) = self.node.deadline().filter(|&deadline| deadline <= until) {
            self.now = self.now.max(deadline);
            self.node.tick(self.now);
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
