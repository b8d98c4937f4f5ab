//! The state of a game, and how moves change it.
//!
//! What a variant adds is left out of a standard game's events, which must stay as old records have them.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::bidding::{Bidding, Claim, Cup, DICE_EACH, FACES, Style};
use super::bottles::{are_usual, usual_bottles};
use super::events::{BarReveal, Event, Reveal};
use super::moves::{Bid, Illegal, Move};
use super::view::{PlayerView, View};
use crate::games::contract::{
    Audience, Forfeit, LegalFromView, Rules, Seat, Setup, Status, Step, Survivors,
};
use crate::games::shared::bluffing;

pub struct Config {
    pub style: Style,
    /// In the standard style, ones count as any face until someone bids ones.
    pub wild: bool,
    pub bottles: u8,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Dice {
    #[serde(default, skip_serializing_if = "Style::is_standard")]
    pub(super) style: Style,
    pub(super) wild_table: bool,
    #[serde(default = "usual_bottles", skip_serializing_if = "are_usual")]
    pub(super) bottles_each: u8,
    pub(super) survivors: Survivors,
    pub(super) bottles: Vec<u8>,
    /// By seat; empty for those who were out when the round began.
    pub(super) cups: Vec<Vec<u8>>,
    pub(super) bids: Vec<Bid>,
    pub(super) round: u32,
    pub(super) turns_taken: u32,
    /// Between rounds, the next opener.
    pub(super) turn: Seat,
    pub(super) between_rounds: bool,
}

impl Dice {
    fn bidding(&self) -> Bidding {
        let wild = match (self.style, self.bids.last()) {
            (Style::Standard, _) => self.wild_table && self.bids.iter().all(|bid| bid.face != 1),
            (Style::Bar, last) => last.is_none_or(|bid| bid.pure == Some(false)),
        };
        Bidding {
            style: self.style,
            dice_in_play: (self.survivors.iter().count() * DICE_EACH) as u8,
            last: self.bids.last().map(|bid| bid.claim(wild)),
            wild,
        }
    }

    fn last_bid(&self) -> Result<Bid, Illegal> {
        self.bids.last().copied().ok_or(Illegal::NoBidYet)
    }

    /// `pure` is `None` for a plain bid.
    fn bid(
        &mut self,
        count: u32,
        face: u32,
        pure: Option<bool>,
        step: &mut Step<Event>,
    ) -> Result<(), Illegal> {
        let bidding @ Bidding { dice_in_play, .. } = self.bidding();
        let within =
            |n: u32, range: RangeInclusive<u8>| n.try_into().ok().filter(|n| range.contains(n));
        let face = within(face, FACES).ok_or(Illegal::NoSuchFace)?;
        let count = within(count, 1..=dice_in_play).ok_or(Illegal::Count { dice_in_play })?;
        let claim =
            pure.map_or(bidding.plain(count, face), |pure| Claim { count, face, wild: !pure });
        if claim.wild && face == 1 {
            return Err(Illegal::WildOnes);
        }
        if count < bidding.least_count(face, claim.wild) {
            return Err(Illegal::TooLow(claim, bidding));
        }
        let (seat, pure) = (self.turn, (self.style == Style::Bar).then_some(!claim.wild));
        self.bids.push(Bid { seat, count, face, pure });
        self.turn = self.survivors.next(seat);
        let flies = pure == Some(false) && bidding.last.is_some_and(|last| !last.wild);
        step.announce(Event::Bid { seat, count, face, pure, flies, next: self.turn });
        if self.style == Style::Standard && bidding.wild && !claim.wild {
            step.announce(Event::WildEnded);
        }
        Ok(())
    }

    fn challenge(&mut self, bid: Bid, double: bool, step: &mut Step<Event>) {
        let (challenger, bidder) = (self.turn, bid.seat);
        let claim @ Claim { count, face, wild } = bid.claim(self.bidding().wild);
        let counts: Vec<u8> =
            self.cups.iter().map(|dice| Cup::of(dice).worth(claim, self.style)).collect();
        let found = counts.iter().sum();
        let loser = if found >= count { challenger } else { bidder };
        let left = &mut self.bottles[loser.index()];
        *left = left.saturating_sub(1 + u8::from(double));
        if *left == 0 {
            self.survivors.eliminate(loser);
        }
        self.turn = self.survivors.from(loser);
        self.between_rounds = true;
        step.announce(Event::Reveal(Reveal {
            challenger,
            bidder,
            count,
            face,
            wild,
            dice: self.cups.clone(),
            found,
            loser,
            bottles: self.bottles.clone(),
            bottles_each: self.bottles_each,
            bar: (self.style == Style::Bar).then_some(BarReveal { pure: !wild, double, counts }),
        }));
    }
}

impl Rules for Dice {
    const SEATS: RangeInclusive<usize> = 2..=8;

    const LEGAL_FROM_VIEW: Option<LegalFromView<Self>> =
        Some(|view| Move::all_open_in(view.bidding()));

    type Config = Config;
    type Move = Move;
    type Illegal = Illegal;
    type Event = Event;
    type View = View;

    fn start(config: &Config, setup: &Setup, step: &mut Step<Event>) -> Self {
        let mut game = Dice {
            style: config.style,
            wild_table: config.wild,
            bottles_each: config.bottles,
            survivors: Survivors::new(setup.seats),
            bottles: vec![config.bottles; setup.seats],
            cups: vec![Vec::new(); setup.seats],
            bids: Vec::new(),
            round: 0,
            turns_taken: 0,
            turn: Seat(step.chance.below(setup.seats) as u8),
            between_rounds: true,
        };
        game.next_round(step);
        game
    }

    fn act(&mut self, play: &Move, step: &mut Step<Event>) -> Result<(), Illegal> {
        match *play {
            Move::Marked { .. } | Move::Double if self.style != Style::Bar => {
                return Err(Illegal::NotBarDice);
            }
            Move::Bid { count, face } => self.bid(count, face, None, step)?,
            Move::Marked { count, face, pure } => self.bid(count, face, Some(pure), step)?,
            Move::More(dice) => {
                let last = self.last_bid()?;
                self.bid(dice.saturating_add(last.count.into()), last.face.into(), None, step)?;
            }
            Move::Challenge => self.challenge(self.last_bid()?, false, step),
            Move::Double => self.challenge(self.last_bid()?, true, step),
        }
        self.turns_taken += 1;
        Ok(())
    }

    fn forfeit(&mut self, seat: Seat, _: Forfeit, step: &mut Step<Event>) {
        self.bottles[seat.index()] = 0;
        if bluffing::forfeit(seat, &mut self.survivors, &mut self.turn, self.between_rounds) {
            step.announce(Event::RoundVoid);
            self.next_round(step);
        }
    }

    fn next_round(&mut self, step: &mut Step<Event>) {
        self.round += 1;
        self.turns_taken += 1;
        self.between_rounds = false;
        self.bids.clear();
        let Bidding { style, dice_in_play, wild, .. } = self.bidding();
        step.announce(Event::Round {
            round: self.round,
            opener: self.turn,
            dice_in_play,
            wild,
            style,
        });
        for (seat, cup) in Seat::all().zip(&mut self.cups) {
            cup.clear();
            if self.survivors.contains(seat) {
                cup.extend((0..DICE_EACH).map(|_| step.chance.die()));
                cup.sort_unstable();
                step.tell(Audience::Only(seat), Event::Dealt { seat, dice: cup.clone() });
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
        Move::all_open_in(self.bidding())
    }

    /// A prompt lists over a hundred bids, and formatting them would add a fifth to a move's cost.
    fn spell(play: &Move, out: &mut String) {
        let digit = |number: u32| char::from(b'0' + (number % 10) as u8);
        match *play {
            Move::Bid { count: count @ ..100, face: face @ ..10 } => {
                if count >= 10 {
                    out.push(digit(count / 10));
                }
                out.push(digit(count));
                out.push('x');
                out.push(digit(face));
            }
            _ => *out += &play.to_string(),
        }
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        let player = |(seat, &bottles)| PlayerView { seat, bottles };
        let Bidding { style, dice_in_play, wild, .. } = self.bidding();
        View {
            round: self.round,
            turn: self.turn,
            between_rounds: self.between_rounds,
            dice: viewer.map(|seat| self.cups[seat.index()].clone()),
            dice_in_play,
            bid: self.bids.last().copied(),
            bids: self.bids.clone(),
            wild_table: self.wild_table && self.style.is_standard(),
            wild,
            style,
            bottles_each: self.bottles_each,
            players: Seat::all().zip(&self.bottles).map(player).collect(),
        }
    }
}
