//! The two bots that are quick enough for the game loop.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::games::contract::BotRng;
use crate::games::dice::rules::{Claim, DICE_EACH, FACES, Move, View};
use crate::games::shared::odds::at_least_rolled;

const BLUFF_RATE: f64 = 0.2;
/// A bluff must still be this likely to hold by luck.
const BLUFF_ODDS: f64 = 0.35;
/// Bids this likely to hold are safe enough to jump to, which keeps rounds short.
const SAFE_ODDS: f64 = 0.8;
/// How often a bidder is taken to hold one more of their face than chance would give them.
const TRUST: f64 = 0.5;

pub fn easy(view: &View, legal: &[Move], rng: &mut BotRng) -> Move {
    by_hunch(view, &least_raises(view, legal), rng).map_or(Move::Challenge, Move::from)
}

pub fn normal(view: &View, legal: &[Move], rng: &mut BotRng) -> Move {
    by_odds(view, &least_raises(view, legal), rng).map_or(Move::Challenge, Move::from)
}

/// The lowest legal bid on each face.
fn least_raises(view: &View, legal: &[Move]) -> Vec<Claim> {
    let least = |face| {
        let mut claims = (1..=view.dice_in_play).map(|count| Claim { count, face });
        claims.find(|&claim| legal.contains(&claim.into()))
    };
    FACES.filter_map(least).collect()
}

/// Goes by a hunch about the whole table, and forgets to look at its own dice.
fn by_hunch(view: &View, raises: &[Claim], rng: &mut BotRng) -> Option<Claim> {
    let hunch = view.dice_in_play / if view.wild { 3 } else { 6 } + rng.random_range(0..=2);
    let doubts = view.bid.is_some_and(|bid| bid.count > hunch);
    raises.choose(rng).copied().filter(|_| !doubts)
}

fn by_odds(view: &View, raises: &[Claim], rng: &mut BotRng) -> Option<Claim> {
    let holds = |claim: Claim| odds(view, claim, 0);
    let best = *raises.iter().max_by(|&&a, &&b| holds(a).total_cmp(&holds(b)))?;
    if let Some(bid) = view.bid {
        let is_true = (1.0 - TRUST) * holds(bid.claim()) + TRUST * odds(view, bid.claim(), 1);
        if 1.0 - is_true > holds(best) {
            return None;
        }
    }
    let is_bluff = |claim: &&Claim| claim.face != best.face && holds(**claim) >= BLUFF_ODDS;
    let bluffs: Vec<&Claim> = raises.iter().filter(is_bluff).collect();
    let least = match bluffs.choose(rng) {
        Some(&&bluff) if rng.random_bool(BLUFF_RATE) => bluff,
        _ => best,
    };
    let higher = (least.count..=view.dice_in_play).map(|count| Claim { count, ..least });
    Some(higher.take_while(|&claim| holds(claim) >= SAFE_ODDS).last().unwrap_or(least))
}

/// The chance that `claim` holds, if `assumed` of the unseen dice are known to count.
fn odds(view: &View, claim: Claim, assumed: u8) -> f64 {
    let unseen = usize::from(view.dice_in_play - assumed) - DICE_EACH;
    let wanted = claim.count.saturating_sub(view.held(claim.face) + assumed);
    let faces_that_count = if view.wild && claim.face != 1 { 2.0 } else { 1.0 };
    at_least_rolled(wanted.into(), unseen, faces_that_count / 6.0)
}
