//! How the hard bot expects a player with a given cup to answer a bid.
//!
//! It blends styles: careful, bold, daring, and blind to the cup.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::cups;
use super::cups::{ALL, ByCup, CUPS};
use crate::games::dice::bidding::{Bidding, Claim, Cup};

/// A bold player raises as high as still holds with these odds, and a daring one with those.
const BOLD_ODDS: f32 = 0.8;
const DARING_ODDS: f32 = 0.5;
/// A difference in odds that makes one choice e times as likely as another.
const BLUR: f32 = 0.06;
/// Below these odds, some players challenge whatever they could raise to.
const DOUBTFUL_ODDS: f32 = 0.35;
/// The share of bids that are taken to say nothing of the cup. With much less, a habit of
/// opening with a bluff, or of echoing the last face, beats the bot.
const BLIND: f32 = 0.6;
const COUNTS_CONSIDERED: u8 = 3;
/// Each takes some 20 kB.
const BIDDINGS_REMEMBERED: usize = 512;

/// The chance of each answer, for each cup.
pub struct Answers {
    pub challenge: ByCup,
    pub raises: Vec<(Claim, ByCup)>,
}

/// The raises worth a thought: the lowest few of each face and kind, and more of them to open with.
pub fn raises(bidding: Bidding) -> Vec<Claim> {
    let to_open = if bidding.last.is_none() { bidding.dice_in_play / 5 - 1 } else { 0 };
    let counts = usize::from(COUNTS_CONSIDERED + to_open);
    bidding.least_raises().flat_map(|least| bidding.upward_from(least).take(counts)).collect()
}

/// Working them out is most of a move's cost, and the same few biddings come up again and again.
pub fn answers(bidding: Bidding) -> Rc<Answers> {
    thread_local!(static KNOWN: RefCell<BTreeMap<Bidding, Rc<Answers>>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| {
        if known.len() >= BIDDINGS_REMEMBERED {
            known.clear();
        }
        known.entry(bidding).or_insert_with(|| Rc::new(work_out(bidding))).clone()
    })
}

fn work_out(bidding: Bidding) -> Answers {
    let claims = raises(bidding);
    let odds_by_cup = |&claim: &Claim| {
        ALL.0.iter().zip(&ALL.1).map(move |(&cup, chance)| chance * odds(cup, claim, bidding))
    };
    let blind = shares(claims.iter().map(|claim| odds_by_cup(claim).sum::<f32>().powi(2)));
    let mut answers = Answers {
        challenge: [1.0; CUPS],
        raises: claims.iter().map(|&claim| (claim, [0.0; CUPS])).collect(),
    };
    for (at, &cup) in ALL.0.iter().enumerate().filter(|_| !claims.is_empty()) {
        let odds: Vec<f32> = claims.iter().map(|&claim| odds(cup, claim, bidding)).collect();
        let best = odds.iter().copied().fold(0.0, f32::max);
        let challenge = bidding.last.map_or(0.0, |last| doubt(cup, last, bidding, best));
        let careful = shares(odds.iter().map(|odds| ((odds - best) / BLUR).exp()));
        let [bold, daring] =
            [BOLD_ODDS, DARING_ODDS].map(|least| jumps(&claims, &odds, &careful, least));
        let styles = [&careful, &bold, &daring];
        answers.challenge[at] = challenge;
        for (it, (_, chances)) in answers.raises.iter_mut().enumerate() {
            let seeing = styles.iter().map(|style| style[it]).sum::<f32>() / styles.len() as f32;
            let blend = (1.0 - BLIND) * seeing + BLIND * blind[it];
            chances[at] = (1.0 - challenge) * blend;
        }
    }
    answers
}

fn doubt(cup: Cup, last: Claim, bidding: Bidding, best_raise: f32) -> f32 {
    let bare = odds(cup, last, bidding);
    let trusting = odds(cup, Claim { count: last.count - 1, ..last }, bidding);
    let leans = |by: f32| 1.0 / (1.0 + (-by / BLUR).exp());
    0.7 * leans(1.0 - trusting - best_raise) + 0.3 * leans(DOUBTFUL_ODDS - bare)
}

fn odds(cup: Cup, claim: Claim, bidding: Bidding) -> f32 {
    cups::odds(cup, claim, bidding.style, bidding.dice_in_play)
}

/// Picks a face as `careful` does, and then the highest count on it that has `least` odds.
fn jumps(claims: &[Claim], odds: &[f32], careful: &[f32], least: f32) -> Vec<f32> {
    let (mut weights, mut lowest) = (vec![0.0; claims.len()], 0);
    for on_face in claims.chunk_by(|a, b| (a.face, a.wild) == (b.face, b.wild)) {
        let higher = odds[lowest + 1..lowest + on_face.len()].iter().filter(|&&odds| odds >= least);
        weights[lowest + higher.count()] = careful[lowest];
        lowest += on_face.len();
    }
    shares(weights.into_iter())
}

fn shares(weights: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut weights: Vec<f32> = weights.map(|weight| weight + 1e-9).collect();
    let total: f32 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
    weights
}

/// A raise, or `None` for the challenge.
pub type Answer = Option<Claim>;
