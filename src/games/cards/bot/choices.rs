//! Within a round a card is only true or false, which leaves few choices.

use super::normal::playable;
use crate::games::cards::card::Card;
use crate::games::cards::moves::{MOST_PLAYED, Move};
use crate::games::cards::view::View;

/// The challenge; one to three true cards; one to three with a lie among them.
pub const CHOICES: usize = 1 + 2 * MOST_PLAYED;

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
        let false_cards = self.false_cards();
        let cards = match choice {
            0 => return view.play.filter(|last| last.seat != view.turn).map(|_| Move::Challenge),
            1 if self.cards.contains(&Card::Devil) => &[Card::Devil],
            1..=MOST_PLAYED => self.cards[false_cards..].get(..choice)?,
            _ => self.cards.get(..choice - MOST_PLAYED).filter(|_| false_cards > 0)?,
        };
        Some(playable(cards.to_vec()))
    }

    pub fn false_cards(&self) -> usize {
        self.cards.len() - self.true_cards
    }
}
