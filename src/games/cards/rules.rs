//! The state of a game, and how moves change it.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::card::{Card, HAND, TARGETS, deck};
use super::events::Event;
use super::moves::{Illegal, Move, check_play, without};
use super::view::{Play, PlayerView, View};
use crate::games::contract::{Audience, Forfeit, Rules, Seat, Setup, Status, Step, Survivors};
use crate::games::shared::bluffing;

pub const CHAMBERS: u8 = 6;
const LEAST_ALIVE_FOR_DEVIL: usize = 3;
pub struct Config {
    pub devil: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Cards {
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) devil_table: bool,
    pub(super) survivors: Survivors,
    pub(super) players: Vec<Player>,
    pub(super) target: Card,
    pub(super) plays: Vec<(Seat, Vec<Card>)>,
    pub(super) round: u32,
    pub(super) turns_taken: u32,
    /// Between rounds, the next opener.
    pub(super) turn: Seat,
    pub(super) between_rounds: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Player {
    pub(super) hand: Vec<Card>,
    pub(super) shots: u8,
    /// Which shot fires, from 1 to 6.
    pub(super) bullet: u8,
}

impl Cards {
    fn hand(&self, seat: Seat) -> &[Card] {
        &self.players[seat.index()].hand
    }

    fn is_devil_about(&self) -> bool {
        self.devil_table && self.survivors.iter().count() >= LEAST_ALIVE_FOR_DEVIL
    }

    fn challengeable(&self) -> Result<&(Seat, Vec<Card>), Illegal> {
        match self.plays.last() {
            None => Err(Illegal::NoPlayYet),
            Some((seat, _)) if *seat == self.turn => Err(Illegal::OwnPlay),
            Some(play) => Ok(play),
        }
    }

    fn player_views(&self) -> Vec<PlayerView> {
        let view = |(seat, player): (Seat, &Player)| PlayerView {
            seat,
            cards: player.hand.len(),
            shots: player.shots,
            alive: self.survivors.contains(seat),
        };
        Seat::all().zip(&self.players).map(view).collect()
    }

    fn play(&mut self, cards: &[Card], step: &mut Step<Event>) -> Result<(), Illegal> {
        let (seat, target) = (self.turn, self.target);
        check_play(cards)?;
        let hand = without(self.hand(seat), cards)
            .ok_or_else(|| Illegal::NotInHand { hand: self.hand(seat).to_vec() })?;
        self.players[seat.index()].hand.clone_from(&hand);
        self.plays.push((seat, cards.to_vec()));

        let next = self.survivors.after(seat).find(|&other| !self.hand(other).is_empty());
        let (count, left) = (cards.len(), hand.len());
        step.announce(Event::Played { seat, count, left, target, next });
        step.tell(Audience::Only(seat), Event::Kept { seat, played: cards.to_vec(), hand });
        let Some(next) = next else {
            step.announce(Event::LastCard { seat });
            self.shoot(seat, step);
            return Ok(());
        };
        for seat in self.survivors.after(seat).take_while(|&other| other != next) {
            step.tell(Audience::Only(seat), Event::Skipped { seat });
        }
        self.turn = next;
        Ok(())
    }

    fn challenge(&mut self, step: &mut Step<Event>) -> Result<(), Illegal> {
        let (player, cards) = self.challengeable()?.clone();
        let (challenger, target) = (self.turn, self.target);
        let loser = if cards.iter().all(|card| card.matches(target)) { challenger } else { player };
        let is_devil = cards == [Card::Devil];
        step.announce(Event::Reveal { challenger, player, cards, target, loser });
        self.shoot(loser, step);
        if is_devil {
            let others =
                self.survivors.after(challenger).filter(|&it| it != challenger && it != player);
            for seat in others.collect::<Vec<_>>() {
                self.shoot(seat, step);
            }
            self.turn = player;
        }
        Ok(())
    }

    fn shoot(&mut self, seat: Seat, step: &mut Step<Event>) {
        let player = &mut self.players[seat.index()];
        player.shots += 1;
        let (shots, dead) = (player.shots, player.shots == player.bullet);
        if dead {
            self.survivors.eliminate(seat);
        }
        self.turn = self.survivors.from(seat);
        self.between_rounds = true;
        let players = self.player_views();
        step.announce(Event::Shot { seat, shots, dead, players });
    }
}

impl Rules for Cards {
    const SEATS: RangeInclusive<usize> = 2..=8;

    type Config = Config;
    type Move = Move;
    type Illegal = Illegal;
    type Event = Event;
    type View = View;

    fn start(config: &Config, setup: &Setup, step: &mut Step<Event>) -> Self {
        let turn = Seat(step.chance.below(setup.seats) as u8);
        let load = |_| Player { hand: Vec::new(), shots: 0, bullet: step.chance.die() };
        let mut game = Cards {
            devil_table: config.devil,
            survivors: Survivors::new(setup.seats),
            players: (0..setup.seats).map(load).collect(),
            target: TARGETS[0],
            plays: Vec::new(),
            round: 0,
            turns_taken: 0,
            turn,
            between_rounds: true,
        };
        for (seat, &Player { bullet, .. }) in Seat::all().zip(&game.players) {
            step.tell(Audience::Nobody, Event::Loaded { seat, bullet });
        }
        game.next_round(step);
        game
    }

    fn act(&mut self, play: &Move, step: &mut Step<Event>) -> Result<(), Illegal> {
        match play {
            Move::Play(cards) => self.play(cards, step)?,
            Move::Challenge => self.challenge(step)?,
        }
        self.turns_taken += 1;
        Ok(())
    }

    fn forfeit(&mut self, seat: Seat, _: Forfeit, step: &mut Step<Event>) {
        if bluffing::forfeit(seat, &mut self.survivors, &mut self.turn, self.between_rounds) {
            step.announce(Event::RoundVoid);
            self.next_round(step);
        }
    }

    fn next_round(&mut self, step: &mut Step<Event>) {
        self.round += 1;
        self.turns_taken += 1;
        self.between_rounds = false;
        self.plays.clear();
        let mut deck: Vec<Card> = deck(self.players.len())
            .into_iter()
            .flat_map(|(card, copies)| std::iter::repeat_n(card, copies))
            .collect();
        step.chance.shuffle(&mut deck);
        self.target = TARGETS[step.chance.below(TARGETS.len())];
        let (round, opener, target) = (self.round, self.turn, self.target);
        let devil = self.is_devil_about();
        step.announce(Event::Round { round, opener, target, devil });
        let dealt = &mut deck[..HAND * self.survivors.iter().count()];
        let mut of_the_rank: Vec<_> = dealt.iter_mut().filter(|card| **card == target).collect();
        if devil && !of_the_rank.is_empty() {
            let which = step.chance.below(of_the_rank.len());
            *of_the_rank[which] = Card::Devil;
        }
        for (seat, player) in Seat::all().zip(&mut self.players) {
            player.hand.clear();
            if self.survivors.contains(seat) {
                player.hand.extend(deck.drain(..HAND));
                player.hand.sort_unstable();
                step.tell(Audience::Only(seat), Event::Dealt { seat, hand: player.hand.clone() });
            }
        }
    }

    fn survivors(&self) -> &Survivors {
        &self.survivors
    }

    fn status(&self) -> Status {
        if self.between_rounds {
            return Status::Intermission;
        }
        Status::Deciding { seat: self.turn, turn: self.turns_taken }
    }

    fn legal(&self) -> Vec<Move> {
        let hand = self.hand(self.turn);
        let pick = |chosen: u32| -> Vec<Card> {
            (0..).zip(hand).filter(|(i, _)| chosen >> i & 1 == 1).map(|(_, &card)| card).collect()
        };
        let mut plays: Vec<Vec<Card>> =
            (1..1 << hand.len()).map(pick).filter(|cards| check_play(cards).is_ok()).collect();
        plays.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        plays.dedup();
        let challenge = self.challengeable().ok().map(|_| Move::Challenge);
        plays.into_iter().map(Move::Play).chain(challenge).collect()
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        let plays: Vec<Play> = self
            .plays
            .iter()
            .map(|(seat, cards)| Play { seat: *seat, count: cards.len() })
            .collect();
        let spent = |viewer| {
            let own = self.plays.iter().filter(|(seat, _)| *seat == viewer);
            own.flat_map(|(_, cards)| cards).copied().collect()
        };
        View {
            round: self.round,
            turn: self.turn,
            between_rounds: self.between_rounds,
            target: self.target,
            devil: self.is_devil_about(),
            hand: viewer.map(|seat| self.hand(seat).to_vec()),
            spent: viewer.map(spent),
            play: plays.last().copied(),
            plays,
            players: self.player_views(),
        }
    }
}
