//! The house bots.

mod hard;
mod normal;
#[cfg(test)]
mod solver;

pub use hard::Reason;

use super::rules::{Card, Cards, Move, View};
use crate::games::contract::{BotRng, HouseBot};
use hard::Hand;
use normal::{claimed, odds_of_holding};

impl HouseBot for Cards {
    type Reason = Reason;

    fn easy(view: &View, legal: &[Move], rng: &mut BotRng) -> Move {
        normal::easy(view, legal, rng)
    }

    fn normal(view: &View, legal: &[Move], rng: &mut BotRng) -> Move {
        normal::normal(view, legal, rng)
    }

    fn hard(view: &View, legal: &[Move], rng: &mut BotRng) -> (Move, Reason) {
        let play = hard::choose(view, rng).unwrap_or_else(|| Self::normal(view, legal, rng));
        let reason = match (&play, view.play) {
            (Move::Challenge, _) if view.is_alone() => Reason::LastHolder,
            (Move::Challenge, Some(last)) if odds_of_holding(view, last) > 0.5 => Reason::WeakHand,
            (Move::Challenge, Some(last)) => {
                Reason::Doubt { claimed: claimed(view, last), odds: odds_of_holding(view, last) }
            }
            (Move::Play(cards), _) if *cards == [Card::Devil] => Reason::Devil,
            (Move::Play(cards), _) if cards.iter().all(|card| card.matches(view.target)) => {
                Reason::Truth
            }
            _ => Reason::Bluff { true_cards_kept: Hand::of(view).true_cards > 0 },
        };
        (play, reason)
    }
}
