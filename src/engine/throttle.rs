//! Limits how fast passwords may be guessed or made.

use std::collections::HashMap;
use std::time::Duration;

use super::time::Debt;
use super::{Address, PlayerId, Time};
use crate::limits::{self, Allowance};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Attempt {
    GuessAt(PlayerId),
    GuessFrom(Address),
    GuessFromAt(Address, PlayerId),
    PasswordFrom(Address),
}

#[derive(Default)]
pub struct Throttle {
    debts: HashMap<Attempt, Debt>,
    debts_after_sweep: usize,
}

impl Attempt {
    pub fn is_by_address_alone(self) -> bool {
        matches!(self, Attempt::GuessFrom(_) | Attempt::PasswordFrom(_))
    }

    fn allowance(self) -> Allowance {
        match self {
            Attempt::GuessAt(_) => limits::GUESSES_AT_ACCOUNT,
            Attempt::GuessFrom(_) => limits::GUESSES_FROM_ADDRESS,
            Attempt::GuessFromAt(..) => limits::GUESSES_FROM_ADDRESS_AT_ACCOUNT,
            Attempt::PasswordFrom(_) => limits::PASSWORDS_FROM_ADDRESS,
        }
    }
}

impl Throttle {
    /// Charges for all or for none. The error is how long to wait.
    pub fn charge(&mut self, attempts: &[Attempt], now: Time) -> Result<(), Duration> {
        let wait = |attempt: &Attempt| {
            let (burst, cost) = attempt.allowance();
            Some(self.debts.get(attempt)?.within(cost * (burst - 1)) - now)
        };
        if let Some(wait) = attempts.iter().filter_map(wait).max().filter(|wait| !wait.is_zero()) {
            return Err(wait);
        }
        if self.debts.len() > 2 * self.debts_after_sweep {
            self.debts.retain(|_, debt| debt.within(Duration::ZERO) > now);
            self.debts_after_sweep = self.debts.len();
        }
        for &attempt in attempts {
            self.debts.entry(attempt).or_default().add(attempt.allowance().1, now);
        }
        Ok(())
    }

    pub fn refund(&mut self, attempts: &[Attempt]) {
        for attempt in attempts {
            if let Some(debt) = self.debts.get_mut(attempt) {
                debt.forgive(attempt.allowance().1);
            }
        }
    }
}
