//! Standard dice between two, from tables that `solver.rs` makes and `best_response.rs` measures.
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
use crate::games::contract::BotRng;
use crate::games::dice::bidding::{DICE_EACH, Style};
use crate::games::dice::rules::{Move, View};
use table::{Bid, Table, WHOLE};

/// `None` where the table has nothing to say, as after a bid of the player's own that it would not have made.
pub fn choose(view: &View, rng: &mut BotRng) -> Option<Move> {
    if view.style != Style::Standard || usize::from(view.dice_in_play) != 2 * DICE_EACH {
        return None;
    }
    let table = Table::shipped(view.wild_table);
    let cup = ALL.0.binary_search(&view.cup()).ok()?;
    let bids: Vec<_> = view.bids.iter().map(|bid| Bid::new(bid.count, bid.face)).collect();
    let would_make = |at: usize| table.raises(&bids[..at], cup).any(|(bid, _)| bid == bids[at]);
    if !(bids.len() % 2..bids.len()).step_by(2).all(would_make) {
        return None;
    }
    let mut draw = rng.random_range(0..WHOLE);
    for (bid, weight) in table.raises(&bids, cup) {
        match draw.checked_sub(weight) {
            Some(rest) => draw = rest,
            None => return Some(Move::Bid { count: bid.count().into(), face: bid.face().into() }),
        }
    }
    // Anything is better than a challenge that its own cup refutes.
    let last = view.bidding().last?;
    (view.cup().worth(last, view.style) < last.count).then_some(Move::Challenge)
}
