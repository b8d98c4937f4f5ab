use rand::RngExt;
use rand::seq::IndexedRandom;

use super::moves::Move;
use super::rules::{Card, Cards, DECK, HAND, MOST_PLAYED, Play, View};
use crate::command::Level;
use crate::games::BotRng;
use crate::games::contract::HouseBot;
use crate::games::odds::at_least_dealt;

const EASY_DOUBT_RATE: f64 = 0.3;
const BLUFF_RATE: f64 = 0.2;
/// How often a player who could have told the truth is taken to have done so.
const HONESTY: f64 = 0.8;
/// The odds of a lie that call for a challenge, with a true card to play instead and without.
const DOUBT_WITH_TRUTH: f64 = 0.6;
const DOUBT_WITHOUT: f64 = 0.4;

impl HouseBot for Cards {
    fn choose(view: &View, legal: &[Move], level: Level, rng: &mut BotRng) -> Move {
        let last = view.play.filter(|_| legal.contains(&Move::Challenge));
        let alone = view.players.iter().all(|player| player.seat == view.turn || player.cards == 0);
        match level {
            _ if alone && last.is_some() => Move::Challenge,
            Level::Easy if last.is_some() && rng.random_bool(EASY_DOUBT_RATE) => Move::Challenge,
            Level::Easy => legal.choose(rng).unwrap_or(&legal[0]).clone(),
            Level::Normal => normal(view, last, rng),
        }
    }
}

fn normal(view: &View, last: Option<Play>, rng: &mut BotRng) -> Move {
    let (true_cards, false_cards): (Vec<Card>, Vec<Card>) =
        view.hand.iter().flatten().partition(|card| card.matches(view.target));
    let doubt = if true_cards.is_empty() { DOUBT_WITHOUT } else { DOUBT_WITH_TRUTH };
    if last.is_some_and(|play| odds_of_lie(view, play) + rng.random_range(-0.1..0.1) > doubt) {
        return Move::Challenge;
    }
    let bluffs = true_cards.is_empty() || (!false_cards.is_empty() && rng.random_bool(BLUFF_RATE));
    let (from, count) = match bluffs {
        true => (false_cards, rng.random_range(1..=2)),
        // With nothing to hide, empty the hand; otherwise make the true cards last.
        false if false_cards.is_empty() => (true_cards, MOST_PLAYED),
        false => (true_cards, rng.random_range(1..=2)),
    };
    Move::Play(from.into_iter().take(count).collect())
}

/// From the chance that the player was dealt as many true cards as they have claimed this round.
fn odds_of_lie(view: &View, last: Play) -> f64 {
    let claimed = view.plays.iter().filter(|p| p.seat == last.seat).map(|p| p.count).sum();
    let unseen = |wanted: bool| {
        let fits = |card: &Card| card.matches(view.target) == wanted;
        let in_deck: usize = DECK.iter().filter(|(card, _)| fits(card)).map(|(_, n)| n).sum();
        in_deck - view.hand.iter().chain(&view.spent).flatten().filter(|card| fits(card)).count()
    };
    1.0 - HONESTY * at_least_dealt(claimed, HAND, unseen(true), unseen(false))
}
