//! The state of a game, and how moves change it.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::games::contract::{Audience, Forfeit, Rules, Seat, Setup, Status, Step, Survivors};
use crate::games::shared::bluffing;

pub const DICE_EACH: usize = 5;
pub const BOTTLES: u8 = 2;
pub const FACES: RangeInclusive<u8> = 1..=6;

pub struct Config {
    /// Ones count as any face, until someone bids ones.
    pub wild: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Dice {
    pub(super) wild_table: bool,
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

/// At least `count` dice show `face`. The order of claims is the order of raises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Claim {
    pub count: u8,
    pub face: u8,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Bid {
    pub seat: Seat,
    pub count: u8,
    pub face: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Move {
    Bid {
        count: u32,
        face: u32,
    },
    /// So many more of the last bid's face.
    More(u32),
    Challenge,
}

#[derive(Debug, PartialEq)]
pub enum Illegal {
    NoSuchFace,
    Count { dice_in_play: u8 },
    NotARaise(Claim),
    NoBidYet,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Round { round: u32, opener: Seat, dice_in_play: u8, wild: bool },
    Dealt { seat: Seat, dice: Vec<u8> },
    Bid { seat: Seat, count: u8, face: u8, next: Seat },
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
    pub players: Vec<PlayerView>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PlayerView {
    pub seat: Seat,
    pub bottles: u8,
}

impl Bid {
    pub fn claim(self) -> Claim {
        Claim { count: self.count, face: self.face }
    }
}

impl View {
    /// How many of the viewer's own dice would count toward a bid on `face`.
    pub fn held(&self, face: u8) -> u8 {
        self.dice.iter().flatten().filter(|&&die| counts_as(die, face, self.wild)).count() as u8
    }
}

pub fn counts_as(die: u8, face: u8, wild: bool) -> bool {
    die == face || (wild && die == 1)
}

impl Dice {
    fn dice_in_play(&self) -> u8 {
        (self.survivors.iter().count() * DICE_EACH) as u8
    }

    fn ones_are_wild(&self) -> bool {
        self.wild_table && self.bids.iter().all(|bid| bid.face != 1)
    }

    fn last_bid(&self) -> Result<Bid, Illegal> {
        self.bids.last().copied().ok_or(Illegal::NoBidYet)
    }

    fn bid(&mut self, count: u32, face: u32, step: &mut Step<Event>) -> Result<(), Illegal> {
        let dice_in_play = self.dice_in_play();
        let within =
            |n: u32, range: RangeInclusive<u8>| n.try_into().ok().filter(|n| range.contains(n));
        let face = within(face, FACES).ok_or(Illegal::NoSuchFace)?;
        let count = within(count, 1..=dice_in_play).ok_or(Illegal::Count { dice_in_play })?;
        if let Ok(last) = self.last_bid()
            && (Claim { count, face }) <= last.claim()
        {
            return Err(Illegal::NotARaise(last.claim()));
        }
        let (seat, was_wild) = (self.turn, self.ones_are_wild());
        self.bids.push(Bid { seat, count, face });
        self.turn = self.survivors.next(seat);
        step.announce(Event::Bid { seat, count, face, next: self.turn });
        if was_wild && !self.ones_are_wild() {
            step.announce(Event::WildEnded);
        }
        Ok(())
    }

    fn challenge(&mut self, Bid { seat: bidder, count, face }: Bid, step: &mut Step<Event>) {
        let (challenger, wild) = (self.turn, self.ones_are_wild());
        let all_dice = self.cups.iter().flatten();
        let found = all_dice.filter(|&&die| counts_as(die, face, wild)).count() as u8;
        let loser = if found >= count { challenger } else { bidder };
        self.bottles[loser.index()] -= 1;
        if self.bottles[loser.index()] == 0 {
            self.survivors.eliminate(loser);
        }
        self.turn = self.survivors.from(loser);
        self.between_rounds = true;
        let (dice, bottles) = (self.cups.clone(), self.bottles.clone());
        let reveal = Reveal { challenger, bidder, count, face, wild, dice, found, loser, bottles };
        step.announce(Event::Reveal(reveal));
    }
}

impl Rules for Dice {
    const SEATS: RangeInclusive<usize> = 2..=4;

    type Config = Config;
    type Move = Move;
    type Illegal = Illegal;
    type Event = Event;
    type View = View;

    fn start(config: &Config, setup: &Setup, step: &mut Step<Event>) -> Self {
        let mut game = Dice {
            wild_table: config.wild,
            survivors: Survivors::new(setup.seats),
            bottles: vec![BOTTLES; setup.seats],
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
            Move::Bid { count, face } => self.bid(count, face, step)?,
            Move::More(dice) => {
                let last = self.last_bid()?;
                self.bid(dice.saturating_add(last.count.into()), last.face.into(), step)?;
            }
            Move::Challenge => self.challenge(self.last_bid()?, step),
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
        let (round, opener, dice_in_play) = (self.round, self.turn, self.dice_in_play());
        let wild = self.wild_table;
        step.announce(Event::Round { round, opener, dice_in_play, wild });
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
        let last = self.bids.last().map(|bid| bid.claim());
        let mut legal = Vec::with_capacity(usize::from(self.dice_in_play()) * FACES.len() + 1);
        for count in last.map_or(1, |last| last.count)..=self.dice_in_play() {
            let lowest_face = match last {
                Some(last) if last.count == count => last.face + 1,
                _ => *FACES.start(),
            };
            legal
                .extend((lowest_face..=*FACES.end()).map(|face| Move::from(Claim { count, face })));
        }
        legal.extend(last.map(|_| Move::Challenge));
        legal
    }

    /// A prompt lists up to 120 bids, and formatting them would add a fifth to a move's cost.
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
        View {
            round: self.round,
            turn: self.turn,
            between_rounds: self.between_rounds,
            dice: viewer.map(|seat| self.cups[seat.index()].clone()),
            dice_in_play: self.dice_in_play(),
            bid: self.bids.last().copied(),
            bids: self.bids.clone(),
            wild: self.ones_are_wild(),
            players: Seat::all().zip(&self.bottles).map(player).collect(),
        }
    }
}

impl From<Claim> for Move {
    fn from(claim: Claim) -> Move {
        Move::Bid { count: claim.count.into(), face: claim.face.into() }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Bid { count, face } => write!(f, "{count}x{face}"),
            Move::More(dice) => write!(f, "+{dice}"),
            Move::Challenge => f.write_str("challenge"),
        }
    }
}
