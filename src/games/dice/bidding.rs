//! Which bids may follow which, and what a cup is worth to one.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub const DICE_EACH: usize = 5;
pub const FACES: RangeInclusive<u8> = 1..=6;
/// Of one cup, in bar dice.
pub const MOST_WORTH: u8 = 7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    #[default]
    Standard,
    Bar,
}

/// At least `count` dice show `face`, or if it is `wild`, show that or a one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Claim {
    pub count: u8,
    pub face: u8,
    pub wild: bool,
}

/// All that decides which bids are open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bidding {
    pub style: Style,
    pub dice_in_play: u8,
    pub last: Option<Claim>,
    /// Whether ones count toward a plain bid on another face.
    pub wild: bool,
}

/// How many of each face.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cup([u8; 6]);

impl Style {
    pub fn is_standard(&self) -> bool {
        *self == Style::Standard
    }
}

impl Bidding {
    /// What a bid means when it does not say whether it is pure or wild.
    pub fn plain(self, count: u8, face: u8) -> Claim {
        Claim { count, face, wild: self.wild && face != 1 }
    }

    pub fn after(self, claim: Claim) -> Bidding {
        Bidding { last: Some(claim), wild: claim.wild, ..self }
    }

    /// The lowest count that the rules take for a bid of this face and kind. It may be more than there are dice.
    pub fn least_count(self, face: u8, wild: bool) -> u8 {
        let rank = |face| if self.style == Style::Bar && face == 1 { 7 } else { face };
        match (self.style, self.last) {
            (Style::Standard, None) => 1,
            (Style::Bar, None) => self.dice_in_play / DICE_EACH as u8 + u8::from(wild),
            (Style::Bar, Some(last)) if last.wild && !wild => last.count,
            (Style::Bar, Some(last)) if !last.wild && wild => 2 * last.count,
            (_, Some(last)) => last.count + u8::from(rank(face) <= rank(last.face)),
        }
    }

    /// The lowest bid of each face and kind that has one, the plain ones first.
    pub fn least_raises(self) -> impl Iterator<Item = Claim> + Clone {
        let plain = FACES.map(move |face| (face, self.plain(0, face).wild));
        let marked = FACES.skip(1).filter(move |_| self.style == Style::Bar);
        let kinds = plain.chain(marked.map(move |face| (face, !self.wild)));
        kinds
            .map(move |(face, wild)| Claim { count: self.least_count(face, wild), face, wild })
            .filter(move |claim| claim.count <= self.dice_in_play)
    }

    /// The claim, and all higher ones of its face and kind.
    pub fn upward_from(self, least: Claim) -> impl Iterator<Item = Claim> {
        (least.count..=self.dice_in_play).map(move |count| Claim { count, ..least })
    }
}

impl Claim {
    pub fn is_met_by(self, die: u8) -> bool {
        die == self.face || (self.wild && die == 1)
    }
}

impl Cup {
    pub fn of(dice: &[u8]) -> Cup {
        let mut counts = [0; 6];
        dice.iter().for_each(|&die| counts[usize::from(die - 1)] += 1);
        Cup(counts)
    }

    /// What it adds to the count. The claim's own count makes no difference.
    pub fn worth(self, claim: Claim, style: Style) -> u8 {
        let showing = self.0[usize::from(claim.face - 1)];
        let counting = showing + if claim.wild { self.0[0] } else { 0 };
        match style {
            Style::Bar if self.is_straight() => 0,
            Style::Bar if usize::from(showing) == DICE_EACH => MOST_WORTH,
            Style::Bar if usize::from(counting) == DICE_EACH => MOST_WORTH - 1,
            Style::Bar | Style::Standard => counting,
        }
    }

    pub fn is_straight(self) -> bool {
        self.0.iter().filter(|&&count| count == 1).count() == DICE_EACH
    }
}
