//! Starts the real binary on a free loopback port, and talks to it.
#![allow(dead_code, reason = "each test file uses its own part of this")]

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Server {
    pub process: Child,
    /// By kind of listener.
    pub addresses: HashMap<String, String>,
}

pub struct Client {
    pub stream: BufReader<TcpStream>,
}

pub fn tavern(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tavern"));
    command.args(arguments).stderr(Stdio::null());
    command
}

/// Runs to its end, and gives whether it succeeded, its output and its errors.
pub fn run(arguments: &[&str]) -> (bool, String, String) {
    let output = tavern(arguments).stderr(Stdio::piped()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.success(), text(output.stdout), text(output.stderr))
}

impl Server {
    pub fn start(flags: &[&str]) -> Server {
        let mut command = tavern(&["--listen", "127.0.0.1:0", "--seed", "1", "--memory"]);
        command.args(flags);
        Server::spawn(command)
    }

    /// Stores in `folder`, and deals at random.
    pub fn stored(folder: &Path, flags: &[&str]) -> Server {
        let mut command = tavern(&["--listen", "127.0.0.1:0", "--data", folder.to_str().unwrap()]);
        command.args(flags);
        Server::spawn(command)
    }

    pub fn spawn(mut command: Command) -> Server {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
        let listener = |line: String| match line.split(' ').collect::<Vec<_>>()[..] {
            ["listening", kind, address] => (kind.to_owned(), address.to_owned()),
            _ => panic!("unexpected output: {line}"),
        };
        let addresses = lines.take_while(|line| line != "ready").map(listener).collect();
        Server { process, addresses }
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn connect(&self) -> Client {
        self.connect_to("text")
    }

    pub fn connect_to(&self, kind: &str) -> Client {
        let stream = TcpStream::connect(&self.addresses[kind]).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_write_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        Client { stream: BufReader::new(stream) }
    }

    /// Connects in JSON mode.
    pub fn script(&self) -> Client {
        let mut client = self.connect();
        client.send("json");
        client.until("ok");
        client
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Client {
    pub fn write(&mut self, bytes: &[u8]) {
        self.stream.get_mut().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, line: &str) {
        self.write(format!("{line}\n").as_bytes());
    }

    /// With its line end; `None` once the server has closed.
    pub fn line(&mut self) -> Option<String> {
        let mut line = String::new();
        (self.stream.read_line(&mut line).unwrap() > 0).then_some(line)
    }

    pub fn json(&mut self) -> Value {
        let line = std::iter::repeat_with(|| self.line().expect("closed"))
            .find(|line| line.starts_with('{'));
        serde_json::from_str(&line.unwrap()).unwrap()
    }

    pub fn until(&mut self, kind: &str) -> Value {
        std::iter::repeat_with(|| self.json()).find(|message| message["type"] == kind).unwrap()
    }

    /// Sends a line, and returns its `ok`.
    pub fn ok(&mut self, line: &str) -> Value {
        self.send(line);
        let mut messages = std::iter::repeat_with(|| self.json());
        let reply = messages.find(|it| it["type"] == "ok" || it["type"] == "error").unwrap();
        assert_eq!(reply["type"], "ok", "{line}: {reply}");
        reply
    }

    /// Takes the first legal move at every prompt, and returns `over`.
    pub fn play_to_the_end(&mut self) -> Value {
        loop {
            let message = self.json();
            match message["type"].as_str().unwrap() {
                "prompt" => self.send(message["legal"][0].as_str().unwrap()),
                "over" => return message,
                kind => assert_ne!(kind, "error", "{message}"),
            }
        }
    }

    /// Ends the input, and reads all that the server still sends.
    pub fn finish(mut self) -> Vec<u8> {
        self.stream.get_ref().shutdown(Shutdown::Write).unwrap();
        let mut bytes = Vec::new();
        self.stream.read_to_end(&mut bytes).unwrap();
        bytes
    }
}
