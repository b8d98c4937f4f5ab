//! Works out what each rival's bids say of their cup, then looks a few bids ahead.

use std::cell::RefCell;
use std::collections::BTreeMap;

use rand::seq::IndexedRandom;

use super::cups::{ALL, ByCup, add_cup, dot, times, total};
use super::rival::Answer;
use super::{heads_up, normal, rival};
use crate::games::contract::{BotRng, Seat};
use crate::games::dice::bidding::{Bidding, Claim, Cup, MOST_WORTH, Style};
use crate::games::dice::moves::Move;
use crate::games::dice::view::View;

/// Moves this much worse than the best are e times rarer. It keeps the bot from being read.
const MIXING: f32 = 0.02;
/// The chance of any bid from any cup, however odd.
const WHIM: f32 = 0.002;
/// Lines of play less likely than this are not followed further.
const UNLIKELY: f32 = 0.03;
const EXCHANGES_AHEAD: u8 = 1;
/// At a table of more than two, how often a round that gets past the next player ends before it comes back.
const ESCAPE: f32 = 0.9;

/// The chance that a bid holds, given the bot's own dice and the bidding.
pub struct Reason {
    pub claim: Claim,
    pub style: Style,
    pub holds: f32,
    pub is_on_last_bottle: bool,
}

struct Mind {
    own: Cup,
    style: Style,
    /// What is believed of each rival but the next one to speak.
    bystanders: Vec<ByCup>,
    truths: RefCell<BTreeMap<Claim, ByCup>>,
}

pub fn choose(view: &View, rng: &mut BotRng) -> (Move, Reason) {
    let mut mind = Mind {
        own: view.cup(),
        style: view.style,
        bystanders: Vec::new(),
        truths: RefCell::default(),
    };
    let mut rivals: Vec<Seat> = view
        .players
        .iter()
        .filter(|it| it.bottles > 0 && it.seat != view.turn)
        .map(|it| it.seat)
        .collect();
    rivals.sort_by_key(|&seat| (seat < view.turn, seat));
    mind.bystanders = rivals.iter().map(|&seat| mind.belief(view, seat)).collect();
    let next = mind.bystanders.remove(0);

    let bidding = view.bidding();
    let raise = heads_up::choose(view, rng)
        .unwrap_or_else(|| mix(&mind.options(bidding, &next, EXCHANGES_AHEAD), rng));
    let claim = raise.or(bidding.last).expect("only a bid can be challenged");
    let holds = dot(&next, &mind.truth(claim));
    let play =
        raise.map_or_else(|| normal::challenge(view, holds), |claim| Move::bidding(claim, bidding));
    let is_on_last_bottle = view.players[view.turn.index()].bottles == 1;
    (play, Reason { claim, style: view.style, holds, is_on_last_bottle })
}

fn mix(options: &[(Answer, f32)], rng: &mut BotRng) -> Answer {
    let best = options.iter().map(|&(_, value)| value).fold(f32::MIN, f32::max);
    options
        .choose_weighted(rng, |(_, value)| ((value - best) / MIXING).exp())
        .unwrap_or(&options[0])
        .0
}

impl Mind {
    /// Bayes' rule over the seat's bids this round.
    fn belief(&self, view: &View, seat: Seat) -> ByCup {
        let mut belief = ALL.1;
        for (_, bidding, claimed) in view.history().filter(|&(bidder, ..)| bidder == seat) {
            let answers = rival::answers(bidding);
            if let Some((_, chances)) = answers.raises.iter().find(|(claim, _)| *claim == claimed) {
                belief = times(&belief, &chances.map(|chance| chance + WHIM));
                let sum = total(&belief);
                belief = belief.map(|weight| weight / sum);
            }
        }
        belief
    }

    /// Each move with its worth, from -1 for drinking to 1. Worth is
    /// scaled by the sum of `next`, which is the chance of getting here.
    fn options(&self, bidding: Bidding, next: &ByCup, depth: u8) -> Vec<(Answer, f32)> {
        let challenge = bidding.last.map(|last| {
            let holds = dot(next, &self.truth(last));
            (None, (total(next) - holds) * self.prize() - holds)
        });
        let raises = rival::raises(bidding).into_iter();
        let raises = raises.map(|claim| {
            (Some(claim), self.worth_of_raise(claim, bidding.after(claim), next, depth))
        });
        raises.chain(challenge).collect()
    }

    fn worth_of_raise(&self, claim: Claim, bidding: Bidding, next: &ByCup, depth: u8) -> f32 {
        let answers = rival::answers(bidding);
        let challengers = times(next, &answers.challenge);
        let (challenged, holds) = (total(&challengers), dot(&challengers, &self.truth(claim)));
        let now = holds * self.prize() - (challenged - holds);
        let raised = total(next) - challenged;
        if !self.bystanders.is_empty() {
            return now + raised * ESCAPE * self.prize();
        }
        if depth == 0 || raised < UNLIKELY {
            return now;
        }
        let reply = |(raise, chances): &(Claim, ByCup)| {
            let next = times(next, chances);
            let deeper = if total(&next) < UNLIKELY { 0 } else { depth - 1 };
            let options = self.options(bidding.after(*raise), &next, deeper);
            options.into_iter().map(|(_, value)| value).fold(f32::MIN, f32::max)
        };
        now + answers.raises.iter().map(reply).sum::<f32>()
    }

    /// For each cup of the next player's, the chance that the claim holds.
    fn truth(&self, claim: Claim) -> ByCup {
        *self.truths.borrow_mut().entry(claim).or_insert_with(|| self.work_out_truth(claim))
    }

    fn work_out_truth(&self, claim: Claim) -> ByCup {
        let add = |exactly: Vec<f32>, belief| add_cup(&exactly, belief, claim, self.style);
        let exactly = self.bystanders.iter().fold(vec![1.0], add);
        let wanted = usize::from(claim.count.saturating_sub(self.own.worth(claim, self.style)));
        let by_worth: [f32; MOST_WORTH as usize + 1] =
            std::array::from_fn(|worth| exactly.iter().skip(wanted.saturating_sub(worth)).sum());
        let cups = &ALL.0;
        std::array::from_fn(|at| by_worth[usize::from(cups[at].worth(claim, self.style))])
    }

    /// The worth of someone else drinking.
    fn prize(&self) -> f32 {
        1.0 / (1 + self.bystanders.len()) as f32
    }
}
