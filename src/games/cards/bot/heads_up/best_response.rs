//! The share of games that the best possible opponent wins against a table, exactly:
//!
//!     cargo test exploitability -- --nocapture

use super::memory::{Memory, SHIPPED, Strategy};
use crate::games::cards::bot::choices::CHOICES;
use crate::games::cards::rules::{CHAMBERS, HAND, MOST_PLAYED, deck};
use crate::games::shared::exploitability::share_of_games;
use crate::games::shared::odds::exactly_dealt;

/// A play, as its size and its true cards.
pub type Play = (usize, usize);

impl Memory {
    pub fn dealt(true_cards: usize) -> Memory {
        Memory { true_cards, plays: Vec::new() }
    }

    /// The true cards and the false that are still held.
    pub fn held(&self) -> (usize, usize) {
        let own = self.plays.iter().filter_map(|&(count, own)| Some((count, own?)));
        own.fold((self.true_cards, HAND - self.true_cards), |(good, bad), (count, spent)| {
            (good - spent, bad - (count - spent))
        })
    }

    /// Whoever alone holds cards must challenge, or shoot on playing the last.
    pub fn can_play(&self, (count, good): Play) -> bool {
        let played: usize =
            self.plays.iter().filter(|(_, own)| own.is_none()).map(|(count, _)| count).sum();
        played < HAND && good <= self.held().0 && count - good <= self.held().1
    }

    /// As `Hand::play` reads a choice other than the challenge.
    pub fn play(&self, choice: usize) -> Option<Play> {
        let (count, bad) = ((choice + MOST_PLAYED - 1) % MOST_PLAYED + 1, self.held().1);
        let play = if choice <= MOST_PLAYED {
            (count, count)
        } else {
            (count, count - bad.clamp(1, count))
        };
        (choice > 0 && self.can_play(play)).then_some(play)
    }

    pub fn after(&self, count: usize, own: Option<usize>) -> Memory {
        Memory { plays: [&self.plays[..], &[(count, own)]].concat(), ..*self }
    }

    /// Of the player's own last play, which has just been challenged.
    pub fn told_the_truth(&self) -> bool {
        self.plays.last().is_some_and(|&(count, own)| own == Some(count))
    }
}

/// That the two hands hold so many true cards, at a table that began with `seats`.
pub fn chance_of_deal(seats: usize, one: usize, other: usize) -> f64 {
    let [(_, of_rank), .., (_, jokers)] = deck(seats);
    let (good, bad) = (of_rank + jokers, 2 * of_rank);
    exactly_dealt(one, HAND, good, bad) * exactly_dealt(other, HAND, good - one, bad - (HAND - one))
}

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
