//! Plays by the solved tables, and says why.

use super::choices::Hand;
use super::odds::{claimed, odds_of_holding};
use super::{crowd, heads_up, normal};
use crate::games::cards::card::Card;
use crate::games::cards::moves::Move;
use crate::games::cards::view::View;
use crate::games::contract::BotRng;

pub enum Reason {
    Truth,
    Devil,
    Bluff {
        true_cards_kept: bool,
    },
    /// The odds that the last player was dealt all the true cards that they have claimed.
    Doubt {
        claimed: usize,
        odds: f64,
    },
    /// The play may well be true, but playing on is worse.
    WeakHand,
    LastHolder,
}

pub fn choose(view: &View, legal: &[Move], rng: &mut BotRng) -> (Move, Reason) {
    let play = heads_up::choose(view, rng)
        .or_else(|| crowd::choose(view, rng))
        .unwrap_or_else(|| normal::normal(view, legal, rng));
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
