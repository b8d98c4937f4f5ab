use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::rules::{Claim, DICE_EACH, Dice, Event, FACES, Illegal, Move};
use crate::games::contract::suite::{Bench, Probe, join_suite};
use crate::games::contract::{BotRng, Forfeit, HouseBot, Rules, Seat, Status};

join_suite!(Dice);

impl Probe for Dice {
    const VARIANTS: &[&str] = &["", "wild=on"];
    const GAMES: u64 = 100;

    fn candidates() -> Vec<Move> {
        let bids = (0..=21).flat_map(|count| (0..=7).map(move |face| Move::Bid { count, face }));
        bids.chain([Move::Challenge, Move::Bid { count: 257, face: 257 }]).collect()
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
        assert_eq!(bench.play(low), Err(Illegal::NotARaise(Claim { count: 3, face: 4 })));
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
