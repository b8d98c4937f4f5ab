//! The state of a game, and how moves change it.
//!
//! What a variant adds is left out of a standard game's events, which must stay as old records have them.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::bidding::{Bidding, Claim, Cup, DICE_EACH, FACES, Style};
use crate::games::contract::{
    Audience, Forfeit, LegalFromView, Rules, Seat, Setup, Status, Step, Survivors,
};
use crate::games::shared::bluffing;

pub const USUAL_BOTTLES: u8 = 2;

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

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Bid {
    pub seat: Seat,
    pub count: u8,
    pub face: u8,
    /// Set in bar dice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pure: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Move {
    Bid {
        count: u32,
        face: u32,
    },
    /// A bid of bar dice that says whether it is pure or wild.
    Marked {
        count: u32,
        face: u32,
        pure: bool,
    },
    /// So many more of the last bid's face.
    More(u32),
    Challenge,
    Double,
}

#[derive(Debug, PartialEq)]
pub enum Illegal {
    NoSuchFace,
    Count { dice_in_play: u8 },
    TooLow(Claim, Bidding),
    WildOnes,
    NotBarDice,
    NoBidYet,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Round {
        round: u32,
        opener: Seat,
        dice_in_play: u8,
        wild: bool,
        #[serde(default, skip_serializing_if = "Style::is_standard")]
        style: Style,
    },
    Dealt {
        seat: Seat,
        dice: Vec<u8>,
    },
    Bid {
        seat: Seat,
        count: u8,
        face: u8,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pure: Option<bool>,
        /// It is wild, and the bid before it was pure.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        flies: bool,
        next: Seat,
    },
    WildEnded,
    Reveal(Reveal),
    RoundVoid,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Reveal {
    pub challenger: Seat,
    pub bidder: Seat,
    pub count: u8,
    pub face: u8,
    pub wild: bool,
    pub dice: Vec<Vec<u8>>,
    pub found: u8,
    pub loser: Seat,
    pub bottles: Vec<u8>,
    #[serde(default = "usual_bottles", skip_serializing_if = "are_usual")]
    pub bottles_each: u8,
    #[serde(flatten)]
    pub bar: Option<BarReveal>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct BarReveal {
    pub pure: bool,
    pub double: bool,
    /// By seat, what each cup was worth.
    pub counts: Vec<u8>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct View {
    pub round: u32,
    pub turn: Seat,
    pub between_rounds: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dice: Option<Vec<u8>>,
    pub dice_in_play: u8,
    pub bid: Option<Bid>,
    pub bids: Vec<Bid>,
    pub wild: bool,
    /// Whether the round began with wild ones.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub wild_table: bool,
    pub players: Vec<PlayerView>,
    #[serde(default, skip_serializing_if = "Style::is_standard")]
    pub style: Style,
    #[serde(default = "usual_bottles", skip_serializing_if = "are_usual")]
    pub bottles_each: u8,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PlayerView {
    pub seat: Seat,
    pub bottles: u8,
}

fn usual_bottles() -> u8 {
    USUAL_BOTTLES
}

fn are_usual(bottles: &u8) -> bool {
    *bottles == USUAL_BOTTLES
}

impl Bid {
    /// `are_wild` is whether ones count now, which is all that a standard bid goes by.
    pub fn claim(self, are_wild: bool) -> Claim {
        Claim { count: self.count, face: self.face, wild: self.pure.map_or(are_wild, |pure| !pure) }
    }
}

impl Reveal {
    pub fn claim(&self) -> Claim {
        Claim { count: self.count, face: self.face, wild: self.wild }
    }

    pub fn style(&self) -> Style {
        if self.bar.is_some() { Style::Bar } else { Style::Standard }
    }
}

impl View {
    pub fn bidding(&self) -> Bidding {
        let View { style, dice_in_play, wild, .. } = *self;
        Bidding { style, dice_in_play, last: self.bid.map(|bid| bid.claim(wild)), wild }
    }

    /// The bidding as it was before the round's first bid.
    pub fn opening(&self) -> Bidding {
        Bidding { last: None, wild: self.wild_table || self.style == Style::Bar, ..self.bidding() }
    }

    /// The round's bids, each with its bidder and the bidding that it answered.
    pub fn history(&self) -> impl Iterator<Item = (Seat, Bidding, Claim)> {
        self.bids.iter().scan(self.opening(), |bidding, bid| {
            let (before, claim) = (*bidding, bid.claim(bidding.wild && bid.face != 1));
            *bidding = before.after(claim);
            Some((bid.seat, before, claim))
        })
    }

    /// The viewer's own.
    pub fn cup(&self) -> Cup {
        Cup::of(self.dice.as_deref().unwrap_or_default())
    }
}

impl Move {
    fn all_open_in(bidding: Bidding) -> Vec<Move> {
        let raises: Vec<Claim> = bidding.least_raises().collect();
        let mut legal = Vec::with_capacity(usize::from(bidding.dice_in_play) * raises.len() + 2);
        for count in bidding.last.map_or(1, |last| last.count)..=bidding.dice_in_play {
            let open = raises.iter().filter(|least| least.count <= count);
            legal.extend(open.map(|&least| Move::bidding(Claim { count, ..least }, bidding)));
        }
        if bidding.last.is_some() {
            legal.push(Move::Challenge);
            legal.extend((bidding.style == Style::Bar).then_some(Move::Double));
        }
        legal
    }

    /// As plainly as the claim can be made.
    pub fn bidding(claim: Claim, bidding: Bidding) -> Move {
        let (count, face) = (claim.count.into(), claim.face.into());
        if claim == bidding.plain(claim.count, claim.face) {
            Move::Bid { count, face }
        } else {
            Move::Marked { count, face, pure: !claim.wild }
        }
    }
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

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Bid { count, face } => write!(f, "{count}x{face}"),
            Move::Marked { count, face, pure: true } => write!(f, "{count}x{face} pure"),
            Move::Marked { count, face, pure: false } => write!(f, "{count}x{face} wild"),
            Move::Double => f.write_str("double"),
            Move::More(dice) => write!(f, "+{dice}"),
            Move::Challenge => f.write_str("challenge"),
        }
    }
}
