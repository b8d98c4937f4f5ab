//! The two bots that are quick enough for the game loop.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::cups;
use crate::games::contract::BotRng;
use crate::games::dice::bidding::{Bidding, Claim, Cup, Style};
use crate::games::dice::moves::Move;
use crate::games::dice::view::View;

const BLUFF_RATE: f64 = 0.2;
/// A bluff must still be this likely to hold by luck.
const BLUFF_ODDS: f32 = 0.35;
/// Bids this likely to hold are safe enough to jump to, which keeps rounds short.
const SAFE_ODDS: f32 = 0.8;
/// How often a bidder is taken to hold one more of their face than chance would give them.
const TRUST: f32 = 0.5;
/// A bid that is less likely than this is worth risking a second bottle on.
const DOUBLE_ODDS: f32 = 0.2;

/// Goes by a hunch about the whole table, and forgets to look at its own dice.
pub fn easy(view: &View, rng: &mut BotRng) -> Move {
    let bidding = view.bidding();
    let hunch = view.dice_in_play / if view.wild { 3 } else { 6 } + rng.random_range(0..=2);
    let doubts = view.bid.is_some_and(|bid| bid.count > hunch);
    let is_plain = |claim: &Claim| *claim == bidding.plain(claim.count, claim.face);
    let raises: Vec<_> = bidding.least_raises().filter(is_plain).collect();
    let raise = raises.choose(rng).filter(|_| !doubts);
    raise.map_or(Move::Challenge, |&claim| Move::bidding(claim, bidding))
}

pub fn normal(view: &View, rng: &mut BotRng) -> Move {
    match raise(view.bidding(), view.cup(), rng) {
        Ok(claim) => Move::bidding(claim, view.bidding()),
        Err(is_true) => challenge(view, is_true),
    }
}

/// If it would challenge instead, the chance that it gives the last bid.
pub fn raise(bidding: Bidding, own: Cup, rng: &mut BotRng) -> Result<Claim, f32> {
    let holds = |claim: Claim| cups::odds(own, claim, bidding.style, bidding.dice_in_play);
    let raises: Vec<_> = bidding.least_raises().collect();
    let best = raises.iter().copied().max_by(|&a, &b| holds(a).total_cmp(&holds(b)));
    if let Some(last) = bidding.last {
        let with_one_more = holds(Claim { count: last.count - 1, ..last });
        let is_true = (1.0 - TRUST) * holds(last) + TRUST * with_one_more;
        if best.is_none_or(|best| 1.0 - is_true > holds(best)) {
            return Err(is_true);
        }
    }
    let best = best.expect("a round can always be opened");
    let is_bluff = |claim: &&Claim| claim.face != best.face && holds(**claim) >= BLUFF_ODDS;
    let bluffs: Vec<&Claim> = raises.iter().filter(is_bluff).collect();
    let least = match bluffs.choose(rng) {
        Some(&&bluff) if rng.random_bool(BLUFF_RATE) => bluff,
        _ => best,
    };
    let safe = bidding.upward_from(least).take_while(|&claim| holds(claim) >= SAFE_ODDS);
    Ok(safe.last().unwrap_or(least))
}

/// For a bid with this chance of holding. On one's last bottle, doubling costs nothing.
pub fn challenge(view: &View, holds: f32) -> Move {
    let has_two =
        |seat: Option<_>| view.players.iter().any(|it| Some(it.seat) == seat && it.bottles > 1);
    let can_gain = view.style == Style::Bar && has_two(view.bid.map(|bid| bid.seat));
    if can_gain && (holds < DOUBLE_ODDS || !has_two(Some(view.turn))) {
        Move::Double
    } else {
        Move::Challenge
    }
}
