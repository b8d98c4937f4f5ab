//! A cluster counts guesses at an account in its store, so that more nodes allow no more of them.

use crate::engine::{Guess, RateLimit, Time, Verdict};
use crate::limits;

/// `debts` are those of the account, and of the guesser's address at it.
pub fn judge(guess: Guess, debts: &mut [RateLimit; 2], now: Time) -> Verdict {
    let rates = [limits::GUESSES_AT_ACCOUNT, limits::GUESSES_FROM_ADDRESS_AT_ACCOUNT];
    let free_at = debts[0].free_at(rates[0]).max(debts[1].free_at(rates[1]));
    if free_at > now {
        return Verdict::Wait(free_at - now);
    }
    if guess.is_wrong {
        debts.iter_mut().zip(rates).for_each(|(debt, rate)| debt.charge(rate, now));
    }
    Verdict::Granted
}
