//! The whole server but its sockets, on a fake clock.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use serde_json::Value;

use super::bus::{Bus, REMOTE_TABLES};
use super::schema::read_message;
use crate::engine::{
    AdminCommand, ConnId, Engine, Entropy, Job, JobResult, Origin, Policy, RestoreError, Snapshot,
    TableNumber, Time, Work,
};
use crate::games::Logged;
use crate::limits::Limits;
use crate::server::node::Node;
use crate::server::passwords;
use crate::server::turns::Turn;
use crate::server::write_handle::WriteHandle;
use crate::store::{Retention, Selection, Sqlite, Store};
use crate::wire::{Dialect, Frame};

/// How long mail takes over the bus. Scenarios time things to a tenth of a second.
const BUS_DELAY: Duration = Duration::from_millis(1);

/// Work is counted and not timed, so every turn is charged the same.
pub const TURN_COST: Duration = Duration::from_micros(100);

pub const UNIX_SECONDS: i64 = 1_700_000_000;

pub struct Tavern {
    pub node: Node,
    pub now: Time,
    pub store: Sqlite,
    /// Set if the tables are remote.
    pub bus: Option<Bus>,
    /// Hard bots' tasks, which are left for a test to finish.
    pub bot_jobs: Vec<Job>,
    write_handles: HashMap<ConnId, Rc<WriteHandle>>,
    seed: u64,
    limits: Limits,
    /// Where the next connection comes from.
    pub origin: Origin,
    /// The schema knows nothing of the game that exists only to fail.
    pub follows_schema: bool,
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
        Self::start(seed, limits, false, Sqlite::in_memory(Retention::default()).unwrap())
    }

    /// One whose store outlives a [`Tavern::crash`].
    pub fn durable(seed: u64) -> Self {
        Self::start(seed, Limits::default(), true, Sqlite::in_memory(Retention::default()).unwrap())
    }

    pub fn start(seed: u64, limits: Limits, durable: bool, store: Sqlite) -> Self {
        let policy = Policy { durable, rates_games: true, ..Policy::default() };
        Self::try_start(seed, limits, policy, store).unwrap()
    }

    pub fn try_start(
        seed: u64,
        limits: Limits,
        policy: Policy,
        mut store: Sqlite,
    ) -> Result<Self, RestoreError> {
        let snapshot = store.snapshot().unwrap();
        let entropy = entropy(seed, &snapshot);
        let engine = Engine::new(limits, policy, entropy, snapshot)?;
        let origin = Origin { address: [192, 0, 2, 1].into(), encrypted: false };
        let (now, node) = (engine.now(), Node::new(engine, None, limits, UNIX_SECONDS as u64));
        let tavern = Tavern {
            node,
            now,
            store,
            bus: None,
            bot_jobs: Vec::new(),
            write_handles: HashMap::new(),
            seed,
            limits,
            origin,
            follows_schema: true,
        };
        Ok(if std::env::var_os(REMOTE_TABLES).is_some() {
            tavern.with_remote_tables()
        } else {
            tavern
        })
    }

    pub fn with_remote_tables(mut self) -> Self {
        self.bus.get_or_insert_default().collect(&mut self.node, self.now);
        self
    }

    /// Starts again from what was committed.
    pub fn crash(self) -> Self {
        let tavern = Self::start(self.seed, self.limits, true, self.store);
        if self.bus.is_some() { tavern.with_remote_tables() } else { tavern }
    }

    /// Stores all that has happened, and all that follows from that.
    pub fn commit(&mut self) {
        self.deliver_mail();
        while self.node.engine().has_changes() {
            self.commit_once();
            self.deliver_mail();
        }
    }

    pub fn commit_once(&mut self) {
        let committed = self.store.commit(&self.node.take_batch(self.now), UNIX_SECONDS).unwrap();
        self.node.batch_stored(committed, self.now);
    }

    pub fn deliver_mail(&mut self) {
        while let Some(bus) = &mut self.bus
            && bus.deliver_one(&mut self.node, self.now + BUS_DELAY)
        {
            self.now += BUS_DELAY;
        }
    }

    /// The first column of the one row.
    pub fn sql<T: rusqlite::types::FromSql>(&self, sql: &str) -> T {
        self.store.db().query_one(sql, [], |row| row.get(0)).unwrap()
    }

    pub fn do_job(&mut self, Job { owner, work, .. }: Job) {
        self.node.finish_job(owner, do_work(work, &mut self.store), self.now);
    }

    /// Goes on until only jobs are left to wait for, and returns them. It commits only if a line needs it.
    fn run_up_to_jobs(&mut self) -> Vec<Job> {
        self.deliver_mail();
        while self.node.engine().awaits_commit() {
            self.commit();
        }
        let mut jobs = self.node.take_jobs();
        self.bot_jobs.extend(jobs.extract_if(.., |job| matches!(job.work, Work::BotMove(_))));
        jobs
    }

    /// Goes on until every line has been answered.
    pub fn settle(&mut self) {
        while let jobs = self.run_up_to_jobs()
            && !jobs.is_empty()
        {
            self.commit();
            jobs.into_iter().for_each(|job| self.do_job(job));
        }
    }

    /// Sends a line that needs a job, and leaves the job undone.
    #[track_caller]
    pub fn begin(&mut self, conn: ConnId, line: &str) -> Job {
        self.node.receive(conn, &Frame::Line(line.into()), self.now);
        self.run_up_to_jobs().pop().expect("the line needed no job")
    }

    pub fn feed(&mut self, conn: ConnId, frame: &Frame) {
        self.node.receive(conn, frame, self.now);
        self.settle();
    }

    pub fn connect(&mut self, dialect: Dialect) -> ConnId {
        let write_handle = Rc::<WriteHandle>::default();
        let conn = self.node.connect(dialect, self.origin, write_handle.clone(), self.now);
        self.write_handles.insert(conn, write_handle);
        conn
    }

    /// From now on the connection's socket has no room.
    pub fn stop_reading(&mut self, conn: ConnId) -> &WriteHandle {
        self.write_handles[&conn].stuck_bytes.set(1);
        &self.write_handles[&conn]
    }

    pub fn archive(&mut self) -> Vec<Logged> {
        archive(&mut self.store)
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
        let read = if self.follows_schema { read_message } else { |it: &str| it.parse().unwrap() };
        self.screen(script.conn).lines().map(read).collect()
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

    /// As the operator does.
    pub fn close_table(&mut self, number: u64) {
        self.node.admin(AdminCommand::Close(TableNumber(number as u32)), self.now);
        self.settle();
    }

    pub fn hang_up(&mut self, conn: ConnId) {
        self.node.disconnect(conn, self.now);
        self.deliver_mail();
    }

    pub fn wait(&mut self, seconds: f64) {
        let until = self.now + Duration::from_secs_f64(seconds);
        while let Some(deadline) = self.deadline().filter(|&deadline| deadline <= until) {
            self.now = self.now.max(deadline);
            self.node.tick(self.now);
            self.give_turns();
        }
        self.now = self.now.max(until);
    }

    /// Wakes the tables that are due, as far as their owners can pay.
    fn give_turns(&mut self) {
        self.settle();
        loop {
            while let Some((payer, Turn::Table(table))) = self.node.next_turn(self.now) {
                self.node.wake_table(table, self.now);
                self.node.turns.charge(payer, TURN_COST, self.now);
                self.settle();
            }
            if self.node.turns.waiting() == 0 || !self.node.engine().has_changes() {
                return;
            }
            self.commit();
        }
    }

    fn deadline(&self) -> Option<Time> {
        self.node.deadline().into_iter().chain(self.node.next_turn_at()).min()
    }
}

/// Each start has a stream of its own.
pub fn entropy(seed: u64, snapshot: &Snapshot) -> Entropy {
    let source = |which| {
        let mut source = ChaCha8Rng::seed_from_u64(seed * 2 + which);
        source.set_stream(snapshot.counters.starts);
        Box::new(source)
    };
    Entropy { tables: source(0), tokens: source(1) }
}

pub fn do_work(work: Work, store: &mut impl Store) -> JobResult {
    let cheap = argon2::Params::new(8, 1, 1, None).unwrap();
    match work {
        Work::Passwords(work) => passwords::work(&cheap.into(), work),
        Work::Hint(task) | Work::BotMove(task) => JobResult::Advice(task()),
        Work::Query(query) => JobResult::Rows(crate::store::answer(store, &query).unwrap()),
    }
}

pub fn archive(store: &mut impl Store) -> Vec<Logged> {
    let (mut games, all) = (Vec::new(), Selection { with_locked: true, ..Selection::default() });
    let mut keep = |game| {
        games.push(game);
        Ok(())
    };
    store.export(&all, &mut keep).unwrap();
    games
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
