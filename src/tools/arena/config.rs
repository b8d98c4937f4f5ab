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
    /// How long it has to exit.
    pub grace: Duration,
    /// Lines that it may have refused in one game.
    pub refusals: u32,
    /// One process plays game after game.
    pub is_persistent: bool,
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
