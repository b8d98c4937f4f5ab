//! The house bots.

#[cfg(test)]
mod casual;
mod choices;
mod crowd;
#[cfg(test)]
mod habits;
mod hard;
mod heads_up;
mod normal;
mod odds;

pub use hard::Reason;

use super::moves::Move;
use super::rules::Cards;
use super::view::View;
use crate::games::contract::{BotRng, HouseBot};

impl HouseBot for Cards {
    type Reason = Reason;

    fn easy(view: &View, legal: &[Move], rng: &mut BotRng) -> Move {
        normal::easy(view, legal, rng)
    }

    fn normal(view: &View, legal: &[Move], rng: &mut BotRng) -> Move {
        normal::normal(view, legal, rng)
    }

    fn hard(view: &View, legal: &[Move], rng: &mut BotRng) -> (Move, Reason) {
        hard::choose(view, legal, rng)
    }
}
