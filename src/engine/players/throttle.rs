//! Limits how fast passwords may be guessed or made.

use std::collections::HashMap;

use crate::engine::context::Context;
use crate::engine::message::{Address, PlayerId, Refusal};
use crate::engine::rate_limit::RateLimit;
use crate::limits::{self, Rate};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Attempt {
    GuessAt(PlayerId),
    GuessFrom(Address),
    GuessFromAt(Address, PlayerId),
    PasswordFrom(Address),
}

#[derive(Default)]
pub struct Throttle {
    limits: HashMap<Attempt, RateLimit>,
    len_after_sweep: usize,
}

impl Attempt {
    /// All that one guess at an account is charged as.
    pub fn guess(from: Address, at: PlayerId) -> [Attempt; 3] {
        [Attempt::GuessAt(at), Attempt::GuessFrom(from), Attempt::GuessFromAt(from, at)]
    }

    fn is_by_address_alone(self) -> bool {
        matches!(self, Attempt::GuessFrom(_) | Attempt::PasswordFrom(_))
    }

    fn rate(self) -> Rate {
        match self {
            Attempt::GuessAt(_) => limits::GUESSES_AT_ACCOUNT,
            Attempt::GuessFrom(_) => limits::GUESSES_FROM_ADDRESS,
            Attempt::GuessFromAt(..) => limits::GUESSES_FROM_ADDRESS_AT_ACCOUNT,
            Attempt::PasswordFrom(_) => limits::PASSWORDS_FROM_ADDRESS,
        }
    }
}

impl Throttle {
    /// Charges for all or for none.
    pub fn charge(&mut self, attempts: &[Attempt], cx: &Context) -> Result<(), Refusal> {
        let applies =
            |attempt: &&Attempt| cx.limits.max_per_address != 0 || !attempt.is_by_address_alone();
        let free_at = |attempt: &Attempt| Some(self.limits.get(attempt)?.free_at(attempt.rate()));
        if let Some(at) = attempts.iter().filter_map(free_at).max()
            && at > cx.now
        {
            return Err(Refusal::TooManyAttempts { seconds: (at - cx.now).as_secs() + 1 });
        }
        if self.limits.len() > 2 * self.len_after_sweep {
            self.limits.retain(|_, limit| !limit.is_paid(cx.now));
            self.len_after_sweep = self.limits.len();
        }
        for &attempt in attempts.iter().filter(applies) {
            self.limits.entry(attempt).or_default().charge(attempt.rate(), cx.now);
        }
        Ok(())
    }

    pub fn refund(&mut self, attempts: &[Attempt]) {
        for attempt in attempts {
            if let Some(limit) = self.limits.get_mut(attempt) {
                limit.refund(attempt.rate());
            }
        }
    }
}
