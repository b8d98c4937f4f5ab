//! Who wins a challenge, for every cup at once.

use crate::games::dice::bidding::{Bidding, Claim, Cup, DICE_EACH, FACES, Style};
use crate::games::dice::bot::cups::{ALL, ByCup, CUPS, total};

pub struct Showdown {
    pub opening: Bidding,
    pub chances: ByCup,
    /// By face, and by whether ones count.
    worths: Vec<[[u8; CUPS]; 2]>,
}

impl Showdown {
    pub fn of_whole_cups(style: Style, wild: bool) -> Self {
        let opening = Bidding { style, dice_in_play: 2 * DICE_EACH as u8, last: None, wild };
        Showdown::new(&ALL.0, ALL.1, opening)
    }

    /// All but the first six cups are never rolled.
    pub fn of_one_die() -> Self {
        let cups: Vec<_> = FACES.map(|face| Cup::of(&[face])).collect();
        Showdown::new(
            &cups,
            std::array::from_fn(|at| if at < 6 { 1.0 / 6.0 } else { 0.0 }),
            Bidding { style: Style::Standard, dice_in_play: 2, last: None, wild: false },
        )
    }

    fn new(cups: &[Cup], chances: ByCup, opening: Bidding) -> Self {
        let worths = |face, wild| {
            let claim = Claim { count: 0, face, wild };
            std::array::from_fn(|at| cups.get(at).map_or(0, |cup| cup.worth(claim, opening.style)))
        };
        Showdown {
            opening,
            chances,
            worths: FACES.map(|face| [worths(face, false), worths(face, face != 1)]).collect(),
        }
    }

    /// For each cup, the weight of those among the rival's with which the claim holds.
    pub fn holds(&self, claim: Claim, rival: &ByCup) -> ByCup {
        let (worths, mut by_worth) = (self.worths(claim), [0.0; 8]);
        for (&worth, weight) in worths.iter().zip(rival) {
            by_worth[usize::from(worth & 7)] += weight;
        }
        let enough =
            |own: usize| by_worth.iter().skip(usize::from(claim.count).saturating_sub(own)).sum();
        let by_own: [f32; 8] = std::array::from_fn(enough);
        worths.map(|worth| by_own[usize::from(worth & 7)])
    }

    pub fn fails(&self, claim: Claim, rival: &ByCup) -> ByCup {
        let total = total(rival);
        self.holds(claim, rival).map(|holds| total - holds)
    }

    pub fn worths(&self, claim: Claim) -> &[u8; CUPS] {
        &self.worths[usize::from(claim.face - 1)][usize::from(claim.wild)]
    }
}

pub fn add(sum: &mut ByCup, more: &ByCup) {
    sum.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}
