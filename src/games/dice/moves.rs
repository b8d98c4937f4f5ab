//! The moves, how `legal` spells them, and why one is refused.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::bidding::{Bidding, Claim, Style};
use crate::games::contract::Seat;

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

impl Bid {
    /// `are_wild` is whether ones count now, which is all that a standard bid goes by.
    pub fn claim(self, are_wild: bool) -> Claim {
        Claim { count: self.count, face: self.face, wild: self.pure.map_or(are_wild, |pure| !pure) }
    }
}

impl Move {
    pub fn all_open_in(bidding: Bidding) -> Vec<Move> {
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
