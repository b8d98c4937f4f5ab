use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::rules::{Card, Cards, DECK, Event, HAND, Illegal, Move};
use crate::command::Lexer;
use crate::games::contract::suite::{Bench, Probe, join_suite};
use crate::games::contract::{BotRng, Grammar, ParsedMove, Rules, Seat};

join_suite!(Cards);

impl Probe for Cards {
    const VARIANTS: &[&str] = &[""];
    const GAMES: u64 = 60;

    fn candidates() -> Vec<Move> {
        let mut plays: Vec<Vec<Card>> = vec![vec![]];
        for (card, _) in DECK {
            let extended = |cards: &Vec<Card>| {
                (0..=4).map(|n| [cards.clone(), vec![card; n]].concat()).collect::<Vec<_>>()
            };
            plays = plays.iter().flat_map(extended).filter(|cards| cards.len() <= 4).collect();
        }
        plays.into_iter().skip(1).map(Move::Play).chain([Move::Challenge]).collect()
    }

    fn check(&self) {
        let mut dealt = Vec::new();
        for (seat, player) in Seat::all().zip(&self.players) {
            let played =
                self.plays.iter().filter(|(by, _)| *by == seat).flat_map(|(_, cards)| cards);
            let own: Vec<Card> = played.chain(&player.hand).copied().collect();
            let alive = self.survivors.contains(seat);
            assert!(own.len() == HAND || (!alive && own.is_empty()));
            assert!(player.bullet <= 6 && (player.shots < player.bullet || !alive));
            dealt.extend(own);
        }
        for (card, copies) in DECK {
            assert!(dealt.iter().filter(|&&dealt| dealt == card).count() <= copies);
        }
    }

    fn scramble(&mut self, seat: Seat, rng: &mut BotRng) {
        let player = &mut self.players[seat.index()];
        let played = self.plays.iter_mut().filter(|(by, _)| *by == seat).map(|(_, cards)| cards);
        for cards in played.chain([&mut player.hand]) {
            cards.fill_with(|| DECK.choose(rng).unwrap().0);
            cards.sort();
        }
        player.bullet = rng.random_range((player.shots + 1).min(6)..=6);
    }

    fn reveals(event: &Event, _: Seat, _: Option<Seat>) -> bool {
        matches!(event, Event::Reveal { .. } | Event::Shot { .. })
    }
}

/// Seat 0 opens, the target is K, and every bullet is in the second chamber.
fn table(hands: &[&str]) -> Bench<Cards> {
    let (mut bench, _) = Bench::<Cards>::new(hands.len(), "", 0);
    for (player, hand) in bench.game.players.iter_mut().zip(hands) {
        let ParsedMove::Move(Move::Play(hand)) = Cards::parse(Lexer::new(hand)) else { panic!() };
        (player.hand, player.bullet) = (hand, 2);
    }
    (bench.game.turn, bench.game.target) = (Seat(0), Card::King);
    bench
}

fn names(events: &[Value]) -> Vec<&str> {
    events.iter().map(|event| event["event"].as_str().unwrap()).collect()
}

#[test]
fn a_challenge_shows_the_last_play_only_and_a_joker_is_true() {
    for (play, cards, loser) in [("KK*", json!(["K", "K", "*"]), 2), ("KQ", json!(["Q", "K"]), 1)] {
        let mut bench = table(&["AAAAA", "QQKK*", "QQQKK"]);
        bench.play("AA").unwrap();
        bench.play(play).unwrap();
        let events = bench.play("challenge").unwrap();
        assert_eq!((&events[0]["cards"], &events[0]["loser"]), (&cards, &json!(loser)));
        assert_eq!((&events[1]["shots"], &events[1]["dead"]), (&json!(1), &json!(false)));
        bench.step(Cards::next_round);
        assert_eq!(bench.decider(), Some(Seat(loser)));
    }
}

#[test]
fn a_player_with_no_cards_is_skipped_and_told() {
    let mut bench = table(&["K", "KK", "KK"]);
    bench.play("K").unwrap();
    bench.play("K").unwrap();
    assert_eq!(names(&bench.play("K").unwrap()), ["played", "kept", "skipped"]);
    assert_eq!(bench.decider(), Some(Seat(1)));
}

#[test]
fn whoever_plays_the_last_card_unchallenged_shoots_once() {
    let mut bench = table(&["K", "KK"]);
    bench.play("K").unwrap();
    assert!(bench.game.legal().contains(&Move::Challenge));
    bench.play("K").unwrap();
    assert_eq!(bench.play("challenge"), Err(Illegal::OwnPlay));
    let events = bench.play("K").unwrap();
    assert_eq!(names(&events), ["played", "kept", "last_card", "shot"]);
    assert_eq!((&events[3]["seat"], &events[3]["shots"]), (&json!(1), &json!(1)));
}

#[test]
fn the_bullet_stays_in_its_chamber_between_rounds() {
    let mut bench = table(&["QQ", "KK"]);
    for dead in [false, true] {
        (bench.game.target, bench.game.players[0].hand) = (Card::King, vec![Card::Queen; 2]);
        bench.play("Q").unwrap();
        assert_eq!(bench.play("challenge").unwrap()[1]["dead"], dead);
        assert_eq!(bench.game.survivors.winner(), dead.then_some(Seat(1)));
        bench.step(Cards::next_round);
    }
}
