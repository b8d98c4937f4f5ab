//! What is put on a server, and what is counted meanwhile.

use std::cell::{Cell, RefCell};
use std::net::SocketAddr;
use std::time::Duration;

use super::process::Process;
use crate::games::GameKind;

#[derive(Clone, Copy, PartialEq)]
pub enum Speech {
    Json,
    /// English, for games whose question gives an example.
    Text,
    Floor,
    Redis,
}

pub struct Load {
    pub game: GameKind,
    pub tables: usize,
    pub seconds: u64,
    /// Moves a second in all; `None` is flat out.
    pub rate: Option<f64>,
    /// People who sit in the lobby, in text mode.
    pub idlers: usize,
    /// They watch one more table, whose moves are not counted.
    pub spectators: usize,
    /// Passers-by a second, who start a game, drop, come back and leave.
    pub churn: u32,
}

/// What is under test.
pub struct Target {
    /// One for each node.
    pub addresses: Vec<SocketAddr>,
    pub speech: Speech,
    /// All that it is made of, by name, for their CPU time and memory.
    pub processes: Vec<(String, Process)>,
}

#[derive(Default)]
pub struct Tally {
    pub latencies: RefCell<Vec<Duration>>,
    pub bytes: Cell<u64>,
}

impl Target {
    /// One server.
    pub fn at(address: SocketAddr, speech: Speech, process: Option<Process>) -> Self {
        let processes = process.into_iter().map(|process| (String::new(), process)).collect();
        Target { addresses: vec![address], speech, processes }
    }

    /// At random, as a balancer might send a player.
    pub fn any_address(&self) -> SocketAddr {
        self.addresses[rand::random_range(..self.addresses.len())]
    }

    /// Of each process. `None` if there is none, or the system does not tell.
    pub fn measure<T>(&self, figure: fn(&Process) -> Option<T>) -> Option<Vec<T>> {
        let figures: Option<Vec<T>> = self.processes.iter().map(|(_, it)| figure(it)).collect();
        figures.filter(|figures| !figures.is_empty())
    }
}

impl Load {
    pub fn seats(&self) -> usize {
        self.game.usual_seats()
    }
}
