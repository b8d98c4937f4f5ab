//! The two bots that are quick enough for the game loop.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::odds::{HONESTY, odds_of_holding};
use crate::games::cards::card::Card;
use crate::games::cards::moves::{MOST_PLAYED, Move};
use crate::games::cards::view::{Play, View};
use crate::games::contract::BotRng;

const EASY_DOUBT_RATE: f64 = 0.3;
const BLUFF_RATE: f64 = 0.2;
/// The Devil does nothing if the round ends with it in the hand, so it is not kept long.
const DEVIL_RATE: f64 = 0.6;
/// The odds of a lie that call for a challenge, with a true card to play instead and without.
const DOUBT_WITH_TRUTH: f64 = 0.6;
const DOUBT_WITHOUT: f64 = 0.4;

pub fn easy(view: &View, legal: &[Move], rng: &mut BotRng) -> Move {
    if legal.contains(&Move::Challenge) && (view.is_alone() || rng.random_bool(EASY_DOUBT_RATE)) {
        return Move::Challenge;
    }
    legal.choose(rng).unwrap_or(&legal[0]).clone()
}

pub fn normal(view: &View, legal: &[Move], rng: &mut BotRng) -> Move {
    match view.play.filter(|_| legal.contains(&Move::Challenge)) {
        Some(_) if view.is_alone() => Move::Challenge,
        last => by_odds(view, last, rng),
    }
}

fn by_odds(view: &View, last: Option<Play>, rng: &mut BotRng) -> Move {
    let (true_cards, false_cards): (Vec<Card>, Vec<Card>) =
        view.hand.iter().flatten().partition(|card| card.matches(view.target));
    let doubt = if true_cards.is_empty() { DOUBT_WITHOUT } else { DOUBT_WITH_TRUTH };
    if last.is_some_and(|play| {
        1.0 - HONESTY * odds_of_holding(view, play) + rng.random_range(-0.1..0.1) > doubt
    }) {
        return Move::Challenge;
    }
    if true_cards.contains(&Card::Devil) && rng.random_bool(DEVIL_RATE) {
        return Move::Play(vec![Card::Devil]);
    }
    let bluffs = true_cards.is_empty() || (!false_cards.is_empty() && rng.random_bool(BLUFF_RATE));
    let (from, count) = match bluffs {
        true => (false_cards, rng.random_range(1..=2)),
        // With nothing to hide, empty the hand; otherwise make the true cards last.
        false if false_cards.is_empty() => (true_cards, MOST_PLAYED),
        false => (true_cards, rng.random_range(1..=2)),
    };
    playable(from.into_iter().take(count).collect())
}

/// The Devil sorts last, so it is among the cards only when the others have run out. It then waits
/// for a turn of its own.
pub fn playable(mut cards: Vec<Card>) -> Move {
    cards.sort_unstable();
    if cards.len() > 1 {
        cards.retain(|&card| card != Card::Devil);
    }
    Move::Play(cards)
}
