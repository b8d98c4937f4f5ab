//! How one game of the arena went, and its record.

use std::time::Duration;

use serde_json::{Value, json};

use super::config::Arena;
use super::foul::Foul;
use crate::games::Logged;

pub struct Outcome {
    /// From 0.
    pub number: u64,
    pub logged: Logged,
    /// By seat.
    pub results: Vec<SeatResult>,
}

#[derive(Default)]
pub struct SeatResult {
    /// Its place in the arena's list.
    pub entrant: usize,
    pub foul: Option<Foul>,
    /// It exited with no word in this game, having played the last.
    pub had_left: bool,
    pub moves: u32,
    pub thinking: Duration,
}

impl Outcome {
    /// An exported game's, with what it takes to run it again and to see why it was forfeited.
    pub fn record(&self, arena: &Arena) -> Value {
        let mut record = json!(self.logged);
        record["arena"] = json!({"seed": arena.seed, "game": self.number + 1});
        for (seat, result) in self.results.iter().enumerate() {
            let seat = &mut record["seats"][seat];
            seat["player"] = json!(arena.entrants[result.entrant].label);
            if let Some(foul) = &result.foul {
                seat["forfeit"] =
                    json!({"reason": foul.reason(), "line": foul.line(), "text": foul.to_string()});
            }
        }
        record
    }
}
