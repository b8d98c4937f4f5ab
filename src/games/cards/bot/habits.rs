//! The simple habits that `hard` is tried against.

use rand::RngExt;

use super::choices::Hand;
use super::heads_up;
use super::odds::odds_of_holding;
use crate::games::cards::Cards;
use crate::games::cards::moves::{MOST_PLAYED, Move};
use crate::games::cards::view::View;
use crate::games::contract::BotRng;
use crate::games::contract::habits::{Habits, search, share_won};

impl Habits for Cards {
    const KNOBS: &[(&str, usize)] = &[
        ("opening_bluffs", 3),
        ("bluffs", 3),
        ("opening_size", 3),
        ("true_size", 3),
        ("lie_size", 3),
        ("doubts_one", 3),
        ("doubts_two", 3),
        ("doubts_three", 3),
        ("doubts_opener", 4),
        ("doubts_when_bare", 3),
        ("odds", 5),
        ("solved_ending", 2),
    ];
    const TABLES: &[(usize, &str)] =
        &[(3, ""), (4, ""), (6, ""), (8, ""), (3, "devil=on"), (4, "devil=on"), (6, "devil=on")];
    const GAMES: u64 = 200;

    fn by_habit(habit: &[usize], view: &View, _: &[Move], rng: &mut BotRng) -> Move {
        let &[
            opening_bluffs,
            bluffs,
            opening_size,
            true_size,
            lie_size,
            ..,
            doubts_opener,
            when_bare,
            odds,
            solved_ending,
        ] = habit
        else {
            panic!()
        };
        if solved_ending == 1
            && let Some(play) = heads_up::choose(view, rng)
        {
            return play;
        }
        let (hand, mut draw) =
            (Hand::of(view), |halves: usize| rng.random_bool(halves as f64 / 2.0));
        let last = view.play.filter(|last| last.seat != view.turn);
        if let Some(last) = last {
            let doubts = if view.plays.len() == 1 && doubts_opener < 3 {
                doubts_opener
            } else {
                habit[4 + last.count]
            };
            let is_unlikely = odds_of_holding(view, last) < 0.15 * odds as f64;
            if view.is_alone()
                || is_unlikely
                || draw(doubts)
                || (hand.true_cards == 0 && draw(when_bare))
            {
                return Move::Challenge;
            }
        }
        let lies = hand.true_cards == 0
            || (hand.false_cards() > 0
                && draw(if last.is_none() { opening_bluffs } else { bluffs }));
        let size = 1 + if lies {
            lie_size
        } else if last.is_none() {
            opening_size
        } else {
            true_size
        };
        (1..=size)
            .rev()
            .find_map(|size| hand.play(size + if lies { MOST_PLAYED } else { 0 }, view))
            .unwrap()
    }
}

#[test]
fn always_challenging_and_opening_with_one_true_card_gains_nothing() {
    for seats in [2, 3, 4] {
        let won =
            share_won::<Cards>(&[0, 0, 0, 0, 0, 2, 2, 2, 2, 2, 0, 0], (seats, ""), 0..600, true);
        assert!(won < 1.0 / seats as f64 + 0.05, "{won} of the games for {seats}");
    }
}

#[test]
fn seldom_challenging_in_a_crowd_gains_little() {
    let won = share_won::<Cards>(&[2, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0], (8, ""), 0..1200, true);
    assert!(won < 1.0 / 8.0 + 0.05, "{won} of the games");
}

#[test]
#[ignore = "it takes minutes"]
fn habits_against_hard() {
    search::<Cards>();
}
