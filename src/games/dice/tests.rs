//! The shared suite, and the cases that are this game's own.

use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::bidding::{DICE_EACH, FACES, Style};
use super::events::Event;
use super::moves::{Illegal, Move};
use super::rules::Dice;
use crate::games::contract::suite::{Probe, Rig, join_suite};
use crate::games::contract::{BotRng, Forfeit, HouseBot, Rules, Seat, Status};

join_suite!(Dice);

impl Probe for Dice {
    const VARIANTS: &[&str] = &["", "style=bar", "wild=on", "style=bar bottles=2", "bottles=1"];
    const GAMES: u64 = 45;

    fn candidates() -> Vec<Move> {
        let numbers = (0..=41).flat_map(|count| (0..=7).map(move |face| (count, face)));
        let bids = numbers.flat_map(|(count, face)| {
            let [pure, wild] = [true, false].map(|pure| Move::Marked { count, face, pure });
            [Move::Bid { count, face }, pure, wild]
        });
        bids.chain([Move::Challenge, Move::Double, Move::Bid { count: 257, face: 257 }]).collect()
    }

    fn is_a_spelling(&self, play: &Move) -> bool {
        let &Move::Marked { face, pure, .. } = play else { return false };
        let plain_is_pure = face == 1 || self.bids.last().is_some_and(|bid| bid.pure == Some(true));
        self.style == Style::Bar && pure == plain_is_pure
    }

    fn check(&self) {
        for (seat, cup) in Seat::all().zip(&self.cups) {
            let alive = self.survivors.contains(seat);
            assert_eq!(alive, self.bottles[seat.index()] > 0);
            assert!(cup.len() == DICE_EACH || (!alive && cup.is_empty()));
            assert!(cup.iter().all(|die| FACES.contains(die)));
        }
    }

    fn scramble(&mut self, seat: Seat, rng: &mut BotRng) {
        self.cups[seat.index()].fill_with(|| rng.random_range(FACES));
    }

    fn reveals(event: &Event, _: Seat, _: Option<Seat>) -> bool {
        matches!(event, Event::Reveal(_))
    }
}

/// Seat 0 opens.
fn table(options: &str, cups: &[[u8; 5]]) -> Rig<Dice> {
    let (mut rig, _) = Rig::<Dice>::new(cups.len(), options, 0);
    rig.game.cups = cups.iter().map(|cup| cup.to_vec()).collect();
    rig.game.turn = Seat(0);
    rig
}

const CUPS: [[u8; 5]; 3] = [[1, 1, 2, 5, 5], [1, 3, 3, 4, 5], [2, 2, 4, 6, 6]];

#[test]
fn a_raise_is_more_dice_or_a_higher_face() {
    let mut rig = table("", &CUPS);
    assert_eq!(rig.play("challenge"), Err(Illegal::NoBidYet));
    assert_eq!(rig.play("+1"), Err(Illegal::NoBidYet));
    rig.play("3x4").unwrap();
    for low in ["3x4", "3x3", "2x6"] {
        assert!(matches!(rig.play(low), Err(Illegal::TooLow(..))));
    }
    rig.play("3x5").unwrap();
    rig.play("4x1").unwrap();
    assert_eq!(
        rig.play("+1").unwrap(),
        [json!({"event": "bid", "seat": 0, "count": 5, "face": 1, "next": 1})]
    );
    rig.play("15x6").unwrap();
    assert_eq!(rig.play("+1"), Err(Illegal::Count { dice_in_play: 15 }));
    assert_eq!(rig.game.legal(), [Move::Challenge]);
}

#[test]
fn the_challenger_drinks_if_the_bid_holds_and_else_the_bidder() {
    let cases: [(&str, &[&str], u8, u8); 5] = [
        ("", &["3x5"], 3, 1),
        ("", &["4x5"], 3, 0),
        ("wild=on", &["6x5"], 6, 1),
        ("wild=on", &["4x1"], 3, 0),
        ("wild=on", &["1x1", "4x5"], 3, 1),
    ];
    for (options, bids, found, loser) in cases {
        let mut rig = table(options, &CUPS);
        for bid in bids {
            rig.play(bid).unwrap();
        }
        let reveal = &rig.play("challenge").unwrap()[0];
        assert_eq!(
            (&reveal["found"], &reveal["loser"]),
            (&json!(found), &json!(loser)),
            "{bids:?}"
        );
        rig.step(Dice::next_round);
        assert_eq!(rig.decider(), Some(Seat(loser)));
        assert_eq!(rig.game.view(None).wild, !options.is_empty());
    }
}

#[test]
fn the_second_bottle_puts_a_player_out_and_the_next_one_opens() {
    let mut rig = table("", &CUPS);
    for _ in 0..2 {
        rig.play("15x6").unwrap();
        rig.play("challenge").unwrap();
        assert_eq!(rig.game.status(), Status::Intermission);
        rig.step(Dice::next_round);
    }
    assert_eq!(rig.decider(), Some(Seat(1)));
    assert_eq!(rig.play("11x1"), Err(Illegal::Count { dice_in_play: 10 }));
    rig.play("1x1").unwrap();
    assert_eq!(rig.play("challenge").unwrap()[0]["dice"][0], json!([]));
}

#[test]
fn a_forfeit_voids_the_round_and_the_next_player_after_them_opens() {
    let mut rig = table("", &CUPS);
    rig.play("2x2").unwrap();
    rig.step(|game, step| game.forfeit(Seat(2), Forfeit::GaveUp, step));
    let view = rig.game.view(None);
    assert_eq!((view.round, view.turn, view.bids.len(), view.dice_in_play), (2, Seat(0), 0, 10));
}

#[test]
fn the_hard_bot_does_not_take_a_jump_for_a_cup_that_holds_it_all() {
    let mut rig = table("", &[[2, 2, 3, 4, 6], [1, 2, 3, 4, 6]]);
    rig.play("3x5").unwrap();
    let (play, reason) =
        Dice::hard(&rig.game.view(Some(Seat(1))), &[], &mut BotRng::seed_from_u64(1));
    assert!(play == Move::Challenge && reason.holds < 0.35, "{play}, {}", reason.holds);
}

#[test]
fn bar_bids_follow_by_their_kind() {
    // The bids so far, then some that may follow, and some that may not.
    let cases = [
        ("", "4x2,3x1,3x2 pure,4x2 wild", "3x6,2x1,2x6 pure,4x1 wild,16x2"),
        ("4x5", "4x6,5x2,4x1,4x2 pure,4x5 pure,+1", "4x5,4x4,3x6 pure,3x1"),
        ("4x5 pure", "4x6,4x1,5x2,4x6 pure,8x2 wild", "4x4,4x5 pure,7x6 wild,8x1 wild"),
        ("4x1", "5x2,5x1,8x2 wild", "4x6,7x2 wild"),
        ("4x5 pure,8x2 wild", "8x3,8x2 pure,8x1", "8x2,7x6 pure"),
        ("8x5 pure", "15x1", "15x5 wild,16x5 wild"),
    ];
    for (bids, allowed, refused) in cases {
        let mut rig = table("style=bar", &CUPS);
        for bid in bids.split_terminator(',') {
            rig.play(bid).unwrap();
        }
        assert!(allowed.split(',').all(|bid| rig.clone().play(bid).is_ok()), "{bids}");
        assert!(refused.split(',').all(|bid| rig.play(bid).is_err()), "{bids}");
    }
}

#[test]
fn a_bar_counts_straights_as_nothing_and_full_cups_as_more() {
    let cups =
        [[1, 2, 3, 4, 5], [5, 5, 5, 5, 5], [1, 1, 5, 5, 5], [1, 1, 1, 1, 1], [1, 2, 2, 5, 6]];
    let cases = [
        ("6x5", [0, 7, 6, 6, 2]),
        ("6x5 pure", [0, 7, 3, 0, 1]),
        ("6x1", [0, 0, 2, 7, 1]),
        ("6x2", [0, 0, 2, 6, 3]),
    ];
    for (bid, counts) in cases {
        let mut rig = table("style=bar wild=off", &cups);
        rig.play(bid).unwrap();
        let reveal = &rig.play("challenge").unwrap()[0];
        assert_eq!(reveal["counts"], json!(counts), "{bid}");
        assert_eq!(reveal["found"], counts.iter().sum::<u8>());
    }
}

#[test]
fn a_double_costs_two_bottles_or_the_last() {
    let mut rig = table("style=bar", &CUPS);
    for bottles in [[1, 3, 3], [0, 3, 3]] {
        rig.play("15x6").unwrap();
        assert_eq!(rig.play("double").unwrap()[0]["bottles"], json!(bottles));
        rig.step(Dice::next_round);
    }
    assert_eq!(table("", &CUPS).play("double"), Err(Illegal::NotBarDice));
}
