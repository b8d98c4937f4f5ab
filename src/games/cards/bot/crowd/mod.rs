//! Cards among three or more, from the mixed strategy that `solver.rs` finds by regret minimisation.

#[cfg(test)]
mod solver;

use std::collections::HashMap;
use std::sync::LazyLock;

use rand::seq::IndexedRandom;

use super::choices::{CHOICES, Hand};
use crate::games::cards::moves::Move;
use crate::games::cards::view::View;
use crate::games::contract::BotRng;

/// A digit each: players alive, true cards held, false cards held, true cards already played,
/// cards in the play to answer, cards that its player has left, rivals who hold cards, and plays so far.
pub type Situation = [u8; 8];

/// Players are told apart up to this many, and past it by twos. The size of a crowd matters,
/// since the more rivals there are, the less it is worth to risk a shot at one.
const FEW: usize = 4;

/// In percent, by choice.
static STRATEGY: LazyLock<HashMap<Situation, Vec<u8>>> = LazyLock::new(|| {
    let row = |line: &str| {
        let (situation, shares) = line.split_once(' ')?;
        let situation: Situation = situation.as_bytes().try_into().ok()?;
        Some((
            situation.map(|digit| digit - b'0'),
            shares.split(' ').filter_map(|it| it.parse().ok()).collect(),
        ))
    };
    include_str!("strategy.txt").lines().filter_map(row).collect()
});

fn situation(hand: &Hand, view: &View) -> Situation {
    let alive = || view.players.iter().filter(|player| player.alive);
    let seats = match alive().count() {
        few @ ..=FEW => few,
        many => many.next_multiple_of(2),
    };
    let last = view.play.filter(|last| last.seat != view.turn);
    [
        seats,
        hand.true_cards,
        hand.false_cards(),
        view.spent.iter().flatten().filter(|card| card.matches(view.target)).count(),
        last.map_or(0, |last| last.count),
        last.map_or(0, |last| view.players[last.seat.index()].cards),
        alive().filter(|player| player.seat != view.turn && player.cards > 0).count().min(FEW - 1),
        view.plays.len().min(seats).min(FEW),
    ]
    .map(|number| number as u8)
}

/// `None` in a situation too rare to be listed.
pub fn choose(view: &View, rng: &mut BotRng) -> Option<Move> {
    let hand = Hand::of(view);
    let shares = STRATEGY.get(&situation(&hand, view))?;
    let choices: [usize; CHOICES] = std::array::from_fn(|choice| choice);
    hand.play(*choices.choose_weighted(rng, |&choice| u32::from(shares[choice])).ok()?, view)
}
