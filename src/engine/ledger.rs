//! Who has used how much of what. Every budget that several connections share is kept here.

use std::collections::HashMap;

use super::message::{Address, PlayerId, Refusal, TableId, TablePassword};
use super::rate_limit::RateLimit;
use super::time::Time;
use crate::limits::{self, Limits, Rate};

/// Something that is paid for, and who pays.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Budget {
    DiskBytes(Address),
    NewPasswords(Address),
    GuessesAt(Lock),
    GuessesFromAt(Address, Lock),
    GuessesAtAccounts(Address),
    GuessesAtTables(Address),
    /// Those who hear chat from the address, counted for each line.
    Listeners(Address),
    LobbyListeners,
    /// Those who hear the table's spectators.
    TableListeners(TableId),
    Tells(Address, PlayerId),
    Seatings(Address, TableId),
    Nudges(TableId),
}

/// What a password opens.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Lock {
    Account(PlayerId),
    Table(TableId),
}

/// A budget that is paid off is forgotten, so memory goes by recent use alone.
pub struct Ledger {
    debts: HashMap<Budget, RateLimit>,
    len_after_sweep: usize,
    limits_addresses: bool,
}

impl Budget {
    /// All that one wrong password is charged to.
    pub fn for_guess(from: Address, at: Lock) -> [Budget; 3] {
        let at_any = match at {
            Lock::Account(_) => Budget::GuessesAtAccounts(from),
            Lock::Table(_) => Budget::GuessesAtTables(from),
        };
        [Budget::GuessesAt(at), Budget::GuessesFromAt(from, at), at_any]
    }

    fn rate(self) -> Rate {
        match self {
            Budget::DiskBytes(_) => limits::DISK_BYTES_FROM_ADDRESS,
            Budget::NewPasswords(_) => limits::NEW_PASSWORDS_FROM_ADDRESS,
            Budget::GuessesAt(Lock::Account(_)) => limits::GUESSES_AT_ACCOUNT,
            Budget::GuessesAt(Lock::Table(_)) => limits::GUESSES_AT_TABLE,
            Budget::GuessesFromAt(_, Lock::Account(_)) => limits::GUESSES_FROM_ADDRESS_AT_ACCOUNT,
            Budget::GuessesFromAt(_, Lock::Table(_)) => limits::GUESSES_FROM_ADDRESS_AT_TABLE,
            Budget::GuessesAtAccounts(_) | Budget::GuessesAtTables(_) => {
                limits::GUESSES_FROM_ADDRESS
            }
            Budget::Listeners(_) => limits::LISTENERS_FROM_ADDRESS,
            Budget::LobbyListeners => limits::LISTENERS_IN_LOBBY,
            Budget::TableListeners(_) => limits::LISTENERS_AT_TABLE,
            Budget::Seatings(..) => limits::SEATINGS_FROM_ADDRESS_AT_TABLE,
            Budget::Nudges(_) => limits::NUDGES_AT_TABLE,
            Budget::Tells(..) => limits::TELLS_FROM_ADDRESS_TO_PLAYER,
        }
    }

    /// These hold with `--max-per-address 0`, since they guard a password or people's attention.
    fn always_applies(self) -> bool {
        matches!(
            self,
            Budget::GuessesAt(_)
                | Budget::GuessesFromAt(_, Lock::Account(_))
                | Budget::LobbyListeners
                | Budget::TableListeners(_)
                | Budget::Nudges(_)
        )
    }
}

impl Ledger {
    pub fn new(limits: &Limits) -> Self {
        Ledger {
            debts: HashMap::new(),
            len_after_sweep: 0,
            limits_addresses: limits.go_by_address(),
        }
    }

    /// When all of the budgets next allow a use.
    pub fn free_at(&self, budgets: &[Budget]) -> Time {
        let free_at = |budget: &Budget| Some(self.debts.get(budget)?.free_at(budget.rate()));
        budgets.iter().filter_map(free_at).max().unwrap_or(Time::EPOCH)
    }

    pub fn check_attempt(&self, budgets: &[Budget], now: Time) -> Result<(), Refusal> {
        match self.free_at(budgets) {
            at if at > now => Err(Refusal::TooManyAttempts { seconds: (at - now).as_secs() + 1 }),
            _ => Ok(()),
        }
    }

    /// Charges one use, unless that is too many.
    pub fn attempt(&mut self, budget: Budget, now: Time) -> Result<(), Refusal> {
        self.check_attempt(&[budget], now)?;
        self.charge(&[budget], 1, now);
        Ok(())
    }

    /// A wrong guess is charged, and past its budgets no guess is looked at.
    pub fn admits(
        &mut self,
        password: &TablePassword,
        guess: Option<&str>,
        from: Address,
        at: TableId,
        now: Time,
    ) -> Result<bool, Refusal> {
        let Some(guess) = guess else { return Ok(false) };
        // A tournament's tables share its password.
        let lock = Lock::Table(at.tournament().map_or(at, TableId::of_tournament));
        let budgets = Budget::for_guess(from, lock);
        self.check_attempt(&budgets, now)?;
        let is_right = password.matches(guess);
        if !is_right {
            self.charge(&budgets, 1, now);
        }
        Ok(is_right)
    }

    /// A use that was allowed is charged in full, however far into debt that goes.
    pub fn charge(&mut self, budgets: &[Budget], units: usize, now: Time) {
        if self.debts.len() > 2 * self.len_after_sweep {
            self.debts.retain(|_, debt| !debt.is_paid(now));
            self.len_after_sweep = self.debts.len();
        }
        for &budget in budgets {
            if self.limits_addresses || budget.always_applies() {
                self.debts.entry(budget).or_default().charge(budget.rate().times(units), now);
            }
        }
    }

    /// Charges all of the budgets if all allow it, and returns whether they do.
    pub fn try_charge(&mut self, budgets: &[Budget], units: usize, now: Time) -> bool {
        let is_allowed = self.free_at(budgets) <= now;
        if is_allowed {
            self.charge(budgets, units, now);
        }
        is_allowed
    }

    pub fn refund(&mut self, budget: Budget) {
        if let Some(debt) = self.debts.get_mut(&budget) {
            debt.refund(budget.rate());
        }
    }
}
