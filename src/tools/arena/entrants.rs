//! What an arena is set to play.

use std::time::Duration;

use super::program::Program;
use crate::command::{Level, Setting};
use crate::games::GameKind;

pub struct Arena {
    pub game: GameKind,
    pub settings: Vec<Setting>,
    pub entrants: Vec<Entrant>,
    pub seed: u64,
    /// How long a program has for a move.
    pub patience: Duration,
}

pub struct Entrant {
    /// As it was typed.
    pub label: String,
    pub brain: Brain,
}

pub enum Brain {
    House(Level),
    Outside(Program),
}
