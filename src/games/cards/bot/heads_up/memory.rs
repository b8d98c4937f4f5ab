//! All that a player knows in a round between two, and the table that says what to do about it.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::games::cards::card::Card;
use crate::games::cards::view::View;

/// By [`Memory::key`], each choice's weight.
pub type Strategy = HashMap<String, Vec<u32>>;

pub static SHIPPED: LazyLock<Strategy> = LazyLock::new(|| read(include_str!("strategy.txt")));

#[derive(Clone)]
pub struct Memory {
    /// Of the hand that was dealt.
    pub true_cards: usize,
    /// The size of each play, and for the player's own, how many of its cards were true.
    pub plays: Vec<(usize, Option<usize>)>,
}

impl Memory {
    pub fn of(view: &View) -> Memory {
        let is_true = |card: &&Card| card.matches(view.target);
        let mut spent = view.spent.iter().flatten();
        let plays = view.plays.iter().map(|play| {
            let own = (play.seat == view.turn)
                .then(|| spent.by_ref().take(play.count).filter(is_true).count());
            (play.count, own)
        });
        let true_cards = view.hand.iter().chain(&view.spent).flatten().filter(is_true).count();
        Memory { true_cards, plays: plays.collect() }
    }

    /// `3:2t0,1` was dealt three true cards, played two of which none was true, and must answer one.
    pub fn key(&self) -> String {
        let plays = self.plays.iter().map(|&(count, own)| match own {
            Some(true_cards) => format!("{count}t{true_cards}"),
            None => count.to_string(),
        });
        format!("{}:{}", self.true_cards, plays.collect::<Vec<_>>().join(","))
    }
}

pub fn read(table: &str) -> Strategy {
    let row = |line: &str| {
        let (key, weights) = line.split_once(' ')?;
        Some((key.to_owned(), weights.split(' ').filter_map(|it| it.parse().ok()).collect()))
    };
    table.lines().filter(|line| !line.starts_with('#')).filter_map(row).collect()
}
