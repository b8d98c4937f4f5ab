//! The house bots.

mod hard;
mod normal;
mod rival;

pub use hard::Reason;

use super::rules::{Dice, Move, View};
use crate::games::contract::{BotRng, HouseBot};

impl HouseBot for Dice {
    type Reason = Reason;

    fn easy(view: &View, legal: &[Move], rng: &mut BotRng) -> Move {
        normal::easy(view, legal, rng)
    }

    fn normal(view: &View, legal: &[Move], rng: &mut BotRng) -> Move {
        normal::normal(view, legal, rng)
    }

    fn hard(view: &View, _: &[Move], rng: &mut BotRng) -> (Move, Reason) {
        hard::choose(view, rng)
    }
}
