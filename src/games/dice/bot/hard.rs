//! Works out what each rival's bids say of their cup, then looks a few bids ahead.

use std::collections::BTreeMap;
use std::rc::Rc;

use rand::seq::IndexedRandom;

use super::rival::{ALL, Answers, ByCup, Cup, Rival, Spot};
use crate::games::contract::{BotRng, Seat};
use crate::games::dice::rules::{Claim, DICE_EACH, Move, View};

/// Moves this much worse than the best are e times rarer. It keeps the bot from being read.
const MIXING: f32 = 0.02;
/// The chance of any bid from any cup, however odd.
const WHIM: f32 = 0.002;
/// Lines of play less likely than this are not followed further.
const UNLIKELY: f32 = 0.03;
const EXCHANGES_AHEAD: u8 = 1;
/// At a table of more than two, how often a round that gets past the next player ends before it comes back.
const ESCAPE: f32 = 0.6;

/// The chance that a bid holds, given the bot's own dice and the bidding.
pub struct Reason {
    pub claim: Claim,
    pub holds: f32,
}

struct Mind {
    own: Cup,
    rival: Rival,
    answers: BTreeMap<Spot, Rc<Answers>>,
    /// What is believed of each rival but the next one to speak.
    bystanders: Vec<ByCup>,
}

pub fn choose(view: &View, rng: &mut BotRng) -> (Move, Reason) {
    let own = Cup::of(view.dice.iter().flatten().copied());
    let mut mind = Mind {
        own,
        rival: Rival::new(view.dice_in_play),
        answers: BTreeMap::new(),
        bystanders: Vec::new(),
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

    let spot = Spot { last: view.bid.map(|bid| bid.claim()), wild: view.wild };
    let options = mind.options(spot, &next, EXCHANGES_AHEAD);
    let best = options.iter().map(|&(_, value)| value).fold(f32::MIN, f32::max);
    let chosen = options.choose_weighted(rng, |(_, value)| ((value - best) / MIXING).exp());
    let raise = chosen.unwrap_or(&options[0]).0;
    let claim = raise.or(spot.last).expect("only a bid can be challenged");
    let holds = dot(&next, &mind.truth(claim, spot.wild));
    (raise.map_or(Move::Challenge, Move::from), Reason { claim, holds })
}

impl Mind {
    /// Bayes' rule over the seat's bids this round.
    fn belief(&mut self, view: &View, seat: Seat) -> ByCup {
        let (mut belief, mut spot) = (ALL.1, Spot { last: None, wild: view.wild });
        for bid in &view.bids {
            let answers = self.answers(spot);
            let made = answers.raises.iter().find(|(claim, _)| *claim == bid.claim());
            if let Some((_, chances)) = made.filter(|_| bid.seat == seat) {
                belief = times(&belief, &chances.map(|chance| chance + WHIM));
                let total: f32 = belief.iter().sum();
                belief = belief.map(|weight| weight / total);
            }
            spot = spot.after(bid.claim());
        }
        belief
    }

    /// Each move with its worth, from -1 for drinking to 1; `None` is the challenge. Worth is
    /// scaled by the sum of `next`, which is the chance of getting here.
    fn options(&mut self, spot: Spot, next: &ByCup, depth: u8) -> Vec<(Option<Claim>, f32)> {
        let total: f32 = next.iter().sum();
        let challenge = spot.last.map(|last| {
            let holds = dot(next, &self.truth(last, spot.wild));
            (None, (total - holds) * self.prize() - holds)
        });
        let raises = self.rival.raises(spot).into_iter();
        let raises = raises
            .map(|claim| (Some(claim), self.worth_of_raise(claim, spot.after(claim), next, depth)));
        raises.chain(challenge).collect()
    }

    fn worth_of_raise(&mut self, claim: Claim, spot: Spot, next: &ByCup, depth: u8) -> f32 {
        let answers = self.answers(spot);
        let challengers = times(next, &answers.challenge);
        let (challenged, holds) =
            (challengers.iter().sum::<f32>(), dot(&challengers, &self.truth(claim, spot.wild)));
        let now = holds * self.prize() - (challenged - holds);
        let raised = next.iter().sum::<f32>() - challenged;
        if !self.bystanders.is_empty() {
            return now + raised * ESCAPE * self.prize();
        }
        if depth == 0 || raised < UNLIKELY {
            return now;
        }
        let reply = |(raise, chances): &(Claim, ByCup)| {
            let next = times(next, chances);
            let deeper = if next.iter().sum::<f32>() < UNLIKELY { 0 } else { depth - 1 };
            let options = self.options(spot.after(*raise), &next, deeper);
            options.into_iter().map(|(_, value)| value).fold(f32::MIN, f32::max)
        };
        now + answers.raises.iter().map(reply).sum::<f32>()
    }

    /// For each cup of the next player's, the chance that the claim holds.
    fn truth(&self, Claim { count, face }: Claim, wild: bool) -> ByCup {
        let mut exactly = vec![1.0];
        for belief in &self.bystanders {
            let mut with_theirs = vec![0.0; exactly.len() + DICE_EACH];
            for (cup, weight) in ALL.0.iter().zip(belief) {
                let shifted = &mut with_theirs[cup.held(face, wild).into()..];
                shifted.iter_mut().zip(&exactly).for_each(|(sum, chance)| *sum += weight * chance);
            }
            exactly = with_theirs;
        }
        let wanted = usize::from(count.saturating_sub(self.own.held(face, wild)));
        let by_held: [f32; DICE_EACH + 1] =
            std::array::from_fn(|held| exactly.iter().skip(wanted.saturating_sub(held)).sum());
        let cups = &ALL.0;
        std::array::from_fn(|at| by_held[usize::from(cups[at].held(face, wild))])
    }

    /// The worth of someone else drinking.
    fn prize(&self) -> f32 {
        1.0 / (1 + self.bystanders.len()) as f32
    }

    fn answers(&mut self, spot: Spot) -> Rc<Answers> {
        self.answers.entry(spot).or_insert_with(|| Rc::new(self.rival.answers(spot))).clone()
    }
}

fn times(a: &ByCup, b: &ByCup) -> ByCup {
    std::array::from_fn(|at| a[at] * b[at])
}

fn dot(a: &ByCup, b: &ByCup) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
