//! The share of games that the best possible opponent wins against a table, exactly:
//!
//!     cargo test exploitability -- --nocapture

use super::memory::{Memory, SHIPPED, Strategy};
use super::round::chance_of_deal;
use crate::games::cards::bot::choices::CHOICES;
use crate::games::cards::card::HAND;
use crate::games::cards::moves::MOST_PLAYED;
use crate::games::cards::rules::CHAMBERS;
use crate::games::shared::exploitability::share_of_games;

pub fn exploitability(strategy: &Strategy, seats: usize) -> f64 {
    let rounds = [opponent, bot].map(|opener| {
        let against = |own| {
            let bots =
                (0..=HAND).map(|held| (Memory::dealt(held), chance_of_deal(seats, own, held)));
            opener(strategy, &Memory::dealt(own), bots.collect())
        };
        (0..=HAND).map(against).sum()
    });
    share_of_games(rounds, |lost| 1.0 / f64::from(u32::from(CHAMBERS) + 1 - lost))
}

/// `bots` is all that the bot may be, each with its chance. Returns how much of that the opponent beats.
fn opponent(strategy: &Strategy, own: &Memory, bots: Vec<(Memory, f64)>) -> f64 {
    let lies = bots.iter().filter(|(bot, _)| !own.plays.is_empty() && !bot.told_the_truth());
    let plays = (1..=MOST_PLAYED).flat_map(|count| (0..=count).map(move |good| (count, good)));
    let wins = plays.filter(|&play| own.can_play(play)).map(|(count, good)| {
        let bots = bots.iter().map(|(bot, chance)| (bot.after(count, None), *chance));
        bot(strategy, &own.after(count, Some(good)), bots.collect())
    });
    wins.fold(lies.map(|(_, chance)| chance).sum(), f64::max)
}

fn bot(strategy: &Strategy, own: &Memory, bots: Vec<(Memory, f64)>) -> f64 {
    let (mut wins, mut by_count) = (0.0, vec![Vec::new(); MOST_PLAYED + 1]);
    for (bot, chance) in bots {
        let weights = &strategy[&bot.key()];
        let share = |choice: usize| {
            chance * f64::from(weights[choice]) / f64::from(weights.iter().sum::<u32>())
        };
        wins += share(0) * f64::from(own.told_the_truth());
        for choice in (1..CHOICES).filter(|&choice| weights[choice] > 0) {
            let (count, good) =
                bot.play(choice).expect("the table has only plays that can be made");
            by_count[count].push((bot.after(count, Some(good)), share(choice)));
        }
    }
    let answered = by_count.into_iter().enumerate().filter(|(_, bots)| !bots.is_empty());
    wins + answered
        .map(|(count, bots)| opponent(strategy, &own.after(count, None), bots))
        .sum::<f64>()
}

#[test]
fn the_exploitability_of_the_shipped_table_is_bounded() {
    for (seats, most) in [(2, 0.51), (6, 0.54), (8, 0.54)] {
        let share = exploitability(&SHIPPED, seats);
        println!(
            "cards, with the deck for {seats}: a best response wins {:.1}% of games",
            100.0 * share
        );
        assert!((0.5..most).contains(&share));
    }
}
