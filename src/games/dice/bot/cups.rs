//! What cups that nobody has seen are likely to hold.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::games::dice::bidding::{Claim, Cup, DICE_EACH, MOST_WORTH, Style};

/// The different cups of five dice.
pub const CUPS: usize = 252;
pub type ByCup = [f32; CUPS];

const MOST_UNSEEN_CUPS: usize = 8;

/// Every cup, and the chance of rolling it.
pub static ALL: LazyLock<(Vec<Cup>, ByCup)> = LazyLock::new(|| {
    let mut ways = BTreeMap::new();
    let rolls = 6_usize.pow(DICE_EACH as u32);
    for roll in 0..rolls {
        let dice: [u8; DICE_EACH] =
            std::array::from_fn(|die| (roll / 6_usize.pow(die as u32) % 6) as u8 + 1);
        *ways.entry(Cup::of(&dice)).or_insert(0.0) += 1.0 / rolls as f32;
    }
    let chances: Vec<f32> = ways.values().copied().collect();
    (ways.into_keys().collect(), chances.try_into().expect("there are 252 cups"))
});

/// By style, by whether ones count, by the number of cups, and by the worth that is wanted of them.
static TAILS: LazyLock<[[Vec<Vec<f32>>; 2]; 2]> = LazyLock::new(|| {
    let tails = |style, wild| {
        let add = |exactly: &Vec<f32>| {
            Some(add_cup(exactly, &ALL.1, Claim { count: 0, face: 2, wild }, style))
        };
        let tail =
            |exactly: Vec<f32>| (0..exactly.len()).map(|at| exactly[at..].iter().sum()).collect();
        std::iter::successors(Some(vec![1.0]), add).take(MOST_UNSEEN_CUPS + 1).map(tail).collect()
    };
    [Style::Standard, Style::Bar].map(|style| [false, true].map(|wild| tails(style, wild)))
});

/// The chance that the claim holds, for someone who knows only their own cup.
pub fn odds(own: Cup, claim: Claim, style: Style, dice_in_play: u8) -> f32 {
    let unseen = usize::from(dice_in_play) / DICE_EACH - 1;
    let wanted = claim.count.saturating_sub(own.worth(claim, style));
    let tail = &TAILS[style as usize][usize::from(claim.wild)][unseen];
    tail.get(usize::from(wanted)).copied().unwrap_or(0.0)
}

/// From the chance of each total worth, the same with one more cup, which is believed to be so.
pub fn add_cup(exactly: &[f32], belief: &ByCup, claim: Claim, style: Style) -> Vec<f32> {
    let mut by_worth = [0.0; MOST_WORTH as usize + 1];
    for (cup, weight) in ALL.0.iter().zip(belief) {
        by_worth[usize::from(cup.worth(claim, style))] += weight;
    }
    let mut totals = vec![0.0; exactly.len() + usize::from(MOST_WORTH)];
    for (worth, weight) in by_worth.into_iter().enumerate() {
        totals[worth..].iter_mut().zip(exactly).for_each(|(sum, chance)| *sum += weight * chance);
    }
    totals
}

pub fn times(a: &ByCup, b: &ByCup) -> ByCup {
    std::array::from_fn(|at| a[at] * b[at])
}

pub fn dot(a: &ByCup, b: &ByCup) -> f32 {
    total(&times(a, b))
}

/// Summing in twelve lanes lets the compiler use vectors.
pub fn total(weights: &ByCup) -> f32 {
    let lanes = weights.as_chunks::<12>().0.iter();
    lanes.fold([0.0; 12], |sums, lane| std::array::from_fn(|at| sums[at] + lane[at])).iter().sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_odds_agree_with_counting_rolls() {
        let own = Cup::of(&[2, 3, 3, 4, 4]);
        let rolls = |count, wild, style| {
            (odds(own, Claim { count, face: 6, wild }, style, 10) * 7776.0).round()
        };
        assert_eq!(rolls(1, false, Style::Standard), 7776.0 - 3125.0);
        // 600 of the 720 straights hold a six.
        assert_eq!(rolls(1, false, Style::Bar), 7776.0 - 3125.0 - 600.0);
        assert_eq!([6, 7, 8].map(|count| rolls(count, true, Style::Bar)), [32.0, 1.0, 0.0]);
    }
}
