//! The simple habits that `hard` is tried against.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{cups, normal};
use crate::games::contract::habits::{Habits, search, share_won};
use crate::games::contract::{BotRng, Seat};
use crate::games::dice::Dice;
use crate::games::dice::bidding::{Claim, Cup, DICE_EACH};
use crate::games::dice::moves::Move;
use crate::games::dice::view::View;

impl Habits for Dice {
    const KNOBS: &[(&str, usize)] = &[
        ("blind", 4),
        ("opening_face", 5),
        ("opening_jump", 7),
        ("face", 5),
        ("jump", 7),
        ("bluffs", 4),
        ("trust", 3),
        ("doubt", 8),
        ("caution", 5),
    ];
    const TABLES: &[(usize, &str)] = &[
        (3, ""),
        (4, ""),
        (6, ""),
        (3, "wild=on"),
        (4, "wild=on"),
        (3, "style=bar"),
        (4, "style=bar"),
        (2, "style=bar"),
    ];
    const GAMES: u64 = 24;

    fn by_habit(habit: &[usize], view: &View, _: &[Move], rng: &mut BotRng) -> Move {
        let &[blind, opening_face, opening_jump, face, jump, bluffs, trust, doubt, caution] = habit
        else {
            panic!()
        };
        let (bidding, own) = (view.bidding(), view.cup());
        let backers = |claim: Claim| {
            let backs = |seat: &Seat| {
                *seat != view.turn
                    && view.bids.iter().any(|it| it.seat == *seat && it.face == claim.face)
            };
            Seat::all().filter(backs).count().min(trust) as u8
        };
        let odds = |claim: Claim| {
            let claim = Claim { count: claim.count.saturating_sub(backers(claim)), ..claim };
            match blind {
                0 => {
                    cups::odds(Cup::of(&[]), claim, view.style, view.dice_in_play + DICE_EACH as u8)
                }
                _ => cups::odds(own, claim, view.style, view.dice_in_play),
            }
        };
        let (face, jump) =
            if bidding.last.is_none() { (opening_face, opening_jump) } else { (face, jump) };
        let raises: Vec<_> = bidding.least_raises().collect();
        let by = |key: &dyn Fn(Claim) -> f32| {
            raises.iter().copied().max_by(|&a, &b| key(a).total_cmp(&key(b)))
        };
        let least = match face {
            _ if rng.random_bool(bluffs.saturating_sub(1) as f64 * 0.15) => {
                raises.choose(rng).copied()
            }
            0 | 1 => by(&odds),
            2 => by(&|claim| f32::from(own.worth(claim, view.style))),
            3 => by(&|claim| f32::from(claim.face == bidding.last.map_or(5, |last| last.face))),
            _ => by(&|claim| -f32::from(own.worth(claim, view.style) + claim.count)),
        };
        let holds = bidding.last.map_or(2.0, odds);
        let dares = |&least: &Claim| {
            bidding.last.is_none() || holds >= 1.0 || odds(least) >= 0.12 * caution as f32
        };
        let Some(least) = least.filter(dares).filter(|_| holds >= 0.05 + 0.11 * doubt as f32)
        else {
            return normal::challenge(view, holds);
        };
        let bold = [2.0, 0.95, 0.85, 0.72, 0.6, 0.45, 0.3][jump];
        Move::bidding(
            bidding.upward_from(least).take_while(|&it| odds(it) >= bold).last().unwrap_or(least),
            bidding,
        )
    }
}

#[test]
fn a_habit_that_never_looks_at_its_cup_loses_heads_up() {
    assert!(share_won::<Dice>(&[0, 3, 0, 3, 6, 0, 0, 2, 0], (2, ""), 0..100, true) < 0.4);
}

#[test]
#[ignore = "it takes minutes"]
fn habits_against_hard() {
    search::<Dice>();
}
