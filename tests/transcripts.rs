//! Replays every `transcript` block in the docs and in `tests/transcripts/` against a new server.
//!
//! In a block, `=== ann` turns to ann's screen (connecting her if she is new), `> text` is typed
//! there, and all other lines are what the server sent. `UPDATE_TRANSCRIPTS=1 cargo test` writes
//! what was sent into the files, to be read as a diff.

mod support;

use std::fs;
use std::path::{Path, PathBuf};

use support::{Client, Server};

const FENCE: &str = "```transcript\n";
const ON_DUEL_WIRE: &str = "(duel wire)";
const TOKEN_CHARS: usize = 20;

struct Screen {
    name: String,
    client: Option<Client>,
    /// The prompt marker, which stands before what is typed next.
    marker: String,
}

#[derive(Default)]
struct Replay {
    screens: Vec<Screen>,
    shown: Option<usize>,
    tokens: Vec<String>,
    text: String,
}

/// What was typed, if the line is `> text` or has a marker such as `钱夫人> text`.
fn typed(line: &str) -> Option<&str> {
    let (marker, text) = line.split_once('>')?;
    marker.chars().all(|c| c.is_alphabetic() || c == ' ').then(|| text.trim_start_matches(' '))
}

/// Tokens are random even with a seed, so each has a fixed stand-in.
fn stand_in(number: usize) -> String {
    format!("7kq2m9xw4hc8r3vd6bn{number}")
}

impl Replay {
    fn run(block: &str) -> String {
        let server =
            Server::start(&["--max-lines-per-second", "0", "--duel-listen", "127.0.0.1:0"]);
        let mut replay = Replay::default();
        let mut current = None;
        for line in block.lines() {
            let name = line.strip_prefix("=== ");
            if name.is_some() || current.is_none() {
                current = Some(replay.screen_of(name.unwrap_or_default(), &server));
            }
            if let Some(text) = typed(line) {
                replay.type_line(current.unwrap(), text);
            }
        }
        replay.text
    }

    fn screen_of(&mut self, name: &str, server: &Server) -> usize {
        self.screens.iter().position(|screen| screen.name == name).unwrap_or_else(|| {
            self.screens.push(Screen {
                name: name.into(),
                client: Some(server.connect_to(if name.ends_with(ON_DUEL_WIRE) {
                    "duel"
                } else {
                    "text"
                })),
                marker: String::new(),
            });
            self.drain(self.screens.len() - 1);
            self.screens.len() - 1
        })
    }

    fn type_line(&mut self, at: usize, text: &str) {
        let marker = std::mem::take(&mut self.screens[at].marker);
        self.record(
            at,
            format!("{}{text}", if marker.is_empty() { "> " } else { &marker }).trim_end(),
        );
        let tokens = self.tokens.iter().enumerate();
        let text = tokens
            .fold(text.to_owned(), |text, (number, token)| text.replace(&stand_in(number), token));
        self.screens[at].client.as_mut().unwrap().send(&text);
        self.drain(at);
        (0..self.screens.len()).for_each(|other| self.drain(other));
    }

    /// Reads up to the answer to a `ping`, which follows all that earlier lines caused.
    fn drain(&mut self, at: usize) {
        let Some(mut client) = self.screens[at].client.take() else { return };
        if self.screens[at].name.ends_with(ON_DUEL_WIRE) {
            return self.drain_duel_wire(at, client);
        }
        client.send("ping");
        self.screens[at].marker.clear();
        while let Some(line) = client.line() {
            assert_eq!(line.ends_with("\r\n"), !line.starts_with('{'), "wrong line end: {line:?}");
            let line = without_colour(line.trim_end_matches(['\r', '\n']));
            if line == "pong" || line.contains(r#""pong":true"#) {
                self.screens[at].client = Some(client);
                return;
            } else if typed(&line) == Some("") {
                self.screens[at].marker = line;
            } else {
                let line = self.mask_tokens(line);
                self.record(at, &line);
            }
        }
    }

    /// This wire has no `ping`, so two bad lines stand in. Each error repeats any open request.
    fn drain_duel_wire(&mut self, at: usize, mut client: Client) {
        client.write(format!("{}\n", "?".repeat(9000)).repeat(2).as_bytes());
        let is_marker = |line: &String| line.contains("這一行太長了");
        while let Some(line) = client.line() {
            if is_marker(&line) {
                let repeats = std::iter::from_fn(|| client.line())
                    .take_while(|line| !is_marker(line))
                    .count();
                (0..repeats).for_each(|_| drop(client.line()));
                self.screens[at].client = Some(client);
                return;
            }
            self.record(at, line.trim_end());
        }
    }

    fn mask_tokens(&mut self, mut line: String) -> String {
        let is_token = |word: &&str| word.len() == TOKEN_CHARS;
        let Some(token) = line.split(|c: char| !c.is_ascii_alphanumeric()).find(is_token) else {
            return line;
        };
        if !self.tokens.iter().any(|known| known == token) {
            self.tokens.push(token.to_owned());
        }
        for (number, token) in self.tokens.iter().enumerate() {
            line = line.replace(token, &stand_in(number));
        }
        line
    }

    fn record(&mut self, at: usize, line: &str) {
        if self.shown.replace(at) != Some(at) && !self.screens[at].name.is_empty() {
            self.text += &format!("=== {}\n", self.screens[at].name);
        }
        self.text += &format!("{line}\n");
    }
}

fn without_colour(line: &str) -> String {
    let mut parts = line.split('\x1b');
    parts.next().into_iter().chain(parts.map(|part| part.split_once('m').unwrap().1)).collect()
}

fn check(path: &Path) {
    let written = fs::read_to_string(path).unwrap();
    let mut parts = written.split(FENCE);
    let mut replayed = parts.next().unwrap().to_owned();
    for part in parts {
        let (block, after) = part.split_once("```").unwrap();
        replayed += &format!("{FENCE}{}```{after}", Replay::run(block));
    }
    assert!(written.contains(FENCE), "{} has no transcript", path.display());
    if std::env::var_os("UPDATE_TRANSCRIPTS").is_some() {
        return fs::write(path, replayed).unwrap();
    }
    for (number, (written, replayed)) in (1..).zip(written.lines().zip(replayed.lines())) {
        assert_eq!(written, replayed, "{}:{number}", path.display());
    }
    assert_eq!(written.len(), replayed.len(), "{}", path.display());
}

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[test]
fn the_docs_show_what_the_server_does() {
    check(&project("README.md"));
    check(&project("protocol.md"));
}

#[test]
fn whole_games_read_as_recorded() {
    for entry in fs::read_dir(project("tests/transcripts")).unwrap() {
        check(&entry.unwrap().path());
    }
}
