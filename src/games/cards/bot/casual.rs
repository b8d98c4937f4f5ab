//! A player with simple habits, for the solvers to lean toward.

use rand::RngExt;

use super::choices::Hand;
use super::odds::odds_of_holding;
use crate::games::cards::moves::{MOST_PLAYED, Move};
use crate::games::cards::view::View;
use crate::games::contract::BotRng;

/// Bluffs so often, and plays up to so many cards. Challenges below these odds, or when out of true cards.
#[derive(Clone, Copy)]
pub struct Casual {
    bluffs: f64,
    most: usize,
    doubts: f64,
}

impl Casual {
    pub fn draw(rng: &mut BotRng) -> Casual {
        Casual {
            bluffs: rng.random_range(-0.3..0.6_f64).max(0.0),
            most: rng.random_range(1..=MOST_PLAYED),
            doubts: rng.random_range(-0.2..0.6),
        }
    }

    pub fn play(self, view: &View, rng: &mut BotRng) -> Move {
        let hand = Hand::of(view);
        let (count, bluffs) = (rng.random_range(1..=self.most), rng.random_bool(self.bluffs));
        let (liked, other) = if bluffs { (MOST_PLAYED, 0) } else { (0, MOST_PLAYED) };
        let play = (1..=count).rev().find_map(|count| hand.play(liked + count, view));
        let doubts = if play.is_none() && !bluffs { f64::INFINITY } else { self.doubts };
        let challenge = hand
            .play(0, view)
            .filter(|_| view.is_alone() || odds_of_holding(view, view.play.unwrap()) < doubts);
        challenge.or(play).or_else(|| hand.play(other + 1, view)).unwrap()
    }
}
