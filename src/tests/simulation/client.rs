//! A script that plays at random, and comes back whenever it is cut off.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use serde_json::Value;

use super::shown::Shown;
use crate::engine::{ConnId, Time};
use crate::server::node::Node;
use crate::server::outbox::ConnState;
use crate::wire::Frame;

pub const CLIENTS: usize = 8;

const OPENINGS: [&str; 9] = [
    "dice",
    "dice turn=10",
    "cards",
    "duel",
    "rich rounds=4",
    "solo cards pause=0",
    "solo duel life=5",
    "play duel",
    "play dice",
];

const TOURNAMENTS: [&str; 3] = [
    "tournament duel life=3 games=2 pause=1",
    "tournament dice seats=3 format=knockout pause=0",
    "tournament cards games=2 pause=0",
];

#[derive(Default)]
pub struct Client {
    pub number: usize,
    pub conn: Option<ConnId>,
    /// Lines that wait to be read, as they would in its socket.
    unread: Vec<String>,
    /// Lines that have not been answered, oldest first.
    pub unanswered: Vec<String>,
    token: Option<String>,
    registered: bool,
    has_tried_to_register: bool,
    must_reconnect: bool,
    is_at_table: bool,
    is_entered: bool,
    /// The game that it was last shown, by its place in [`Shown`], and whether it has a seat there.
    game: Option<(usize, bool)>,
    prompt: Option<Value>,
    last_move: Option<String>,
}

impl Client {
    pub fn all() -> [Client; CLIENTS] {
        std::array::from_fn(|number| Client { number, ..Client::default() })
    }

    pub fn come_back(&mut self, conn: ConnId, rng: &mut ChaCha8Rng) {
        let back = match &self.token {
            token if self.registered && (token.is_none() || rng.random()) => {
                format!("login p{0} secret{0}", self.number)
            }
            Some(token) => format!("resume {token}"),
            None => "ping".to_owned(),
        };
        *self = Client {
            number: self.number,
            conn: Some(conn),
            token: self.token.take(),
            registered: self.registered,
            has_tried_to_register: self.has_tried_to_register,
            last_move: self.last_move.take(),
            ..Client::default()
        };
        self.send("json".into());
        self.send(back);
    }

    pub fn repeat_last_move(&mut self) {
        if let Some(again) = self.last_move.clone().filter(|_| self.conn.is_some()) {
            self.send(again);
        }
    }

    /// Reads, and perhaps sends a line. Returns whether it is to hang up.
    pub fn act(
        &mut self,
        (node, now): (&mut Node, Time),
        shown: &mut Shown,
        rng: &mut ChaCha8Rng,
        is_calm: bool,
    ) -> bool {
        let Some(conn) = self.conn else { return false };
        let output = node.take_output(conn);
        for line in str::from_utf8(&output).unwrap().lines().filter(|line| line.starts_with('{')) {
            shown.add_to_trace(line);
            self.hear(serde_json::from_str(line).unwrap(), shown);
        }
        if node.state(conn) != ConnState::Open || self.must_reconnect {
            return true;
        }
        if self.unanswered.is_empty()
            && let Some(line) = self.next_line(rng, is_calm)
        {
            self.send(line);
        }
        while !self.unread.is_empty() && node.line_outcome(conn).is_some() {
            node.receive(conn, &Frame::Line(self.unread.remove(0).into()), now);
        }
        false
    }

    fn send(&mut self, line: String) {
        self.unanswered.push(line.clone());
        self.unread.push(line);
    }

    fn next_line(&mut self, rng: &mut ChaCha8Rng, is_calm: bool) -> Option<String> {
        if let Some(prompt) = self.prompt.take() {
            let legal = prompt["legal"].as_array()?;
            let choice = [&legal[0], legal.choose(rng)?].choose(rng)?.as_str()?;
            self.last_move = Some(format!("@{} {choice}", prompt["id"]));
            return self.last_move.clone();
        }
        let (own, other) = (self.number, rng.random_range(0..CLIENTS));
        let is_playing = self.game.is_some_and(|(_, is_seated)| is_seated);
        Some(match rng.random_range(0..40) {
            _ if is_calm && self.is_entered && !is_playing && rng.random_bool(0.02) => {
                "withdraw".to_owned()
            }
            _ if is_calm => return (self.is_at_table && !is_playing).then(|| "leave".to_owned()),
            _ if !self.registered && own > 0 => {
                self.has_tried_to_register = true;
                format!("register p{own} secret{own}")
            }
            0 if rng.random_bool(0.05) => "leave".to_owned(),
            1 if rng.random_bool(0.3) => {
                ["look".into(), "say hi".into(), format!("tell p{other} hi")].choose(rng)?.clone()
            }
            _ if is_playing => return None,
            0..2 => (*OPENINGS.choose(rng)?).to_owned(),
            2..6 => "join".to_owned(),
            6..9 => "start".to_owned(),
            9 => format!("salt {own}"),
            10 => "history".to_owned(),
            12 if rng.random_bool(0.3) => (*TOURNAMENTS.choose(rng)?).to_owned(),
            13 | 15 if !self.is_entered => "enter".to_owned(),
            16..20 if self.is_entered => {
                if self.is_at_table { "leave" } else { "start" }.to_owned()
            }
            14 if rng.random_bool(0.1) => {
                ["standings".into(), "shout hi".into(), "withdraw".into(), format!("kick p{other}")]
                    .choose(rng)?
                    .clone()
            }
            11 if rng.random_bool(0.3) => {
                format!("{} p{other}", ["watch", "invite", "queue"].choose(rng)?)
            }
            _ => return None,
        })
    }

    fn hear(&mut self, message: Value, shown: &mut Shown) {
        match (message["type"].as_str().unwrap(), self.game) {
            ("ok" | "error", _) => self.answered(&message),
            ("room", known) => {
                self.is_at_table = true;
                self.game = (message["state"] == "playing").then(|| {
                    let sitting = shown.sitting(known.map(|(sitting, _)| sitting), &message);
                    (sitting, message["you"][0].is_number())
                });
            }
            ("prompt", Some((sitting, _))) => {
                shown.prompt(sitting, &message);
                self.prompt = Some(message);
            }
            ("event", Some((sitting, _))) => shown.event(sitting, message),
            ("tournament", _) => {
                self.is_entered = message["state"] != "finished";
                shown.board(message);
            }

            ("over", _) => shown.over(message),
            ("left", _) => (self.game, self.prompt, self.is_at_table) = (None, None, false),
            _ => {}
        }
    }

    fn answered(&mut self, reply: &Value) {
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
            "withdraw" => self.is_entered = false,
            "register" => {
                assert!(is_ok || reply["code"] == "not_allowed", "{line}: {reply}");
                self.registered = true;
                self.token = token.or(self.token.take());
            }
            _ => {}
        }
    }
}
