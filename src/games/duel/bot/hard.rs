//! Guesses the cards that it has not seen, and plays each guess to the end after every legal move.

use rand::seq::SliceRandom;

use super::normal::{WINS, plain_worth, worth_in_hand};
use crate::games::contract::{BotRng, Seat, Survivors};
use crate::games::duel::card::{Card, DECK, Threat};
use crate::games::duel::moves::Move;
use crate::games::duel::rules::{BOTH_SEATS, Duel, Fighter, Phase, other};
use crate::games::duel::view::{Question, Side, View};
use crate::games::shared::search::{Simulate, search};

/// The cards by which its deck is to stay the longer.
const DECK_LEAD: usize = 2;

pub struct Reason {
    /// The share of sampled futures that it won.
    pub wins: f64,
}

pub fn choose(view: &View, legal: &[Move], rng: &mut BotRng) -> (Move, Reason) {
    let usual = Duel::guess(view, rng).rollout_move(view);
    let mut candidates = legal.to_vec();
    candidates.sort_by_key(|&play| Some(play) != usual);
    let found = search::<Duel>(view, view.seat, &candidates, rng);
    (found.play, Reason { wins: found.score })
}

impl Simulate for Duel {
    const BUDGET: usize = 100_000;

    fn guess(view: &View, rng: &mut BotRng) -> Self {
        let (me, enemy) = (view.seat, other(view.seat));
        let own_hand = view.player.hand.cards();
        let mut remembered = view.seen.clone();
        remembered.shuffle(rng);
        if let Some(offered) = view.offered {
            let at = remembered.iter().position(|&seen| seen == offered);
            match at {
                Some(at) => remembered.swap(0, at),
                None => remembered.insert(0, offered),
            }
        }
        let (in_own_deck, in_enemy_hand) = match &view.request {
            Some(Question::Add { cards }) => (&cards[..], &remembered[..]),
            Some(Question::Rob { enemy_card }) => (&[][..], &enemy_card[..]),
            _ => (&[][..], &remembered[..]),
        };
        let seen = [
            [&view.used[me.index()][..], own_hand, in_own_deck, &view.dropped],
            [&view.used[enemy.index()], in_enemy_hand, &[], &[]],
        ];
        let [mut own_pile, mut enemy_pile] = unseen(seen.map(|cards| cards.concat()), rng);

        let own_deck = fill(in_own_deck, view.player.deck_left, &mut own_pile, &mut enemy_pile);
        let enemy_hand =
            fill(in_enemy_hand, view.enemy.hand.count(), &mut enemy_pile, &mut own_pile);
        let enemy_deck = fill(&[], view.enemy.deck_left, &mut enemy_pile, &mut own_pile);
        let mut fighters = [
            fighter(&view.player, own_hand.to_vec(), own_deck),
            fighter(&view.enemy, enemy_hand, enemy_deck),
        ];
        let phase = phase(view, &mut fighters[0].deck, rng);
        fighters.swap(0, me.index());
        Duel { survivors: Survivors::new(BOTH_SEATS.len()), fighters, turn: view.turn, phase }
    }

    fn rollout_move(&self, _: &View) -> Option<Move> {
        let seat = self.decider();
        let (me, enemy) = (&self.fighters[seat.index()], &self.fighters[other(seat).index()]);
        let best = |cards: &[Card], worth: &dyn Fn(Card) -> i32| {
            let best = cards.iter().map(|&card| (worth(card), card)).max();
            best.filter(|&(worth, _)| worth > 0).map_or(Move::Pass, |(_, card)| card.into())
        };
        Some(match &self.phase {
            Phase::Play => best(&me.hand, &|card| worth_now(card, me, enemy)),
            &Phase::Strike { strike, damage } => {
                best(&me.hand, &|card| worth_as_answer(card, strike, damage, me, enemy))
            }
            Phase::Robbery { .. } => {
                best(&me.hand, &|card| i32::from(card == Card::Aware && can_draw(1, me, enemy)))
            }
            Phase::PickLoot => best(&enemy.hand, &worth_in_hand),
            Phase::Plan { .. } => best(&self.choices().0, &worth_in_hand),
            Phase::Offer | Phase::GiveBack { .. } => {
                best(&me.hand, &|card| WINS - worth_in_hand(card))
            }
        })
    }

    fn score(&self, seat: Seat) -> f64 {
        f64::from(self.survivors.winner() == Some(seat))
    }
}

/// What is left of each side's deck. A card that is not there was robbed or traded from the other.
fn unseen(seen: [Vec<Card>; 2], rng: &mut BotRng) -> [Vec<Card>; 2] {
    let mut piles = [Vec::new(), Vec::new()];
    for (card, copies) in DECK {
        let [own, enemy] =
            seen.each_ref().map(|seen| seen.iter().filter(|&&it| it == card).count());
        let left = |seen: usize, by_other: usize| {
            copies.saturating_sub(seen + by_other.saturating_sub(copies))
        };
        piles[0].extend(std::iter::repeat_n(card, left(own, enemy)));
        piles[1].extend(std::iter::repeat_n(card, left(enemy, own)));
    }
    piles.iter_mut().for_each(|pile| pile.shuffle(rng));
    piles
}

fn fill(known: &[Card], size: usize, pile: &mut Vec<Card>, spare: &mut Vec<Card>) -> Vec<Card> {
    let guessed =
        std::iter::repeat_with(|| pile.pop().or_else(|| spare.pop()).unwrap_or(Card::Trade));
    known.iter().copied().chain(guessed).take(size).collect()
}

fn fighter(side: &Side, hand: Vec<Card>, deck: Vec<Card>) -> Fighter {
    let &Side { turn: turns, life, poison, .. } = side;
    Fighter {
        character: 0,
        life,
        poison,
        turns,
        hand,
        deck,
        used: Vec::new(),
        dropped: Vec::new(),
        exposed: Vec::new(),
    }
}

/// The cards that a plan shows are moved from the bottom of the deck to anywhere in it.
fn phase(view: &View, own_deck: &mut [Card], rng: &mut BotRng) -> Phase {
    match (&view.request, view.offered) {
        (None, _) => Phase::Play,
        (&Some(Question::Defend { damage, strike }), _) => Phase::Strike { strike, damage },
        (Some(Question::Rob { .. }), _) => Phase::PickLoot,
        (Some(Question::BeRobbed), _) => {
            let dearest = view.player.hand.cards().iter().max_by_key(|&&card| worth_in_hand(card));
            Phase::Robbery { loot: dearest.copied().unwrap_or(Card::Aware) }
        }
        (Some(Question::GiveBack), Some(offered)) => Phase::GiveBack { offered },
        (Some(Question::Offer { .. } | Question::GiveBack), _) => Phase::Offer,
        (Some(Question::Add { cards }), _) => {
            own_deck.shuffle(rng);
            let place = |card: &Card| own_deck.iter().position(|it| it == card);
            Phase::Plan { shown: cards.iter().filter_map(place).collect() }
        }
    }
}

/// Most duels last until a deck runs out, so a card drawn must not lose that race.
fn can_draw(cards: usize, me: &Fighter, enemy: &Fighter) -> bool {
    me.deck.len() >= enemy.deck.len() + cards + DECK_LEAD
}

fn worth_now(card: Card, me: &Fighter, enemy: &Fighter) -> i32 {
    let drawing = |cards, worth| if can_draw(cards, me, enemy) { worth } else { -1 };
    match card {
        Card::Bless if me.poison == 0 => drawing(2, 3),
        Card::Heal if me.life <= 10 => 7,
        Card::Defend if me.hand.iter().filter(|&&held| held == card).count() > 2 => 1,
        Card::Plan => drawing(1, 7),
        Card::Supply => drawing(2, 3),
        Card::Aware => drawing(3, 2),
        Card::Rob if !enemy.hand.is_empty() => 6,
        _ => plain_worth(card, [me.life, enemy.life], [me.poison, enemy.poison]),
    }
}

fn worth_as_answer(card: Card, strike: Threat, damage: i32, me: &Fighter, enemy: &Fighter) -> i32 {
    let is_fatal = damage + me.poison >= me.life;
    match card {
        _ if !card.answers(strike) || damage == 0 => 0,
        Card::Counter if damage >= enemy.life => WINS,
        Card::Counter => i32::from(is_fatal),
        Card::Aware if can_draw(1, me, enemy) => 4,
        Card::Aware => 2 * i32::from(is_fatal),
        _ => 3,
    }
}
