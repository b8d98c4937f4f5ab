//! Each card's exact messages are tested through the duel's own wire, in `wire/duel/tests.rs`.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::card::{Card, DECK, Threat};
use super::events::Event;
use super::moves::Move;
use super::rules::{BOTH_SEATS, Duel, Phase};
use crate::games::contract::suite::{Probe, Rig, join_suite, json};
use crate::games::contract::{BotRng, Rules, Seat};
use crate::games::shared::search::Simulate;

join_suite!(Duel);

impl Probe for Duel {
    const VARIANTS: &[&str] = &["", "life=4", "life=100"];
    const GAMES: u64 = 24;

    fn candidates() -> Vec<Move> {
        (1..=17).map(Move::Card).chain([Move::Pass]).collect()
    }

    fn check(&self) {
        let piles = self.fighters.iter().flat_map(|f| [&f.hand, &f.deck, &f.used, &f.dropped]);
        let cards: Vec<Card> = piles.flatten().copied().collect();
        assert_eq!(cards.len(), 100);
        for (card, copies) in DECK {
            assert_eq!(cards.iter().filter(|&&found| found == card).count(), 2 * copies);
        }
    }

    /// Whether a player holds an answer shows in their being asked, and a robber has seen the hand.
    fn scramble(&mut self, seat: Seat, rng: &mut BotRng) {
        let is_known =
            matches!(self.phase, Phase::PickLoot | Phase::Robbery { .. } | Phase::GiveBack { .. });
        let fighter = self.fighter(seat);
        fighter.deck.shuffle(rng);
        if is_known || fighter.deck.is_empty() {
            return;
        }
        for held in &mut fighter.hand {
            let place = rng.random_range(0..fighter.deck.len());
            if !held.answers(Threat::Attack) && !fighter.deck[place].answers(Threat::Attack) {
                std::mem::swap(held, &mut fighter.deck[place]);
            }
        }
    }

    fn reveals(event: &Event, owner: Seat, reader: Option<Seat>) -> bool {
        match *event {
            Event::Use { seat, .. } | Event::TradeChoose { seat, .. } => seat == owner,
            Event::Rob { seat, .. } => Some(seat) == reader,
            _ => false,
        }
    }
}

#[test]
fn only_the_robber_sees_the_hand_and_remembers_it() {
    let (mut rig, _) = Rig::<Duel>::new(2, "", 0);
    rig.game.turn = BOTH_SEATS[0];
    rig.game.fighters[0].hand = vec![Card::Rob];
    rig.game.fighters[1].hand = vec![Card::Reverse, Card::Aware];
    let sees =
        |rig: &Rig<Duel>, viewer| json(&rig.game.view(viewer)).to_string().contains("\"16\"");
    assert!(!sees(&rig, Some(BOTH_SEATS[0])));
    rig.play("rob").unwrap();
    assert!(sees(&rig, Some(BOTH_SEATS[0])) && !sees(&rig, None));
    rig.play("reverse").unwrap();
    assert!(sees(&rig, Some(BOTH_SEATS[0])) && !sees(&rig, None));
    rig.play("0").unwrap();
    let view = rig.game.view(Some(BOTH_SEATS[0]));
    assert_eq!(view.seen, [Card::Aware]);
    assert!(
        Duel::guess(&view, &mut BotRng::seed_from_u64(1))
            .hand(BOTH_SEATS[1])
            .contains(&Card::Aware)
    );
}

#[test]
fn a_sweep_is_any_of_0_to_5() {
    let damage = |seed| {
        let (mut rig, _) = Rig::<Duel>::new(2, "", seed);
        rig.game.fighter(rig.game.turn).hand.push(Card::Sweep);
        rig.play("sweep").unwrap()[1]["damage"].as_u64().unwrap()
    };
    assert!((0..60).map(damage).collect::<std::collections::BTreeSet<_>>().into_iter().eq(0..=5));
}
