//! The turn, who must decide, and the end.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::card::{Card, DECK, Threat};
use super::events::Event;
use super::moves::{Illegal, Move};
use super::view::{Hand, Question, Side, View};
use crate::games::contract::{Audience, Forfeit, Rules, Seat, Setup, Status, Step, Survivors};
use crate::games::shared::characters;

const FIRST_HAND: usize = 3;
pub const BOTH_SEATS: [Seat; 2] = [Seat(0), Seat(1)];
pub const CHARACTER_COUNT: usize = 10;

pub struct Config {
    pub life: i32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Duel {
    pub(super) survivors: Survivors,
    pub(super) fighters: [Fighter; 2],
    pub(super) turn: Seat,
    pub(super) phase: Phase,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Fighter {
    pub(super) character: usize,
    pub(super) life: i32,
    pub(super) poison: i32,
    pub(super) turns: u32,
    pub(super) hand: Vec<Card>,
    /// Drawn from the end.
    pub(super) deck: Vec<Card>,
    pub(super) used: Vec<Card>,
    pub(super) dropped: Vec<Card>,
    /// What the enemy has seen in its hand or go into it, and not seen leave.
    #[serde(default)]
    pub(super) exposed: Vec<Card>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Play,
    Strike {
        strike: Threat,
        damage: i32,
    },
    PickLoot,
    Robbery {
        loot: Card,
    },
    Offer,
    GiveBack {
        offered: Card,
    },
    /// Places in the deck.
    Plan {
        shown: Vec<usize>,
    },
}

pub fn other(seat: Seat) -> Seat {
    Seat(1 - seat.0)
}

impl Duel {
    pub(super) fn fighter(&mut self, seat: Seat) -> &mut Fighter {
        &mut self.fighters[seat.index()]
    }

    pub(super) fn hand(&self, seat: Seat) -> &[Card] {
        &self.fighters[seat.index()].hand
    }

    pub(super) fn decider(&self) -> Seat {
        match self.phase {
            Phase::Strike { .. } | Phase::Robbery { .. } | Phase::GiveBack { .. } => {
                other(self.turn)
            }
            Phase::Play | Phase::PickLoot | Phase::Offer | Phase::Plan { .. } => self.turn,
        }
    }

    /// The cards to choose from, and whether choosing none is allowed.
    pub(super) fn choices(&self) -> (Vec<Card>, bool) {
        let hand = self.hand(self.decider());
        let answers = |threat| hand.iter().copied().filter(|card| card.answers(threat)).collect();
        match &self.phase {
            Phase::Play => (hand.to_vec(), true),
            Phase::Strike { strike, .. } => (answers(*strike), true),
            Phase::Robbery { .. } => (answers(Threat::Rob), true),
            Phase::PickLoot => (self.hand(other(self.turn)).to_vec(), false),
            Phase::Offer | Phase::GiveBack { .. } => (hand.to_vec(), false),
            Phase::Plan { shown } => (
                shown.iter().map(|&place| self.fighters[self.turn.index()].deck[place]).collect(),
                false,
            ),
        }
    }

    fn judge(&self, play: Move) -> Result<Option<Card>, Illegal> {
        let (cards, may_pass) = self.choices();
        let Move::Card(id) = play else {
            return may_pass.then_some(None).ok_or(Illegal::MustChoose);
        };
        let card = Card::with_id(id).ok_or(Illegal::NoSuchCard)?;
        match self.phase {
            _ if cards.contains(&card) => Ok(Some(card)),
            Phase::PickLoot | Phase::Plan { .. } => Err(Illegal::NotAmongThem(card)),
            _ if self.hand(self.decider()).contains(&card) => Err(Illegal::NoAnswer(card)),
            _ => Err(Illegal::NotInHand(card)),
        }
    }

    pub(super) fn end_turn(&mut self, step: &mut Step<Event>) {
        match BOTH_SEATS.into_iter().find(|&seat| self.fighters[seat.index()].life <= 0) {
            Some(loser) => self.lose(loser, step),
            None => {
                self.turn = other(self.turn);
                self.begin_turn(step);
            }
        }
    }

    fn begin_turn(&mut self, step: &mut Step<Event>) {
        let seat = self.turn;
        self.phase = Phase::Play;
        let fighter = self.fighter(seat);
        fighter.turns += 1;
        step.announce(Event::TurnNumber { seat, turn: fighter.turns });
        let Some(card) = fighter.deck.pop() else {
            step.announce(Event::NoCard { seat });
            return self.lose(seat, step);
        };
        fighter.hand.push(card);
        step.tell(Audience::Only(seat), Event::Draw { seat, card });
        step.tell(Audience::Only(seat), Event::Left { seat, cards: fighter.deck.len() });
        if fighter.poison > 0 {
            fighter.life -= fighter.poison;
            step.announce(Event::PoisonDamaged { seat, damage: fighter.poison });
        }
        if fighter.life <= 0 {
            return self.lose(seat, step);
        }
        self.tell_state(Some(seat), step);
        step.tell(Audience::Except(seat), Event::DrawEne { seat });
    }

    fn lose(&mut self, loser: Seat, step: &mut Step<Event>) {
        self.survivors.eliminate(loser);
        self.phase = Phase::Play;
        self.tell_state(None, step);
        step.announce(Event::Win { seat: other(loser) });
    }

    fn tell_state(&self, now: Option<Seat>, step: &mut Step<Event>) {
        if step.is_simulated {
            return;
        }
        for (audience, viewer) in viewers() {
            let (seat, player, enemy) = self.sides(viewer);
            step.tell(audience, Event::State { seat, now, player, enemy });
        }
    }

    /// A spectator sees from seat 0's side.
    fn sides(&self, viewer: Option<Seat>) -> (Seat, Side, Side) {
        let side = |seat: Seat| {
            let Fighter { turns, hand, deck, life, poison, .. } = &self.fighters[seat.index()];
            let hand = if viewer == Some(seat) {
                Hand::Seen(hand.clone())
            } else {
                Hand::Counted(hand.len())
            };
            Side { turn: *turns, hand, deck_left: deck.len(), life: *life, poison: *poison }
        };
        let seat = viewer.unwrap_or(BOTH_SEATS[0]);
        (seat, side(seat), side(other(seat)))
    }

    fn request(&self) -> Option<Question> {
        Some(match self.phase {
            Phase::Play => return None,
            Phase::Strike { strike, damage } => Question::Defend { damage, strike },
            Phase::PickLoot => Question::Rob { enemy_card: self.choices().0 },
            Phase::Robbery { .. } => Question::BeRobbed,
            Phase::Offer => Question::Offer { hand: self.choices().0 },
            Phase::GiveBack { .. } => Question::GiveBack,
            Phase::Plan { .. } => Question::Add { cards: self.choices().0 },
        })
    }
}

fn viewers() -> impl Iterator<Item = (Audience, Option<Seat>)> {
    BOTH_SEATS
        .into_iter()
        .map(|seat| (Audience::Only(seat), Some(seat)))
        .chain([(Audience::Spectators, None)])
}

impl Rules for Duel {
    const SEATS: RangeInclusive<usize> = 2..=2;

    type Config = Config;
    type Move = Move;
    type Illegal = Illegal;
    type Event = Event;
    type View = View;

    fn start(config: &Config, setup: &Setup, step: &mut Step<Event>) -> Self {
        let mut fighters = BOTH_SEATS.map(|_| {
            // Drawn even if one was chosen, so that the choice cannot steer the shuffle.
            let random = step.chance.below(CHARACTER_COUNT);
            let mut deck: Vec<Card> = DECK
                .into_iter()
                .flat_map(|(card, copies)| std::iter::repeat_n(card, copies))
                .collect();
            step.chance.shuffle(&mut deck);
            Fighter {
                character: random,
                life: config.life,
                poison: 0,
                turns: 0,
                hand: deck.split_off(deck.len() - FIRST_HAND),
                deck,
                used: Vec::new(),
                dropped: Vec::new(),
                exposed: Vec::new(),
            }
        });
        let drawn = fighters.each_ref().map(|fighter| fighter.character);
        let cast = Vec::from_iter(0..CHARACTER_COUNT);
        for (fighter, character) in
            fighters.iter_mut().zip(characters::assign(setup.characters, &drawn, &cast))
        {
            fighter.character = character;
        }
        let turn = BOTH_SEATS[step.chance.below(BOTH_SEATS.len())];
        let mut game = Duel {
            survivors: Survivors::new(BOTH_SEATS.len()),
            fighters,
            turn,
            phase: Phase::Play,
        };
        for (audience, viewer) in viewers() {
            step.tell(
                audience,
                Event::FirstAttack {
                    seat: turn,
                    hand: viewer.map(|seat| game.hand(seat).to_vec()),
                },
            );
        }
        game.begin_turn(step);
        game
    }

    fn act(&mut self, play: &Move, step: &mut Step<Event>) -> Result<(), Illegal> {
        let choice = self.judge(*play)?;
        self.resolve(choice, step);
        Ok(())
    }

    fn forfeit(&mut self, seat: Seat, cause: Forfeit, step: &mut Step<Event>) {
        match cause {
            Forfeit::GaveUp => {
                step.announce(Event::Surrender { seat });
                self.lose(seat, step);
            }
            Forfeit::Vanished => {
                self.survivors.eliminate(seat);
                step.announce(Event::EneDisconn { seat: other(seat) });
            }
        }
    }

    fn survivors(&self) -> &Survivors {
        &self.survivors
    }

    fn characters(&self) -> Vec<usize> {
        self.fighters.iter().map(|fighter| fighter.character).collect()
    }

    fn status(&self) -> Status {
        Status::Deciding {
            seat: self.decider(),
            turn: self.fighters.iter().map(|fighter| fighter.turns).sum(),
        }
    }

    fn legal(&self) -> Vec<Move> {
        let (cards, may_pass) = self.choices();
        let distinct = Card::all().filter(|card| cards.contains(card));
        distinct.map(Move::from).chain(may_pass.then_some(Move::Pass)).collect()
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        let (seat, player, enemy) = self.sides(viewer);
        View {
            round: player.turn.max(enemy.turn),
            turn: self.turn,
            seat,
            player,
            enemy,
            used: self.fighters.each_ref().map(|fighter| fighter.used.clone()),
            offered: if let Phase::GiveBack { offered } = self.phase {
                Some(offered)
            } else {
                None
            },
            seen: viewer
                .map(|seat| self.fighters[other(seat).index()].exposed.clone())
                .unwrap_or_default(),
            dropped: viewer
                .map(|seat| self.fighters[seat.index()].dropped.clone())
                .unwrap_or_default(),
            request: self.request().filter(|_| viewer == Some(self.decider())),
        }
    }
}
