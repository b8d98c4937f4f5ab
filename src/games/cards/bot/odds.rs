//! How likely it is that a play is true.

use crate::games::cards::card::{Card, HAND, deck};
use crate::games::cards::view::{Play, View};
use crate::games::shared::odds::at_least_dealt;

/// How often a player who could have told the truth is taken to have done so.
pub const HONESTY: f64 = 0.8;
/// How many true cards the player has claimed this round.
pub fn claimed(view: &View, last: Play) -> usize {
    view.plays.iter().filter(|play| play.seat == last.seat).map(|play| play.count).sum()
}

/// The chance that they were dealt that many.
pub fn odds_of_holding(view: &View, last: Play) -> f64 {
    let unseen = |wanted: bool| {
        let fits = |card: &Card| card.matches(view.target) == wanted;
        let in_deck: usize =
            deck(view.players.len()).iter().filter(|(card, _)| fits(card)).map(|(_, n)| n).sum();
        in_deck - view.hand.iter().chain(&view.spent).flatten().filter(|card| fits(card)).count()
    };
    at_least_dealt(claimed(view, last), HAND, unseen(true), unseen(false))
}
