//! What each card does, and each answer.

use super::card::{Card, Threat};
use super::events::Event;
use super::rules::{Duel, Fighter, Phase, other};
use crate::games::contract::{Audience, Seat, Step};

pub const ATTACK_DAMAGE: i32 = 2;
pub const SURPRISE_DAMAGE: i32 = 1;
const MOST_SWEEP_DAMAGE: usize = 5;
pub const CURSE_DAMAGE: i32 = 4;
pub const CHAOS_SWING: i32 = 3;
const PLAN_CARDS: usize = 3;

impl Duel {
    /// Carries out a choice that has been judged legal; `None` is a pass.
    pub(super) fn resolve(&mut self, choice: Option<Card>, step: &mut Step<Event>) {
        let (seat, enemy) = (self.turn, other(self.turn));
        let mut next = None;
        match (self.phase.clone(), choice) {
            (Phase::Play, Some(card)) => next = self.play(card, step),
            (Phase::Strike { strike, damage }, answer) => self.strike(strike, damage, answer, step),
            (Phase::PickLoot, Some(loot)) => next = Some(Phase::Robbery { loot }),
            (Phase::Robbery { .. }, Some(_)) => self.see_through(Threat::Rob, step),
            (Phase::Robbery { loot }, None) => {
                self.hand_over(enemy, loot);
                step.announce(Event::Robbed { seat, card: loot });
            }
            (Phase::Offer, Some(card)) => {
                step.announce(Event::TradeChoose { seat, card });
                next = Some(Phase::GiveBack { offered: card });
            }
            (Phase::GiveBack { offered }, Some(card)) => {
                step.announce(Event::TradeChoose { seat: enemy, card });
                self.hand_over(enemy, card);
                self.hand_over(seat, offered);
            }
            (Phase::Plan { shown }, Some(card)) => {
                let fighter = self.fighter(seat);
                let place = shown.into_iter().find(|&place| fighter.deck[place] == card);
                fighter.hand.extend(place.map(|place| fighter.deck.remove(place)));
                step.tell(Audience::Only(seat), Event::Gained { seat, cards: vec![card] });
            }
            (Phase::Play, None) => step.announce(Event::Pass { seat }),
            // A choice with nothing to choose from.
            (_, None) => {}
        }
        let Some(phase) = next else { return self.end_turn(step) };
        self.phase = phase;
        if self.choices().0.is_empty() {
            self.resolve(None, step);
        }
    }

    /// Returns the question that the card raises, if any.
    fn play(&mut self, card: Card, step: &mut Step<Event>) -> Option<Phase> {
        let (seat, enemy) = (self.turn, other(self.turn));
        self.spend(seat, card);
        step.announce(Event::Use { seat, card });
        let strike = |strike, damage| Some(Phase::Strike { strike, damage });
        match card {
            Card::Attack => {
                step.announce(Event::Attack { seat, enemy });
                return strike(Threat::Attack, ATTACK_DAMAGE);
            }
            Card::Surprise => {
                step.announce(Event::Surprise { seat });
                return strike(Threat::Surprise, SURPRISE_DAMAGE);
            }
            Card::Sweep => {
                let damage = step.chance.below(MOST_SWEEP_DAMAGE + 1) as i32;
                step.announce(Event::Sweep { seat, enemy, damage });
                return strike(Threat::Sweep, damage);
            }
            Card::Rob if self.hand(enemy).is_empty() => step.announce(Event::CantRob { seat }),
            Card::Rob => {
                step.announce(Event::Rob { seat, enemy });
                self.fighter(enemy).exposed = self.hand(enemy).to_vec();
                return Some(Phase::PickLoot);
            }
            Card::Trade => {
                step.announce(Event::Trade { seat, enemy });
                match [seat, enemy].into_iter().find(|&seat| self.hand(seat).is_empty()) {
                    Some(seat) => step.announce(Event::TradeNoCard { seat }),
                    None => return Some(Phase::Offer),
                }
            }
            Card::Plan => {
                step.announce(Event::Plan { seat });
                let mut places: Vec<usize> = (0..self.fighter(seat).deck.len()).collect();
                let picks = PLAN_CARDS.min(places.len());
                let shown =
                    (0..picks).map(|_| places.remove(step.chance.below(places.len()))).collect();
                return Some(Phase::Plan { shown });
            }
            Card::Defend => self.gain(Event::Defend { seat }, 1, 0, step),
            Card::Heal => self.gain(Event::Heal { seat }, 2, 0, step),
            Card::Supply => self.gain(Event::Supply { seat }, 0, 2, step),
            Card::Aware => self.gain(Event::Aware { seat }, 0, 3, step),
            Card::Bless => {
                self.fighter(seat).poison = 0;
                self.gain(Event::Bless { seat }, 3, 2, step);
            }
            Card::Poison => {
                self.fighter(enemy).poison += 1;
                step.announce(Event::Poison { seat, enemy });
            }
            Card::Curse if self.hand(enemy).is_empty() => {
                self.hurt(Event::CurseNoCard { seat, enemy }, enemy, CURSE_DAMAGE, step)
            }
            Card::Curse => {
                self.hurt(Event::Curse { seat, enemy }, enemy, CURSE_DAMAGE, step);
                self.drop_a_card(enemy, step);
            }
            Card::Counter => {
                self.fighter(enemy).life /= 2;
                step.announce(Event::Counter { seat, enemy });
            }
            Card::Chaos => {
                self.fighter(enemy).life -= CHAOS_SWING;
                self.gain(Event::Chaos { seat, enemy }, CHAOS_SWING, 0, step);
            }
            Card::Reverse => {
                let [first, second] = &mut self.fighters;
                std::mem::swap(&mut first.life, &mut second.life);
                step.announce(Event::Reverse { seat });
            }
        }
        None
    }

    fn strike(
        &mut self,
        strike: Threat,
        damage: i32,
        answer: Option<Card>,
        step: &mut Step<Event>,
    ) {
        let (attacker, seat) = (self.turn, other(self.turn));
        let victim = match answer {
            None => seat,
            Some(Card::Aware) => return self.see_through(strike, step),
            Some(Card::Counter) => {
                self.spend(seat, Card::Counter);
                attacker
            }
            Some(card) => {
                self.spend(seat, card);
                return step.announce(Event::Defended { seat });
            }
        };
        let drops = strike == Threat::Surprise && !self.hand(victim).is_empty();
        let event = match (victim == attacker, drops) {
            (true, true) => Event::CounteredSur { seat, enemy: attacker, damage },
            (true, false) => Event::Countered { seat, enemy: attacker, damage },
            (false, true) => Event::Surprised { seat, damage },
            (false, false) if strike == Threat::Surprise => Event::SurNoCard { seat, damage },
            (false, false) => Event::Damaged { seat, damage },
        };
        self.hurt(event, victim, damage, step);
        if drops {
            self.drop_a_card(victim, step);
        }
    }

    fn see_through(&mut self, against: Threat, step: &mut Step<Event>) {
        let seat = other(self.turn);
        self.spend(seat, Card::Aware);
        step.announce(Event::Awared { seat, enemy: self.turn, against });
        self.draw(seat, 1, step);
    }

    /// For the one whose turn it is.
    fn gain(&mut self, event: Event, life: i32, cards: usize, step: &mut Step<Event>) {
        self.fighter(self.turn).life += life;
        step.announce(event);
        self.draw(self.turn, cards, step);
    }

    fn hurt(&mut self, event: Event, victim: Seat, damage: i32, step: &mut Step<Event>) {
        self.fighter(victim).life -= damage;
        step.announce(event);
    }

    fn draw(&mut self, seat: Seat, count: usize, step: &mut Step<Event>) {
        let fighter = self.fighter(seat);
        let cards: Vec<Card> = (0..count).map_while(|_| fighter.deck.pop()).collect();
        if !cards.is_empty() {
            fighter.hand.extend(&cards);
            step.tell(Audience::Only(seat), Event::Gained { seat, cards });
        }
    }

    fn drop_a_card(&mut self, seat: Seat, step: &mut Step<Event>) {
        let fighter = self.fighter(seat);
        let card = fighter.hand.remove(step.chance.below(fighter.hand.len()));
        fighter.dropped.push(card);
        step.tell(Audience::Only(seat), Event::Dropped { seat, card });
    }

    fn spend(&mut self, seat: Seat, card: Card) {
        self.take(seat, card);
        self.fighter(seat).used.push(card);
    }

    fn hand_over(&mut self, from: Seat, card: Card) {
        self.take(from, card);
        self.fighter(other(from)).hand.push(card);
        self.fighter(other(from)).exposed.push(card);
    }

    fn take(&mut self, seat: Seat, card: Card) {
        let Fighter { hand, exposed, .. } = self.fighter(seat);
        if let Some(at) = exposed.iter().position(|&seen| seen == card) {
            exposed.remove(at);
        }
        hand.remove(
            hand.iter().position(|&held| held == card).expect("the choice was judged legal"),
        );
    }
}
