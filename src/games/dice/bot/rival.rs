//! How the hard bot expects a player with a given cup to answer a bid.
//!
//! It is an even blend of styles, so that no bid is ever taken as proof: careful, bold, daring, and blind to the cup.

use std::sync::LazyLock;

use crate::games::dice::rules::{Claim, DICE_EACH, FACES};
use crate::games::shared::odds::at_least_rolled;

/// The different cups of five dice.
pub const CUPS: usize = 252;
pub type ByCup = [f32; CUPS];

/// A bold player raises as high as still holds with these odds, and a daring one with those.
const BOLD_ODDS: f32 = 0.8;
const DARING_ODDS: f32 = 0.5;
/// A difference in odds that makes one choice e times as likely as another.
const BLUR: f32 = 0.06;
/// Below these odds, some players challenge whatever they could raise to.
const DOUBTFUL_ODDS: f32 = 0.35;
const COUNTS_CONSIDERED: u8 = 3;

#[derive(Clone, Copy)]
pub struct Cup([u8; 6]);

/// Every cup, and the chance of rolling it.
pub static ALL: LazyLock<(Vec<Cup>, ByCup)> = LazyLock::new(|| {
    let mut ways = std::collections::BTreeMap::new();
    let rolls = 6_usize.pow(DICE_EACH as u32);
    for roll in 0..rolls {
        let dice = (0..DICE_EACH as u32).map(|die| (roll / 6_usize.pow(die) % 6) as u8 + 1);
        *ways.entry(Cup::of(dice).0).or_insert(0.0) += 1.0 / rolls as f32;
    }
    let chances: Vec<f32> = ways.values().copied().collect();
    (ways.into_keys().map(Cup).collect(), chances.try_into().expect("there are 252 cups"))
});

/// A bid that is waiting for an answer, or none at the start of a round.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub last: Option<Claim>,
    pub wild: bool,
}

/// The chance of each answer, for each cup.
pub struct Answers {
    pub challenge: ByCup,
    pub raises: Vec<(Claim, ByCup)>,
}

pub struct Rival {
    dice_in_play: u8,
    /// The chance of at least so many among the dice that a player cannot see: plain, and with wild ones.
    unseen: [Vec<f32>; 2],
}

impl Cup {
    pub fn of(dice: impl IntoIterator<Item = u8>) -> Cup {
        let mut counts = [0; 6];
        dice.into_iter().for_each(|die| counts[usize::from(die - 1)] += 1);
        Cup(counts)
    }

    pub fn held(self, face: u8, wild: bool) -> u8 {
        self.0[usize::from(face - 1)] + if wild && face != 1 { self.0[0] } else { 0 }
    }
}

impl Spot {
    pub fn after(self, claim: Claim) -> Spot {
        Spot { last: Some(claim), wild: self.wild && claim.face != 1 }
    }
}

impl Rival {
    pub fn new(dice_in_play: u8) -> Self {
        let dice = usize::from(dice_in_play);
        let tail = |p| {
            (0..=dice).map(|wanted| at_least_rolled(wanted, dice - DICE_EACH, p) as f32).collect()
        };
        Rival { dice_in_play, unseen: [tail(1.0 / 6.0), tail(2.0 / 6.0)] }
    }

    /// The raises worth a thought: the lowest few on each face, and more of them to open with.
    pub fn raises(&self, spot: Spot) -> Vec<Claim> {
        let counts =
            COUNTS_CONSIDERED + if spot.last.is_none() { self.dice_in_play / 5 - 1 } else { 0 };
        let on_face = |face| {
            let claims = (1..=self.dice_in_play).map(move |count| Claim { count, face });
            claims.filter(move |&claim| Some(claim) > spot.last).take(counts.into())
        };
        FACES.flat_map(on_face).collect()
    }

    pub fn answers(&self, spot: Spot) -> Answers {
        let claims = self.raises(spot);
        let odds_by_cup = |&claim: &Claim| {
            ALL.0
                .iter()
                .zip(&ALL.1)
                .map(move |(&cup, chance)| chance * self.odds(cup, claim, spot.wild))
        };
        let blind = shares(claims.iter().map(|claim| odds_by_cup(claim).sum::<f32>().powi(2)));
        let mut answers = Answers {
            challenge: [1.0; CUPS],
            raises: claims.iter().map(|&claim| (claim, [0.0; CUPS])).collect(),
        };
        for (at, &cup) in ALL.0.iter().enumerate().filter(|_| !claims.is_empty()) {
            let odds: Vec<f32> =
                claims.iter().map(|&claim| self.odds(cup, claim, spot.wild)).collect();
            let best = odds.iter().copied().fold(0.0, f32::max);
            let challenge = spot.last.map_or(0.0, |last| self.doubt(cup, last, spot.wild, best));
            let careful = shares(odds.iter().map(|odds| ((odds - best) / BLUR).exp()));
            let [bold, daring] =
                [BOLD_ODDS, DARING_ODDS].map(|least| jumps(&claims, &odds, &careful, least));
            let styles = [&careful, &bold, &daring, &blind];
            answers.challenge[at] = challenge;
            for (it, (_, chances)) in answers.raises.iter_mut().enumerate() {
                let blend = styles.iter().map(|style| style[it]).sum::<f32>() / styles.len() as f32;
                chances[at] = (1.0 - challenge) * blend;
            }
        }
        answers
    }

    fn doubt(&self, cup: Cup, last: Claim, wild: bool, best_raise: f32) -> f32 {
        let bare = self.odds(cup, last, wild);
        let trusting = (bare + self.odds(cup, Claim { count: last.count - 1, ..last }, wild)) / 2.0;
        let leans = |by: f32| 1.0 / (1.0 + (-by / BLUR).exp());
        0.7 * leans(1.0 - trusting - best_raise) + 0.3 * leans(DOUBTFUL_ODDS - bare)
    }

    fn odds(&self, cup: Cup, Claim { count, face }: Claim, wild: bool) -> f32 {
        self.unseen[usize::from(wild && face != 1)]
            [usize::from(count.saturating_sub(cup.held(face, wild)))]
    }
}

/// Picks a face as `careful` does, and then the highest count on it that has `least` odds.
fn jumps(claims: &[Claim], odds: &[f32], careful: &[f32], least: f32) -> Vec<f32> {
    let (mut weights, mut lowest) = (vec![0.0; claims.len()], 0);
    for on_face in claims.chunk_by(|a, b| a.face == b.face) {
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
