//! The shared suite, and the cases that are this game's own.

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::card::{Card, HAND, deck};
use super::events::Event;
use super::moves::{Illegal, Move};
use super::rules::Cards;
use crate::command::Lexer;
use crate::games::contract::suite::{Probe, Rig, join_suite};
use crate::games::contract::{BotRng, Grammar, ParsedMove, Rules, Seat};

join_suite!(Cards);

const CARDS: [Card; 5] = [Card::Queen, Card::King, Card::Ace, Card::Joker, Card::Devil];

impl Probe for Cards {
    const VARIANTS: &[&str] = &["", "devil=on"];
    const GAMES: u64 = 30;

    fn candidates() -> Vec<Move> {
        let mut plays: Vec<Vec<Card>> = vec![vec![]];
        for card in CARDS {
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
        assert!(
            dealt.iter().filter(|&&card| card == Card::Devil).count()
                <= usize::from(self.devil_table)
        );
        dealt.iter_mut().filter(|card| **card == Card::Devil).for_each(|card| *card = self.target);
        for (card, copies) in deck(self.players.len()) {
            assert!(dealt.iter().filter(|&&dealt| dealt == card).count() <= copies);
        }
    }

    fn scramble(&mut self, seat: Seat, rng: &mut BotRng) {
        let player = &mut self.players[seat.index()];
        let played = self.plays.iter_mut().filter(|(by, _)| *by == seat).map(|(_, cards)| cards);
        for cards in played.chain([&mut player.hand]) {
            cards.fill_with(|| *CARDS[..4].choose(rng).unwrap());
            cards.sort();
        }
        player.bullet = rng.random_range((player.shots + 1).min(6)..=6);
    }

    fn reveals(event: &Event, _: Seat, _: Option<Seat>) -> bool {
        matches!(event, Event::Reveal { .. } | Event::Shot { .. })
    }
}

/// Seat 0 opens, the target is K, and every bullet is in the second chamber.
fn table(hands: &[&str]) -> Rig<Cards> {
    let (mut rig, _) = Rig::<Cards>::new(hands.len(), "", 0);
    for (player, hand) in rig.game.players.iter_mut().zip(hands) {
        let ParsedMove::Move(Move::Play(hand)) = Cards::parse(Lexer::new(hand)) else { panic!() };
        (player.hand, player.bullet) = (hand, 2);
    }
    (rig.game.turn, rig.game.target) = (Seat(0), Card::King);
    rig
}

fn names(events: &[Value]) -> Vec<&str> {
    events.iter().map(|event| event["event"].as_str().unwrap()).collect()
}

#[test]
fn a_challenge_shows_the_last_play_only_and_a_joker_is_true() {
    for (play, cards, loser) in [("KK*", json!(["K", "K", "*"]), 2), ("KQ", json!(["Q", "K"]), 1)] {
        let mut rig = table(&["AAAAA", "QQKK*", "QQQKK"]);
        rig.play("AA").unwrap();
        rig.play(play).unwrap();
        let events = rig.play("challenge").unwrap();
        assert_eq!((&events[0]["cards"], &events[0]["loser"]), (&cards, &json!(loser)));
        assert_eq!((&events[1]["shots"], &events[1]["dead"]), (&json!(1), &json!(false)));
        rig.step(Cards::next_round);
        assert_eq!(rig.decider(), Some(Seat(loser)));
    }
}

#[test]
fn a_player_with_no_cards_is_skipped_and_told() {
    let mut rig = table(&["K", "KK", "KK"]);
    rig.play("K").unwrap();
    rig.play("K").unwrap();
    assert_eq!(names(&rig.play("K").unwrap()), ["played", "kept", "skipped"]);
    assert_eq!(rig.decider(), Some(Seat(1)));
}

#[test]
fn whoever_plays_the_last_card_unchallenged_shoots_once() {
    let mut rig = table(&["K", "KK"]);
    rig.play("K").unwrap();
    assert!(rig.game.legal().contains(&Move::Challenge));
    rig.play("K").unwrap();
    assert_eq!(rig.play("challenge"), Err(Illegal::OwnPlay));
    let events = rig.play("K").unwrap();
    assert_eq!(names(&events), ["played", "kept", "last_card", "shot"]);
    assert_eq!((&events[3]["seat"], &events[3]["shots"]), (&json!(1), &json!(1)));
}

#[test]
fn the_bullet_stays_in_its_chamber_between_rounds() {
    let mut rig = table(&["QQ", "KK"]);
    for dead in [false, true] {
        (rig.game.target, rig.game.players[0].hand) = (Card::King, vec![Card::Queen; 2]);
        rig.play("Q").unwrap();
        assert_eq!(rig.play("challenge").unwrap()[1]["dead"], dead);
        assert_eq!(rig.game.survivors.winner(), dead.then_some(Seat(1)));
        rig.step(Cards::next_round);
    }
}

#[test]
fn a_larger_table_has_a_larger_deck() {
    let copies = [2, 4, 5, 6, 7, 8].map(|seats| (deck(seats)[0].1, deck(seats)[3].1));
    assert_eq!(copies, [(6, 2), (6, 2), (9, 3), (9, 3), (12, 4), (12, 4)]);
}

#[test]
fn a_challenged_devil_makes_everyone_else_shoot_and_its_player_opens() {
    let mut rig = table(&["QQ", "KD", "QQ", "QQ"]);
    rig.game.players[3].bullet = 1;
    rig.play("Q").unwrap();
    assert_eq!(rig.play("KD"), Err(Illegal::DevilNotAlone));
    rig.play("D").unwrap();
    let events = rig.play("challenge").unwrap();
    let shots: Vec<_> =
        events[1..].iter().map(|shot| json!([shot["seat"], shot["dead"]])).collect();
    assert_eq!(json!(shots), json!([[2, false], [3, true], [0, false]]));
    rig.step(Cards::next_round);
    assert_eq!(rig.decider(), Some(Seat(1)));
}

#[test]
fn the_devil_is_dealt_to_any_seat_while_three_are_alive() {
    let holder = |seats, seed| {
        let players = Rig::<Cards>::new(seats, "devil=on", seed).0.game.players;
        players.iter().position(|player| player.hand.contains(&Card::Devil))
    };
    assert!((0..100).all(|seed| holder(2, seed).is_none()));
    for seat in 0..4 {
        let times = (0..400).filter(|&seed| holder(4, seed) == Some(seat)).count();
        assert!((70..130).contains(&times), "{times}");
    }
}
