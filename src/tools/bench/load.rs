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
pub struct Target<'a> {
    pub address: SocketAddr,
    pub speech: Speech,
    /// For its CPU time and memory.
    pub process: Option<&'a Process>,
}

#[derive(Default)]
pub struct Tally {
    pub latencies: RefCell<Vec<Duration>>,
    pub bytes: Cell<u64>,
}

impl Load {
    pub fn seats(&self) -> usize {
        self.game.usual_seats()
    }
}
