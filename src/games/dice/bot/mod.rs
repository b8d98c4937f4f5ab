//! The house bots.

mod cups;
#[cfg(test)]
mod habits;
mod hard;
mod heads_up;
mod normal;
mod rival;

pub use hard::Reason;

use super::moves::Move;
use super::rules::Dice;
use super::view::View;
use crate::games::contract::{BotRng, HouseBot};

impl HouseBot for Dice {
    type Reason = Reason;

    fn easy(view: &View, _: &[Move], rng: &mut BotRng) -> Move {
        normal::easy(view, rng)
    }

    fn normal(view: &View, _: &[Move], rng: &mut BotRng) -> Move {
        normal::normal(view, rng)
    }

    fn hard(view: &View, _: &[Move], rng: &mut BotRng) -> (Move, Reason) {
        hard::choose(view, rng)
    }
}
