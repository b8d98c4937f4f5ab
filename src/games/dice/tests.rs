use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::bidding::{DICE_EACH, FACES, Style};
use super::rules::{Dice, Event, Illegal, Move};
use crate::games::contract::suite::{Bench, Probe, join_suite};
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
fn table(options: &str, cups: &[[u8; 5]]) -> Bench<Dice> {
    let (mut bench, _) = Bench::<Dice>::new(cups.len(), options, 0);
    bench.game.cups = cups.iter().map(|cup| cup.to_vec()).collect();
    bench.game.turn = Seat(0);
    bench
}

const CUPS: [[u8; 5]; 3] = [[1, 1, 2, 5, 5], [1, 3, 3, 4, 5], [2, 2, 4, 6, 6]];

#[test]
fn a_raise_is_more_dice_or_a_higher_face() {
    let mut bench = table("", &CUPS);
    assert_eq!(bench.play("challenge"), Err(Illegal::NoBidYet));
    assert_eq!(bench.play("+1"), Err(Illegal::NoBidYet));
    bench.play("3x4").unwrap();
    for low in ["3x4", "3x3", "2x6"] {
        assert!(matches!(bench.play(low), Err(Illegal::TooLow(..))));
    }
    bench.play("3x5").unwrap();
    bench.play("4x1").unwrap();
    assert_eq!(
        bench.play("+1").unwrap(),
        [json!({"event": "bid", "seat": 0, "count": 5, "face": 1, "next": 1})]
    );
    bench.play("15x6").unwrap();
    assert_eq!(bench.play("+1"), Err(Illegal::Count { dice_in_play: 15 }));
    assert_eq!(bench.game.legal(), [Move::Challenge]);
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
        let mut bench = table(options, &CUPS);
        for bid in bids {
            bench.play(bid).unwrap();
        }
        let reveal = &bench.play("challenge").unwrap()[0];
        assert_eq!(
            (&reveal["found"], &reveal["loser"]),
            (&json!(found), &json!(loser)),
            "{bids:?}"
        );
        bench.step(Dice::next_round);
        assert_eq!(bench.decider(), Some(Seat(loser)));
        assert_eq!(bench.game.view(None).wild, !options.is_empty());
    }
}

#[test]
fn the_second_bottle_puts_a_player_out_and_the_next_one_opens() {
    let mut bench = table("", &CUPS);
    for _ in 0..2 {
        bench.play("15x6").unwrap();
        bench.play("challenge").unwrap();
        assert_eq!(bench.game.status(), Status::Intermission);
        bench.step(Dice::next_round);
    }
    assert_eq!(bench.decider(), Some(Seat(1)));
    assert_eq!(bench.play("11x1"), Err(Illegal::Count { dice_in_play: 10 }));
    bench.play("1x1").unwrap();
    assert_eq!(bench.play("challenge").unwrap()[0]["dice"][0], json!([]));
}

#[test]
fn a_forfeit_voids_the_round_and_the_next_player_after_them_opens() {
    let mut bench = table("", &CUPS);
    bench.play("2x2").unwrap();
    bench.step(|game, step| game.forfeit(Seat(2), Forfeit::GaveUp, step));
    let view = bench.game.view(None);
    assert_eq!((view.round, view.turn, view.bids.len(), view.dice_in_play), (2, Seat(0), 0, 10));
}

#[test]
fn the_hard_bot_does_not_take_a_jump_for_a_cup_that_holds_it_all() {
    let mut bench = table("", &[[2, 2, 3, 4, 6], [1, 2, 3, 4, 6]]);
    bench.play("3x5").unwrap();
    let (play, reason) =
        Dice::hard(&bench.game.view(Some(Seat(1))), &[], &mut BotRng::seed_from_u64(1));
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
        let mut bench = table("style=bar", &CUPS);
        for bid in bids.split_terminator(',') {
            bench.play(bid).unwrap();
        }
        assert!(allowed.split(',').all(|bid| bench.clone().play(bid).is_ok()), "{bids}");
        assert!(refused.split(',').all(|bid| bench.play(bid).is_err()), "{bids}");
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
        let mut bench = table("style=bar wild=off", &cups);
        bench.play(bid).unwrap();
        let reveal = &bench.play("challenge").unwrap()[0];
        assert_eq!(reveal["counts"], json!(counts), "{bid}");
        assert_eq!(reveal["found"], counts.iter().sum::<u8>());
    }
}

#[test]
fn a_double_costs_two_bottles_or_the_last() {
    let mut bench = table("style=bar", &CUPS);
    for bottles in [[1, 3, 3], [0, 3, 3]] {
        bench.play("15x6").unwrap();
        assert_eq!(bench.play("double").unwrap()[0]["bottles"], json!(bottles));
        bench.step(Dice::next_round);
    }
    assert_eq!(table("", &CUPS).play("double"), Err(Illegal::NotBarDice));
}
