//! The probabilities that house bots reason from.

fn choose(n: usize, k: usize) -> f64 {
    if k > n {
        return 0.0;
    }
    (0..k).map(|i| (n - i) as f64 / (i + 1) as f64).product()
}

/// The chance of at least `wanted` good cards in a `hand` dealt from `good` and `bad` ones.
pub fn at_least_dealt(wanted: usize, hand: usize, good: usize, bad: usize) -> f64 {
    (wanted..=hand).map(|dealt| exactly_dealt(dealt, hand, good, bad)).sum()
}

pub fn exactly_dealt(dealt: usize, hand: usize, good: usize, bad: usize) -> f64 {
    choose(good, dealt) * choose(bad, hand - dealt) / choose(good + bad, hand)
}

/// A whole number, so that no chance is shown as -0.
pub fn percent(chance: impl Into<f64>) -> u32 {
    (chance.into() * 100.0).round() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_counting() {
        assert_eq!(percent(at_least_dealt(3, 2, 2, 2)).to_string(), "0");
        assert!((at_least_dealt(1, 2, 2, 2) - 5.0 / 6.0).abs() < 1e-12);
        assert!((at_least_dealt(0, 5, 3, 12) - 1.0).abs() < 1e-12);
    }
}
