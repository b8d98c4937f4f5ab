//! The real engine and SQL under a fake clock, disk and network that misbehave. With an odd seed
//! the tables are behind a slow bus too.
//!
//! `SIMULATION_STEPS=1000000 cargo test --release simulation` makes a long run.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use crate::engine::{Batch, Committed, ConnId, Job};
use crate::games::{Entry, Logged, audit};
use crate::server::outbox::ConnState;
use crate::server::turns::Turn;
use crate::store::Store;
use crate::tests::harness::{Tavern, UNIX_SECONDS};
use crate::wire::{Dialect, Frame};

const CLIENTS: usize = 8;
const STEPS_PER_SEED: usize = 20_000;
const OPENINGS: [&str; 7] =
    ["dice", "dice", "cards", "duel", "rich rounds=4", "solo cards pause=0", "solo duel life=5"];

#[derive(Default)]
struct Client {
    conn: Option<ConnId>,
    /// Lines that wait to be read, as they would in its socket.
    unread: Vec<String>,
    /// Lines that have not been answered, oldest first.
    unanswered: Vec<String>,
    token: Option<String>,
    registered: bool,
    has_tried_to_register: bool,
    must_reconnect: bool,

    /// The game that it was last shown, by id.
    game: Option<String>,
    prompt: Option<Value>,
    last_move: Option<String>,
}

/// All that any client was ever shown.
#[derive(Default)]
struct Shown {
    prompts: BTreeMap<(String, u64), Value>,
    /// By game and client.
    events: BTreeMap<(String, usize), Vec<Value>>,
    results: BTreeMap<String, Value>,
    trace: DefaultHasher,
}

enum Commit {
    Writing(Batch),
    /// The node has yet to hear of it.
    Written(Committed),
}

struct World {
    tavern: Tavern,
    rng: ChaCha8Rng,
    clients: [Client; CLIENTS],
    commit: Option<Commit>,
    /// Each may be done once its batch is stored.
    jobs: Vec<(Job, u64)>,
    shown: Shown,
    crashes: usize,
}

impl World {
    fn step(mut self, with_faults: bool) -> Self {
        let at = self.rng.random_range(0..CLIENTS);
        match self.rng.random_range(usize::from(!with_faults) * 12..1000) {
            0..2 => return self.crash(),
            2..7 => self.hang_up(at),
            7..9 => {
                let seconds = *[20, 70].choose(&mut self.rng).unwrap();
                self.wait(seconds);
            }
            9..12 => {
                if let Some(again) = self.clients[at].last_move.clone() {
                    self.send(at, &again);
                }
            }
            12..50 => self.wait(1),
            50..300 => self.advance_commit(),
            300..350 => self.do_jobs(),
            350..650 if self.tavern.bus.is_some() => self.deliver_mail(),
            _ => self.act(at, with_faults),
        }
        self
    }

    fn crash(self) -> Self {
        let mut world = World {
            tavern: self.tavern.crash(),
            commit: None,
            jobs: Vec::new(),
            crashes: self.crashes + 1,
            ..self
        };
        world.clients.iter_mut().for_each(|client| client.conn = None);
        world
    }

    fn hang_up(&mut self, at: usize) {
        if let Some(conn) = self.clients[at].conn.take() {
            self.tavern.node.disconnect(conn, self.tavern.now);
        }
    }

    fn wait(&mut self, seconds: u64) {
        let Tavern { node, now, .. } = &mut self.tavern;
        let until = *now + Duration::from_secs(seconds);
        loop {
            while let Some((_, Turn::Table(table))) = node.next_turn(*now) {
                node.wake_table(table, *now);
            }
            let Some(deadline) = node.deadline().filter(|&deadline| deadline <= until) else {
                break;
            };
            *now = deadline.max(*now);
            node.tick(*now);
        }
        *now = until;
    }

    fn advance_commit(&mut self) {
        let Tavern { node, store, now, .. } = &mut self.tavern;
        match self.commit.take() {
            None if node.engine().has_changes() => {
                self.commit = Some(Commit::Writing(node.take_batch(*now)))
            }
            None => {}
            Some(Commit::Writing(batch)) => {
                self.commit = Some(Commit::Written(store.commit(&batch, UNIX_SECONDS).unwrap()))
            }
            Some(Commit::Written(committed)) => node.batch_stored(committed, *now),
        }
    }

    fn do_jobs(&mut self) {
        let node = &mut self.tavern.node;
        let batch = node.latest_batch();
        self.jobs.extend(node.take_jobs().into_iter().map(|job| (job, batch)));
        let ready: Vec<_> = self.jobs.extract_if(.., |(_, batch)| node.is_stored(*batch)).collect();
        ready.into_iter().for_each(|(job, _)| self.tavern.do_job(job));
    }

    fn deliver_mail(&mut self) {
        let Tavern { node, bus: Some(bus), now, .. } = &mut self.tavern else { return };
        bus.deliver_one(node, *now);
    }

    fn send(&mut self, at: usize, line: &str) {
        self.clients[at].unanswered.push(line.to_owned());
        self.clients[at].unread.push(line.to_owned());
        self.read_lines(at);
    }

    fn read_lines(&mut self, at: usize) {
        let (client, node) = (&mut self.clients[at], &mut self.tavern.node);
        while let Some(conn) = client.conn
            && !client.unread.is_empty()
            && node.line_outcome(conn).is_some()
        {
            node.receive(conn, &Frame::Line(client.unread.remove(0).into()), self.tavern.now);
        }
    }

    fn act(&mut self, at: usize, opens_tables: bool) {
        let client = &mut self.clients[at];
        let Some(conn) = client.conn else {
            let back = match &client.token {
                token if client.registered && (token.is_none() || self.rng.random()) => {
                    format!("login p{at} secret{at}")
                }
                Some(token) => format!("resume {token}"),
                None => "ping".to_owned(),
            };
            let conn = Some(self.tavern.connect(Dialect::Main));
            *client = Client {
                conn,
                token: client.token.take(),
                registered: client.registered,
                has_tried_to_register: client.has_tried_to_register,
                last_move: client.last_move.take(),
                ..Client::default()
            };
            self.send(at, "json");
            return self.send(at, &back);
        };
        self.read_lines(at);
        let output = self.tavern.node.take_output(conn);
        for line in str::from_utf8(&output).unwrap().lines().filter(|line| line.starts_with('{')) {
            line.hash(&mut self.shown.trace);
            self.hear(at, serde_json::from_str(line).unwrap());
        }
        if self.tavern.node.state(conn) != ConnState::Open || self.clients[at].must_reconnect {
            self.hang_up(at);
        } else if self.clients[at].unanswered.is_empty()
            && let Some(line) = self.next_line(at, opens_tables)
        {
            self.send(at, &line);
        }
    }

    fn next_line(&mut self, at: usize, opens_tables: bool) -> Option<String> {
        let client = &mut self.clients[at];
        if let Some(prompt) = client.prompt.take() {
            let legal = prompt["legal"].as_array()?;
            let choice =
                [&legal[0], legal.choose(&mut self.rng)?].choose(&mut self.rng)?.as_str()?;
            client.last_move = Some(format!("@{} {choice}", prompt["id"]));
            return client.last_move.clone();
        }
        Some(match self.rng.random_range(0..40) {
            _ if !opens_tables => return None,
            _ if !client.registered && at > 0 => {
                client.has_tried_to_register = true;
                format!("register p{at} secret{at}")
            }
            0 if self.rng.random_bool(0.05) => "leave".to_owned(),
            _ if client.game.is_some() => return None,
            0..2 => (*OPENINGS.choose(&mut self.rng)?).to_owned(),
            2..6 => "join".to_owned(),
            6..9 => "start".to_owned(),
            9 => format!("salt {at}"),
            10 => "history".to_owned(),
            _ => return None,
        })
    }

    fn hear(&mut self, at: usize, message: Value) {
        let (client, shown) = (&mut self.clients[at], &mut self.shown);
        match (message["type"].as_str().unwrap(), client.game.clone()) {
            ("ok" | "error", _) => client.answered(at, &message),
            ("room", _) => {
                let id = message["commitment"].as_str().unwrap()[..12].to_owned();
                client.game = Some(id).filter(|_| message["state"] == "playing");
            }
            ("prompt", Some(game)) => {
                let asked = json!([message["seat"], message["legal"], message["view"]]);
                let key = (game, message["id"].as_u64().unwrap());
                assert_eq!(*shown.prompts.entry(key).or_insert(asked.clone()), asked);
                client.prompt = Some(message);
            }
            ("event", Some(game)) => shown.events.entry((game, at)).or_default().push(message),
            ("over", _) => {
                drop(shown.results.insert(message["id"].as_str().unwrap().into(), message))
            }
            ("left", _) => (client.game, client.prompt) = (None, None),
            _ => {}
        }
    }

    fn check_that_all_shown_was_kept(&self, archive: &[Logged]) {
        let by_id: BTreeMap<_, _> = archive.iter().map(|it| (&it.game.record.id, it)).collect();
        assert_eq!(by_id.len(), archive.len(), "a game was archived twice");
        archive.iter().for_each(|game| assert_eq!(audit(game), Ok(())));
        for (id, over) in &self.shown.results {
            let record = json!(by_id[id].game.record);
            assert!(["winner", "ranking", "secret"].iter().all(|key| over[key] == record[key]));
        }
        for ((id, _), events) in &self.shown.events {
            let mut logged = by_id[id].log.iter().filter_map(|entry| match entry {
                Entry::Event { event, .. } => Some(event),
                _ => None,
            });

            let game = by_id[id].game.record.game;
            for mut event in events.iter().filter(|event| game.event(event).is_some()).cloned() {
                event.as_object_mut().unwrap().remove("type");
                assert!(logged.any(|logged| *logged == event), "{id} lost {event}");
            }
        }
    }

    /// Works the ratings out again from the archive, each game once.
    fn check_ratings(&mut self, archive: &[Logged]) -> usize {
        let mut skills = BTreeMap::<(&str, &str), (WengLinRating, u32)>::new();
        let rated: Vec<_> =
            archive.iter().map(|it| &it.game.record).filter(|it| it.rated).collect();
        for record in &rated {
            let key = |seat: &crate::games::Seat| {
                (record.seats[seat.index()].name.as_str(), record.game.name())
            };
            let keys: Vec<_> = record.ranking.iter().map(key).collect();
            let teams: Vec<_> =
                keys.iter().map(|&key| [skills.entry(key).or_default().0]).collect();
            let places: Vec<_> =
                teams.iter().map(|it| &it[..]).zip((1..).map(MultiTeamOutcome::new)).collect();
            for (key, team) in
                keys.into_iter().zip(weng_lin_multi_team(&places, &WengLinConfig::new()))
            {
                skills.insert(key, (team[0], skills[&key].1 + 1));
            }
        }
        let asker = self.tavern.guest();
        for ((name, game), (skill, played)) in skills {
            let score = self.tavern.ok(&asker, &format!("stats {name}"))[0]["games"][game].take();
            assert_eq!(
                (&score["rating"], &score["played"]),
                (&json!((skill.rating * 40.0).round() as i32), &json!(played))
            );
        }
        rated.len()
    }
}

impl Client {
    fn answered(&mut self, at: usize, reply: &Value) {
        let line = self.unanswered.remove(0);
        let (is_ok, token) = (reply["type"] == "ok", reply["token"].as_str().map(str::to_owned));
        assert_ne!(reply["code"], "server_fault");
        match line.split(' ').next().unwrap() {
            "json" if !self.registered => self.token = self.token.take().or(token),
            // A `register` whose reply was lost has ended the guest's token.
            "resume" if !is_ok && self.has_tried_to_register => {
                self.registered = true;
                self.token = None;
                self.must_reconnect = true;
            }
            "resume" | "login" => {
                assert!(is_ok, "{line}: {reply}");
                self.token = token.or(self.token.take());
            }
            "register" => {
                assert!(is_ok || reply["code"] == "not_allowed", "p{at}: {reply}");
                self.registered = true;
                self.token = token.or(self.token.take());
            }
            _ => {}
        }
    }
}

/// Returns the trace, and how many crashes, games and rated games there were.
fn simulate(seed: u64, steps: usize) -> (u64, [usize; 3]) {
    let tavern = Tavern::durable(seed);
    let mut world = World {
        tavern: if seed % 2 == 1 { tavern.with_remote_tables() } else { tavern },
        rng: ChaCha8Rng::seed_from_u64(seed),
        clients: Default::default(),
        commit: None,
        jobs: Vec::new(),
        shown: Shown::default(),
        crashes: 0,
    };
    for _ in 0..steps {
        world = world.step(true);
    }
    let mut calm_steps = 0..200_000;
    while world.tavern.node.engine().table_count() > 0
        || world.commit.is_some()
        || world.tavern.bus.as_ref().is_some_and(|bus| !bus.is_empty())
    {
        assert!(calm_steps.next().is_some(), "seed {seed}: a table never finished");
        world = world.step(false);
    }
    world.tavern.commit();
    world = world.crash();
    let archive = world.tavern.archive();
    world.check_that_all_shown_was_kept(&archive);
    let rated = world.check_ratings(&archive);
    (world.shown.trace.finish(), [world.crashes, archive.len(), rated])
}

#[test]
fn nothing_shown_is_lost_and_no_rating_is_applied_twice() {
    let steps =
        std::env::var("SIMULATION_STEPS").map_or(2 * STEPS_PER_SEED, |it| it.parse().unwrap());
    let mut totals = [0; 3];
    for seed in 0..steps.div_ceil(STEPS_PER_SEED) {
        let (_, counts) = simulate(seed as u64, STEPS_PER_SEED);
        totals.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
    }
    println!("crashes, games, rated games: {totals:?}");
    assert!(totals.iter().all(|&total| total >= 10), "too little happened: {totals:?}");
}

#[test]
fn one_seed_gives_one_trace() {
    let traces = [7, 7, 8].map(|seed| simulate(seed, 3000).0);
    assert_eq!(BTreeSet::from(traces).len(), 2);
    assert_eq!(traces[0], traces[1]);
}
