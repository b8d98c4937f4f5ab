//! A round for two, as the solver and the best response walk it.

use super::memory::Memory;
use crate::games::cards::card::{HAND, deck};
use crate::games::cards::moves::MOST_PLAYED;
use crate::games::shared::odds::exactly_dealt;

/// A play, as its size and its true cards.
pub type Play = (usize, usize);

impl Memory {
    pub fn dealt(true_cards: usize) -> Memory {
        Memory { true_cards, plays: Vec::new() }
    }

    /// The true cards and the false that are still held.
    pub fn held(&self) -> (usize, usize) {
        let own = self.plays.iter().filter_map(|&(count, own)| Some((count, own?)));
        own.fold((self.true_cards, HAND - self.true_cards), |(good, bad), (count, spent)| {
            (good - spent, bad - (count - spent))
        })
    }

    /// Whoever alone holds cards must challenge, or shoot on playing the last.
    pub fn can_play(&self, (count, good): Play) -> bool {
        let played: usize =
            self.plays.iter().filter(|(_, own)| own.is_none()).map(|(count, _)| count).sum();
        played < HAND && good <= self.held().0 && count - good <= self.held().1
    }

    /// As `Hand::play` reads a choice other than the challenge.
    pub fn play(&self, choice: usize) -> Option<Play> {
        let (count, bad) = ((choice + MOST_PLAYED - 1) % MOST_PLAYED + 1, self.held().1);
        let play = if choice <= MOST_PLAYED {
            (count, count)
        } else {
            (count, count - bad.clamp(1, count))
        };
        (choice > 0 && self.can_play(play)).then_some(play)
    }

    pub fn after(&self, count: usize, own: Option<usize>) -> Memory {
        Memory { plays: [&self.plays[..], &[(count, own)]].concat(), ..*self }
    }

    /// Of the player's own last play, which has just been challenged.
    pub fn told_the_truth(&self) -> bool {
        self.plays.last().is_some_and(|&(count, own)| own == Some(count))
    }
}

/// That the two hands hold so many true cards, at a table that began with `seats`.
pub fn chance_of_deal(seats: usize, one: usize, other: usize) -> f64 {
    let [(_, of_rank), .., (_, jokers)] = deck(seats);
    let (good, bad) = (of_rank + jokers, 2 * of_rank);
    exactly_dealt(one, HAND, good, bad) * exactly_dealt(other, HAND, good - one, bad - (HAND - one))
}
