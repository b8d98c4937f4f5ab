//! Plays the mixed strategy in `strategy.txt`, which `solver.rs` finds by regret minimisation.
//!
//! Within a round a card is only true or false, which leaves few enough situations to list.

use std::collections::HashMap;
use std::sync::LazyLock;

use rand::seq::IndexedRandom;

use super::normal::playable;
use crate::games::cards::rules::{Card, MOST_PLAYED, Move, View};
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

/// A digit each: players alive, true cards held, false cards held, true cards already played,
/// cards in the play to answer, cards that its player has left, and rivals who hold cards.
pub type Situation = [u8; 7];

/// A larger table is played as one of this size, since two cards in five are true in every deck.
const MOST_SOLVED_SEATS: usize = 4;

/// The challenge; one to three true cards; one to three with a lie among them.
pub const CHOICES: usize = 1 + 2 * MOST_PLAYED;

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

pub struct Hand {
    pub true_cards: usize,
    /// The false cards, then the true ones.
    cards: Vec<Card>,
}

impl Hand {
    pub fn of(view: &View) -> Hand {
        let mut cards = view.hand.clone().unwrap_or_default();
        cards.sort_by_key(|card| card.matches(view.target));
        Hand { true_cards: cards.iter().filter(|card| card.matches(view.target)).count(), cards }
    }

    /// `None` if it cannot be made. A lie spends false cards before true ones.
    pub fn play(&self, choice: usize, view: &View) -> Option<Move> {
        let false_cards = self.cards.len() - self.true_cards;
        let cards = match choice {
            0 => return view.play.filter(|last| last.seat != view.turn).map(|_| Move::Challenge),
            1 if self.cards.contains(&Card::Devil) => &[Card::Devil],
            1..=MOST_PLAYED => self.cards[false_cards..].get(..choice)?,
            _ => self.cards.get(..choice - MOST_PLAYED).filter(|_| false_cards > 0)?,
        };
        Some(playable(cards.to_vec()))
    }

    pub fn situation(&self, view: &View) -> Situation {
        let alive = || view.players.iter().filter(|player| player.alive);
        let last = view.play.filter(|last| last.seat != view.turn);
        [
            alive().count().min(MOST_SOLVED_SEATS),
            self.true_cards,
            self.cards.len() - self.true_cards,
            view.spent.iter().flatten().filter(|card| card.matches(view.target)).count(),
            last.map_or(0, |last| last.count),
            last.map_or(0, |last| view.players[last.seat.index()].cards),
            alive()
                .filter(|player| player.seat != view.turn && player.cards > 0)
                .count()
                .min(MOST_SOLVED_SEATS - 1),
        ]
        .map(|number| number as u8)
    }
}

/// `None` in a situation too rare to be listed.
pub fn choose(view: &View, rng: &mut BotRng) -> Option<Move> {
    let hand = Hand::of(view);
    let shares = STRATEGY.get(&hand.situation(view))?;
    let choices: [usize; CHOICES] = std::array::from_fn(|choice| choice);
    hand.play(*choices.choose_weighted(rng, |&choice| u32::from(shares[choice])).ok()?, view)
}
