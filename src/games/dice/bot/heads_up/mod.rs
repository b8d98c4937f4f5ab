//! Dice between two, from tables that `solver.rs` makes and `best_response.rs` measures.
//!
//! The strategy remembers the whole round. It stays small by making at most three bids in one.

#[cfg(test)]
mod best_response;
#[cfg(test)]
mod showdown;
#[cfg(test)]
mod solver;
mod table;

use rand::RngExt;

use super::cups::ALL;
use super::rival::Answer;
use crate::games::contract::BotRng;
use crate::games::dice::bidding::DICE_EACH;
use crate::games::dice::view::View;
use table::{Bid, Table, WHOLE};

/// `None` where the table has nothing to say, as after a bid of the player's own that it would not have made.
pub fn choose(view: &View, rng: &mut BotRng) -> Option<Answer> {
    if usize::from(view.dice_in_play) != 2 * DICE_EACH {
        return None;
    }
    let table = Table::shipped(view.opening());
    let cup = ALL.0.binary_search(&view.cup()).ok()?;
    let bids: Vec<_> = view.history().map(|(_, bidding, claim)| Bid::of(claim, bidding)).collect();
    let would_make = |at: usize| table.raises(&bids[..at], cup).any(|(bid, _)| bid == bids[at]);
    if !(bids.len() % 2..bids.len()).step_by(2).all(would_make) {
        return None;
    }
    let mut draw = rng.random_range(0..WHOLE);
    for (bid, weight) in table.raises(&bids, cup) {
        match draw.checked_sub(weight) {
            Some(rest) => draw = rest,
            None => return Some(Some(bid.claim(view.bidding()))),
        }
    }
    // Anything is better than a challenge that its own cup refutes.
    let last = view.bidding().last?;
    (view.cup().worth(last, view.style) < last.count).then_some(None)
}
