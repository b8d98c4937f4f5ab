//! Seats, sets of seats, and who is still in.

use serde::{Deserialize, Serialize};

/// A place at a table, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seat(pub u8);

impl Seat {
    /// Seats 0, 1, 2 and so on, to zip with whatever is kept by seat.
    pub fn all() -> impl Iterator<Item = Seat> {
        (0..u8::BITS as u8).map(Seat)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The seats that one reader holds: none for a spectator, several for a shared terminal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seats(u8);

impl Seats {
    pub fn contains(self, seat: Seat) -> bool {
        self.0.checked_shr(seat.0.into()).is_some_and(|bits| bits & 1 == 1)
    }

    pub fn iter(self) -> impl Iterator<Item = Seat> {
        Seat::all().filter(move |seat| self.0 & (1 << seat.0) != 0)
    }

    pub fn first(self) -> Option<Seat> {
        (self.0 != 0).then(|| Seat(self.0.trailing_zeros() as u8))
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        Seats(seats.into_iter().fold(0, |bits, seat| bits | 1 << seat.0))
    }
}

impl<'de> Deserialize<'de> for Seats {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let seats = Vec::<Seat>::deserialize(deserializer)?;
        Ok(Seat::all().filter(|seat| seats.contains(seat)).collect())
    }
}

impl Serialize for Seats {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// Who is still in a game, and in what order the others went out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Survivors {
    seats: usize,
    out: Vec<Seat>,
}

impl Survivors {
    pub fn new(seats: usize) -> Self {
        Survivors { seats, out: Vec::new() }
    }

    pub fn contains(&self, seat: Seat) -> bool {
        seat.index() < self.seats && !self.out.contains(&seat)
    }

    pub fn iter(&self) -> impl Iterator<Item = Seat> {
        Seat::all().filter(|&seat| self.contains(seat))
    }

    pub fn eliminate(&mut self, seat: Seat) {
        if self.contains(seat) {
            self.out.push(seat);
        }
    }

    pub fn revive(&mut self, seat: Seat) {
        self.out.retain(|&out| out != seat);
    }

    /// The living seats in turn order, from the one after `seat` round to `seat` itself.
    pub fn after(&self, seat: Seat) -> impl Iterator<Item = Seat> {
        let later = self.iter().filter(move |&other| other > seat);
        later.chain(self.iter().filter(move |&other| other <= seat))
    }

    pub fn next(&self, seat: Seat) -> Seat {
        self.after(seat).next().unwrap_or(seat)
    }

    /// `seat` if it is still in, or else the next one that is.
    pub fn from(&self, seat: Seat) -> Seat {
        if self.contains(seat) { seat } else { self.next(seat) }
    }

    pub fn winner(&self) -> Option<Seat> {
        self.iter().next().filter(|_| self.out.len() + 1 == self.seats)
    }

    /// Best first: those still in, then the others by how long they lasted.
    pub fn ranking(&self) -> Vec<Seat> {
        self.iter().chain(self.out.iter().rev().copied()).collect()
    }
}
